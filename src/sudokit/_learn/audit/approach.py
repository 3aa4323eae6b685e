"""Work out, by trying, which function is the solver and what kind of board it takes."""

import functools
import itertools
import time
from collections.abc import Callable, Iterator
from enum import IntEnum

from .boards import CORNERS, FULL, GREETING, LONE, SOLVED, Probe
from .messages import Entry, Loaded, Shape, Stop
from .subject import CannotDrive, Subject
from .trials import Approach, Channel, Trial, Verdict

_WATCH_SECONDS = 0.05
_GLANCE = 0.2
"""Seconds for a first try, which may well hang because the board is of the wrong kind."""
_STALLING = 1.4
"""Seconds of such hangs after which no other kind of board is tried."""

# Rows of ints with "0" for a blank are left out unless the file has such a board: a solver that
# works only on those is nearly always one for strings that forgot str().
DOTTED_INTS = Shape("rows", int, ".")
_USUAL_SHAPES = (
    Shape("rows", int, 0),
    Shape("rows", str, "."),
    *(Shape("rows", int, blank) for blank in (-1, None)),
    DOTTED_INTS,
    Shape("rows", str, "0"),
    *(Shape(layout, str, blank) for layout in ("line", "flat", "strings") for blank in ".0"),
    *(Shape("flat", int, blank) for blank in (0, ".")),
)
_ARRAY_SHAPES = Shape("array", int, 0), Shape("array", int, -1), Shape("array", str, ".")
_RARE_SHAPES = (
    *(Shape("rows", digit, blank) for blank in ("", " ", "_", "-") for digit in (str, int)),
    *(Shape("rows", str, blank) for blank in ("*", "x", "X", "?", None)),
    *(Shape("lines", str, blank) for blank in "0."),
    Shape("flat", int, None),
    Shape("dict", int, 0),
)


class Grasp(IntEnum):
    """How far a solver got with the easiest boards."""

    NONE = 0
    NOTICES_BLANK = 1
    WRITES = 2
    FINDS_SOLUTION = 3
    SOLVES_ONE = 4
    SOLVES = 5


Attempt = tuple[Grasp, Trial]


def choose(subject: Subject, loaded: Loaded) -> Attempt:
    """The solver's entry point, as its best attempt at a board with one blank."""
    entries = loaded.entries
    if not entries:
        raise CannotDrive(
            "There is no function to call. Put the solver in one that takes the board, "
            "such as `def solve(board):`."
        )

    @functools.cache
    def attempt(name: str) -> Attempt | CannotDrive:
        try:
            return try_entry(subject, loaded, next(e for e in entries if e.name == name))
        except CannotDrive as reason:
            return reason

    def grasp(entry: Entry) -> Grasp:
        result = attempt(entry.name)
        return Grasp.NONE if isinstance(result, CannotDrive) else result[0]

    result = attempt((entries[0] if len(entries) == 1 else _pick(entries, grasp)).name)
    if isinstance(result, CannotDrive):
        raise result
    return result


def try_entry(subject: Subject, loaded: Loaded, entry: Entry) -> Attempt:
    return _Greeter(subject, loaded, entry).best()


def _pick(entries: list[Entry], grasp: Callable[[Entry], Grasp]) -> Entry:
    """The outermost function that works on a board: a fault may lie in a wrapper."""
    has_usual_name = any(entry.rank == 0 for entry in entries)
    likely = [entry for entry in entries if entry.rank <= (2 if has_usual_name else 3)]

    def priority(entry: Entry) -> tuple[int, bool, int]:
        nearest = min(other.rank for other in likely if other.name in {entry.name, *entry.callees})
        callers = (other for other in likely if other.calls and entry.name in other.callees)
        return nearest, any(other.name not in entry.callees for other in callers), entry.rank

    def is_convincing(entry: Entry) -> bool:
        if entry.rank == 0:
            return grasp(entry) >= Grasp.NOTICES_BLANK
        return grasp(entry) >= (Grasp.SOLVES if has_usual_name else Grasp.WRITES)

    ordered = sorted(likely, key=priority)
    for _, equals in itertools.groupby(ordered, priority):
        if found := list(filter(is_convincing, equals)):
            able = [entry for entry in found if grasp(entry) >= Grasp.FINDS_SOLUTION]
            if len(able) > 1:
                raise CannotDrive(f"More than one function solves boards. {_choices(able)}")
            return (able or found)[0]
    if named := [entry for entry in ordered if entry.rank <= 2]:
        return min(named, key=lambda entry: entry.rank)
    for entry in entries:
        check_not_global(entry)
    raise CannotDrive(f"No function looks like a solver that takes a board. {_choices(entries)}")


