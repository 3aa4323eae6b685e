"""Full grids, from the randomised search.

A search that goes astray is begun again. Its allowance is counted in slices of work and never in
seconds, so that a seed gives the same grid on a fast machine and a slow one.
"""

import random
from itertools import count

from .. import _engines
from .._deadline import check_deadline
from .._grid import make_grid
from .._rules import Rules
from .regions import random_regions
from .request import Jigsaw, RequestError

_RESTARTS_PER_DOUBLING = 8


def full_grid(rules: Rules | Jigsaw, seed: int, deadline: float) -> tuple[Rules, bytes]:
    """Raises RequestError if the rules admit no grid."""
    slices = _engines.engine.patience(rules.size)
    if isinstance(rules, Jigsaw):
        return _jigsaw_grid(rules, random.Random(seed), slices, deadline)
    for restart in count():
        allowance = slices << restart // _RESTARTS_PER_DOUBLING
        solution, is_exhausted = _search(rules, seed + restart, allowance, deadline)
        if solution:
            return rules, solution
        if is_exhausted:
            break
    raise RequestError("no grid can be filled under these rules: try other regions")


def _jigsaw_grid(
    jigsaw: Jigsaw, chance: random.Random, slices: int, deadline: float
) -> tuple[Rules, bytes]:
    while True:
        regions = [region + 1 for region in random_regions(jigsaw.size, chance)]
        rules = Rules.jigsaw(regions, diagonal=jigsaw.has_diagonals)
        solution, _ = _search(rules, chance.getrandbits(64), slices, deadline)
        if solution:
            return rules, solution


def _search(rules: Rules, seed: int, slices: int, deadline: float) -> tuple[bytes | None, bool]:
    search = _engines.engine.start(make_grid(bytes(rules.size**2), rules), seed)
    for _ in range(slices):
        check_deadline(deadline)
        if (solution := search.next()) or search.exhausted:
            return solution, search.exhausted
    return None, False
