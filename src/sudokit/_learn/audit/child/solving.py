"""Call the solver on one board and collect every form that its answer may take."""

import contextlib
import copy
import dis
import inspect
import random
import re
import reprlib
import sys
import time
import traceback
from collections.abc import Iterable, Iterator
from enum import Enum
from pathlib import Path
from typing import Any

from ..messages import Error, Outcome, Solve, Stop
from .entries import Target, bind
from .limits import CONSOLE, Stopped, limited
from .setups import neighbours
from .shapes import boards_in, decode, encode, is_mixed, parts_of, printed_board
from .watch import Watch, is_users


def solve(target: Target, request: Solve) -> Outcome:
    outcome = Outcome()
    board = encode(request.cells, request.shape)
    holders: list[Any] = []
    value = None
    watch = Watch(board, outcome.seen, request) if request.watch else contextlib.nullcontext()
    stored = _global_boards(target) if request.watch else None
    CONSOLE.clear()
    _seed()
    start = time.process_time()
    try:
        with limited(request.seconds + request.watch), watch:
            value = _call(target, request, board, holders)
    except Stopped as stopped:
        outcome.stop = stopped.stop
    except MemoryError:
        outcome.stop = Stop.MEMORY
    except SystemExit:  # a common way out of the recursion
        outcome.shown = "called exit()"
    except BaseException as error:
        outcome.stop, outcome.error = Stop.ERROR, _describe(error)
    else:
        outcome.said = _verdict(value)
        outcome.returned = _fullest(_boards_or_text([value]), request.cells)
        outcome.is_negative = not outcome.returned and _is_negative(value)
        outcome.shown = "returned " + ("a board" if outcome.returned else reprlib.repr(value))
    outcome.seconds = time.process_time() - start
    if CONSOLE.was_read:  # even if a bare `except` hid it
        outcome.stop = Stop.INPUT
    outcome.board = decode(board)
    outcome.kept = _fullest(_boards_or_text(holders), request.cells)
    if stored is not None:
        outcome.stored_in = min((name for name, _ in _global_boards(target) - stored), default=None)
    outcome.printed = printed_board(CONSOLE.tail)
    outcome.boards_printed = sum(map(str.isdigit, CONSOLE.tail)) // 78
    outcome.words = _words(value)
    outcome.characters, outcome.paused = CONSOLE.characters, CONSOLE.paused
    outcome.mixed = is_mixed(board) or is_mixed(value)
    return outcome


def _seed() -> None:
    """A solver that shuffles its digits must fail the same way when it is asked again."""
    random.seed(0)
    if numpy_random := sys.modules.get("numpy.random"):
        numpy_random.seed(0)


def _call(target: Target, request: Solve, board: Any, holders: list[Any]) -> Any:
    call = copy.deepcopy(request.call)
    holders += [value for value in call.arguments.values() if isinstance(value, list)]
    function = target.function
    if target.owner is not None:
        if call.constructor is None:
            holders.append(object.__new__(target.owner))
        else:
            holders.append(bind(target.owner, call.constructor, board)())
        function = getattr(holders[-1], target.method)
    elif inspect.ismethod(function):
        holders.append(function.__self__)
    for name, arguments in call.setups:
        setup = neighbours(target)[name]
        prepare = getattr(holders[-1], setup.method) if setup.owner else setup.function
        # One that fills in cells is a solver itself, and must not stand in for this one.
        if bind(prepare, arguments, board)() is False or decode(board) != request.cells:
            return False
    value = bind(function, call.arguments, board)()
    if inspect.iscoroutine(value):
        import asyncio

        return asyncio.run(value)
    return _first_solution(value, board, holders) if isinstance(value, Iterator) else value


def _first_solution(values: Iterator[Any], board: Any, holders: list[Any]) -> Any:
    """Run a generator, which may yield solutions or the steps of its search."""
    while True:
        try:
            value = next(values)
        except StopIteration as end:
            return end.value
        if value is True or any(0 not in cells for cells in boards_in(value)):
            holders.append(values)  # closing it might run code that empties the board
            return value


def _verdict(value: Any) -> bool | None:
    """The True or False that was returned, alone or beside a board."""
    if isinstance(value, dict):
        parts = list(value.values())
    elif isinstance(value, tuple | list):
        parts = list(value[:3])
    else:
        parts = [value, getattr(value, "solved", None), getattr(value, "success", None)]
    flags = [part for part in parts if type(part).__name__ in ("bool", "bool_")]
    return bool(flags[0]) if flags else None


def _words(value: Any) -> frozenset[str]:
    texts = [CONSOLE.tail]
    with contextlib.suppress(Exception):
        texts += (str(part) for part in parts_of(value) if isinstance(part, str | Enum))
        texts += (key for key in (value if isinstance(value, dict) else ()) if isinstance(key, str))
    return frozenset(re.findall(r"[^\W\d_]{2,}", " ".join(texts)))


def _global_boards(target: Target) -> set[tuple[str, bytes]]:
    """The full boards in the solver's global variables."""
    return {
        (name, cells)
        for name, value in list(getattr(target.function, "__globals__", {}).items())
        if isinstance(value, list) and not name.startswith("_")
        for cells in boards_in(value, 1)
        if 0 not in cells
    }


def _is_negative(value: Any) -> bool:
    if isinstance(value, tuple | list):
        return not value or value[0] is None
    return value is None or isinstance(value, str) or (isinstance(value, int) and value <= 0)


def _boards_or_text(values: list[Any]) -> list[bytes]:
    """The boards inside some values, and any that their own str() draws."""
    boards: list[bytes] = []
    for value in values:
        with contextlib.suppress(Exception):
            boards += boards_in(value)
            is_drawn = isinstance(value, str) or inspect.isfunction(type(value).__str__)
            if is_drawn and (drawn := printed_board(str(value))):
                boards.append(drawn)
    return boards


def _fullest(boards: Iterable[bytes], puzzle: bytes) -> bytes | None:
    """Of the boards and tables at hand, the one most like an answer to the puzzle."""

    def likeness(cells: bytes) -> tuple[int, int]:
        kept = sum(0 != given == digit for given, digit in zip(puzzle, cells, strict=True))
        return kept * 2 >= 81 - puzzle.count(0), len(set(cells) - {0}) - cells.count(0)

    return max(boards, key=likeness, default=None)


def _describe(error: BaseException) -> Error:
    place, deliberate = "", False
    frames = list(traceback.walk_tb(error.__traceback__))
    for frame, line in frames:
        if is_users(code := frame.f_code):
            place = f"{Path(code.co_filename).name}, line {line}, in {code.co_name}"
    last = error.__traceback__
    while last and last.tb_next:
        last = last.tb_next
    if last:
        deliberate = dis.opname[last.tb_frame.f_code.co_code[last.tb_lasti]] == "RAISE_VARARGS"
    return Error(
        type(error).__name__,
        str(error).partition("\n")[0][:200],
        place,
        deliberate or isinstance(error, StopIteration),
        error.name if isinstance(error, NameError) else None,
        isinstance(error, ImportError | OSError) or type(error).__name__ == "TclError",
    )
