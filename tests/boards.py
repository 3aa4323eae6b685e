"""Seeded random boards for the tests of the searches."""

import random
from functools import cache

import oracle

from sudokit import Grid, Rules

JIGSAW_5 = Rules.jigsaw("AAABB CAABB CCDDB CCDDE DEEEE")
JIGSAW_6 = Rules.jigsaw("AAAABB CAABBB CCCDDB CECDDD EEEFFD EEFFFF")
SMALL_RULES = [
    Rules.classic(4),
    Rules.classic(6),
    Rules.classic(6, box=(3, 2)),
    Rules.classic(8),
    Rules.diagonal(4),
    Rules.diagonal(6),
    Rules.diagonal(9),
    JIGSAW_5,
    JIGSAW_6,
]


@cache
def _full_grids(rules):
    return oracle.solutions(Grid([0] * rules.size**2, rules), 12)


def random_board(rng, rules=None):
    """A board of any status: part of a full grid, sometimes with one cell overwritten."""
    rules = rules or Rules.classic()
    relabel = [0, *rng.sample(range(1, rules.size + 1), rules.size)]
    share = rng.uniform(0.15, 0.65)
    cells = [relabel[digit] * (rng.random() < share) for digit in rng.choice(_full_grids(rules))]
    if rng.random() < 0.5:
        cells[rng.randrange(len(cells))] = rng.randint(1, rules.size)
    return Grid(cells, rules)


def shuffled(grid, rng):
    """The same classic 9x9 puzzle with its digits, lines, bands and stacks permuted."""
    relabel = [0, *rng.sample(range(1, 10), 9)]
    rows, cols = (
        [3 * band + line for band in rng.sample(range(3), 3) for line in rng.sample(range(3), 3)]
        for _ in range(2)
    )
    flip = rng.random() < 0.5
    return Grid([relabel[grid[(c, r) if flip else (r, c)]] for r in rows for c in cols])


def patterned(size, share, seed):
    """A solvable classic board of any size with about `share` of its cells given."""
    rng = random.Random(seed)
    height, width = Rules.classic(size).box
    digits = rng.sample(range(1, size + 1), size)
    span = range(size)
    full = [digits[(r % height * width + r // height + c) % size] for r in span for c in span]
    return Grid([digit * (rng.random() < share) for digit in full])
