"""Seeded puzzles with one solution and nothing to spare, under any rules."""

import random

from sudokit import Grid, Rules, _engines, solve

JIGSAW_6 = Rules.jigsaw("AAABBB AACBBB ACCCDD ECCDDD EEFFFD EEEFFF")
JIGSAW_9 = Rules.jigsaw(
    "AAAABBCCC AAABBBCCC AADBBBBCC DDDEEEFFC DDDEEEFFF GDDEEEFFF GGHHHHFII GGGHHHIII GGGHHIIII"
)


def full_grid(rules, seed):
    empty = Grid([0] * rules.size**2, rules)
    return list(next(_engines.iterate(empty, seed=seed)))


def minimal_puzzle(rules, seed):
    """A puzzle from which no given can be taken."""
    cells = full_grid(rules, seed)
    for cell in random.Random(seed).sample(range(len(cells)), len(cells)):
        digit, cells[cell] = cells[cell], 0
        if solve(Grid(cells, rules)).status != "unique":
            cells[cell] = digit
    return Grid(cells, rules)


def marked_puzzle(rules, seed):
    """A puzzle whose few givens allow many solutions, and whose pencil marks leave only one."""
    shuffle = random.Random(seed)
    solution = full_grid(rules, seed)
    cells = [digit if shuffle.random() < 0.2 else 0 for digit in solution]
    marks = [set(range(1, rules.size + 1)) for _ in cells]
    while (result := solve(Grid(cells, rules, marks=marks))).status != "unique":
        wrong = next(g.cells for g in (result.solution, result.other) if list(g.cells) != solution)
        cell = shuffle.choice([i for i, digit in enumerate(wrong) if digit != solution[i]])
        marks[cell].discard(wrong[cell])
    return Grid(cells, rules, marks=marks)
