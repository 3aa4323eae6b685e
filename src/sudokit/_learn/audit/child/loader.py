"""Load a script for its definitions, and survive whatever else its top level does.

The statements run one at a time. One that fails, hangs, asks for input or exits is passed over,
and one that hands a puzzle to a function is ended there, so the solver is still unused.
"""

import ast
import contextlib
import importlib.abc
import importlib.machinery
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from types import CodeType, FrameType, ModuleType
from typing import Any, NamedTuple

from ..messages import Running, Shape, Statement, Stop
from .limits import CONSOLE, Stopped, limited
from .shapes import is_puzzle, shape_of

IMPORT_SECONDS = 20.0
_LAZY_ANNOTATIONS = __import__("__future__").annotations.compiler_flag
_HARMLESS_CALLS = re.compile(r"len|range|int|str|set|list|dict|tuple|array|zeros|i?sqrt|split")
_IMPORTS = ast.Import | ast.ImportFrom
_DEFINITIONS = ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef
# LeetCode runs a solution with these already imported.
_LEETCODE = """
import collections, copy, functools, heapq, itertools, math, random, string, sys
from collections import *
from copy import deepcopy
from functools import *
from heapq import *
from itertools import *
from typing import Dict, List, Optional, Set, Tuple
"""
_REASONS = {
    Stop.INPUT: "waits for input",
    Stop.TIMEOUT: "takes too long",
    Stop.MEMORY: "takes too much memory",
    Stop.HALTED: "works on the file's own puzzle",
}


class _Step(NamedTuple):
    """A top-level statement, ready to be run at each load."""

    statement: Statement
    place: str
    code: CodeType
    is_import: bool
    stored: list[str]
    used: set[str]


def _step(node: ast.stmt, statement: Statement) -> _Step:
    file, parts = statement[0], [] if isinstance(node, _DEFINITIONS) else list(ast.walk(node))
    return _Step(
        statement,
        f"line {node.lineno} of {Path(file).name}",
        compile(ast.Module([node], []), file, "exec", _LAZY_ANNOTATIONS, dont_inherit=True),
        isinstance(node, _IMPORTS | ast.Try) and any(isinstance(part, _IMPORTS) for part in parts),
        _stored(node),
        {part.id for part in parts if isinstance(part, ast.Name)},
    )


