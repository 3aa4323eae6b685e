"""Keep a solver within its time and memory, away from the terminal, and from outliving us."""

import builtins
import contextlib
import gc
import io
import os
import signal
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NoReturn

from ..messages import Stop

MEMORY_MB = 512
_ADDRESS_SPACE = 4 << 30
_TICK = 0.02
_LONGEST_PAUSE = 5.0
_KEPT_CHARACTERS = 20_000


class Stopped(BaseException):
    """Ends the solver's work. `except Exception` does not catch it."""

    def __init__(self, stop: Stop) -> None:
        self.stop = stop


class Console(io.TextIOBase):
    """Stands in for stdin and stdout: it keeps the end of the output and gives no input."""

    encoding = "utf-8"

    def __init__(self) -> None:
        self.tail = ""
        self.characters = 0
        self.was_read = False
        self.paused = False

    def write(self, text: str | bytes) -> int:
        self.characters += len(text)
        self.tail += text if isinstance(text, str) else text.decode(errors="replace")
        if len(self.tail) > 2 * _KEPT_CHARACTERS:
            self.tail = self.tail[-_KEPT_CHARACTERS:]
        return len(text)

    def read(self, size: int | None = -1) -> NoReturn:
        self.was_read = True
        raise Stopped(Stop.INPUT)

    readline = read

    @property
    def buffer(self) -> "Console":
        return self

    def fileno(self) -> int:
        return 1

    def reconfigure(self, **options: object) -> None:
        """Scripts call this on stdout to choose an encoding."""

    def close(self) -> None:
        """exit() closes stdin, and the next call needs it open."""

    def clear(self) -> None:
        self.tail, self.characters, self.was_read, self.paused = "", 0, False, False


CONSOLE = Console()


def confine() -> None:
    """Set this process up to run someone else's code."""
    with Path(os.devnull).open("r+b") as null:
        for descriptor in 0, 1, 2:
            os.dup2(null.fileno(), descriptor)
    sys.stdin, sys.stdout, sys.stderr = CONSOLE, CONSOLE, Console()
    # A fork of a notebook inherits an input() that would call the browser, an event loop that
    # signals would wake, and garbage whose finalizers belong to the parent.
    builtins.input = lambda prompt="": CONSOLE.read()
    signal.set_wakeup_fd(-1)
    gc.freeze()
    sys.dont_write_bytecode = True
    sys.argv = sys.argv[:1]
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy"}
    _skip_pauses()
    if sys.platform != "win32":
        signal.signal(signal.SIGPROF, signal.SIG_DFL)
        _limit_resources()


def _skip_pauses() -> None:
    """Solvers that animate their search sleep after every step."""
    sleep = time.sleep

    def pause(seconds: float) -> None:
        CONSOLE.paused = True
        if seconds > _LONGEST_PAUSE:
            sleep(seconds)

    time.sleep = pause  # type: ignore[assignment]


def _limit_resources() -> None:
    import resource

    with contextlib.suppress(OSError, ValueError):
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        # Only a backstop for one huge allocation: NumPy and its like reserve far more address
        # space than they use, so `limited` judges by the memory that is really in use.
        pages = int(Path("/proc/self/statm").read_text().split()[0])
        ceiling = pages * resource.getpagesize() + _ADDRESS_SPACE
        resource.setrlimit(resource.RLIMIT_AS, (ceiling, resource.getrlimit(resource.RLIMIT_AS)[1]))


def _peak_megabytes() -> float:
    import resource

    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak / (2**20 if sys.platform == "darwin" else 2**10)


def _by_the_clock(seconds: float) -> float:
    """How long code may take if it may use `seconds` of processor time on a busy machine."""
    return 1.5 * seconds + 1


def patience(seconds: float) -> float:
    """How long the parent waits for such code before it kills the child."""
    return seconds + 0.5 if sys.platform == "win32" else _by_the_clock(seconds) + 1


@contextlib.contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Raise Stopped in the block when it has used too much time or memory.

    The parent kills a child that this cannot stop, and is the only limit on Windows.
    """
    if sys.platform == "win32":
        yield
        return
    deadlines = time.process_time() + seconds, time.monotonic() + _by_the_clock(seconds)
    ceiling = _peak_megabytes() + MEMORY_MB
    exceeded: Stop | None = None

    def check(*_: object) -> None:
        nonlocal exceeded
        if _peak_megabytes() > ceiling:
            exceeded = Stop.MEMORY
        elif time.process_time() > deadlines[0] or time.monotonic() > deadlines[1]:
            exceeded = Stop.TIMEOUT
        if exceeded:
            raise Stopped(exceeded)

    signal.signal(signal.SIGALRM, check)
    signal.setitimer(signal.ITIMER_REAL, _TICK, _TICK)
    # If the parent is killed while C code holds the interpreter, only this can end the process.
    signal.setitimer(signal.ITIMER_PROF, patience(seconds) + 1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.setitimer(signal.ITIMER_PROF, 0)
        if exceeded:  # a bare `except` in the solver may have turned it into a wrong answer
            raise Stopped(exceeded)
