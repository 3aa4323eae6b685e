"""A puzzle's rating: that of its hardest step, when the easiest step is always taken."""

import math
from dataclasses import dataclass
from typing import NamedTuple

from .._deadline import NEVER, deadline_after
from .._grid import Grid, Puzzle, as_grid
from .position import Position
from .scale import BEYOND_HIDDEN_SINGLES, TECHNIQUES, TRIAL, easiest, level_of
from .techniques import singles
from .verdict import only_solution


@dataclass(frozen=True, slots=True)
class Grade:
    """How hard a puzzle is, on the scale of Sudoku Explainer."""

    rating: float
    level: str
    """One of easy, medium, hard, expert and extreme."""
    technique: str
    """The technique of the hardest step; "none" for a finished grid."""

    def __str__(self) -> str:
        return f"{self.rating:.1f} {self.level} ({self.technique})"


class Rated(NamedTuple):
    grade: Grade
    techniques: frozenset[str]
    """Every technique on the path, up to the first trial and error."""


def grade(puzzle: Puzzle, *, timeout: float | None = None) -> Grade:
    """Rate a puzzle by the hardest step that it needs.

    Raises PuzzleError, with the diagnosis, unless the puzzle has exactly one solution, and
    TimeoutError after `timeout` seconds.
    """
    grid, deadline = as_grid(puzzle), deadline_after(timeout)
    only_solution(grid, deadline)
    rated = rate(grid, deadline=deadline)
    assert rated is not None  # only a ceiling stops it
    return rated.grade


def rate(grid: Grid, ceiling: float = math.inf, deadline: float = NEVER) -> Rated | None:
    """Grade a puzzle that is known to be unique; None as soon as its rating passes `ceiling`."""
    position = Position(grid, deadline)
    used = _open_with_singles(position)
    while position.blanks and max(used.values(), default=0.0) <= ceiling:
        found = easiest(position, BEYOND_HIDDEN_SINGLES, ceiling)
        if found is None:
            used[TRIAL] = TECHNIQUES[TRIAL][0]  # nothing rates higher, so the rest cannot matter
            break
        used[found.technique] = max(found.rating, used.get(found.technique, 0.0))
        found.apply(position)
        if singles.fill_hidden_singles(position, position.layout.houses):
            used.setdefault("hidden single", singles.IN_BOX)
    technique = max(used, key=used.__getitem__, default="none")
    rating = used.get(technique, 0.0)
    if rating > ceiling:
        return None
    return Rated(Grade(rating, level_of(rating), technique), frozenset(used))


def _open_with_singles(position: Position) -> dict[str, float]:
    """Go as far as hidden singles go, and give the ratings of the kinds that it took."""
    used = {"full house": 1.0} if position.blanks else {}  # the last cell is always one
    houses = position.layout.houses
    boxes = houses[: position.layout.size]
    while position.blanks:
        if found := singles.full_house(position):
            found.apply(position)
        elif singles.fill_hidden_singles(position, boxes):
            used["hidden single"] = singles.IN_BOX
        else:
            if singles.fill_hidden_singles(position, houses):
                used["hidden single"] = singles.IN_LINE
            break
    return used
