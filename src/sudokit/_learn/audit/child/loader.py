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
from typing import Any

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
        self.trees: dict[str, ast.Module] = {}
        self._skipped = dict.fromkeys(skipped, "takes too long or ends the process")
        self._announce = announce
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
        file = str(module.__file__)
        self._modules.append(module.__name__)
        if file not in self.trees:
            self.trees[file] = ast.parse(Path(file).read_bytes(), file)
        body = self.trees[file].body
        if any(isinstance(node, ast.ClassDef) and node.name == "Solution" for node in body):
            exec(_LEETCODE, vars(module))
        for index, node in enumerate(body):
            self._run(node, (file, index), vars(module))
        # Solvers lean on constants, such as N = 9, that are set under the test for "__main__".
        taken = set(vars(module))
        for index, node in enumerate(_main_block(body), len(body)):
            if not _is_harmless(node):
                self._skipped[file, index] = "runs only when the file is run as a script"
            if taken.isdisjoint(_stored(node)):
                self._run(node, (file, index), vars(module))
        for part in ast.walk(self.trees[file]):
            for name in part.names if isinstance(part, ast.Global) else ():
                self.unset.setdefault(name, "a function that the audit does not call")

    def _run(self, node: ast.stmt, statement: Statement, names: dict[str, Any]) -> None:
        tree = ast.Module([node], [])
        code = compile(tree, statement[0], "exec", _LAZY_ANNOTATIONS, dont_inherit=True)
        if statement not in self._skipped:
            self._attempt(code, node, statement, names)
        if statement in self._skipped:
            place = f"line {node.lineno} of {Path(statement[0]).name}"
            for name in _stored(node):
                self.unset[name] = f"{place}, which {self._skipped[statement]}"
        if not isinstance(node, _DEFINITIONS):
            used = {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}
            if any(name in self.from_puzzle or is_puzzle(names.get(name)) for name in used):
                self.from_puzzle |= {n for n in used if isinstance(names.get(n), list | dict | set)}

    def _attempt(
        self, code: CodeType, node: ast.stmt, statement: Statement, names: dict[str, Any]
    ) -> None:
        has_import = any(isinstance(part, _IMPORTS) for part in ast.walk(node))
        is_import = has_import and isinstance(node, _IMPORTS | ast.Try)
        self._announce(Running(statement, is_import))
        CONSOLE.clear()
        start = time.process_time()
        try:
            with (
                limited(IMPORT_SECONDS if is_import else self._seconds),
                contextlib.nullcontext() if is_import else self._intercepting(),
            ):
                exec(code, names)
        except Stopped as stopped:
            self._skipped[statement] = _REASONS[stopped.stop]
        except SyntaxError:
            raise
        except BaseException as error:
            self._skipped[statement] = f"raises {type(error).__name__}: {error}"
        else:
            is_slow = time.process_time() - start > 0.02
            if is_slow and CONSOLE.characters and not _stored(node):
                self._skipped[statement] = "prints an example"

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
