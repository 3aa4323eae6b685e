"""The probing boards.

Nearly all are a solved grid with a few blanks, so that even brute force answers at once, and have
valid givens, so that a solver is judged alike whether or not it validates them. Each family is
one board under random symmetries, so no order of cells or digits escapes it.
"""

import functools
import itertools
import operator
import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

HOUSES = ("row", "column", "box")


class Probe(NamedTuple):
    cells: bytes
    solvable: bool = True
    house: str = ""
    """The kind of house whose repeat this board is about."""

    @property
    def blanks(self) -> list[int]:
        return [cell for cell, digit in enumerate(self.cells) if not digit]


def box_of(cell: int) -> int:
    return cell // 27 * 3 + cell % 9 // 3


def houses_shared(cell: int, other: int) -> list[str]:
    shared = cell // 9 == other // 9, cell % 9 == other % 9, box_of(cell) == box_of(other)
    return list(itertools.compress(HOUSES, shared))


def place_in(house: str, cell: int) -> int:
    """Where a cell stands in its row, column or box, from 0 to 8."""
    row, col = divmod(cell, 9)
    return {"row": col, "column": row, "box": row % 3 * 3 + col % 3}[house]


_HOUSE_GETTERS = [
    operator.itemgetter(*(cell for cell in range(81) if number_of(cell) == number))
    for number_of in (lambda cell: cell // 9, lambda cell: cell % 9, box_of)
    for number in range(9)
]


def repeats(cells: bytes) -> list[tuple[int, int]]:
    """The pairs of cells in one house that hold the same digit."""
    if all(len(set(house(cells))) == 9 for house in _HOUSE_GETTERS):
        return []
    places = ([cell for cell, held in enumerate(cells) if held == digit] for digit in range(1, 10))
    pairs = (pair for found in places for pair in itertools.combinations(found, 2))
    return [pair for pair in pairs if houses_shared(*pair)]


def _parse(text: str) -> bytes:
    return bytes(int(symbol) for symbol in text.replace(".", "0"))


def _without(cells: bytes, blanks: Iterable[int]) -> bytes:
    gone = set(blanks)
    return bytes(0 if cell in gone else digit for cell, digit in enumerate(cells))


SOLVED = _parse("534678912672195348198342567859761423426853791713924856961537284287419635345286179")
FULL = Probe(SOLVED)
# Inside the first box and on the diagonal, where most slips of index do no harm.
GREETING = Probe(_without(SOLVED, [10]))
CORNERS = Probe(_without(SOLVED, [0, 40, 80]))
TWO_IN_A_ROW = Probe(_without(SOLVED, [30, 31]))
LONE = Probe(_parse(".5" + "." * 79))
TWO_SOLUTIONS = Probe(_without(SOLVED, [32, 35, 41, 44]))
# Two digits fit r1c4, and the wrong one fails at the next blank.
_RETRY = _without(SOLVED, [3, 7, 12])
# Two digits fit r1c4, and the wrong one fails only after another blank has been filled.
_DETOUR = _without(SOLVED, [3, 7, 12, 25])
# No cell has one candidate, and no digit has one place in a house.
_NEED_GUESSES = (
    ".3.678.1267.19.3481.834..678..761423..6853791.1.924856961537284.8.419635...286179",
    "534....1.67219534819834.56.859761423426853..1713924856.615...84287419635.45...1..",
    "5..67..126721.534.1....25678597614234.6.5.79.7.39.4.56961537284....1.6.......6...",
    "..46789126721...4.198.42.678.9....2..2.....91..392..5.....3.2..28.4..635...2.61..",
)
_PUZZLES = (
    "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79",
    "53.6....2..2..5..819.3.25.78.....42..2......1....24....6.53..84...4.9.....52.6.79",
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",  # Inkala
)
# Exchanging the digits of these cells in SOLVED makes repeats in one kind of house only.
_EXCHANGES = {"row": [(0, 18)], "column": [(0, 2)], "box": [(2, 6), (29, 33)]}


def _symmetries(seed: int, *, transpose: bool = True) -> Iterator[tuple[list[int], bytes]]:
    """Endless ways to disguise a board: each cell's source, and a table of new digits."""
    rng = random.Random(seed)

    def lines() -> list[int]:
        return [3 * band + i for band in rng.sample(range(3), 3) for i in rng.sample(range(3), 3)]

    while True:
        across, down = (1, 9) if transpose and rng.random() < 0.5 else (9, 1)
        sources = [row * across + col * down for row, col in itertools.product(lines(), lines())]
        yield sources, bytes([0, *rng.sample(range(1, 10), 9)]).ljust(256)


def _apply(cells: bytes, sources: list[int], digits: bytes) -> bytes:
    return bytes(cells[source] for source in sources).translate(digits)


def _variants(cells: bytes, count: int) -> list[Probe]:
    return [Probe(_apply(cells, *way)) for way in itertools.islice(_symmetries(1), count)]


@functools.cache
def singles() -> list[Probe]:
    """One blank, in each cell. The first few span the edges and the extreme digits."""
    first = [80, 0, 40, 8, 72, 7, 13, 29, 59]
    rest = [cell * 37 % 81 for cell in range(81)]
    return [Probe(_without(SOLVED, [cell])) for cell in dict.fromkeys(first + rest)]


@functools.cache
def forced() -> list[Probe]:
    """A few blanks, some in one house, with a single candidate each."""
    groups = [0, 80], [30, 31], [8, 17], [8, 9], [16, 38, 72], [4, 5, 44, 63]
    return [Probe(_without(SOLVED, group)) for group in groups]


@functools.cache
def retries() -> list[Probe]:
    return [Probe(_RETRY), *_variants(_RETRY, 15)]


@functools.cache
def detours() -> list[Probe]:
    return [Probe(_DETOUR), *_variants(_DETOUR, 31)]


@functools.cache
def guesses() -> list[Probe]:
    families = [_variants(_parse(text), 4) for text in _NEED_GUESSES]
    return [probe for family in families for probe in family]


def puzzles() -> list[Probe]:
    return [Probe(_parse(text)) for text in _PUZZLES]


def _flawed(house: str) -> tuple[bytes, list[int]]:
    """A full grid with repeats in one kind of house, and one cell of each repeat."""
    cells = bytearray(SOLVED)
    for one, other in _EXCHANGES[house]:
        cells[one], cells[other] = cells[other], cells[one]
    return bytes(cells), [cell for pair in _EXCHANGES[house] for cell in pair]


def _by_place(house: str, cells: bytes, moved: list[int], count: int) -> list[Probe]:
    """Disguises of a board that put all the `moved` cells at each place of their houses in turn."""
    found: dict[int, list[Probe]] = {place: [] for place in (8, 0, 4, 2, 6, 1, 7, 3, 5)}
    for sources, digits in _symmetries(2, transpose=False):
        place, *others = {place_in(house, sources.index(cell)) for cell in moved}
        if not others and len(found[place]) < count:
            found[place].append(Probe(_apply(cells, sources, digits), False, house))
        if all(len(probes) == count for probes in found.values()):
            break
    return [probe for probes in zip(*found.values(), strict=True) for probe in probes]


def _interleave(families: list[list[Probe]]) -> list[Probe]:
    return [probe for probes in itertools.zip_longest(*families) for probe in probes if probe]


@functools.cache
def traps() -> list[Probe]:
    """Boards with no solution, which a solver fills if it overlooks one place of one house."""
    families = []
    for house in HOUSES:
        cells, moved = _flawed(house)
        twins = {cell for pair in repeats(cells) for cell in pair} - set(moved)
        families.append(_by_place(house, _without(cells, twins), moved, 4 if house == "box" else 2))
    return _interleave(families)


@functools.cache
def invalid() -> list[Probe]:
    """Boards whose givens repeat in one kind of house, with a blank that is easy to fill."""
    families = []
    for house in HOUSES:
        cells, moved = _flawed(house)
        families.append(_by_place(house, _without(cells, [80]), moved, 1))
    return _interleave(families)


@functools.cache
def full_invalid() -> list[Probe]:
    """Boards with no blank, whose givens repeat in one kind of house."""
    return [Probe(_flawed(house)[0], False, house) for house in HOUSES]
