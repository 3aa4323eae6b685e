"""The child process: it answers the auditor's requests until the auditor goes away."""

import contextlib
import dataclasses
import functools
import inspect
import itertools
import os
import pickle
import queue
import signal
import sys
import threading
import time
from pathlib import Path
from types import ModuleType
from typing import IO, Any, NoReturn

from ..messages import Entry, Load, Loaded, ProbeHelper, Solve
from . import helper, setups, solving
from .entries import Target, describe, reachable, targets_in, targets_of
from .limits import confine
from .loader import Script
from .shapes import other_size, shape_of


def main() -> NoReturn:
    """Serve over stdin and stdout."""
    serve(os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb"), None)


def serve(requests: IO[bytes], replies: IO[bytes], solver: object) -> NoReturn:
    """`solver` is the callable that a forked child inherits."""
    try:
        confine()
        inbox: queue.SimpleQueue[Any] = queue.SimpleQueue()
        threading.Thread(target=_listen, args=(requests, inbox), daemon=True).start()
        server = _Server(replies, solver)
        while True:
            server.send(server.answer(inbox.get()))
    finally:
        os._exit(1)


def _listen(requests: IO[bytes], inbox: "queue.SimpleQueue[Any]") -> None:
    """The pipe closes however the parent ends, and then this process and its own children end."""
    with contextlib.suppress(Exception):
        while True:
            inbox.put(pickle.load(requests))
    if sys.platform != "win32" and os.getpgrp() == os.getpid():
        os.killpg(0, signal.SIGKILL)
    os._exit(1)


class _Server:
    def __init__(self, replies: IO[bytes], solver: object) -> None:
        self.replies, self.solver = replies, solver
        self.script: Script | None = None
        self.targets: dict[str, Target] = {}

    def send(self, message: object) -> None:
        pickle.dump(message, self.replies)
        self.replies.flush()

    def answer(self, request: Load | Solve | ProbeHelper) -> object:
        if isinstance(request, Solve):
            return solving.solve(self.targets[request.entry], request)
        if isinstance(request, ProbeHelper):
            return helper.probe(self.targets[request.entry], request.shape, request.seconds)
        try:
            return self.load(request)
        except SyntaxError as error:
            place = Path(error.filename or request.path or "").name
            place += f", line {error.lineno}" if error.lineno else ""
            source = f"\n\n    {error.text.strip()}" if error.text else ""
            return Loaded(problem=f"Python cannot read {place}: syntax error: {error.msg}{source}")
        except Exception as error:
            return Loaded(problem=f"The solver cannot be loaded: {type(error).__name__}: {error}")

    def load(self, request: Load) -> Loaded:
        if request.path is None:
            sys.path[:] = request.search_path
            solver = pickle.loads(request.pickled) if request.pickled else self.solver
            self.targets = targets_of(solver)
            for function in itertools.chain(*map(reachable, self.targets.values())):
                if inspect.isbuiltin(function.__globals__.get("sleep")):  # from time import sleep
                    function.__globals__["sleep"] = time.sleep
            return Loaded(self.entries() if request.describe else [])
        self.script = self.script or Script(request.path, request.skipped, self.send)
        module = self.script.load(request.seconds)
        self.targets = targets_in(module, set(self.script.trees))
        loaded = Loaded(unset=self.script.unset)
        if request.name is not None:
            chosen = self.chosen(module, request.name)
            if not chosen:
                names = ", ".join(self.targets) or "none"
                problem = f"There is no function {request.name}. The file's functions: {names}."
                return dataclasses.replace(loaded, problem=problem)
            self.targets = chosen
        if request.describe:
            loaded.entries = self.entries()
            values = list(vars(module).values())
            shapes = [*self.script.passed.values(), *map(shape_of, values)]
            loaded.examples = [shape for shape in shapes if shape]
            if not loaded.examples:
                loaded.other_size = next(filter(None, map(other_size, values)), None)
        return loaded

    def entries(self) -> list[Entry]:
        entries = describe(self.targets, self.script)
        for entry in entries:
            target = self.targets[entry.name]
            entry.setups = setups.setups_of(target)
            entry.unfilled_table = setups.unfilled_table(target, self.script)
        return entries

    def chosen(self, module: ModuleType, name: str) -> dict[str, Target]:
        if name in self.targets:
            return {name: self.targets[name]}
        try:
            value = functools.reduce(getattr, name.split("."), module)
        except AttributeError:
            return {k: target for k, target in self.targets.items() if k.endswith(f".{name}")}
        return {} if inspect.ismodule(value) else targets_of(value, name)