class Script(importlib.abc.MetaPathFinder, importlib.abc.Loader):
    """A file and the modules beside it, which are loaded with the same care."""

    def __init__(
        self, path: str, skipped: frozenset[Statement], announce: Callable[[Running], None]
    ) -> None:
        self.path = Path(path)
        self.unset: dict[str, str] = {}
        self.passed: dict[str, Shape] = {}
        """For each function that the top level handed a puzzle to, that puzzle's shape."""
        self.from_puzzle: set[str] = set()
        """The globals that were worked out from a puzzle."""
        self.used_by_skipped: set[str] = set()
        """The names in the statements that did not run to their end."""
        self.trees: dict[str, ast.Module] = {}
        self._skipped = dict.fromkeys(skipped, "takes too long or ends the process")
        self._announce = announce
        self._steps: dict[str, list[_Step]] = {}
        self._modules: list[str] = []
        self._seconds = 0.0
        self._root, self._name = self.path.parent, self.path.stem
        while (self._root / "__init__.py").exists() and self._root.name.isidentifier():
            self._root, self._name = self._root.parent, f"{self._root.name}.{self._name}"
        self._folders = [str(self.path.parent), str(self._root)]
        sys.path[:0] = self._folders
        sys.meta_path.insert(sys.meta_path.index(importlib.machinery.PathFinder), self)

    def load(self, seconds: float) -> ModuleType:
        for name in self._modules:
            sys.modules.pop(name, None)
        self._modules.clear()
        self._seconds = seconds
        # A script called random.py or sudokit.py must not displace the real module.
        name = f"{self._name}_" if self._name in sys.modules else self._name
        module = sys.modules[name] = ModuleType(name)
        module.__file__, module.__package__ = str(self.path), name.rpartition(".")[0]
        self.exec_module(module)
        return module

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> importlib.machinery.ModuleSpec | None:
        if path is not None and name.partition(".")[0] not in self._modules:
            return None
        spec = importlib.machinery.PathFinder.find_spec(name, path or self._folders)
        if spec is None or not (spec.origin or "").endswith(".py"):
            return None
        spec.loader = self
        return spec

    def exec_module(self, module: ModuleType) -> None:
        file, names = str(module.__file__), vars(module)
        self._modules.append(module.__name__)
        if file not in self._steps:
            self._prepare(file)
        body = self.trees[file].body
        if any(isinstance(node, ast.ClassDef) and node.name == "Solution" for node in body):
            exec(_LEETCODE, names)
        for step in self._steps[file][: len(body)]:
            self._run(step, names)
        # Solvers lean on constants, such as N = 9, that are set under the test for "__main__".
        taken = set(names)
        for step in self._steps[file][len(body) :]:
            if taken.isdisjoint(step.stored):
                self._run(step, names)

    def _prepare(self, file: str) -> None:
        tree = self.trees[file] = ast.parse(Path(file).read_bytes(), file)
        nodes = [*tree.body, *_main_block(tree.body)]
        self._steps[file] = [_step(node, (file, index)) for index, node in enumerate(nodes)]
        for index in range(len(tree.body), len(nodes)):
            if not _is_harmless(nodes[index]):
                self._skipped[file, index] = "runs only when the file is run as a script"
        for part in ast.walk(tree):
            for name in part.names if isinstance(part, ast.Global) else ():
                self.unset.setdefault(name, "a function that the audit does not call")

    def _run(self, step: _Step, names: dict[str, Any]) -> None:
        if step.statement not in self._skipped:
            self._attempt(step, names)
        if reason := self._skipped.get(step.statement):
            self.unset |= dict.fromkeys(step.stored, f"{step.place}, which {reason}")
            self.used_by_skipped |= step.used
        if any(name in self.from_puzzle or is_puzzle(names.get(name)) for name in step.used):
            self.from_puzzle |= {
                n for n in step.used if isinstance(names.get(n), list | dict | set)
            }

    def _attempt(self, step: _Step, names: dict[str, Any]) -> None:
        self._announce(Running(step.statement, step.is_import))
        CONSOLE.clear()
        start = time.process_time()
        try:
            with (
                limited(IMPORT_SECONDS if step.is_import else self._seconds),
                contextlib.nullcontext() if step.is_import else self._intercepting(),
            ):
                exec(step.code, names)
        except Stopped as stopped:
            self._skipped[step.statement] = _REASONS[stopped.stop]
        except SyntaxError:
            raise
        except BaseException as error:
            self._skipped[step.statement] = f"raises {type(error).__name__}: {error}"
        else:
            is_slow = time.process_time() - start > 0.02
            if is_slow and CONSOLE.characters and not step.stored:
                self._skipped[step.statement] = "prints an example"

    @contextlib.contextmanager
    def _intercepting(self) -> Iterator[None]:
        def on_call(frame: FrameType, event: str, argument: object) -> None:
            code = frame.f_code
            if code.co_filename in self.trees and not code.co_name.startswith("<"):
                for name in code.co_varnames[: code.co_argcount]:
                    if shape := shape_of(frame.f_locals.get(name)):
                        self.passed.setdefault(code.co_qualname, shape)
                        raise Stopped(Stop.HALTED)

        sys.settrace(on_call)
        try:
            yield
        finally:
            sys.settrace(None)


def _main_block(body: list[ast.stmt]) -> Iterator[ast.stmt]:
    for node in body:
        if isinstance(node, ast.If) and "__main__" in ast.unparse(node.test):
            yield from node.body


def _is_harmless(node: ast.stmt) -> bool:
    calls = (ast.unparse(part.func) for part in ast.walk(node) if isinstance(part, ast.Call))
    return isinstance(node, _IMPORTS | _DEFINITIONS) or (
        isinstance(node, ast.Assign | ast.AnnAssign)
        and all(_HARMLESS_CALLS.fullmatch(call.rpartition(".")[2]) for call in calls)
    )


def _stored(node: ast.AST) -> list[str]:
    """The names that a statement sets."""
    if isinstance(node, _DEFINITIONS):
        return [node.name]
    if isinstance(node, ast.alias):
        return [node.asname or node.name.partition(".")[0]]
    if isinstance(node, ast.Name):
        return [node.id] if isinstance(node.ctx, ast.Store) else []
    if isinstance(node, ast.comprehension):
        return []
    return [name for part in ast.iter_child_nodes(node) for name in _stored(part)]
