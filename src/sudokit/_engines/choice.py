"""Which engine runs: the fastest that is there, or the one that SUDOKIT_ENGINE names."""

import os
from functools import cache
from importlib.util import find_spec

from .engine import Engine


def load(name: str | None) -> Engine:
    """The engine called "python" or after an instruction set, or with no name the best one."""
    if name != "python" and (name or find_spec("sudokit._native")):
        from .native import NativeEngine

        return NativeEngine(name)
    from .pure import PureEngine

    return PureEngine()


def from_environment() -> Engine:
    return load(os.environ.get("SUDOKIT_ENGINE", "").strip().lower() or None)


@cache
def has_sat() -> bool:
    return find_spec("pysat") is not None
