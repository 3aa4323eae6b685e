"""What follows from one assumption, with the proof of each consequence.

A *fact* is `2 * node` for "the node is false" and `2 * node + 1` for "it is true".
"""

from collections import deque
from typing import NamedTuple

from .network import Network


class Consequences(NamedTuple):
    facts: int
    """The set of facts that follow, up to the first contradiction."""
    proofs: dict[int, int]
    """For each fact, the set of facts that it rests on, itself included."""
    causes: dict[int, int]
    """For each derived fact: if true, the group it is the last of; if false, the true node."""
    clash: int | None
    """The fact whose opposite had already followed, if there was one."""


class Propagator:
    """Follows assumptions breadth first, so that proofs are short.

    In a *dynamic* search a group forces its last node however many it began with; otherwise only
    groups of two do. With `one_digit`, nothing passes from one digit of a cell to another.
    """

    def __init__(self, network: Network, *, dynamic: bool, one_digit: bool = False) -> None:
        self._groups = groups = network.groups
        groups_of = network.house_groups_of if one_digit else network.groups_of
        self._sizes = [len(group) for group in groups]
        self._totals = [sum(group) for group in groups]
        self._rivals = [
            [2 * n for n in dict.fromkeys(n for g in own for n in groups[g]) if n != node]
            for node, own in enumerate(groups_of)
        ]
        self._forcing = [[g for g in own if dynamic or len(groups[g]) == 2] for own in groups_of]

    def follow(self, assumption: int) -> Consequences:
        groups, rivals, forcing = self._groups, self._rivals, self._forcing
        # Once a group has one node left, the sum of its nodes names that node.
        sizes, totals = self._sizes.copy(), self._totals.copy()
        facts = 1 << assumption
        proofs, causes = {assumption: facts}, dict[int, int]()
        waiting = deque([assumption])
        while waiting:
            fact = waiting.popleft()
            node = fact >> 1
            if fact & 1:
                proof = proofs[fact]
                for denial in rivals[node]:
                    if denial not in proofs:
                        proofs[denial], causes[denial] = proof | 1 << denial, node
                        if denial + 1 in proofs:
                            return Consequences(facts, proofs, causes, denial)
                        facts |= 1 << denial
                        waiting.append(denial)
                continue
            forced = []
            for group in forcing[node]:
                sizes[group] -= 1
                totals[group] -= node
                if sizes[group] == 1 and (truth := 2 * totals[group] + 1) not in proofs:
                    proof = 1 << truth
                    for other in groups[group]:
                        if other != totals[group]:
                            proof |= proofs[2 * other]
                    proofs[truth], causes[truth] = proof, group
                    if truth - 1 in proofs:
                        return Consequences(facts, proofs, causes, truth)
                    facts |= 1 << truth
                    forced.append(truth)
            if forced:  # truths go first
                waiting.extendleft(reversed(forced))
        return Consequences(facts, proofs, causes, None)
