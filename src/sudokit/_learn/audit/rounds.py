"""The rounds of an audit, from the simplest boards up.

Each round isolates faults that would spoil the later ones, so a later round is skipped, or judged
only in part, once its failures could be mere consequences.
"""

from . import boards, causes
from .boards import HOUSES
from .check_faults import explain_repeats, explain_singles, missed_clash, repeats_only_own_digits
from .examiner import Examiner
from .messages import Stop
from .search_faults import (
    SPARSE_SECONDS,
    backtracking_cause,
    explain_no_answer,
    goes_in_circles,
    lost_cause,
    mixes_types,
    plain_cause,
    sees_itself,
    stop_cause,
)
from .trials import Response, Trial, Verdict

_STUCK = {"hang", "endless_output", "memory"}
_LAX = {"row_not_checked", "column_not_checked", "box_not_checked"}
_MOMENT = 0.01
_PUZZLE_SECONDS = 2.0
"""Waiting longer for a whole puzzle would only put off the note that the solver is slow."""


def examine(exam: Examiner, greeting: Trial) -> None:
    if greeting.is_stuck:
        exam.fail(stop_cause(greeting), greeting)
        return
    if not greeting.is_right and mixes_types(exam, greeting):
        detail = f"The board was {exam.approach.shape}."
        if not exam.approach.entry.declared and not exam.loaded.examples:
            detail += " If yours are of another kind, put an example of one in the file."
        exam.fail(causes.STRINGS, greeting, detail)
        return
    exam.subject.load()
    if _one_blank(exam, greeting):
        is_sound = not _kinds(exam) and _several_blanks(exam)
        _traps(exam, is_sound)
        if is_sound and _kinds(exam) <= _LAX:
            _search(exam)
    if not _kinds(exam) & _STUCK:
        _givens(exam, greeting)
    if not _kinds(exam) - {"givens_not_validated"}:
        # Some state shows only after a refusal, or when a board comes a second time.
        exam.round([boards.CORNERS, boards.CORNERS])
        _note_helper(exam)


def _kinds(exam: Examiner) -> set[str]:
    """The faults so far that can affect another trial."""
    return {failure.kind for failure in exam.failures} - {"state_kept"}


def _wrong(trials: list[Trial]) -> list[Trial]:
    return [trial for trial in trials if not trial.is_right]


def _one_blank(exam: Examiner, greeting: Trial) -> bool:
    """Returns whether the solver fills any board at all."""
    if not greeting.is_right and greeting.held_solution and (trial := sees_itself(exam)):
        exam.fail(causes.SEES_ITSELF, trial, "It tried every digit in one cell, and accepted none.")
        return False
    every = exam.round(boards.singles(), at_least=9)
    # A repeat here means that several checks are missing, which the traps will tell apart.
    trials = [trial for trial in every if trial.verdict is not Verdict.REPEATS]
    wrong = _wrong(trials)
    if not wrong:
        return True
    if not greeting.is_right and len(wrong) == len(every):
        explain_no_answer(exam)
        return False
    stuck = wrong[-1].is_stuck
    changed = [t for t in wrong if t.verdict is Verdict.CHANGED and (t.overwrote or not t.says_no)]
    if changed:
        exam.fail(causes.OVERWRITTEN, changed[0])
    elif stuck or not explain_singles(exam, trials):
        exam.fail(stop_cause(wrong[-1 if stuck else 0]), wrong[-1 if stuck else 0])
    return not stuck


def _several_blanks(exam: Examiner) -> bool:
    """Returns whether the solver gets through boards on which no digit can go wrong."""
    wrong = _wrong(exam.round(boards.forced(), at_least=4))
    for trial in [trial for trial in wrong if trial.verdict is not Verdict.REPEATS][:1]:
        if cause := plain_cause(trial):
            exam.fail(cause, trial)
        elif trial.held_solution:
            exam.fail(lost_cause(trial), trial, "It had the solution at one point.")
        elif trial.says_no and not trial.placed:
            exam.fail(causes.REFUSES, trial)
        else:
            exam.fail(causes.BLANKS_SKIPPED, trial)
        return False
    return True


def _traps(exam: Examiner, is_sound: bool) -> None:
    if _kinds(exam) & _STUCK:
        return
    trials = exam.round(boards.traps(), at_least=9)
    explain_repeats(exam, trials)
    others = [trial for trial in _wrong(trials) if trial.verdict is not Verdict.REPEATS]
    if is_sound and others:
        exam.fail(plain_cause(others[0]) or causes.FALSE_SUCCESS, others[0])


def _search(exam: Examiner) -> None:
    """Boards on which a digit that fits may be wrong, from four blanks up to hard puzzles."""
    is_lax = bool(_kinds(exam))
    small = boards.retries(), boards.detours()
    if not all(_judge(exam, exam.round(probes), is_lax) for probes in small) or is_lax:
        return
    (choice,) = exam.round([boards.TWO_SOLUTIONS])
    if choice.verdict not in (Verdict.REFUSED, Verdict.UNFINISHED) and not _judge(exam, [choice]):
        return
    for probes in boards.guesses(), boards.puzzles():
        trials = exam.round(probes, at_least=2, seconds=_PUZZLE_SECONDS)
        if trials[-1].outcome.stop in (Stop.TIMEOUT, Stop.MEMORY):
            _judge(exam, trials[:-1])
            _explain_slowness(exam, trials[-1])
            break
        if not _judge(exam, trials):
            return
    else:
        sparse = exam.run(boards.LONE, fresh=False, seconds=SPARSE_SECONDS)
        if sparse.verdict in (Verdict.REPEATS, Verdict.CHANGED, Verdict.JUNK):
            _judge(exam, exam.round([boards.LONE]))
    if not choice.is_right:
        exam.notes.append("It gives no answer for a board that has more than one solution.")
    if not _kinds(exam):
        (full,) = exam.round([boards.FULL])
        if full.verdict is Verdict.STOPPED or full.outcome.said is False:
            exam.notes.append("It does not accept a board that is already solved.")


