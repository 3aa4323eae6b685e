"""The basic techniques, run until they stall, without making steps: the hot loop of grading."""

from __future__ import annotations

from functools import lru_cache
from typing import TYPE_CHECKING

from .. import _engines
from .bits import members
from .position import Layout, Position
from .scale import BASIC, TECHNIQUES, easiest
from .techniques import singles

if TYPE_CHECKING:
    from .._native import Houses

Used = set[tuple[float, str]]
"""The (rating, technique) of some steps."""

# The same order stands in cpp/basics.cpp.
_NATIVE_ORDER = sorted(
    {(rating, name) for name, ratings in TECHNIQUES.items() for rating in ratings if rating <= 4.0}
    - {(4.0, "skyscraper")}
)


def run_basics(position: Position, ceiling: float) -> Used:
    """Take every basic step. It may stop short of those that rate above `ceiling`."""
    if not _engines.engine.is_native:
        return _in_python(position, ceiling)
    from .. import _native

    layout = position.layout
    length = (layout.size * layout.area + 7) // 8
    candidates = bytearray(position.candidates(layout.all_cells).to_bytes(length, "little"))
    used = _native.run_basics(_native_houses(layout), position.filled, candidates)
    position.reset(int.from_bytes(candidates, "little"))
    return {_NATIVE_ORDER[index] for index in members(used)}


@lru_cache(maxsize=32)
def _native_houses(layout: Layout) -> Houses:
    from .._native import Houses

    return Houses(layout.size, [members(cells) for cells in layout.houses])


def _in_python(position: Position, ceiling: float) -> Used:
    houses = position.layout.houses
    boxes = houses[: position.layout.size]
    used: Used = set()
    while position.blanks:
        found = singles.full_house(position)
        if not found and singles.fill_hidden_singles(position, boxes):
            used.add((singles.IN_BOX, "hidden single"))
        elif not found and singles.fill_hidden_singles(position, houses):
            used.add((singles.IN_LINE, "hidden single"))
        elif found := found or easiest(position, BASIC, ceiling):
            used.add((found.rating, found.technique))
            found.apply(position)
        else:
            break
    return used
