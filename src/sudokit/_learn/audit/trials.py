"""One board given to the solver, and what its answer amounts to."""

import functools
import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Literal, NamedTuple

from .boards import Probe, repeats
from .messages import JUNK, Call, Entry, Outcome, Shape, Solve, Stop

Channel = Literal["returned", "board", "kept", "printed"]
"""The field of an Outcome in which a solver delivers its answer."""
Response = tuple[str, frozenset[str], int]
"""What a solver returned and printed, apart from the digits."""


class Approach(NamedTuple):
    """A way to drive the solver."""

    entry: Entry
    call: Call
    shape: Shape
    channel: Channel = "board"
    success: str | None = None
    """What it returns when it has solved a board."""

    def request(self, probe: Probe, seconds: float, watch: float = 0.0) -> Solve:
        return Solve(self.entry.name, self.call, self.shape, probe.cells, seconds, watch)


class Verdict(Enum):
    SOLVED = auto()
    REFUSED = auto()
    """It gave no solution and claimed none."""
    DENIED = auto()
    """It gave the solution, and said that there is none."""
    UNFINISHED = auto()
    """It said True and left blanks."""
    REPEATS = auto()
    JUNK = auto()
    CHANGED = auto()
    """It altered a given."""
    STOPPED = auto()


def keeps_givens(puzzle: bytes, answer: bytes) -> bool:
    return all(given in (0, digit) for given, digit in zip(puzzle, answer, strict=True))


@dataclass
class Trial:
    probe: Probe
    outcome: Outcome
    approach: Approach
    limit: float

    @functools.cached_property
    def answer(self) -> bytes | None:
        cells: bytes | None = getattr(self.outcome, self.approach.channel)
        if cells and self.approach.channel == "printed":  # digits may have been misread
            return cells if keeps_givens(self.probe.cells, cells) else None
        return cells

    @property
    def says_no(self) -> bool:
        outcome, success = self.outcome, self.approach.success
        if outcome.error:
            return outcome.error.deliberate
        if outcome.said is None:
            return outcome.is_negative and success not in (None, outcome.shown)
        return not outcome.said

    @functools.cached_property
    def verdict(self) -> Verdict:
        puzzle, answer = self.probe.cells, self.answer or self.probe.cells
        if self.outcome.stop and not (self.outcome.stop is Stop.ERROR and self.says_no):
            return Verdict.STOPPED
        if self.says_no and not self.probe.solvable:
            return Verdict.REFUSED
        if not keeps_givens(puzzle, answer):
            return Verdict.CHANGED if self.probe.solvable or 0 not in answer else Verdict.REFUSED
        if JUNK in answer:
            return Verdict.JUNK
        if 0 in answer:
            return Verdict.UNFINISHED if self.outcome.said else Verdict.REFUSED
        if repeats(answer):
            return Verdict.REPEATS
        return Verdict.DENIED if self.says_no else Verdict.SOLVED

    @property
    def is_right(self) -> bool:
        return self.verdict is (Verdict.SOLVED if self.probe.solvable else Verdict.REFUSED)

    @property
    def response(self) -> Response:
        outcome = self.outcome
        shown = re.sub(r"\d+\.\d+(e-\d+)?", "", outcome.shown)  # a time is never the same twice
        return shown, outcome.words, min(outcome.boards_printed, 2)

    @property
    def timed_out(self) -> bool:
        return self.outcome.stop is Stop.TIMEOUT

    @property
    def is_stuck(self) -> bool:
        """Whether it failed in a way that is too costly to see again."""
        return self.outcome.stop in (Stop.TIMEOUT, Stop.MEMORY, Stop.DIED)

    @property
    def placed(self) -> list[tuple[int, int]]:
        """The digits that a watched solver wrote into the blanks."""
        return [(c, d) for c, d in self.outcome.seen.writes if d and not self.probe.cells[c]]

    @property
    def overwrote(self) -> bool:
        """Whether it harmed the givens, beyond lifting one out of its cell to validate it."""
        puzzle = self.probe.cells
        pairs = zip(puzzle, self.answer or puzzle, strict=True)
        return sum(given not in (0, digit) for given, digit in pairs) > 1 or any(
            puzzle[cell] and digit not in (0, puzzle[cell])
            for cell, digit in self.outcome.seen.writes
        )

    @property
    def held_solution(self) -> bool:
        """Whether a watched solver had a solution at some moment."""
        filled = self.outcome.seen.filled
        return filled is not None and JUNK not in filled and not repeats(filled)
