"""Subsets: within a house, n cells that share n digits, or n digits that share n cells."""

from collections.abc import Iterator

from ..bits import members, tight_sets
from ..deduction import Deduction
from ..position import Position
from ..words import Words

NAKED = {2: ("naked pair", 3.0), 3: ("naked triple", 3.6), 4: ("naked quad", 5.0)}
HIDDEN = {2: ("hidden pair", 3.4), 3: ("hidden triple", 4.0), 4: ("hidden quad", 5.4)}
DIRECT = {2: ("direct hidden pair", 2.0), 3: ("direct hidden triple", 2.5)}


def naked_subset(position: Position, count: int) -> Deduction | None:
    masks = position.masks
    for house, cells in enumerate(position.layout.houses):
        blanks = cells & position.blanks
        # With fewer blanks, the other cells make a smaller subset that says the same.
        if blanks.bit_count() < 2 * count:
            continue
        for chosen, digits in tight_sets([(c, masks[c]) for c in members(blanks)], count, count):
            if struck := position.candidates(blanks ^ chosen, digits):
                return _naked(position, house, chosen, digits, struck)
    return None


def _naked(position: Position, house: int, cells: int, digits: int, struck: int) -> Deduction:
    return Deduction(
        *NAKED[cells.bit_count()],
        lambda say: (
            f"{say.cells(cells)} can hold only {say.digits(digits)}, "
            f"and use up these digits in {say.house(house)}"
        ),
        position.candidates(cells),
        (house,),
        struck=struck,
    )


def _hidden_sets(position: Position, count: int, blanks: int) -> Iterator[tuple[int, int, int]]:
    """Each (house, digits, cells) in the houses that have more than `blanks` blanks."""
    places = list(enumerate(position.places))
    for house, cells in enumerate(position.layout.houses):
        if (cells & position.blanks).bit_count() > blanks:
            spots = [(d, p & cells) for d, p in places if 1 < (p & cells).bit_count() <= count]
            if len(spots) >= count:
                for digits, chosen in tight_sets(spots, count, count):
                    yield house, digits, chosen


def _confined(say: Words, house: int, digits: int, cells: int) -> str:
    return (
        f"the only places for {say.digits(digits)} in {say.house(house)} are {say.cells(cells)}, "
        "which leaves no room there for another digit"
    )


def hidden_subset(position: Position, count: int) -> Deduction | None:
    for house, digits, cells in _hidden_sets(position, count, 2 * count):
        if position.candidates(cells, ~digits):
            return _hidden(position, house, digits, cells)
    return None


def _hidden(position: Position, house: int, digits: int, cells: int) -> Deduction:
    return Deduction(
        *HIDDEN[cells.bit_count()],
        lambda say: _confined(say, house, digits, cells),
        position.candidates(cells, digits),
        (house,),
        struck=position.candidates(cells, ~digits),
    )


def direct_hidden_subset(position: Position, count: int) -> Deduction | None:
    """A hidden subset that leaves another digit one place in the same house."""
    for house, digits, cells in _hidden_sets(position, count, count):
        rest = position.layout.houses[house] & ~cells
        for digit, places in enumerate(position.places):
            if (places & rest).bit_count() == 1:
                return _direct(position, house, digits, cells, digit)
    return None


def _direct(position: Position, house: int, digits: int, cells: int, digit: int) -> Deduction:
    spot = position.places[digit] & position.layout.houses[house] & ~cells
    return Deduction(
        *DIRECT[cells.bit_count()],
        lambda say: (
            f"{_confined(say, house, digits, cells)}. "
            f"Then {say.house(house)} has only one place left for {say.digit(digit)}"
        ),
        position.candidates(cells, digits),
        (house,),
        placed=spot << digit * position.layout.area,
    )
