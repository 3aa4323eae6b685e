"""Find the solver's `is_safe` and map the cells that it looks at."""

import itertools
import re
from collections.abc import Callable, Iterator
from inspect import Parameter
from typing import Any

from ..boards import houses_shared
from ..messages import Helper, Shape, Slot
from .entries import BOARD_NAME, Target, argument_sets, bind, own_parameters, reachable
from .limits import Stopped, limited
from .shapes import encode

_NAME = re.compile(r"safe|valid|possib|check|can_?|allow|legal|ok|fit|conflict|clash|correct", re.I)
_ONE_HOUSE = re.compile(r"row|col|box|square|block|sub|line|horiz|vert", re.I)
_DIGIT = 5
# One cell of every row, column, box and place within a box, and two corners.
_ASKED = (40, 1, 14, 24, 29, 52, 57, 71, 72, 0, 80)

Ask = Callable[[int, int | None], bool]
"""The helper's answer for the digit in the first cell, while it stands in the second."""


def probe(solver: Target, shape: Shape, seconds: float) -> Helper | None:
    others = {function.__name__: Target(function) for function in reachable(solver)[1:]}
    owner = solver.owner or type(getattr(solver.function, "__self__", None))
    best: tuple[int, str, Ask] | None = None
    try:
        with limited(seconds):
            for name, target in others.items():
                if not _NAME.search(name) or _ONE_HOUSE.search(name):
                    continue
                if vars(owner).get(name) is target.function:
                    target = Target(target.function, owner, name)
                for ask in _ways_to_ask(target, shape):
                    if (score := _agreement(ask)) > (best[0] if best else 0):
                        best = score, name, ask
            return _survey(*best[1:]) if best else None
    except (Exception, Stopped, SystemExit):
        return None


def _ways_to_ask(target: Target, shape: Shape) -> Iterator[Ask]:
    parameters = [p for p in own_parameters(target) if p.default is Parameter.empty]
    names = [p.name for p in parameters]
    holder = next((name for name in names if BOARD_NAME.search(name)), None)
    if holder is None and target.owner is None:
        holder = next(iter(names), None)
    rest = [name for name in names if name != holder]
    if len(rest) not in (2, 3):
        return
    for order, digit in itertools.product(itertools.permutations(rest), (shape.digit, int)):

        def ask(cell: int, other: int | None, order: Any = order, digit: Any = digit) -> bool:
            board = encode(bytes(_DIGIT * (index == other) for index in range(81)), shape)
            place = divmod(cell, 9) if len(order) == 3 else [divmod(cell, 9)]
            arguments = dict(zip(order, (*place, digit(_DIGIT)), strict=True))
            if holder:
                arguments[holder] = Slot.BOARD
            return bool(bind(_function(target, board), arguments, board)())

        yield ask


def _function(target: Target, board: Any) -> Any:
    if target.owner is None:
        return target.function
    constructor = own_parameters(Target(target.owner.__init__, target.owner))  # type: ignore[misc]
    has_constructor = target.owner.__init__ is not object.__init__  # type: ignore[misc]
    sets = argument_sets(constructor, True) if has_constructor else []
    return getattr(bind(target.owner, sets[0][0] if sets else {}, board)(), target.method)


def _agreement(ask: Ask) -> int:
    """How well the answers fit the rules. It is 0 if the arguments cannot be in this order."""
    cases = [(cell, other) for cell in (1, 11) for other in (4, 9, 14, 18, 28, 29, 50, 70)]
    try:
        yes = ask(0, None)  # has_conflict() says False where is_safe() says True
        answers = [ask(cell, other) == yes for cell, other in cases]
    except Exception:
        return 0
    if len(set(answers)) == 1:
        return 0
    return sum(a != bool(houses_shared(*case)) for a, case in zip(answers, cases, strict=True))


def _survey(name: str, ask: Ask) -> Helper:
    missed, imagined, yes = [], [], ask(0, None)
    for cell, other in itertools.product(_ASKED, range(81)):
        if cell != other:
            try:
                is_allowed = ask(cell, other) == yes
            except IndexError:  # the solver's own crash will be reported
                continue
            if is_allowed and houses_shared(cell, other):
                missed.append((cell, other))
            elif not is_allowed and not houses_shared(cell, other):
                imagined.append((cell, other))
    return Helper(name, missed, imagined)
