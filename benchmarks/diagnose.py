"""How often diagnose finds a planted typo, and how long it takes."""

import random
import statistics
import time

from _common import describe_machine, option_parser, print_table, read_rows

import sudokit


def change(cells, rng):
    cell = rng.choice([cell for cell, digit in enumerate(cells) if digit])
    cells[cell] = rng.choice([digit for digit in range(1, 10) if digit != cells[cell]])


def exchange(cells, rng, givens):
    """Exchange two cells that stand side by side and hold this many givens between them."""
    pairs = [c for c in range(80) if c % 9 < 8 and bool(cells[c]) + bool(cells[c + 1]) == givens]
    if pairs:
        cell = rng.choice(pairs)
        cells[cell], cells[cell + 1] = cells[cell + 1], cells[cell]


TYPOS = {
    "changed": change,
    "changed, no repeat": change,
    "moved": lambda cells, rng: exchange(cells, rng, 1),
    "swapped": lambda cells, rng: exchange(cells, rng, 2),
}


def spoil(puzzle, typo, rng):
    """A copy with a typo that leaves no solution, or None if none turns up."""
    wanted = ("unsolvable",) if "no repeat" in typo else ("unsolvable", "invalid")
    for _ in range(200):
        cells = list(puzzle.cells)
        TYPOS[typo](cells, rng)
        if sudokit.solve(cells).status in wanted:
            return sudokit.Grid(cells)
    return None


def measure(puzzles, typo):
    rng = random.Random(0)
    seconds, listed, first = [], 0, 0
    for puzzle in puzzles:
        if spoiled := spoil(puzzle, typo, rng):
            start = time.process_time()
            diagnosis = sudokit.diagnose(spoiled)
            seconds.append(time.process_time() - start)
            repaired = [repair.grid for repair in diagnosis.repairs]
            listed += puzzle in repaired
            first += repaired[:1] == [puzzle]
    shares = (f"{found / len(seconds):.1%}" for found in (listed, first))
    times = (f"{1000 * summary(seconds):.1f}" for summary in (statistics.median, max))
    return len(seconds), *shares, *times


def main():
    parser = option_parser(__doc__)
    parser.add_argument("-n", type=int, default=1000, help="puzzles from each set")
    parser.add_argument("--skip", type=int, default=0, help="puzzles to pass over first")
    parser.add_argument("--sets", nargs="+", default=["easy.txt"], metavar="FILE")
    options = parser.parse_args()
    print(describe_machine())
    for name in options.sets:
        rows = read_rows(options.puzzles / name)[options.skip :][: options.n]
        puzzles = [sudokit.Grid(max(row, key=len)) for row in rows]
        print_table(
            f"diagnose on {name}, one typo in each puzzle",
            ["typo", "puzzles", "true repair listed", "first", "median ms", "worst ms"],
            [(typo, *measure(puzzles, typo)) for typo in TYPOS],
        )


if __name__ == "__main__":
    main()
