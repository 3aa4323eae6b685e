"""Find the functions that may be the solver, and the arguments that each could be called with.

Names and bytecode serve only to call the solver. What is wrong with it is never read from them.
"""

import ast
import contextlib
import dis
import functools
import inspect
import re
from collections.abc import Callable, Iterator
from inspect import Parameter
from types import CodeType, FunctionType, ModuleType
from typing import Any, NamedTuple

from ..messages import Arguments, Call, Entry, Shape, Slot
from .loader import Script
from .shapes import decode, is_puzzle
from .watch import is_users

_USUAL_NAME = re.compile(r"_*(solve|solve_?(sudoku|board|puzzle|grid)|sudoku_?solver?)$", re.I)
_SOLVER_NAME = re.compile(r"solv|resol|resou|l(oe|ö)s", re.I)
_SEARCH_NAME = re.compile(
    r"back_?track|search|dfs|fill|su[dz].ku|brute|recur|solution|answer", re.I
)
_CHORE_NAME = re.compile(
    r"(^|_)(is|has|print|show|display|draw|save|write|read|load|parse|input|get|test|time|main|"
    r"check|valid|validate|verify|count|generate|create|make|remove|delete|file|solved|solvable)"
    r"(_|$)"
)
BOARD_NAME = re.compile(r"board|grid|puzzle|sudoku|mat(rix)?$|table|arr|^(b|bo|brd|g|m|s)$", re.I)
_INDEX_NAME = re.compile(
    r"^.{1,2}$|(row|col|column|line|fila|ligne|cell|step)(_?\w*(n|no|num|id))?$|"
    r"pos|ind|idx|start|depth|count|level|cur",
    re.I,
)
_SIZE_NAME = re.compile(r"n|size|dim|length|side|\w+_size", re.I)
_RESULTS_NAME = re.compile(r"sol|res|ans|out|found", re.I)


class Target(NamedTuple):
    """A callable, or a method that needs an object of `owner` to be made first."""

    function: Callable[..., Any]
    owner: type | None = None
    method: str = ""


def targets_in(module: ModuleType, files: set[str]) -> dict[str, Target]:
    """The functions and methods that were written in `files`, by the names the module has."""
    found: dict[str, Target] = {}
    for name, value in list(vars(module).items()):
        targets = _methods(value, name) if inspect.isclass(value) else {name: Target(value)}
        for label, target in targets.items():
            code = getattr(_plain(target.function), "__code__", None)
            if isinstance(code, CodeType) and code.co_filename in files:
                found.setdefault(label, target)
        if inspect.isclass(value) and _solves_at_once(value, files):
            found[name] = Target(value)
    if any(_rank(label) <= 2 for label in found):
        return found
    # The solver may be imported from a library, or be an object that can be called.
    usual = {k: v for k, v in vars(module).items() if _USUAL_NAME.match(k) and callable(v)}
    return found | {k: Target(v) for k, v in usual.items() if not inspect.isclass(v)}


def _solves_at_once(owner: type, files: set[str]) -> bool:
    """Whether making an object of the class leads to a solver or to recursion."""
    return any(
        function.__code__.co_filename in files
        and (_rank(function.__name__) <= 2 or function.__name__ in function.__code__.co_names)
        for function in reachable(Target(owner))[1:]
    )


def targets_of(solver: Any, name: str = "") -> dict[str, Target]:
    """The ways into a callable, a class or an object that has a solving method."""
    if inspect.isclass(solver):
        return _methods(solver, name or solver.__name__)
    if not callable(solver):
        return _methods(type(solver), name or type(solver).__name__)
    plain = _plain(solver)
    name = name or getattr(plain, "__qualname__", type(solver).__name__).rpartition("<locals>.")[2]
    if inspect.ismethod(solver) and not inspect.isclass(solver.__self__):
        if not _parameters(solver):  # its object already holds a board
            return {name: Target(solver.__func__, type(solver.__self__), solver.__name__)}
    elif inspect.isfunction(solver) and [p.name for p in _parameters(solver)][:1] == ["self"]:
        owner = solver.__globals__.get(solver.__qualname__.split(".")[0])
        if inspect.isclass(owner):
            return {name: Target(solver, owner, solver.__name__)}
    return {name: Target(solver)}


