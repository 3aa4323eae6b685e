"""The solver under audit, kept alive in a child process however often it hangs or crashes."""

import contextlib
import os
import sys
from pathlib import Path
from types import ModuleType

from .child.limits import patience
from .child.loader import IMPORT_SECONDS
from .messages import Helper, Load, Loaded, Outcome, ProbeHelper, Running, Solve, Stop
from .worker import Worker, can_fork

_LOAD_SECONDS = 2.0
_LOAD_ATTEMPTS = 5


class CannotDrive(Exception):
    """The solver cannot be audited as it is written. The message says how to adapt it."""


class Subject:
    def __init__(self, solver: object, timeout: float) -> None:
        self.timeout = timeout
        self.is_fresh = False
        """Whether the solver has not been called since it was loaded."""
        self._worker: Worker | None = None
        self._inherited: object = None
        path = name = pickled = None
        if isinstance(solver, ModuleType) and getattr(solver, "__file__", None):
            solver = solver.__file__
        if isinstance(solver, str | os.PathLike):
            path, name = _split(os.fspath(solver))
        elif not callable(solver):
            raise TypeError(
                "the solver must be a function, a class or a path such as 'solver.py:solve', "
                f"not {type(solver).__name__}"
            )
        elif can_fork() or (pickled := _pickle(solver)) is None:
            self._inherited = solver
        self.path = path
        self._load = Load(path, name, pickled, sys.path, max(timeout, _LOAD_SECONDS))

    def close(self) -> None:
        if self._worker is not None:
            self._worker.close()
            self._worker = None

    def load(self) -> Loaded:
        """Load the solver anew, so that it remembers no earlier call."""
        if self._inherited is not None:
            if not hasattr(os, "fork"):
                raise CannotDrive(
                    "The solver cannot be copied to another process, because it holds something "
                    "like a lock or an open file. Save it in a file and audit that."
                )
            self.close()
        for _ in range(_LOAD_ATTEMPTS):
            worker = self._worker = self._worker or Worker(self._inherited)
            worker.send(self._load)
            running, reply = None, worker.receive(patience(IMPORT_SECONDS))
            while isinstance(reply, Running):
                running = reply
                seconds = IMPORT_SECONDS if running.is_import else self._load.seconds
                reply = worker.receive(patience(seconds))
            if isinstance(reply, Loaded):
                if reply.problem:
                    raise CannotDrive(reply.problem)
                self._load, self.is_fresh = self._load._replace(describe=False), True
                return reply
            self.close()
            if running is None:
                break
            self._load = self._load._replace(skipped=self._load.skipped | {running.statement})
        raise CannotDrive(
            "Loading the solver hangs or ends the process. "
            'Move the code that runs an example under `if __name__ == "__main__":`.'
        )

    def solve(self, request: Solve, *, fresh: bool = False) -> Outcome:
        if fresh and not self.is_fresh:
            self.load()
        reply = self._ask(request)
        outcome = Outcome(stop=reply) if isinstance(reply, Stop) else reply
        assert isinstance(outcome, Outcome)
        if outcome.stop is Stop.MEMORY:
            self.close()
        return outcome

    def probe_helper(self, request: ProbeHelper) -> Helper | None:
        self.load()
        reply = self._ask(request)
        return reply if isinstance(reply, Helper) else None

    def _ask(self, request: Solve | ProbeHelper) -> object:
        if self._worker is None:
            self.load()
        assert self._worker is not None
        self.is_fresh = False
        self._worker.send(request)
        reply = self._worker.receive(patience(request.seconds))
        if isinstance(reply, Stop):
            self.close()
        return reply


def _split(text: str) -> tuple[str, str | None]:
    """A file's absolute path, and the function named after a colon."""
    path, name = text, None
    head, colon, tail = text.rpartition(":")
    if colon and not Path(text).exists() and all(map(str.isidentifier, tail.split("."))):
        path, name = head, tail
    Path(path).open("rb").close()  # raises the usual error for a missing file or a folder
    return str(Path(path).resolve()), name


def _pickle(solver: object) -> bytes | None:
    """The solver for a platform without fork, or None if it cannot be copied."""
    import cloudpickle

    # Copied by name, it would make the child import its module, and so run that top level.
    module = sys.modules.get(getattr(solver, "__module__", ""))
    name = getattr(module, "__name__", "__main__")
    is_installed = "-packages" in str(getattr(module, "__file__", "")) or name.startswith("sudokit")
    registered = cloudpickle.list_registry_pickle_by_value()
    with contextlib.ExitStack() as stack, contextlib.suppress(Exception):
        if module and not is_installed and name not in registered:
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        return bytes(cloudpickle.dumps(solver))
    return None
