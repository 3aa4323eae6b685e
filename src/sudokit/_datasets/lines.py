"""Text as blocks for the byte loops, and as single lines for the exact readers."""

import re
from collections.abc import Callable, Iterator
from time import monotonic
from typing import Protocol

from .._formats.limits import MAX_LINE
from .._formats.options import ReadOptions
from .._formats.source import decode
from .._formats.text import TextReader
from .chunk import CELLS, Chunk
from .loops import Shape, scan

PLAIN_LINE = re.compile(rb"^[.0-9]{81}\r?\n", re.MULTILINE)
_LINE_END = re.compile(rb"\r\n?|\n")
_LONGEST_WAIT = 0.1  # for the answers to a steady trickle


class Lines:
    """A window on a stream. `is_ready` says whether a read would return without waiting."""

    def __init__(
        self, read: Callable[[int], bytes], is_ready: Callable[[], bool] | None, head: bytes = b""
    ) -> None:
        self.text = head
        self.at = 0
        self.number = 1
        self.is_ready = is_ready
        self._read = read
        self._ended = False

    def fill(self, size: int = 1 << 16) -> bool:
        """Read on. False once everything has been taken."""
        if not self._ended:
            more = self._read(size)
            self._ended = not more
            self.text, self.at = self.text[self.at :] + more, 0
        return self.at < len(self.text)

    def line_end(self) -> int | None:
        """Where the next line, or piece of an overlong one, ends. None if it is not all here."""
        limit = self.at + MAX_LINE
        found = _LINE_END.search(self.text, self.at, limit)
        if found and (found[0] != b"\r" or found.end() < len(self.text)):
            return found.end()
        if limit < len(self.text):
            return limit
        return len(self.text) if self._ended and self.at < len(self.text) else None

    def take(self) -> bytes:
        """The next line with its ending, or nothing at the end."""
        while (end := self.line_end()) is None:
            if not self.fill():
                return b""
        line, self.at = self.text[self.at : end], end
        self.number += line.endswith((b"\n", b"\r"))
        return line

    def give_back(self, lines: list[bytes]) -> None:
        if lines:
            self.text, self.at = b"".join([*lines, self.text[self.at :]]), 0
            self.number -= sum(line.endswith((b"\n", b"\r")) for line in lines)

    def scan(self, shape: Shape, chunk: Chunk) -> bool:
        """Take the clean rows that come next. False if there are none."""
        self.at, rows = scan(self.text, self.at, shape, chunk, self.number)
        self.number += rows
        return rows > 0


class Reader(Protocol):
    def step(self, lines: Lines, chunk: Chunk) -> None:
        """Take at least one line, and add the records that it completes."""

    def finish(self, chunk: Chunk) -> None: ...


def chunks_of(lines: Lines, reader: Reader, chunk: Chunk, rows: int) -> Iterator[Chunk]:
    """Fill chunk after chunk. An empty one says that the input has paused."""
    due = monotonic() + _LONGEST_WAIT
    while True:
        while lines.line_end() is not None and not chunk.is_full(rows):
            reader.step(lines, chunk)
        needs_more = lines.line_end() is None
        is_paused = needs_more and lines.is_ready is not None and not lines.is_ready()
        is_late = lines.is_ready is not None and monotonic() >= due
        # Half will do: joining the runs of two blocks would cost a copy.
        if chunk and (chunk.is_full(rows // 2) or is_paused or is_late):
            yield chunk
            chunk, due = chunk.following(), monotonic() + _LONGEST_WAIT
        if is_paused:
            yield chunk.following()
        if needs_more and not lines.fill(rows * (CELLS + 1)):
            break
    reader.finish(chunk)
    if chunk:
        yield chunk


class PlainReader:
    """Runs of bare puzzle lines go through the byte loop, and all else to the exact reader."""

    def __init__(self, options: ReadOptions) -> None:
        self._exact = TextReader(options)
        self._has_alphabet = options.alphabet is not None
        self._is_in_run = False

    def step(self, lines: Lines, chunk: Chunk) -> None:
        is_plain = not self._has_alphabet and PLAIN_LINE.match(lines.text, lines.at) is not None
        if is_plain and self._is_in_run and lines.scan(Shape(), chunk):
            return
        number = lines.number
        text = decode(lines.take())
        text = text.rstrip("\r\n") + "\n" * text.endswith(("\r", "\n"))
        records = self._exact.feed(number, text)
        for record in records:
            chunk.add(record, number if is_plain and len(records) == 1 else 0)
        # What came before can change a line's meaning. The exact reader's verdict on the first
        # line of a run shows whether it has.
        self._is_in_run = is_plain and len(records) == 1 and len(chunk) - 1 not in chunk.odd

    def finish(self, chunk: Chunk) -> None:
        for record in self._exact.flush():
            chunk.add(record)