def _methods(owner: type, label: str) -> dict[str, Target]:
    found = {}
    for name in dir(owner):
        member = inspect.getattr_static(owner, name)
        if isinstance(member, staticmethod | classmethod):
            found[f"{label}.{name}"] = Target(getattr(owner, name))
        elif inspect.isfunction(member) and (name == "__call__" or not name.endswith("__")):
            found[f"{label}.{name}"] = Target(member, owner, name)
    return found


def _plain(function: Any) -> Any:
    """The function under any decorators, partial arguments and binding."""
    while isinstance(function, functools.partial):
        function = function.func
    with contextlib.suppress(Exception):
        function = inspect.unwrap(function)
    return function.__func__ if inspect.ismethod(function) else function


def _parameters(function: Callable[..., Any]) -> list[Parameter]:
    try:
        return list(inspect.signature(function).parameters.values())
    except (TypeError, ValueError):  # written in C
        return [Parameter("board", Parameter.POSITIONAL_ONLY)]


def own_parameters(target: Target) -> list[Parameter]:
    return _parameters(target.function)[bool(target.owner) :]


def bind(function: Callable[..., Any], arguments: Arguments, board: Any) -> Callable[[], Any]:
    values = {name: board if value is Slot.BOARD else value for name, value in arguments.items()}
    by_position = (Parameter.POSITIONAL_ONLY, Parameter.VAR_POSITIONAL)
    leading = [p.name for p in _parameters(function) if p.kind in by_position]
    first = [values.pop(name) for name in leading if name in values]
    # A decorator's wrapper may take *args alone, whatever the signature under it says.
    for parameter in _parameters(function)[len(first) :]:
        if parameter.name not in values or parameter.kind is Parameter.KEYWORD_ONLY:
            break
        first.append(values.pop(parameter.name))
    return functools.partial(function, *first, **values)


def reachable(target: Target) -> list[FunctionType]:
    """The function, and those that it names, and so on, short of the libraries."""
    start = _plain(target.function)
    holder = target.owner or type(getattr(target.function, "__self__", target.function))
    holder = start if inspect.isclass(start) else holder
    found: list[FunctionType] = []
    waiting, classes = [start, holder.__call__, holder.__init__], [holder]  # type: ignore[misc]
    while waiting and len(found) < 200:
        function = _plain(waiting.pop(0))
        if not inspect.isfunction(function) or function in found:
            continue
        if found and not is_users(function.__code__):
            continue
        found.append(function)
        names = [name for code in codes_in(function.__code__) for name in code.co_names]
        values = [*_enclosed(function).values(), *map(function.__globals__.get, names)]
        classes += [value for value in values if inspect.isclass(value) and value not in classes]
        holders = [*classes, *filter(inspect.ismodule, values)]
        waiting += values + [vars(one).get(name) for one in holders for name in names]
    return found


def codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from codes_in(constant)


def _enclosed(function: FunctionType) -> dict[str, Any]:
    values = {}
    for name, cell in zip(function.__code__.co_freevars, function.__closure__ or (), strict=True):
        with contextlib.suppress(ValueError):  # not set yet
            values[name] = cell.cell_contents
    return values


def _global_board(functions: list[FunctionType], from_puzzle: set[str]) -> str | None:
    read: dict[str, Any] = {}
    written = set()
    for function in functions:
        read |= _enclosed(function)
        for code in codes_in(function.__code__):
            for instruction in dis.get_instructions(code):
                if instruction.opname == "STORE_GLOBAL":
                    written.add(instruction.argval)
                elif instruction.opname == "LOAD_GLOBAL":
                    read[instruction.argval] = function.__globals__.get(instruction.argval)
    for name, value in read.items():
        is_unfilled = BOARD_NAME.search(name) and (
            decode(value) == bytes(81) or (isinstance(value, list) and not value)
        )
        if name not in written and (is_puzzle(value) or is_unfilled or name in from_puzzle):
            return name
    return None


def _rank(label: str) -> int:
    name = re.sub(r"(?<=[a-z])(?=[A-Z])", "_", label.rpartition(".")[2]).lower()
    if _USUAL_NAME.match(name):
        return 0
    if _CHORE_NAME.search(name):
        return 3 if re.search(r"(^|_)solve(_|$)|get_solution", name) else 4
    return 1 if _SOLVER_NAME.search(name) else 2 if _SEARCH_NAME.search(name) else 3


