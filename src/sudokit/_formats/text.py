"""Text, read a line at a time."""

from .._errors import PuzzleError
from .._grid import Grid
from .cells import Record, plain, unwrapped
from .line import cells_grid, find_line
from .options import ReadOptions


class TextReader:
    """Takes lines and gives the records that each one completes.

    A caller that reads runs of plain puzzle lines by itself calls `flush` before each run.
    """

    def __init__(self, options: ReadOptions) -> None:
        self._options = options

    def feed(self, number: int, line: str) -> list[Record]:
        if line.startswith("#"):
            return []
        try:
            grid = find_line(plain(line.rstrip("\r\n")), f"line {number}", self._options)
        except PuzzleError as error:
            return [error]
        return [grid] if grid else []

    def flush(self) -> list[Record]:
        """The records that were waiting for more lines."""
        return []


def parse_field(text: str, where: str, options: ReadOptions) -> Grid:
    """The one puzzle in a table's field or a string. `where` names it in an error."""
    text = unwrapped(plain(text))
    words = text.split()
    cells = words if len(words) > 16 else "".join(words)
    return find_line(text, where, options) or cells_grid(cells, where, options)
