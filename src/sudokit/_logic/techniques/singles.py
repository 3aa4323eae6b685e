"""Singles: a house with one blank, a digit with one place, a cell with one digit."""

from ..bits import lowest
from ..deduction import Deduction
from ..position import Position

IN_BOX = 1.2
IN_LINE = 1.5


def full_house(position: Position) -> Deduction | None:
    for house, cells in enumerate(position.layout.houses):
        if (cells & position.blanks).bit_count() == 1:
            return _full_house(position, house, cells & position.blanks)
    return None


def _full_house(position: Position, house: int, blank: int) -> Deduction:
    placed = position.candidates(blank)
    digit = lowest(placed) // position.layout.area
    return Deduction(
        "full house",
        1.0,
        lambda say: (
            f"{say.cells(blank)} is the last blank in {say.house(house)}, "
            f"and only {say.digit(digit)} is missing there"
        ),
        placed,
        (house,),
        placed,
    )


def hidden_single(position: Position) -> Deduction | None:
    for house, cells in enumerate(position.layout.houses):
        for digit, places in enumerate(position.places):
            if (places & cells).bit_count() == 1:
                return _hidden_single(position, house, digit, places & cells)
    return None


def _hidden_single(position: Position, house: int, digit: int, spot: int) -> Deduction:
    placed = spot << digit * position.layout.area
    return Deduction(
        "hidden single",
        IN_BOX if house in position.layout.boxes else IN_LINE,
        lambda say: f"{say.house(house)} has only one place left for {say.digit(digit)}",
        placed,
        (house,),
        placed,
    )


def naked_single(position: Position) -> Deduction | None:
    cells = position.with_count(1)
    if not cells:
        return None
    cell = lowest(cells)
    placed = position.candidates(1 << cell)
    digit = lowest(placed) // position.layout.area
    return Deduction(
        "naked single",
        2.3,
        lambda say: f"every digit but {say.digit(digit)} is ruled out of {say.cell(cell)}",
        placed,
        placed=placed,
    )


def fill_hidden_singles(position: Position, houses: list[int]) -> bool:
    """Place every hidden single in some houses, and those that follow; False if there is none.

    The order of singles does not change where they end, so grading need not take them one by one.
    """
    barren = [0] * position.layout.size
    at_first, blanks = position.blanks, None
    while blanks != position.blanks:
        blanks = position.blanks
        for digit, known in enumerate(barren):
            places = position.places[digit]
            if places == known:
                continue
            barren[digit] = places
            singles = 0
            for house in houses:
                if (places & house).bit_count() == 1:
                    singles |= places & house
            if singles:
                position.place(digit, singles)
    return blanks != at_first
