"""The puzzles that a command was given: arguments, files and stdin, in order."""

from __future__ import annotations

import errno
import io
import os
import re
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import BinaryIO, NamedTuple

import click

from .._errors import PuzzleError
from .._grid import Grid
from .._rules import Rules

Record = Grid | PuzzleError

_STDIN = "-"
FORMATS = ("line",)


class ReadOptions(NamedTuple):
    format: str | None
    column: str | None
    alphabet: str | None
    rules: Rules | None
    diagonal: bool


def records(file: BinaryIO, options: ReadOptions) -> Iterator[Record]:
    """One puzzle for each line."""
    for number, line in enumerate(file, 1):
        if line.strip():
            try:
                grid = Grid(line.decode("utf-8", "replace").strip(), options.rules)
                if options.diagonal and not options.rules:
                    grid = Grid(grid, Rules.diagonal(grid.size))
            except PuzzleError as error:
                yield PuzzleError(f"line {number}: {error}")
            else:
                yield grid


class Inputs:
    """Iterating gives each puzzle, or a PuzzleError in the place of one that cannot be read."""

    def __init__(self, arguments: Sequence[str], options: ReadOptions) -> None:
        if not arguments and (sys.stdin is None or sys.stdin.isatty()):
            raise click.UsageError("give a puzzle or a file, or - to type or paste puzzles")
        self.options = options
        # Checked now, so that a mistyped name stops the command before it has written anything.
        self.sources = [Source(argument, options) for argument in arguments or [_STDIN]]

    def __iter__(self) -> Iterator[Record]:
        for source in self.sources:
            yield from source.records()

    def grids(self) -> Iterator[Grid]:
        """The puzzles. Raises at the first bad record."""
        for record in self:
            if isinstance(record, PuzzleError):
                raise record
            yield record

    def one(self) -> Grid:
        """The only puzzle, for a command that takes no more."""
        found = list(islice(self.grids(), 2))
        if len(found) != 1:
            raise click.UsageError("this command takes exactly one puzzle")
        return found[0]

    @property
    def is_live(self) -> bool:
        """Whether puzzles may arrive slowly, so that none should wait for the next."""
        return any(source.size is None for source in self.sources)

    def fraction(self) -> float | None:
        """The share of the input that has been read, if its size is known."""
        if self.is_live:
            return None
        total = sum(source.size or 0 for source in self.sources)
        return sum(source.position() for source in self.sources) / (total or 1)


class Source:
    """A puzzle's text, a file or stdin."""

    def __init__(self, argument: str, options: ReadOptions) -> None:
        self.argument = argument
        self.options = options
        self.is_text = False
        self.size: int | None = 0
        self._file: BinaryIO | None = None
        if argument == _STDIN:
            self.size = _stdin_size()
            return
        try:
            found = os.stat(argument)  # noqa: PTH116 (pathlib is slow to import)
        except OSError as error:
            if not _is_puzzle_text(argument):
                cause = "no such file, and not a puzzle either"
                missing = error.errno == errno.ENOENT
                raise (PuzzleError(f"{argument!r}: {cause}") if missing else error) from None
            self.is_text = True
            return
        if stat.S_ISDIR(found.st_mode):
            raise PuzzleError(f"{argument} is a folder: name the files in it")
        self.size = found.st_size if stat.S_ISREG(found.st_mode) else None

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        if self.is_text:
            yield io.BytesIO(os.fsencode(self.argument))
        elif self.argument == _STDIN:
            self._file = sys.stdin.buffer
            yield self._file
        else:
            with open(self.argument, "rb") as self._file:  # noqa: PTH123
                yield self._file

    def records(self) -> Iterator[Record]:
        with self.open() as file:
            for record in records(file, self.options):
                yield record
                if self.size is None:
                    sys.stdout.flush()  # the answer must not wait for the next puzzle

    def position(self) -> int:
        """How many bytes have been read. Safe to call from the progress bar's thread."""
        if self._file is None:
            return 0
        try:
            return os.lseek(self._file.fileno(), 0, os.SEEK_CUR)
        except (OSError, ValueError):  # it is closed
            return self.size or 0


def _stdin_size() -> int | None:
    if sys.stdin is None:
        raise click.UsageError("stdin is closed")
    try:
        found = os.fstat(sys.stdin.fileno())
    except io.UnsupportedOperation:
        return 0
    return found.st_size if stat.S_ISREG(found.st_mode) else None


def _is_puzzle_text(argument: str) -> bool:
    """Whether an argument that names no file was meant as a puzzle, even a faulty one."""
    if re.search(r"\n|\[.*\d.*\]|^\d+(x\d+)?[a-z]*:", argument):  # rows, a literal, a Solo ID
        return True
    if len(argument) >= 100 and argument.count(".") > 9:  # a large grid in small letters
        return True
    if re.search(r"\.[a-z][a-z0-9]{1,9}$|\.[A-Z]{3,4}$", argument) and argument.count(".") < 4:
        return False
    small_letters = sum(c.islower() and c != "x" for c in argument)
    return len(argument) >= 12 and (small_letters < len(argument) / 4 or len(argument) >= 144)
