"""Why a solver crashed, hung, or did not deliver the solution of a board that has one."""

from ..._solver import solve
from . import causes
from .boards import CORNERS, GREETING, LONE, detours
from .causes import Cause
from .check_faults import blame_box
from .examiner import Examiner
from .messages import Stop
from .trials import Trial, Verdict

_FLOOD = 20_000
_SPARSE_SECONDS = 0.5


def stop_cause(trial: Trial) -> Cause:
    outcome = trial.outcome
    if outcome.stop is Stop.TIMEOUT:
        # One given may be out of its cell for a moment, to be validated.
        pairs = zip(trial.probe.cells, trial.answer or b"", strict=False)
        if sum(given not in (0, digit) for given, digit in pairs) > 1:
            return causes.OVERWRITTEN
        return causes.ENDLESS_OUTPUT if outcome.characters > _FLOOD else causes.HANG
    if outcome.stop is Stop.MEMORY:
        return causes.MEMORY
    if outcome.error is None:
        return causes.DIED
    if outcome.error.kind == "RecursionError":
        return causes.ENDLESS_RECURSION
    is_at_end = trial.held_solution and outcome.error.kind in ("TypeError", "IndexError")
    return (
        causes.NO_BASE_CASE if is_at_end and not outcome.seen.verdicts.count(True) else causes.CRASH
    )


def plain_cause(trial: Trial) -> Cause | None:
    """The cause, if the answer alone gives it away."""
    if trial.verdict is Verdict.STOPPED:
        return stop_cause(trial)
    if trial.outcome.mixed:
        return causes.STRINGS
    return {
        Verdict.CHANGED: causes.OVERWRITTEN,
        Verdict.JUNK: causes.DIGIT_TOO_HIGH,
        Verdict.DENIED: causes.RESULT_DROPPED,
    }.get(trial.verdict)


def lost_cause(trial: Trial) -> Cause:
    """The cause when a watched solver had the solution, and the caller did not get it."""
    verdicts = trial.outcome.seen.verdicts
    if any(verdicts) and not verdicts[-1]:
        return causes.RESULT_DROPPED
    emptied = any(digit == 0 for _, digit in trial.outcome.seen.writes)
    return causes.UNDONE if emptied else causes.COPY


def mixes_types(exam: Examiner, greeting: Trial) -> bool:
    """Whether a solver failed because the board's digits were not of the type that it uses."""
    approach = exam.approach
    if greeting.held_solution or approach.shape.layout not in ("rows", "flat"):
        return False
    if greeting.outcome.mixed or approach.shape.digit is int:
        return greeting.outcome.mixed
    with_ints = approach._replace(shape=approach.shape._replace(digit=int))
    return Examiner(exam.subject, exam.loaded, with_ints).run(GREETING).is_right


def explain_no_answer(exam: Examiner) -> None:
    """Find the cause for a solver that fills no board at all."""
    greeting = exam.run(GREETING)  # with more time to watch it than at first
    if greeting.outcome.stop and not greeting.says_no:
        exam.fail(stop_cause(greeting), greeting)
        return
    sparse = exam.run(LONE, seconds=_SPARSE_SECONDS)
    given = LONE.cells
    writes = sparse.outcome.seen.writes
    if sparse.verdict is Verdict.CHANGED:
        exam.fail(causes.OVERWRITTEN, sparse)
    elif any(given[cell] and digit not in (0, given[cell]) for cell, digit in writes):
        exam.fail(causes.OVERWRITTEN, greeting, "On the way it writes other digits over givens.")
    elif cause := plain_cause(greeting):
        exam.fail(cause, greeting)
    elif greeting.held_solution:
        corners = exam.run(CORNERS)
        if corners.held_solution:
            exam.fail(lost_cause(corners), corners, "It had the solution at one point.")
        else:
            exam.fail(
                causes.BLANKS_SKIPPED if corners.outcome.said else causes.SEES_ITSELF, corners
            )
    elif sparse.placed or sparse.outcome.seen.filled or sparse.timed_out:
        blame_box(exam, greeting)
    elif greeting.outcome.error and greeting.outcome.error.kind != "ValueError":
        exam.fail(causes.CRASH, greeting)
    else:
        exam.fail(causes.REFUSES if greeting.says_no else causes.NOT_FILLED, greeting)


def backtracking_cause(trial: Trial) -> Cause:
    """Why a watched solver did not finish a board that has one solution."""
    if trial.held_solution:
        return lost_cause(trial)
    if trial.verdict is Verdict.UNFINISHED and not _is_on_course(trial):
        return causes.FALSE_SUCCESS
    placed = set(trial.placed)
    retried = len(placed) > len({cell for cell, _ in placed})
    emptied = any(not digit and not trial.probe.cells[c] for c, digit in trial.outcome.seen.writes)
    if retried or trial.probe in detours():
        return causes.PARTIAL_UNDO if emptied else causes.NO_UNDO
    if not _is_on_course(trial):
        return causes.NO_RETRY if placed else causes.NO_UNDO
    return causes.PARTIAL_UNDO if trial.outcome.seen.recursed and not placed else causes.NO_GUESSING


def _is_on_course(trial: Trial) -> bool:
    """Whether every digit that the solver is known to have placed is right."""
    solution = solve(list(trial.probe.cells)).solution
    assert solution is not None
    digits = [*trial.placed, *enumerate(trial.answer or b"")]
    return all(digit in (0, solution.cells[cell]) for cell, digit in digits)
