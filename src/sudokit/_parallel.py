"""One ordered, bounded map over chunks of work, for threads, processes and clusters alike."""

from __future__ import annotations

import os
from collections import deque
from collections.abc import Callable, Generator, Iterable
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Chunk = TypeVar("Chunk")
Outcome = TypeVar("Outcome")


def usable_cores() -> int:
    """The cores that this process may run on."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def ordered_map(
    work: Callable[[Chunk], Outcome],
    chunks: Iterable[Chunk],
    executor: Executor | None,
    *,
    ahead: int | None = None,
) -> Generator[Outcome, None, None]:
    """Yield `work(chunk)` for each chunk, in order, with at most `ahead` chunks under way.

    Without an executor the work runs in the calling thread. Closing the generator cancels
    the chunks that have not started.
    """
    if executor is None:
        yield from map(work, chunks)
        return
    ahead = ahead or 4 * usable_cores()
    running: deque[Future[Outcome]] = deque()
    try:
        for chunk in chunks:
            running.append(executor.submit(work, chunk))
            if len(running) >= ahead:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()
