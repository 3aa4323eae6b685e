"""The slowest boards: large grids beside CaDiCaL, and the tail of sparse 9x9 boards."""

import math
import random
import statistics
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial
from itertools import combinations
from pathlib import Path

from _common import describe_machine, option_parser, print_table, read_rows, timed
from pysat.solvers import Cadical195

import sudokit
from sudokit import Grid, Rules


def cadical(grid: Grid) -> tuple[str, float]:
    """The verdict of a plain pairwise encoding, and the solving time without the encoding."""
    size = grid.size
    digits = range(1, size + 1)
    groups = [[cell * size + digit for digit in digits] for cell in range(size * size)]
    for house in grid.rules.houses:
        groups += [[(r * size + c) * size + digit for r, c in house.cells] for digit in digits]
    with Cadical195() as solver:
        # The givens go first, so that CaDiCaL simplifies the rest while it is not being timed.
        solver.append_formula([[cell * size + d] for cell, d in enumerate(grid.cells) if d])
        for group in groups:
            solver.append_formula([group, *([-a, -b] for a, b in combinations(group, 2))])
        seconds = 0.0
        for verdict in ("unsolvable", "unique"):
            seconds += timed(solver.solve, time.process_time)
            if not solver.get_status():
                return verdict, seconds
            solver.add_clause([-variable for variable in solver.get_model() if variable > 0])
    return "multiple", seconds


def large_boards(puzzles: Path, stress: Path) -> Iterator[tuple[str, Grid]]:
    for name, cells, status, *_ in read_rows(stress / "sizes.tsv"):
        grid = Grid(cells)
        if grid.size >= 16 and status != "invalid":
            kind = "42 to 50% filled" if "fill" in name else "unique or unsolvable"
            if "empty" in name:
                yield "empty, 16x16 to 36x36", grid
            else:
                yield f"sizes.tsv, {'16x16' if grid.size == 16 else f'25x25, {kind}'}", grid
    for name in ("16x16.txt", "25x25.txt"):
        yield from ((name, Grid(row[0])) for row in read_rows(puzzles / name))


def compare_with_cadical(boards: Iterator[tuple[str, Grid]]) -> None:
    ours, theirs = defaultdict(list), defaultdict(list)
    for group, grid in boards:
        result = sudokit.solve(grid)
        ours[group].append(1e3 * timed(partial(sudokit.solve, grid), time.process_time))
        verdict, seconds = cadical(grid) if any(grid.cells) else ("multiple", math.nan)
        theirs[group].append(1e3 * seconds)
        if result.status != verdict or (result and sudokit.conflicts(result.solution)):
            raise SystemExit(f"CaDiCaL says {verdict}, sudokit {result.status}: {grid.to_line()}")
    rows = []
    for group, times in ours.items():
        median, peer = statistics.median(times), statistics.median(theirs[group])
        rows.append([group, len(times), f"{median:.2f} / {max(times):,.1f}", "", ""])
        if not math.isnan(peer):
            rows[-1][3:] = f"{peer:.2f} / {max(theirs[group]):,.1f}", f"{peer / median:.1f}x"
    header = ["boards", "number", "solve", "CaDiCaL", "median gain"]
    print_table("Large grids, milliseconds, median / worst", header, rows)


def sparse_boards(number: int) -> Iterator[str]:
    """Boards of 8 to 24 random givens with no repeat. Many have no solution."""
    rng = random.Random(0)
    regions = Rules.classic().regions
    for _ in range(number):
        cells, used = ["."] * 81, [0] * 27
        for cell in rng.sample(range(81), rng.randint(8, 24)):
            houses = (cell // 9, 9 + cell % 9, 18 + regions[cell])
            taken = used[houses[0]] | used[houses[1]] | used[houses[2]]
            if free := [digit for digit in range(1, 10) if not taken >> digit & 1]:
                digit = rng.choice(free)
                cells[cell] = str(digit)
                for house in houses:
                    used[house] |= 1 << digit
        yield "".join(cells)


def tail(call: Callable[[str], object], boards: list[str]) -> list[str]:
    def milliseconds(board: str) -> float:
        return 1e3 * timed(partial(call, board), time.process_time)

    times = [milliseconds(board) for board in boards]
    # A busy machine stalls a few calls in millions, so the slowest get two more runs.
    for index in sorted(range(len(times)), key=times.__getitem__)[-max(200, len(times) // 500) :]:
        times[index] = min(times[index], milliseconds(boards[index]), milliseconds(boards[index]))
    times.sort()
    return [f"{times[int(share * (len(times) - 1))]:.3f}" for share in (0.5, 0.9999, 1)]


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--stress", type=Path, metavar="DIR", help="default: beside --puzzles")
    parser.add_argument("--sparse", type=int, default=2_000_000, help="how many random boards")
    options = parser.parse_args()
    stress = options.stress or options.puzzles.parent / "stress"

    print(describe_machine())
    compare_with_cadical(large_boards(options.puzzles, stress))
    sets = {
        "heavy_tail_9.tsv": [row[1] for row in read_rows(stress / "heavy_tail_9.tsv")],
        f"{options.sparse:,} random": list(sparse_boards(options.sparse)),
    }
    calls: dict[str, Callable[[str], object]] = {
        "solve": sudokit.solve,
        "solve_sudoku": lambda board: sudokit.solve_sudoku(Grid(board).to_list()),
    }
    rows = (
        [f"{name}, {function}", *tail(call, boards)]
        for name, boards in sets.items()
        for function, call in calls.items()
    )
    print_table("Sparse 9x9 boards, milliseconds", ["boards", "median", "99.99%", "worst"], rows)


if __name__ == "__main__":
    main()
