"""Short chains on one digit: skyscraper, two-string kite, turbot fish, and their longer kin.

A *strong link* is a house where the digit has two places, or two groups of places. Joined end to
end through shared houses, such links put the digit at one end of the chain or the other.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from ..bits import lowest, members
from ..deduction import Deduction, Link, harder
from ..position import Layout, Position
from ..words import Words, listed

_RATINGS = {2: 4.0, 3: 5.4, 4: 5.8}


class _StrongLink(NamedTuple):
    house: int
    near: int
    far: int
    seeing_near: int
    seeing_far: int


_Chain = tuple[_StrongLink, ...]


def strong_links(position: Position, count: int) -> Deduction | None:
    """The easiest chain of `count` strong links; of equals, the one that rules out most."""
    found = [
        (*best, digit)
        for digit, places in enumerate(position.places)
        if (best := _search(position.layout, places, count))
    ]
    if not found:
        return None
    rating, victims, chain, digit = min(found, key=_rank)
    layout = position.layout
    shift = digit * layout.area
    ends = [lowest(end) + shift for link in chain for end in (link.near, link.far)]
    is_loop = _is_loop(chain)
    stops = pairwise(ends + ends[:1] if is_loop else ends)
    return Deduction(
        _name(layout, chain),
        rating,
        lambda say: _reason(say, digit, chain),
        sum(link.near | link.far for link in chain) << shift,
        tuple(link.house for link in chain),
        struck=victims << shift,
        links=tuple(Link(*pair, index % 2 == 0) for index, pair in enumerate(stops)),
    )


def _rank(found: tuple[float, int, *tuple[object, ...]]) -> tuple[float, int]:
    return found[0], -found[1].bit_count()


@lru_cache(maxsize=256)
def _search(layout: Layout, places: int, count: int) -> tuple[float, int, _Chain] | None:
    links = list(_links(layout, places))
    following = {
        link: [other for other in links if other.near & link.seeing_far == other.near]
        for link in links
    }
    chains: list[tuple[_Chain, int]] = [((link,), link.near | link.far) for link in links]
    for _ in range(count - 1):
        chains = [
            ((*chain, link), used | link.near | link.far)
            for chain, used in chains
            for link in following[chain[-1]]
            if not used & (link.near | link.far)
        ]
    found = (
        (_rating(layout, chain), victims, chain)
        for chain, used in chains
        if (victims := _seeing_ends(chain) & places & ~used)
    )
    return min(found, key=_rank, default=None)


def _links(layout: Layout, places: int) -> Iterator[_StrongLink]:
    """Each strong link, both ways round."""
    for house, cells in enumerate(layout.houses):
        for near, far in _halves(layout, house, places & cells):
            yield _StrongLink(house, near, far, layout.seeing(near), layout.seeing(far))


def _halves(layout: Layout, house: int, spots: int) -> list[tuple[int, int]]:
    """The ways to split a house's spots in two so that each half lies in one other house."""
    if spots.bit_count() < 2:
        return []
    if spots.bit_count() == 2:
        return [(spots & -spots, spots & spots - 1), (spots & spots - 1, spots & -spots)]
    halves = set()
    for other in {h for cell in members(spots) for h in layout.houses_of[cell]} - {house}:
        half = spots & layout.houses[other]
        rest = spots ^ half
        if half.bit_count() > 1 and rest and len(layout.houses_holding(rest)) > 1:
            halves |= {(half, rest), (rest, half)}
    return sorted(halves)


def _is_loop(chain: _Chain) -> bool:
    return chain[0].near & chain[-1].seeing_far == chain[0].near


def _seeing_ends(chain: _Chain) -> int:
    cells = chain[0].seeing_near & chain[-1].seeing_far
    if _is_loop(chain):  # any joint of a loop can be taken for its two ends
        for link, after in pairwise(chain):
            cells |= link.seeing_far & after.seeing_near
    return cells


def _is_grouped(chain: _Chain) -> bool:
    return any((link.near | link.far).bit_count() > 2 for link in chain)


def _rating(layout: Layout, chain: _Chain) -> float:
    kinds = {layout.named[link.house].kind for link in chain}
    if _is_grouped(chain) or "diagonal" in kinds:
        return harder(_RATINGS[len(chain)], 3)
    has_box = any(link.house in layout.boxes for link in chain)
    return harder(_RATINGS[len(chain)], has_box + (kinds >= {"row", "column"}))


def _name(layout: Layout, chain: _Chain) -> str:
    if len(chain) > 2:
        return "grouped X-chain" if _is_grouped(chain) else "X-chain"
    if _is_grouped(chain):
        return "grouped turbot fish"
    kinds = {layout.named[link.house].kind for link in chain}
    if kinds == {"row", "column"}:
        return "two-string kite"
    return "skyscraper" if kinds <= {"row", "column"} else "turbot fish"


def _reason(say: Words, digit: int, chain: _Chain) -> str:
    def end(cells: int) -> str:
        return say.cells(cells).replace(" and ", "/").replace(", ", "/")

    name = say.digit(digit)
    links = listed(f"in {say.house(k.house)} only in {end(k.near)} or {end(k.far)}" for k in chain)
    joints = [(link.far, after.near) for link, after in pairwise(chain)]
    outcome = f"which leaves a {name} in {end(chain[0].near)} or in {end(chain[-1].far)}"
    if _is_loop(chain):
        joints.append((chain[-1].far, chain[0].near))
        outcome = f"and as this closes a loop, each of these pairs holds exactly one {name}"
    clashes = ", nor in both ".join(f"{end(one)} and {end(other)}" for one, other in joints)
    return f"{name} fits {links}. It cannot be in both {clashes}, {outcome}"
