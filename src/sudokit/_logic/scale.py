"""The scale: the techniques in the order they are tried, their ratings, and the levels.

The order and the ratings are those of Sukaku Explainer with its default settings.
"""

import math
from collections.abc import Callable
from functools import partial

from .._deadline import check_deadline
from .deduction import Deduction
from .position import Position
from .techniques import fish, locked, singles, subsets

LEVELS = {"easy": 1.5, "medium": 2.5, "hard": 4.0, "expert": 6.0, "extreme": math.inf}
"""Each level's highest rating."""

TRIAL = "trial and error"

TECHNIQUES: dict[str, tuple[float, float]] = {
    "full house": (1.0, 1.0),
    "hidden single": (1.2, 1.5),
    "direct pointing": (1.7, 1.7),
    "direct claiming": (1.9, 1.9),
    "direct hidden pair": (2.0, 2.0),
    "naked single": (2.3, 2.3),
    "direct hidden triple": (2.5, 2.5),
    "pointing": (2.6, 2.6),
    "claiming": (2.8, 2.8),
    "naked pair": (3.0, 3.0),
    "X-wing": (3.2, 3.2),
    "hidden pair": (3.4, 3.4),
    "naked triple": (3.6, 3.6),
    "swordfish": (3.8, 3.8),
    "hidden triple": (4.0, 4.0),
    "naked quad": (5.0, 5.0),
    "jellyfish": (5.2, 5.2),
    "hidden quad": (5.4, 5.4),
    TRIAL: (10.0, 10.0),
}
"""Each technique's lowest and highest rating."""

Ladder = tuple[tuple[float, Callable[[Position], Deduction | None]], ...]
"""Searches in order, each with a rating that neither it nor a later one goes below."""

HIDDEN_SINGLES: Ladder = ((1.0, singles.full_house), (1.2, singles.hidden_single))
BEYOND_HIDDEN_SINGLES: Ladder = (
    (1.7, locked.direct_locked_candidates),
    (2.0, partial(subsets.direct_hidden_subset, count=2)),
    (2.3, singles.naked_single),
    (2.5, partial(subsets.direct_hidden_subset, count=3)),
    (2.6, locked.locked_candidates),
    (3.0, partial(subsets.naked_subset, count=2)),
    (3.2, partial(fish.fish, count=2)),
    (3.4, partial(subsets.hidden_subset, count=2)),
    (3.6, partial(subsets.naked_subset, count=3)),
    (3.8, partial(fish.fish, count=3)),
    (4.0, partial(subsets.hidden_subset, count=3)),
    (5.0, partial(subsets.naked_subset, count=4)),
    (5.2, partial(fish.fish, count=4)),
    (5.4, partial(subsets.hidden_subset, count=4)),
)
LADDER = HIDDEN_SINGLES + BEYOND_HIDDEN_SINGLES


def easiest(
    position: Position, ladder: Ladder = LADDER, ceiling: float = math.inf
) -> Deduction | None:
    """The first deduction up the ladder, without trying what must rate above `ceiling`."""
    for floor, search in ladder:
        if floor > ceiling:
            break
        check_deadline(position.deadline)
        if found := search(position):
            return found
    return None


def level_of(rating: float) -> str:
    return next(level for level, highest in LEVELS.items() if rating <= highest)
