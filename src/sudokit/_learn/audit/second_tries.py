"""Before a solver is failed, see whether its file has a better way to call it."""

import contextlib
import dataclasses
from collections.abc import Callable, Iterator
from typing import NamedTuple

from .approach import Attempt, Grasp, try_entry
from .examiner import Examiner
from .messages import Entry, Setup
from .subject import CannotDrive

_NOT_VALIDATED = "givens_not_validated"


class Result(NamedTuple):
    grasp: Grasp
    exam: Examiner

    @property
    def faults(self) -> list[str]:
        """The failures that a missing setup could cause."""
        unrelated = _NOT_VALIDATED, "state_kept"
        return [failure.title for failure in self.exam.failures if failure.kind not in unrelated]

    @property
    def validates(self) -> bool:
        return all(failure.kind != _NOT_VALIDATED for failure in self.exam.failures)


Audit = Callable[[Attempt], Result]


def with_setup(first: Result, audit: Audit) -> Result:
    """The audit with a call before each board, if one makes a difference to the faults."""
    if not first.faults:
        return first
    entry = first.exam.approach.entry
    best = first
    for way in _prepared(first):
        result = _retry(first, way, max(best.grasp, Grasp.WRITES), audit)
        if result and result.faults != first.faults:
            if not result.faults:
                return result
            if best is first or len(result.faults) < len(best.faults):
                best = result
    if best is first and (name := entry.unfilled_table):
        raise CannotDrive(
            f"{entry.signature} uses the global `{name}`, which other code seems to fill before "
            f"it is called. Add a function `solve_sudoku(board)` that fills `{name}` from the "
            "board and then calls the solver, and audit that."
        )
    return best


def _prepared(first: Result) -> Iterator[Entry]:
    """The functions that may do the setup themselves, then the solver after each likely setup."""
    entry = first.exam.approach.entry
    if entry.setups or entry.unfilled_table:
        yield from _callers(first)
    plans: list[tuple[Setup, ...]] = [(setup,) for setup in entry.setups]
    if len(plans) > 1:
        plans.append(tuple(sorted(entry.setups, key=lambda setup: bool(setup.arguments))))
    for plan in plans:
        yield dataclasses.replace(entry, calls=[call._replace(setups=plan) for call in entry.calls])


def _callers(first: Result) -> list[Entry]:
    name, entries = first.exam.approach.entry.name, first.exam.loaded.entries
    return sorted((entry for entry in entries if name in entry.callees), key=lambda e: e.rank)


def with_wrapper(first: Result, audit: Audit) -> Result:
    """The audit of a function that validates the givens and then calls the solver, if any does."""
    if first.validates:
        return first
    for entry in _callers(first):
        result = _retry(first, entry, first.grasp, audit)
        if result and result.validates and result.faults == first.faults:
            return result
    return first


def _retry(first: Result, entry: Entry, least: Grasp, audit: Audit) -> Result | None:
    with contextlib.suppress(CannotDrive):
        attempt = try_entry(first.exam.subject, first.exam.loaded, entry)
        if attempt[0] >= least:
            return audit(attempt)
    return None
