"""The gate before any reasoning: the puzzle must have exactly one solution."""

from .._deadline import NEVER, seconds_left
from .._errors import PuzzleError
from .._grid import Grid
from .._solver import Status, solve


def only_solution(grid: Grid, deadline: float) -> Grid:
    result = solve(grid, timeout=None if deadline == NEVER else seconds_left(deadline))
    if result.status is Status.TIMEOUT:
        raise TimeoutError("the time limit was reached")
    if result.status is Status.UNIQUE and result.solution:
        return result.solution
    raise PuzzleError(f"the puzzle is {result.status}")
