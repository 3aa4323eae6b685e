"""Small puzzles for tests, and the way to the larger sets that may lie beside the checkout."""

from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[2] / "shared"

TEXTBOOK = "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79"
TEXTBOOK_SOLUTION = (
    "534678912672195348198342567859761423426853791713924856961537284287419635345286179"
)
# Arto Inkala's puzzle of 2012.
HARD = "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4.."
TWO_SOLUTIONS = "53467891267219534819834256785976.42.42685.79.713924856961537284287419635345286179"
UNSOLVABLE = "531" + TEXTBOOK[3:]
REPEATED = "11" + "." * 79
EMPTY = "." * 81


def shared(name):
    """The path of a file under `shared`. The test is skipped if it is not there."""
    path = SHARED / name
    if not path.exists():
        pytest.skip(f"needs shared/{name}")
    return path


def shared_rows(name):
    """The lines of a shared file split at tabs, less any header."""
    rows = [line.split("\t") for line in shared(name).read_text().splitlines()]
    return rows[1:] if rows[0][0] == "name" else rows
