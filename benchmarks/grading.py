"""Agreement with listed Sukaku Explainer ratings, and grading speed beside dokusan.

uv run --group bench python benchmarks/grading.py [--every N]
"""

import statistics
from contextlib import suppress
from typing import NamedTuple

import pandas
from _common import cpu_seconds, describe_machine, option_parser, print_table, read_rows, timed
from dokusan import exceptions, solvers, stats
from dokusan.boards import BoxSize, Sudoku

import sudokit

BANDS = [(1.0, 1.5), (1.6, 2.5), (2.6, 4.4), (4.5, 6.1), (6.2, 7.0), (7.1, 8.1), (8.2, 9.3)]


class Graded(NamedTuple):
    puzzle: str
    listed: float
    ours: float
    seconds: float


def graded(puzzle: str, listed: str) -> Graded:
    start = cpu_seconds()
    rating = sudokit.grade(puzzle).rating
    return Graded(puzzle, float(listed), rating, cpu_seconds() - start)


def agreement(name: str, rows: list[Graded]) -> list[object]:
    gaps = [round(row.ours - row.listed, 1) for row in rows]
    shares = (
        sum(gap == 0 for gap in gaps),
        sum(abs(gap) <= 0.2 for gap in gaps),
        sum(gap < -0.2 for gap in gaps),
        sum(gap > 0.2 for gap in gaps),
    )
    median = statistics.median(row.seconds for row in rows)
    return [name, len(rows), *(f"{n / len(rows):.1%}" for n in shares), f"{median * 1e3:.2f}"]


def report_agreement(rows: list[Graded]) -> None:
    groups = {
        f"{low} to {high}": [row for row in rows if low <= row.listed <= high]
        for low, high in [*BANDS, (1.0, 4.4)]
    }
    print_table(
        "Agreement with the listed ratings",
        ["listed", "puzzles", "exact", "within 0.2", "lower", "higher", "median ms"],
        [agreement(name, group) for name, group in (groups | {"all": rows}).items() if group],
    )
    ranks = pandas.DataFrame(rows)[["listed", "ours"]].rank()
    print(f"\nSpearman correlation: {ranks.listed.corr(ranks.ours):.4f}")


def dokusan_grade(puzzle: str) -> None:
    """Its path of techniques, which is what a grade by technique takes."""
    board = Sudoku.from_string(puzzle.replace(".", "0"), box_size=BoxSize(3, 3))
    with suppress(exceptions.Unsolvable):  # it lacks the technique, and stops early
        list(solvers.steps(board))


def dokusan_rank(puzzle: str) -> None:
    stats.rank(Sudoku.from_string(puzzle.replace(".", "0"), box_size=BoxSize(3, 3)))


def report_speed(puzzles: list[str]) -> None:
    graders = {
        "sudokit.grade": sudokit.grade,
        "dokusan solvers.steps": dokusan_grade,
        "dokusan stats.rank": dokusan_rank,
    }
    seconds = dict.fromkeys(graders, 0.0)
    for puzzle in puzzles:  # by turns, so that a noisy spell hits them all alike
        for name, grader in graders.items():
            seconds[name] += timed(lambda grader=grader, puzzle=puzzle: grader(puzzle))
    ours = seconds["sudokit.grade"]
    print_table(
        f"Grading {len(puzzles)} puzzles rated up to 4.4",
        ["grader", "puzzles a second", "time, as a multiple of ours"],
        [[name, f"{len(puzzles) / s:.1f}", f"{s / ours:.1f}"] for name, s in seconds.items()],
    )


def report_steps(rows: list[Graded]) -> None:
    """Each step of a path is the hint for the position before it."""
    slowest, steps, wrong = 0.0, 0, 0
    for row in rows:
        solution = sudokit.solve(row.puzzle).solution
        start = cpu_seconds()
        for step in sudokit.explain(row.puzzle):
            slowest = max(slowest, cpu_seconds() - start)
            steps += 1
            wrong += any(solution[r, c] != digit for r, c, digit in step.placements)
            wrong += any(solution[r, c] == digit for r, c, digit in step.eliminations)
            start = cpu_seconds()
    print_table(
        f"Every step of {len(rows)} puzzles rated up to 9.0",
        ["steps", "against the solution", "slowest, ms"],
        [[steps, wrong, f"{slowest * 1e3:.0f}"]],
    )


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("--every", type=int, default=1, metavar="N", help="use every Nth puzzle")
    options = parser.parse_args()
    print(describe_machine())
    sudokit.grade([[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 0]])  # loads the techniques
    rows = [graded(*row) for row in read_rows(options.puzzles / "se_rated.tsv")[:: options.every]]
    report_agreement(rows)
    report_speed([row.puzzle for row in rows if row.listed <= 4.4][::10])
    report_steps([row for row in rows if row.listed <= 9.0][::5])


if __name__ == "__main__":
    main()