def _choices(entries: list[Entry]) -> str:
    listed = "".join(f"\n    {entry.signature}" for entry in entries)
    return f"Name one after a colon, as in FILE.py:{entries[0].name}\n{listed}"


def check_not_global(entry: Entry) -> None:
    if name := entry.global_board:
        raise CannotDrive(
            f"{entry.signature} works on the global board `{name}`, so it cannot be given another. "
            "Make the board a parameter, as in `def solve(board):`, and pass it on to every "
            f"function that now reads `{name}`."
        )


def _nothing_to_pass(entry: Entry) -> CannotDrive:
    check_not_global(entry)
    return CannotDrive(
        f"{entry.signature} has no parameter for a board: it seems to use a global board, a file "
        "or input(). Make the board a parameter, as in `def solve(board):`."
    )


class _Greeter:
    """Tries one function with each kind of board, loading it anew for each likely one."""

    def __init__(self, subject: Subject, loaded: Loaded, entry: Entry) -> None:
        if not entry.calls:
            raise _nothing_to_pass(entry)
        self.subject, self.entry = subject, entry
        hints = [*filter(None, [entry.declared]), *loaded.examples]
        arrays = _ARRAY_SHAPES if entry.uses_numpy else ()
        # Where there is reason to expect strings, working on dotted ints means a forgotten str().
        wants_strings = entry.name.endswith("solveSudoku") or any(s.digit is str for s in hints)
        usual = [shape for shape in _USUAL_SHAPES if not (wants_strings and shape == DOTTED_INTS)]
        self.likely = [*hints, *usual, *arrays]
        self.seconds = min(_GLANCE, subject.timeout)

    def best(self) -> Attempt:
        attempts = list(self.first_tries())
        stalled = next((trial for _, trial in attempts if trial.timed_out), None)
        grasp, leader = max(attempts, key=_merit)
        if stalled and grasp < Grasp.SOLVES_ONE:
            self.seconds = self.subject.timeout
            again = self.greet(stalled.approach)
            if again[0] is Grasp.SOLVES:
                return again
            if not again[1].timed_out:  # it is slow, not stuck
                attempts = list(self.first_tries())
            elif grasp is Grasp.NONE or leader.timed_out or leader.outcome.mixed:
                return max(again[0], Grasp.NOTICES_BLANK), again[1]
        best = max(attempts, key=_merit)
        if best[0] is Grasp.NONE and not best[1].is_stuck:
            trials = [trial for _, trial in attempts if not trial.is_stuck]
            tests: list[tuple[Grasp, Callable[[Trial], bool]]]
            tests = [(Grasp.WRITES, self.starts_sparse_board), (Grasp.NOTICES_BLANK, self.notices)]
            for grasp, test in tests:
                if trial := next(filter(test, trials), None):
                    return grasp, trial
            errors = {trial.outcome.error and trial.outcome.error[:3] for trial in trials}
            if len(errors) > 1:
                return attempts[0][0], self.unless_foreign(trials)
        return best

    def first_tries(self) -> Iterator[Attempt]:
        stalling = 0.0
        for call in self.entry.calls:
            understood = False
            for shape in dict.fromkeys([*self.likely, *_RARE_SHAPES, *_ARRAY_SHAPES]):
                # An odd board may hide a fault: slices of an array, for one, are no copies.
                if understood and shape not in self.likely:
                    break
                start = time.monotonic()
                grasp, trial = self.greet(Approach(self.entry, call, shape))
                if trial.outcome.mixed and grasp is Grasp.WRITES and shape not in self.likely:
                    grasp = Grasp.NONE
                yield grasp, trial
                understood |= grasp >= Grasp.WRITES and not trial.outcome.stop
                if trial.is_stuck:
                    stalling += max(time.monotonic() - start, _GLANCE)
                if grasp is Grasp.SOLVES or stalling > max(_STALLING, self.seconds):
                    return

    def run(self, approach: Approach, probe: Probe, halt: bool = False) -> Trial:
        request = approach.request(probe, self.seconds, _WATCH_SECONDS)._replace(halt=halt)
        is_decisive = probe in (GREETING, CORNERS) and approach.shape in self.likely
        outcome = self.subject.solve(request, fresh=is_decisive)
        return Trial(probe, outcome, approach, self.seconds)

    def greet(self, approach: Approach) -> Attempt:
        first = self.run(approach, GREETING)
        outcome = first.outcome
        channels: list[Channel] = ["returned", "board", "kept", "printed"]
        if self.entry.name.startswith("Solution.") and not approach.call.constructor:
            channels.remove("kept")  # LeetCode looks only at the board
        for channel in channels:
            if getattr(outcome, channel) != SOLVED:
                continue
            approach = approach._replace(channel=channel, success=outcome.shown)
            second = self.run(approach, CORNERS)
            if channel == "printed" and second.outcome.boards_printed > 2:
                break  # it shows every step, and delivers nothing
            first = Trial(GREETING, outcome, approach, self.seconds)
            if first.verdict is not Verdict.SOLVED:
                return Grasp.FINDS_SOLUTION, first
            return Grasp.SOLVES if second.is_right else Grasp.SOLVES_ONE, first
        if first.held_solution:
            return Grasp.FINDS_SOLUTION, first
        for channel in channels:
            cells = getattr(outcome, channel)
            if cells and cells != GREETING.cells and len(set(cells)) >= 9:
                first = Trial(GREETING, outcome, approach._replace(channel=channel), self.seconds)
                return Grasp.WRITES, first
        if outcome.returned:
            first = Trial(GREETING, outcome, approach._replace(channel="returned"), self.seconds)
        return Grasp.WRITES if first.placed or outcome.seen.filled else Grasp.NONE, first

    def starts_sparse_board(self, greeting: Trial) -> bool:
        """A solver that sees clashes where there are none refuses every crowded board."""
        trial = self.run(greeting.approach, LONE, halt=True)
        has_begun = trial.placed or trial.outcome.seen.filled or trial.outcome.stop is Stop.HALTED
        return bool(has_begun) and not trial.outcome.mixed

    def notices(self, greeting: Trial) -> bool:
        one, full = greeting.outcome, self.run(greeting.approach, FULL).outcome
        return not full.error and (one.said, one.seen.steps) != (full.said, full.seen.steps)

    def unless_foreign(self, trials: list[Trial]) -> Trial:
        """The first trial, unless its error says that it wants a board of some type of its own."""
        trial = trials[0]
        error = trial.outcome.error
        is_about_type = error and error.kind in ("TypeError", "AttributeError", "KeyError")
        if is_about_type and trial.approach.shape != self.entry.declared:
            check_not_global(self.entry)
            raise CannotDrive(
                f"{self.entry.signature} takes none of the usual kinds of board. Given "
                f"{trial.approach.shape}, it raised {error}. If it needs a type of its own, add a "
                "function `solve_sudoku(board)` that converts a list of lists, and audit that."
            )
        return trial


def _merit(attempt: Attempt) -> tuple[Grasp, bool]:
    grasp, trial = attempt
    return grasp, grasp is not Grasp.NONE and not (trial.outcome.mixed or trial.outcome.error)
