"""Find what may have to run before the solver: a `setup(board)` that fills its sets, say."""

import dis
import inspect
import re
from collections import defaultdict
from types import FunctionType
from typing import Any

from ..messages import Setup
from .entries import Target, argument_sets, codes_in, own_parameters, reachable, targets_of
from .loader import Script

_NO_SETUP = re.compile(r"print|show|display|draw|save|write|test|main|delete|remove|undo", re.I)
_MOST_SETUPS = 3


def neighbours(solver: Target) -> dict[str, Target]:
    """The other functions of the solver's module, and the other methods of its object."""
    own = reachable(solver)
    names = own[0].__globals__ if own else {}
    found = {
        name: Target(value)
        for name, value in list(names.items())
        if inspect.isfunction(value) and value.__globals__ is names
    }
    holder = solver.function.__self__ if inspect.ismethod(solver.function) else None
    if owner := solver.owner or (holder is not None and type(holder)):
        found |= targets_of(owner)
    return {name: target for name, target in found.items() if target.function not in own}


def setups_of(solver: Target) -> list[Setup]:
    """Calls that share the solver's object or globals, and that neither it nor they lead to."""
    own = reachable(solver)
    state, found = _variables(own), []
    for name, target in neighbours(solver).items():
        functions = reachable(target)
        if _NO_SETUP.search(name) or not own or own[0] in functions:
            continue
        if target.owner or state & _variables(functions):
            parameters = own_parameters(target)
            ways = argument_sets(parameters, True) or argument_sets(parameters, False)
            found += [Setup(name, one) for one, _ in ways[:1] if 0 not in one.values()]
    return sorted(found, key=lambda setup: not setup.arguments)[:_MOST_SETUPS]


def unfilled_table(solver: Target, script: Script | None) -> str | None:
    """An empty global table that the solver uses, and so does code that the audit does not run."""
    own = reachable(solver)
    others = _variables([t.function for t in neighbours(solver).values()])
    shared = _variables(own) & (others | (script.used_by_skipped if script else set()))
    return min(
        (name for name in shared if _is_blank_table(own[0].__globals__.get(name))), default=None
    )


def _is_blank_table(value: Any) -> bool:
    if isinstance(value, defaultdict):
        return not value
    if not isinstance(value, list | dict) or len(value) < 9:
        return False
    return all(map(_is_empty, value.values() if isinstance(value, dict) else value))


def _is_empty(part: Any) -> bool:
    return _is_blank_table(part) or (isinstance(part, int | list | set | dict) and not part)


def _variables(functions: list[Any]) -> set[str]:
    """The globals that the functions set, or read and that hold something that can change."""
    return {
        step.argval
        for function in functions
        if isinstance(function, FunctionType)
        for code in codes_in(function.__code__)
        for step in dis.get_instructions(code)
        if step.opname == "STORE_GLOBAL"
        or (step.opname == "LOAD_GLOBAL" and _is_data(function.__globals__.get(step.argval, len)))
    }


def _is_data(value: Any) -> bool:
    return not (callable(value) or inspect.ismodule(value))