def _judge(exam: Examiner, trials: list[Trial], is_lax: bool = False) -> bool:
    """Report the first wrong trial. Returns whether there was none."""
    wrong = _wrong(trials)
    if is_lax:  # a missing check explains a repeat, but never a refusal
        wrong = [trial for trial in wrong if trial.verdict is not Verdict.REPEATS]
    if not wrong:
        return True
    trial = wrong[0]
    if cause := plain_cause(trial):
        is_deep = cause is causes.ENDLESS_RECURSION and len(trial.probe.blanks) > 4
        exam.fail(causes.DEEP_RECURSION if is_deep else cause, trial)
    elif trial.verdict is Verdict.REPEATS:
        repeating = wrong + _wrong(exam.round(boards.guesses(), seconds=_PUZZLE_SECONDS))
        # Digits that stay behind in a solver that keeps sets are repeated in every kind of house.
        if trial.probe not in boards.retries() and repeats_only_own_digits(repeating):
            exam.fail(causes.NO_UNDO, trial)
        else:
            explain_repeats(exam, repeating)
    else:
        watched = trial if trial.outcome.seen.steps else exam.run(trial.probe)
        cause = backtracking_cause(watched)
        # Whole puzzles come only after boards on which a faulty undo nearly always shows.
        if (
            trial.probe in boards.puzzles()
            and trial.verdict is Verdict.REFUSED
            and not watched.held_solution
        ):
            cause = causes.GIVES_UP
        elif cause is causes.PARTIAL_UNDO and trial.probe in boards.guesses():
            cause = cause._replace(why=f"{cause.why} A limit on depth or steps looks the same.")
        exam.fail(cause, trial)
    return False


def _explain_slowness(exam: Examiner, trial: Trial) -> None:
    advice = "That is no fault. Filling the blank with the fewest candidates first is much faster."
    if trial.timed_out and goes_in_circles(exam.run(trial.probe, seconds=_MOMENT)):
        advice = (
            "It fills the same cells in one order after another. When no digit fits a blank, it "
            "should go back, not on: add `return False` right after the loop over the digits."
        )
    limit = f"within {trial.limit:g} s" if trial.timed_out else "within the memory limit"
    exam.notes.append(
        f"It is slow: it did not finish a puzzle with {len(trial.probe.blanks)} blanks {limit}. "
        + advice
    )


def _givens(exam: Examiner, greeting: Trial) -> None:
    # True with blanks left is a claim only from a solver that never shows its solution.
    claims = {Verdict.REPEATS}
    if greeting.verdict is Verdict.UNFINISHED and _kinds(exam) & {"copy_filled", "solution_undone"}:
        claims.add(Verdict.UNFINISHED)
    trials = exam.round(boards.invalid())
    accepted = [t for t in trials if t.verdict in claims and _is_claim(exam, t)]
    if accepted:
        houses = [house for house in HOUSES if any(t.probe.house == house for t in accepted)]
        is_partial = not _kinds(exam) and len(accepted) < len(trials)
        exam.fail(causes.givens_not_validated(houses if is_partial else []), accepted[0])
    elif trials[-1].timed_out:
        exam.fail(causes.givens_not_validated([]), trials[-1])
    elif not _kinds(exam) and (crashed := [t for t in trials if t.verdict is Verdict.STOPPED]):
        exam.notes.append(
            f"Repeated givens make it raise {crashed[0].outcome.error or 'a fatal error'}. "
            "Returning False or raising ValueError would be clearer."
        )
    if not _kinds(exam):
        _full_boards(exam, {trial.response for trial in trials})


def _full_boards(exam: Examiner, refusals: set[Response]) -> None:
    """A full board looks the same refused or accepted, so only the response can tell."""
    for trial in exam.round(boards.full_invalid()):
        outcome = trial.outcome
        # A bare number is no claim: it may count the blanks that are left.
        is_offered = outcome.said or outcome.returned or outcome.printed
        is_accepted = is_offered and trial.response not in refusals and _is_claim(exam, trial)
        if trial.verdict is Verdict.REPEATS and is_accepted:
            exam.fail(causes.FULL_NOT_VALIDATED, trial)


def _is_claim(exam: Examiner, trial: Trial) -> bool:
    """Whether it answered repeated givens as it answers a success, and not with some message."""
    is_usual = trial.outcome.said or not exam.successes or trial.response in exam.successes
    return is_usual and trial.probe.house not in exam.blamed


def _note_helper(exam: Examiner) -> None:
    for house in HOUSES:
        if detail := missed_clash(exam, house):
            exam.notes.append(f"{detail} No wrong answer came of it on these boards.")
            return
