"""Keep a solver within its time and memory, away from the terminal, and from outliving us."""

import contextlib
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
_LONGEST_PAUSE = 2.0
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

    def write(self, text: str) -> int:
        self.characters += len(text)
        self.tail += text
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
    sys.dont_write_bytecode = True
    sys.argv = sys.argv[:1]
    os.environ |= {"OPENBLAS_NUM_THREADS": "1", "MPLBACKEND": "Agg", "SDL_VIDEODRIVER": "dummy"}
    _skip_pauses()
    if sys.platform != "win32":
        signal.signal(signal.SIGALRM, signal.SIG_DFL)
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


def patience(seconds: float) -> float:
    """How long to wait by the clock for code that may use `seconds` of processor time."""
    return 1.5 * seconds + 1


@contextlib.contextmanager
def limited(seconds: float) -> Iterator[None]:
    """Raise Stopped in the block when it has used too much processor time or memory.

    The parent kills a child that this cannot stop, and is the only limit on Windows.
    """
    if sys.platform == "win32":
        yield
        return
    deadline, ceiling = time.process_time() + seconds, _peak_megabytes() + MEMORY_MB

    def check(*_: object) -> None:
        if _peak_megabytes() > ceiling:
            raise Stopped(Stop.MEMORY)
        if time.process_time() > deadline:
            raise Stopped(Stop.TIMEOUT)

    signal.signal(signal.SIGPROF, check)
    signal.setitimer(signal.ITIMER_PROF, _TICK, _TICK)
    # If the parent is killed while C code holds the interpreter, only this can end the process.
    signal.alarm(int(patience(seconds)) + 2)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.alarm(0)
