"""The searches, behind one set of functions. Solutions are bytes, one digit for each cell."""

import random
from collections.abc import Iterator
from itertools import islice

from .._deadline import NEVER, check_deadline
from .._geometry import geometry
from .._grid import Grid, candidate_masks
from .backtrack import Backtracker


def describe() -> str:
    """The engine that runs, for people."""
    return "pure Python engine"


def iterate(grid: Grid, deadline: float = NEVER, seed: int | None = None) -> Iterator[bytes]:
    """Every solution, lazily. A seed shuffles the order of guesses."""
    shuffle = None if seed is None else random.Random(seed)
    for found in Backtracker(geometry(grid.rules), shuffle).steps(candidate_masks(grid)):
        if found is None:
            check_deadline(deadline)
        else:
            yield found


def search(grid: Grid, limit: int, deadline: float = NEVER) -> list[bytes]:
    """Up to `limit` (1 or 2) solutions."""
    return list(islice(iterate(grid, deadline), limit))


def count(grid: Grid, limit: int | None, deadline: float = NEVER) -> int:
    return sum(1 for _ in islice(iterate(grid, deadline), limit))
