"""The solution that comes first in reading order: the one that the tutorial's solver finds."""

from .._grid import Grid, candidate_masks, make_grid
from . import search


def first_in_reading_order(grid: Grid) -> bytes | None:
    found = search(grid, 2)
    if len(found) < 2:
        return found[0] if found else None
    best = min(found)
    masks = candidate_masks(grid)
    for cell, allowed in enumerate(masks):
        # With the cells before it settled, lower this one for as long as a solution is left.
        while lower := allowed & ((1 << (best[cell] - 1)) - 1):
            masks[cell] = lower
            found = search(make_grid(grid._data, grid.rules, tuple(masks)), 1)
            if not found:
                break
            best = found[0]
        masks[cell] = 1 << (best[cell] - 1)
    return best
