"""What the command costs around the solver: start-up, long line files, tables and memory.

It writes about 4 GB to the folder for temporary files, and removes it again.
"""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import NamedTuple

from _common import describe_machine, option_parser, print_table, read_rows

COMMAND = [sys.executable, "-m", "sudokit"]

# Each job runs in a child of this small process: a child's peak memory starts from its parent's.
BATCH = """
import sys, time, numpy, sudokit
lines = numpy.fromfile(sys.argv[1], numpy.uint8).reshape(-1, 82)[:, :81]
cells = numpy.where(lines == ord("."), 0, lines - ord("0")).astype(numpy.uint8)
solve_many = sudokit.solve_many
wall, cpu = time.perf_counter(), time.process_time()
batch = solve_many(cells, threads=int(sys.argv[2]))
print(time.perf_counter() - wall, time.process_time() - cpu)
"""
COPY = "import shutil, sys; shutil.copyfile(*sys.argv[1:])"


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float = 0


def run(*arguments: object) -> Cost:
    start = time.perf_counter()
    child = subprocess.Popen(list(map(str, arguments)), stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode:
        raise SystemExit(f"{arguments} ended with status {child.returncode}")
    scale = 1e6 if sys.platform == "darwin" else 1e6 / 1024
    return Cost(
        time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / scale
    )


def batch(path: Path, threads: int) -> Cost:
    printed = subprocess.check_output([sys.executable, "-c", BATCH, path, str(threads)])
    return Cost(*map(float, printed.split()))


def best(jobs: dict[str, Callable[[], Cost]], rounds: int) -> dict[str, Cost]:
    """The jobs take turns, so that a noisy spell hits them all alike."""
    runs = [{name: job() for name, job in jobs.items()} for _ in range(rounds)]
    return {name: Cost(*map(min, zip(*(r[name] for r in runs), strict=True))) for name in jobs}


def write(path: Path, rows: list[str], count: int, header: str = "") -> Path:
    with path.open("w") as file:
        file.write(header)
        file.writelines(islice(cycle(rows), count))
        file.flush()
        os.fsync(file.fileno())  # or the disk would be busy with it during the runs
    return path


def writing(target: Path, *arguments: object) -> Callable[[], Cost]:
    def job() -> Cost:
        target.unlink(missing_ok=True)  # freeing the last round's file is no part of the work
        return run(*arguments)

    return job


def solving(source: Path, target: Path, *options: object) -> Callable[[], Cost]:
    return writing(target, *COMMAND, "solve", source, "-o", target, *options)


def expect(path: Path, rows: list[str], count: int, header: str = "") -> None:
    with path.open() as file:
        pairs = zip(islice(file, bool(header), None), islice(cycle(rows), count), strict=True)
        if any(found != wanted for found, wanted in pairs):
            raise SystemExit(f"{path} holds a wrong line")


def solutions_of(puzzles: list[str]) -> list[str]:
    """The command's solutions, each checked here."""
    printed = subprocess.check_output([*COMMAND, "solve"], input="\n".join(puzzles), text=True)
    houses = [[c for c in range(81) if key(c) == n] for n in range(9) for key in (
        lambda c: c // 9, lambda c: c % 9, lambda c: c // 27 * 3 + c % 9 // 3)]  # fmt: skip
    for puzzle, solution in zip(puzzles, printed.split(), strict=True):
        is_kept = all(given in (".", digit) for given, digit in zip(puzzle, solution, strict=True))
        if not is_kept or any({solution[c] for c in house} != set("123456789") for house in houses):
            raise SystemExit(f"{solution} does not solve {puzzle}")
    return printed.split()


def start_up(puzzle: str, rounds: int) -> None:
    costs = best(
        {
            "python -c pass": lambda: run(sys.executable, "-c", "pass"),
            "sudokit solve PUZZLE": lambda: run(*COMMAND, "solve", puzzle),
            "the same, drawn as a grid": lambda: run(*COMMAND, "solve", puzzle, "--format", "grid"),
        },
        5 * rounds,
    )
    bare = costs["python -c pass"]
    rows = [
        (name, *(f"{1e3 * s:.0f}" for s in (c.wall, c.wall - bare.wall, c.cpu - bare.cpu)))
        for name, c in costs.items()
    ]
    print_table("Start-up", ("", "ms", "ms over Python", "CPU ms over Python"), rows)


def against_batch(folder: Path, name: str, puzzles: list[str], count: int, rounds: int) -> None:
    source = write(folder / "lines.txt", [f"{puzzle}\n" for puzzle in puzzles], count)
    target, rows = folder / "out.txt", []
    for threads in sorted({1, os.cpu_count() or 1}):
        jobs = {
            "batch": partial(batch, source, threads),
            "copy": writing(target, sys.executable, "-c", COPY, source, target),
            "command": solving(source, target, "--jobs", threads),
        }
        bare, copy, ours = best(jobs, rounds).values()
        figures = bare.wall, copy.wall, ours.wall, ours.wall / bare.wall, ours.cpu / bare.cpu
        rows.append((threads, *(f"{x:.2f}" for x in figures), f"{ours.megabytes:.0f}"))
    expect(folder / "out.txt", [f"{line}\n" for line in solutions_of(puzzles)], count)
    header = (
        "threads",
        "solve_many, s",
        "a copy, s",
        "command, s",
        "ratio",
        "in CPU time",
        "peak MB",
    )
    print_table(f"{count:,} lines of {name}, to a file", header, rows)


def tables(folder: Path, puzzles: list[str], count: int, rounds: int) -> None:
    pairs = zip(puzzles, solutions_of(puzzles), strict=True)
    rows, solved = zip(
        *(
            (f"{p.replace('.', '0')},{s}\n", f"{p.replace('.', '0')},{s},unique,{s}\n")
            for p, s in pairs
        ),
        strict=True,
    )
    header, tenth = "quizzes,solutions\n", count // 10
    lines = write(folder / "lines.txt", [f"{puzzle}\n" for puzzle in puzzles], tenth)
    small = write(folder / "small.csv", list(rows), tenth, header)
    large = write(folder / "large.csv", list(rows), count, header)
    jobs = {
        (tenth, "lines to lines"): solving(lines, folder / "out.txt"),
        (tenth, "CSV to CSV"): solving(small, folder / "small-out.csv"),
        (count, "CSV to CSV"): solving(large, Path(folder / "out.csv")),
        (count, "check CSV"): lambda: run(*COMMAND, "check", large, "--summary"),
        (tenth, "CSV to Parquet"): solving(small, folder / "small.parquet"),
        (count, "CSV to Parquet"): solving(large, folder / "large.parquet"),
        (count, "Parquet to Parquet"): solving(folder / "large.parquet", folder / "out.parquet"),
    }
    all_lines = write(folder / "all.txt", [f"{puzzle}\n" for puzzle in puzzles], count)
    jobs[count, "lines to lines"] = solving(all_lines, folder / "out.txt")
    costs = best(jobs, rounds)
    expect(folder / "out.csv", list(solved), count, header)
    print_table(
        "Kaggle-style tables",
        ("job", "rows", "s", "CPU s", "rate beside lines", "time beside a tenth", "peak MB"),
        (
            (
                job,
                f"{size:,}",
                f"{cost.wall:.2f}",
                f"{cost.cpu:.2f}",
                f"{costs[size, 'lines to lines'].wall / cost.wall:.2f}",
                f"{cost.wall / costs[tenth, job].wall:.1f}"
                if (tenth, job) in costs and size > tenth
                else "",
                f"{cost.megabytes:.0f}",
            )
            for (size, job), cost in sorted(costs.items())
        ),
    )


def main() -> None:
    parser = option_parser(__doc__)
    parser.add_argument("parts", nargs="*", help="start-up, lines or tables (default: all)")
    parser.add_argument("--lines", type=int, default=3_000_000)
    parser.add_argument("--rows", type=int, default=5_000_000)
    parser.add_argument("--rounds", type=int, default=7)
    options = parser.parse_args()
    parts = options.parts or ["start-up", "lines", "tables"]

    def puzzles(name: str) -> list[str]:
        return [row[0] for row in read_rows(options.puzzles / name)][:10_000]

    print(describe_machine())
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # An installed package has its bytecode at hand, whatever this environment says.
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        os.environ["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")
        solutions_of(puzzles("easy.txt")[:1])
        if "start-up" in parts:
            start_up(puzzles("easy.txt")[0], options.rounds)
        for name in ("easy.txt", "17_clue.txt") if "lines" in parts else ():
            against_batch(folder, name, puzzles(name), options.lines, options.rounds)
        if "tables" in parts:
            tables(folder, puzzles("kaggle_sample.txt"), options.rows, options.rounds)


if __name__ == "__main__":
    main()