def _board_parameter(parameters: list[Parameter]) -> Parameter | None:
    usable = [p for p in parameters if p.kind is not Parameter.VAR_KEYWORD]
    required = [p for p in usable if p.default is Parameter.empty]
    named = [p for p in required or usable if BOARD_NAME.search(p.name)]
    others = [p for p in required if not _INDEX_NAME.search(p.name)]
    terse = [p for p in required[:1] if len(required) == 1 or p.name not in "i j r c x y row col"]
    optional = [p for p in usable[:1] if p.default is None and not _INDEX_NAME.search(p.name)]
    return next(iter(named + others + terse + optional), None)


def argument_sets(parameters: list[Parameter], with_board: bool) -> list[tuple[Arguments, bool]]:
    """Likely values for the required parameters, and whether any is a blind guess."""
    board = _board_parameter(parameters) if with_board else None
    if with_board and board is None:
        return []
    sets: list[Arguments] = [{board.name: Slot.BOARD} if board else {}]
    guessed = False
    for parameter in parameters:
        name = parameter.name
        is_variadic = parameter.kind in (Parameter.VAR_POSITIONAL, Parameter.VAR_KEYWORD)
        if parameter is board or parameter.default is not Parameter.empty or is_variadic:
            continue
        values: list[object]
        if _SIZE_NAME.fullmatch(name):
            values = [0, 9, 3] if len(name) == 1 else [9, 3]
        elif _INDEX_NAME.search(name):
            values = [0, (0, 0)] if re.search("pos|cell", name) else [0]
        elif _RESULTS_NAME.match(name):
            values = [[]]
        else:
            values, guessed = [0], True
        sets = [{**one, name: value} for one in sets for value in values][:4]
    return [(one, guessed) for one in sets]


def _calls(label: str, target: Target, script: Script | None) -> list[Call]:
    parameters = own_parameters(target)
    with_board = argument_sets(parameters, True)
    calls = [Call(one, None, guessed) for one, guessed in with_board]
    if calls and script:
        calls[:0] = map(Call, _written_calls(label, parameters, calls[0].arguments, script))
    if target.owner is None:
        return calls
    has_constructor = target.owner.__init__ is not object.__init__  # type: ignore[misc]
    constructor = _parameters(target.owner) if has_constructor else []
    given, bare = argument_sets(constructor, True), argument_sets(constructor, False)
    without = [Call(one, None, guessed) for one, guessed in argument_sets(parameters, False)]
    pairs = [(without, given), (calls, given), (calls, bare)]
    constructed = [
        Call(call.arguments, arguments, call.guessed or guessed)
        for methods, constructors in pairs
        for call in methods
        for arguments, guessed in constructors
    ]
    # A window's method that takes a board may well work without the window.
    unconstructed = [call._replace(guessed=True) for call in calls if bare[0][0]]
    return constructed + unconstructed


def _written_calls(
    label: str, parameters: list[Parameter], likely: Arguments, script: Script
) -> Iterator[Arguments]:
    """The arguments of the file's own first call, such as solve(grid, 0, -1), if they are plain."""
    name = label.rpartition(".")[2]
    for node in ast.walk(script.trees[str(script.path)]):
        if isinstance(node, ast.Call) and ast.unparse(node.func).rpartition(".")[2] == name:
            with contextlib.suppress(ValueError, TypeError):
                arguments = {
                    p.name: Slot.BOARD if likely.get(p.name) is Slot.BOARD else ast.literal_eval(a)
                    for p, a in zip(parameters, node.args, strict=False)
                }
                if len(likely) > 1 and arguments.keys() == likely.keys():
                    yield arguments
                    return


def _declared(label: str, target: Target, script: Script | None) -> Shape | None:
    if script and label in script.passed:
        return script.passed[label]
    board = _board_parameter(own_parameters(target))
    annotation = str(board.annotation if board else "").lower().replace("typing.", "")
    return Shape("rows", str, ".") if "list[list[str]]" in annotation else None


def describe(targets: dict[str, Target], script: Script | None) -> list[Entry]:
    entries = []
    for label, target in targets.items():
        functions = reachable(target)
        modules = (value for function in functions for value in function.__globals__.values())
        entries.append(
            Entry(
                name=label,
                rank=4 if inspect.isclass(target.function) else _rank(label),
                signature=f"{label}({', '.join(p.name for p in own_parameters(target))})",
                calls=_calls(label, target, script),
                callees={k for k, t in targets.items() if _plain(t.function) in functions[1:]},
                global_board=_global_board(functions, script.from_puzzle if script else set()),
                declared=_declared(label, target, script),
                uses_numpy=any(inspect.ismodule(m) and m.__name__ == "numpy" for m in modules),
            )
        )
    return entries
