"""The steps of an audit."""

import contextlib
import functools
import math
import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import causes
from .approach import DOTTED_INTS, Attempt, Grasp, check_not_global, choose
from .boards import GREETING
from .examiner import Examiner, check_drivable
from .messages import Loaded
from .report import Report
from .rounds import examine
from .second_tries import Result, with_setup, with_wrapper
from .subject import CannotDrive, Subject

DEFAULT_TIMEOUT = 2.0
_DELIVERY = {
    "returned": "returns the solution",
    "board": "fills it in place",
    "kept": "stores the solution",
    "printed": "only prints the solution, so other code cannot use it",
}


def audit(
    solver: str | os.PathLike[str] | Callable[..., Any], *, timeout: float | None = DEFAULT_TIMEOUT
) -> Report:
    """Run a 9x9 solver on probing boards, and report what it gets wrong and why.

    `solver` is a callable, a path, or "path:function". `timeout` is in seconds for each board.
    The solver runs in a child process, with your permissions: this is no sandbox.
    """
    timeout = DEFAULT_TIMEOUT if timeout is None else timeout
    if not 0 < timeout < math.inf:
        raise ValueError(f"timeout must be a positive number of seconds, not {timeout!r}")
    with contextlib.closing(Subject(solver, timeout)) as subject:
        prefix = f"{Path(subject.path).name}:" if subject.path else ""
        label = prefix[:-1] or getattr(solver, "__name__", type(solver).__name__)
        try:
            loaded = subject.load()
            attempt = choose(subject, loaded)
            label = prefix + attempt[1].approach.entry.name
            run = functools.partial(_examine, subject, loaded)
            exam = with_wrapper(with_setup(run(attempt), run), run).exam
        except CannotDrive as reason:
            return Report(label, [], [], str(reason))
    return Report(prefix + exam.approach.entry.name, exam.failures, exam.notes)


def _examine(subject: Subject, loaded: Loaded, attempt: Attempt) -> Result:
    grasp, greeting = attempt
    check_drivable(greeting, loaded)
    approach = greeting.approach
    exam = Examiner(subject, loaded, approach)
    exam.slowest = greeting.outcome.seconds if greeting.is_right else 0.0
    _check_declared_board(exam)
    examine(exam, greeting)
    if any(failure.kind != "givens_not_validated" for failure in exam.failures):
        _check_blame(exam, grasp)
    if grasp >= Grasp.SOLVES_ONE:
        exam.notes.insert(0, f"It takes {approach.shape}, and {_DELIVERY[approach.channel]}.")
        if (
            loaded.examples
            and approach.shape not in loaded.examples
            and not approach.entry.declared
        ):
            exam.notes.append(f"The example in its file differs: it is {loaded.examples[0]}.")
        if approach.shape == DOTTED_INTS and DOTTED_INTS not in loaded.examples:
            exam.notes.append(
                'If your boards hold strings, such as "5", it needs `str(num)`: '
                '`"5" == 5` is False. Put one of them in the file, and the audit will use its kind.'
            )
    if setups := approach.call.setups:
        calls = " and ".join(f"{setup.name}({', '.join(setup.arguments)})" for setup in setups)
        exam.notes.append(f"It depends on {calls}, which the audit called before each board.")
    if exam.paused:
        exam.notes.append("It is slowed by time.sleep(). The audit skipped those pauses.")
    return Result(grasp, exam)


def _check_declared_board(exam: Examiner) -> None:
    """A solver may be right for one kind of board, while its own file gives it another."""
    approach, examples = exam.approach, exam.loaded.examples
    declared = approach.entry.declared
    if declared is None or approach.shape in examples:
        return
    is_other_type = declared.digit is not approach.shape.digit
    # An annotation says nothing of the blank.
    if is_other_type or (declared in examples and declared.blank != approach.shape.blank):
        trial = Examiner(exam.subject, exam.loaded, approach._replace(shape=declared)).run(GREETING)
        if not trial.is_right:
            detail = f"Its file gives it {declared}, but it is written for {approach.shape}."
            exam.fail(causes.STRINGS if is_other_type else causes.OTHER_BLANK, trial, detail)


def _check_blame(exam: Examiner, grasp: Grasp) -> None:
    """Raise CannotDrive if the failures may come from the way in which the solver was called."""
    entry = exam.approach.entry
    check_not_global(entry)
    call = exam.approach.call
    # An empty list is right only for a parameter in which the solver collects its solutions.
    if call.guessed or ([] in call.arguments.values() and grasp < Grasp.SOLVES):
        raise CannotDrive(
            f"It is not clear what to pass to {entry.signature}. Add a function "
            "`solve_sudoku(board)` that supplies the other arguments, and audit that."
        )
    if (size := exam.loaded.other_size) and grasp < Grasp.SOLVES:
        raise CannotDrive(f"The file's board is {size}x{size}, and the audit has only 9x9 boards.")
