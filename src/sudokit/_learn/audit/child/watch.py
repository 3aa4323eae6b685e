"""Follow a running solver, to tell apart faults that leave the same board behind."""

import contextlib
import os
import sys
import sysconfig
import time
from collections import Counter
from pathlib import Path
from types import CodeType, FrameType
from typing import Any

from ..messages import Seen, Solve, Stop
from .limits import Stopped
from .shapes import boards_in, decode

_STEPS_TO_HALT = 20_000
_FOLDERS = *map(sysconfig.get_path, ("stdlib", "purelib", "platlib")), Path(__file__).parents[3]
_LIBRARIES = ("<frozen", *(f"{folder}{os.sep}" for folder in _FOLDERS))


def is_users(code: CodeType) -> bool:
    return not code.co_filename.startswith(_LIBRARIES)


def _snapshot(board: Any) -> Any:
    if isinstance(board, list):
        return [row[:] if isinstance(row, list) else row for row in board]
    if isinstance(board, dict):
        return dict(board)
    return board if isinstance(board, str) else board.tobytes()


class Watch:
    """A context in which the solver's changes to `board` and its results are written to `seen`."""

    def __init__(self, board: Any, seen: Seen, request: Solve) -> None:
        self.board, self.seen, self.halt = board, seen, request.halt
        self.deadline = time.process_time() + request.watch
        self.before = _snapshot(board)
        self.cells = self.puzzle = decode(board) or b""
        self.active: Counter[CodeType] = Counter()
        self.recursive: set[CodeType] = set()

    def __enter__(self) -> None:
        sys.settrace(self.on_call)

    def __exit__(self, *_: object) -> None:
        sys.settrace(None)

    def on_call(self, frame: FrameType, event: str, value: Any) -> Any:
        if not is_users(frame.f_code):
            return None
        if self.active[frame.f_code]:
            self.recursive.add(frame.f_code)
            self.seen.recursed = True
        self.active[frame.f_code] += 1
        return self.on_step

    def on_step(self, frame: FrameType, event: str, value: Any) -> Any:
        self.seen.steps += 1
        is_late = self.seen.steps % 64 == 0 and time.process_time() > self.deadline
        if is_late or (self.halt and self.seen.steps > _STEPS_TO_HALT):
            sys.settrace(None)
            if self.halt:
                raise Stopped(Stop.HALTED)
            return None
        # What goes wrong in looking, such as a full stack, must not pass for the solver's error.
        with contextlib.suppress(Exception):
            self.note_writes()
            if event == "return":
                self.note_return(frame, value)
        return self.on_step

    def note_writes(self) -> None:
        now = self.board if isinstance(self.board, list) else _snapshot(self.board)
        if now == self.before:
            return
        self.before = _snapshot(self.board)
        cells = decode(self.board) or self.cells
        changes = enumerate(zip(self.cells, cells, strict=True))
        self.seen.writes += [(cell, new) for cell, (old, new) in changes if old != new]
        self.cells = cells
        self.note_board(cells)

    def note_return(self, frame: FrameType, value: Any) -> None:
        code = frame.f_code
        self.active[code] -= 1
        if not code.co_name.startswith("<"):
            for local in frame.f_locals.values():
                for cells in () if isinstance(local, int) else boards_in(local, 1):
                    self.note_board(cells)
        if self.seen.filled and code in self.recursive:
            self.seen.verdicts.append(value is not None and value is not False)

    def note_board(self, cells: bytes) -> None:
        """Keep the first full board, or a later one that holds each digit nine times."""
        agreeing = sum(a == b for a, b in zip(cells, self.puzzle, strict=False))
        if 0 in cells or agreeing < 81 - self.puzzle.count(0):
            return
        if not self.seen.filled or (_is_even(cells) and not _is_even(self.seen.filled)):
            self.seen.filled, self.seen.verdicts = cells, []


def _is_even(cells: bytes) -> bool:
    return all(cells.count(digit) == 9 for digit in range(1, 10))
