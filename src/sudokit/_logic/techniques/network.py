"""The candidates of a position as a network that chains run through.

The *nodes* are the candidates, numbered densely so that sets of them are short ints. A *group* is
a set of nodes of which exactly one is true: a cell's digits, or a digit's places in a house.
"""

from functools import cached_property, lru_cache

from ..bits import members
from ..deduction import Link
from ..position import Layout, Position
from ..words import Words

IN_CELL = -1
"""Stands for the house of a group that is a cell."""

EFFORT_LIMIT = 20_000_000
"""The inferences that the chains of one path may make. It bounds the time on large grids, where
trial and error then takes over, and unlike a clock it gives the same path on every machine."""


class Network:
    def __init__(self, layout: Layout, masks: tuple[int, ...]) -> None:
        self.area = layout.area
        self.candidates: list[int] = []
        self.groups_of: list[list[int]] = []
        """For each node, its cell's group and then those of its houses."""
        self.groups: list[list[int]] = []
        self.house_of: list[int] = []
        number: dict[tuple[int, int], int] = {}
        for cell, mask in enumerate(masks):
            # Boxes, rows and then columns: the order decides which of two equal proofs is found.
            box, column, row, *diagonals = layout.houses_of[cell]
            for digit in members(mask):
                keys = [(IN_CELL, cell), *((h, digit) for h in (box, row, column, *diagonals))]
                for key in keys:
                    if key not in number:
                        number[key] = len(self.groups)
                        self.groups.append([])
                        self.house_of.append(key[0])
                    self.groups[number[key]].append(len(self.candidates))
                self.groups_of.append([number[key] for key in keys])
                self.candidates.append(digit * layout.area + cell)
        self.sets = [sum(1 << node for node in group) for group in self.groups]

    @cached_property
    def house_groups_of(self) -> list[list[int]]:
        return [groups[1:] for groups in self.groups_of]

    def to_candidates(self, nodes: int) -> int:
        return sum(1 << self.candidates[node] for node in members(nodes))

    def link(self, start: int, end: int, is_strong: bool) -> Link:
        return Link(self.candidates[start], self.candidates[end], is_strong)

    def forced(self, say: Words, node: int, group: int) -> str:
        """That a node is true as the last of its group."""
        house = self.house_of[group]
        why = "its last candidate" if house == IN_CELL else f"last place in {say.house(house)}"
        return f"{say.claim(self.candidates[node])} ({why})"


def network_of(position: Position) -> Network:
    return _network(position.layout, tuple(position.masks))


_network = lru_cache(maxsize=1)(Network)
