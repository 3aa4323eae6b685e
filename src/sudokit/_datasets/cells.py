"""Text as a CSV cell that no spreadsheet will run."""

import re
from collections.abc import Iterable

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
# A signed number, or digits and blanks alone (a puzzle), can call no function and name no cell.
_HARMLESS = re.compile(r"[-+][-+0-9.,_* ]*(?:[eE][-+]?[0-9]+|%|inf)?|-[-0-9A-Za-z. ]{99,}")


def neutral(text: str) -> str:
    """The text, behind an apostrophe if a spreadsheet would take it for a formula."""
    if text.lstrip(" ").startswith(_FORMULA_STARTS) and not _HARMLESS.fullmatch(text.strip(" ")):
        return "'" + text
    return text


def quoted(text: str, delimiter: str) -> str:
    if delimiter in text or '"' in text or "\n" in text or "\r" in text:
        return '"' + text.replace('"', '""') + '"'
    return text


def csv_line(cells: Iterable[str], delimiter: str = ",") -> str:
    return delimiter.join(quoted(neutral(cell), delimiter) for cell in cells) + "\n"
