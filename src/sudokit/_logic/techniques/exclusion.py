"""Aligned pair exclusion: a digit in one cell that no digit of a second cell can go with."""

from itertools import combinations

from ..bits import members
from ..deduction import Deduction
from ..position import Position
from ..words import Words, listed


def aligned_pair_exclusion(position: Position) -> Deduction | None:
    peers, masks = position.layout.peers, position.masks
    pairs = position.with_count(2)
    cells = [cell for cell in members(position.blanks) if (peers[cell] & pairs).bit_count() > 1]
    for one, other in combinations(cells, 2):
        watching = peers[one] & peers[other] & pairs
        if watching.bit_count() < 2:
            continue
        # The two cells cannot take both digits of a cell that sees them both.
        emptied = {masks[cell]: cell for cell in members(watching)}
        for cell, partner in ((one, other), (other, one)):
            for digit in members(masks[cell]):
                options = masks[partner] & ~((peers[cell] >> partner & 1) << digit)
                needs = [1 << digit | 1 << option for option in members(options)]
                if all(need in emptied for need in needs):
                    return _exclusion(position, cell, digit, partner, [emptied[n] for n in needs])
    return None


def _exclusion(
    position: Position, cell: int, digit: int, partner: int, watchers: list[int]
) -> Deduction:
    masks = position.masks
    struck = digit * position.layout.area + cell

    def reason(say: Words) -> str:
        forced = listed(
            f"{say.cell(watcher)} is {say.digits(masks[watcher] ^ 1 << digit)}"
            for watcher in watchers
        )
        return (
            f"if {say.claim(struck)}, then {forced}, and no digit is left for {say.cell(partner)}"
        )

    pattern = position.candidates(sum(1 << each for each in (partner, *watchers)))
    return Deduction("aligned pair exclusion", 6.2, reason, pattern, struck=1 << struck)
