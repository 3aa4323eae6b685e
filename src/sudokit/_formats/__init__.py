"""Puzzles as people save them.

`reader.records` reads any source. Code with a bulk path of its own opens the source with
`source.open_source`, asks `reader.detect` or `table.find_table` what it holds, and gives whatever
is not plain to `text.TextReader` or `table.Columns.record`.
"""

from .._grid import Grid
from .._rules import Rules
from .options import DEFAULT, ReadOptions
from .text import parse_field

__all__ = ["ReadOptions", "parse_one"]


def parse_one(text: str, rules: Rules | None = None, options: ReadOptions = DEFAULT) -> Grid:
    """The one puzzle that a string holds."""
    if len(lines := text.strip().splitlines()) > 1:
        return Grid(lines, rules)
    return parse_field(text, "the puzzle", ReadOptions(rules=rules) if rules else options)
