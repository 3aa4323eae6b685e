"""An independent judge: its own houses, a plain SAT encoding, and a checker that uses neither."""

from itertools import combinations

from pysat.solvers import Solver


def houses(rules):
    n = rules.size
    keys = [lambda r, c: r, lambda r, c: c]
    if rules.box:
        keys.append(lambda r, c: (r // rules.box[0], c // rules.box[1]))
    else:
        keys.append(lambda r, c: rules.regions[r * n + c])
    groups = {}
    for kind, key in enumerate(keys):
        for cell in range(n * n):
            groups.setdefault((kind, key(*divmod(cell, n))), []).append(cell)
    found = list(groups.values())
    if rules.has_diagonals:
        found += [[i * n + i for i in range(n)], [i * n + n - 1 - i for i in range(n)]]
    return found


def is_solution(puzzle, cells):
    """Whether flat `cells` complete the grid `puzzle`."""
    cells = [int(digit) for digit in cells]
    digits = list(range(1, puzzle.size + 1))
    return (
        all(given in (0, digit) for given, digit in zip(puzzle.cells, cells, strict=True))
        and all(digit in marks for digit, marks in zip(cells, puzzle.marks or (), strict=False))
        and all(sorted(cells[cell] for cell in house) == digits for house in houses(puzzle.rules))
    )


def has_repeat(puzzle):
    cells = puzzle.cells
    filled = ([cells[cell] for cell in house if cells[cell]] for house in houses(puzzle.rules))
    return any(len(set(digits)) < len(digits) for digits in filled)


def clauses(puzzle):
    """Variable cell * size + digit is true when the cell holds the digit."""
    n = puzzle.size
    digits = range(1, n + 1)
    groups = [[cell * n + digit for digit in digits] for cell in range(n * n)]
    groups += [[c * n + digit for c in house] for house in houses(puzzle.rules) for digit in digits]
    for group in groups:
        yield group
        yield from ([-a, -b] for a, b in combinations(group, 2))
    yield from ([cell * n + digit] for cell, digit in enumerate(puzzle.cells) if digit)
    for cell, marks in enumerate(puzzle.marks or ()):
        yield from ([-(cell * n + digit)] for digit in digits if digit not in marks)


def solutions(puzzle, limit):
    """Up to `limit` solutions of a grid, each a flat tuple."""
    found = []
    with Solver(name="glucose4", bootstrap_with=clauses(puzzle)) as solver:
        while len(found) < limit and solver.solve():
            chosen = [variable for variable in solver.get_model() if variable > 0]
            found.append(tuple((variable - 1) % puzzle.size + 1 for variable in chosen))
            solver.add_clause([-variable for variable in chosen])
    return found


def status(puzzle):
    if has_repeat(puzzle):
        return "invalid"
    return ["unsolvable", "unique", "multiple"][len(solutions(puzzle, 2))]
