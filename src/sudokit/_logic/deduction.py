"""What a technique finds, in the position's own terms. Its sentence is written only on demand."""

from collections.abc import Callable
from typing import NamedTuple

from .bits import lowest
from .position import Position
from .words import Words

Reason = Callable[[Words], str]


class Link(NamedTuple):
    """An arrow between candidates. A strong link makes its end true, a weak one makes it false."""

    start: int
    end: int
    is_strong: bool


class Deduction(NamedTuple):
    """`pattern`, `placed` and `struck` are sets of candidates; at most one is placed."""

    technique: str
    rating: float
    reason: Reason
    pattern: int
    houses: tuple[int, ...] = ()
    placed: int = 0
    struck: int = 0
    links: tuple[Link, ...] = ()

    def apply(self, position: Position) -> None:
        if self.struck:
            position.strike(self.struck)
        if self.placed:
            digit, cell = divmod(lowest(self.placed), position.layout.area)
            position.place(digit, 1 << cell)


def harder(rating: float, tenths: int) -> float:
    """A rating raised by some tenths, without the dust of binary fractions."""
    return round(rating + tenths / 10, 1)
