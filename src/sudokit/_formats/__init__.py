"""Puzzles as people save them."""

from .._grid import Grid
from .._rules import Rules


def parse_one(text: str, rules: Rules | None = None) -> Grid:
    """The one puzzle that a string holds."""
    lines = text.strip().splitlines()
    if len(lines) == 1:
        words = lines[0].split()
        return Grid(words if len(words) > 1 else list(lines[0]), rules)
    return Grid(lines, rules)
