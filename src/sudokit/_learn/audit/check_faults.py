"""Which cells a solver looks at, judged by the digits that it lets in and those that it refuses."""

from collections.abc import Callable

from . import causes
from .boards import HOUSES, SOLVED, box_of, houses_shared, place_in, repeats
from .examiner import Examiner, name_of
from .trials import Trial, Verdict

_ENDS = {
    "row": {"last cell of the row": {8}, "first cell of the row": {0}},
    "column": {"last cell of the column": {8}, "first cell of the column": {0}},
    "box": {"far edge of the box": {2, 5, 6, 7, 8}, "near edge of the box": {0, 1, 2, 3, 6}},
}
_EDGES: dict[str, Callable[[int, int], bool]] = {
    "last row and column": lambda row, col: 8 in (row, col),
    "last row": lambda row, col: row == 8,
    "last column": lambda row, col: col == 8,
    "last cell": lambda row, col: row == col == 8,
    "first row and column": lambda row, col: 0 in (row, col),
    "first row": lambda row, col: row == 0,
    "first column": lambda row, col: col == 0,
    "first cell": lambda row, col: row == col == 0,
}
_DIAGONALS = {*range(0, 81, 10), *range(8, 73, 8)}


def explain_singles(exam: Examiner, trials: list[Trial]) -> bool:
    """Find the pattern in the cells that a solver does not fill when each is the only blank."""
    failed = {trial.probe.blanks[0]: trial for trial in trials if not trial.is_right}
    example = next(iter(failed.values()))

    def fails_where(test: Callable[[int, int], bool]) -> bool:
        cells = (trial.probe.blanks[0] for trial in trials)
        return all((cell in failed) == test(*divmod(cell, 9)) for cell in cells)

    def fails_but_for(digit: int) -> bool:
        return fails_where(lambda row, col: SOLVED[row * 9 + col] != digit)

    missing = SOLVED[next(iter(failed))]
    if missing in (1, 9) and fails_where(lambda row, col: SOLVED[row * 9 + col] == missing):
        exam.fail(causes.short_digits(missing), example, f"The digit that fits is {missing}.")
    elif any(len(failed) < len(trials) and fails_but_for(digit) for digit in (1, 9)):
        exam.fail(causes.ONE_DIGIT, example, f"The digit that fits is {missing}.")
    elif len(failed) > 2 and example.verdict is Verdict.REFUSED and failed.keys() <= _DIAGONALS:
        exam.fail(causes.DIAGONALS, example, imagined_clash(exam))
    elif fails_where(lambda row, col: row != col):
        _blame_swap(exam, example)
    elif exam.helper and exam.helper.imagined:
        blame_wrong_cells(exam, example)
    elif all(trial.verdict is Verdict.STOPPED for trial in failed.values()):
        return False
    elif edge := next((name for name, test in _EDGES.items() if fails_where(test)), None):
        exam.fail(causes.short_scan(edge), example)
    elif _is_overlooked(example, trials):
        exam.fail(causes.BLANKS_SKIPPED, example)
    else:
        blame_wrong_cells(exam, example)
    return True


def _is_overlooked(example: Trial, trials: list[Trial]) -> bool:
    """Whether the solver missed the blank, as opposed to finding no digit for it."""
    if example.verdict is Verdict.UNFINISHED or example.says_no:
        return example.verdict is Verdict.UNFINISHED
    # A wrong box spoils scattered cells or whole bands; a wrong scan spoils whole lines.
    results = [(divmod(trial.probe.blanks[0], 9), trial.is_right) for trial in trials]

    def depends_only_on(axis: int, width: int) -> bool:
        pairs = {(cell[axis] // width, is_right) for cell, is_right in results}
        return len(pairs) == len(dict(pairs))

    return any(depends_only_on(axis, 1) and not depends_only_on(axis, 3) for axis in (0, 1))


def blame_wrong_cells(exam: Examiner, trial: Trial) -> None:
    """The solver sees clashes with cells that are no peers, which nearly always means its box."""
    imagined = exam.helper.imagined if exam.helper else []
    if imagined and all(
        cell // 9 == other % 9 or cell % 9 == other // 9 for cell, other in imagined
    ):
        _blame_swap(exam, trial)
        return
    if exam.helper and not imagined and not exam.helper.missed:
        exam.fail(causes.MISUSED_TEST, trial, f"Asked directly, {exam.helper.name}() is right.")
        return
    exam.blamed.add("box")
    exam.fail(
        causes.BOX_ORIGIN, trial, f"{imagined_clash(exam)} {missed_clash(exam, 'box')}".strip()
    )


def _blame_swap(exam: Examiner, trial: Trial) -> None:
    exam.blamed |= {"row", "column"}
    exam.fail(causes.SWAPPED, trial, imagined_clash(exam))


def imagined_clash(exam: Examiner) -> str:
    if not (helper := exam.helper) or not helper.imagined:
        return ""
    cell, other = helper.imagined[0]
    return (
        f"Asked directly, {helper.name}() refuses a 5 in {name_of(cell)} because of a 5 in "
        f"{name_of(other)}, which is not among its peers."
    )


def missed_clash(exam: Examiner, house: str) -> str:
    """The cells of one house that the solver's own `is_safe` does not look at."""
    if not (helper := exam.helper):
        return ""
    missed = [pair for pair in helper.missed if houses_shared(*pair) == [house]]
    if not missed:
        return ""
    cell = missed[0][0]
    *rest, last = (name_of(other) for asked, other in missed if asked == cell)
    places = f"{', '.join(rest)} or {last}" if rest else last
    return f"Asked directly, {helper.name}() allows a 5 in {name_of(cell)} with a 5 in {places}."


def explain_repeats(exam: Examiner, trials: list[Trial]) -> None:
    """Blame each kind of house in which the solver repeated a digit."""
    wrong = [trial for trial in trials if trial.verdict is Verdict.REPEATS]
    misses = {house: _misses(wrong, house) for house in HOUSES}
    is_whole = {house: _is_never_checked(trials, house) for house in HOUSES}
    # With no check at all, every blank gets the first digit that is tried.
    placed = {(trial.answer or b"")[cell] for trial in wrong for cell in trial.probe.blanks}
    if len(wrong) == len(trials) and (all(is_whole.values()) or len(placed) == 1):
        exam.blamed.update(HOUSES)
        exam.fail(causes.NO_CHECK, wrong[0])
        return
    for house in HOUSES:
        if house in exam.blamed or not misses[house]:
            continue
        exam.blamed.add(house)
        example = min(misses[house], key=lambda miss: miss[0].probe.house != house)[0]
        givens = [given for _, given in misses[house] if given is not None]
        places = {place_in(house, given) for given in givens}
        end = next((end for end, edge in _ENDS[house].items() if places <= edge), None)
        if not givens:
            cause = causes.unrecorded(house)
        elif end and not is_whole[house] and example.probe.house:
            cause = causes.short_check(house, end)
        elif house == "box" and not is_whole[house] and _spares_first_box(givens):
            cause = causes.BOX_ORIGIN
        else:
            cause = causes.unchecked(house, wholly=is_whole[house])
        exam.fail(cause, example, missed_clash(exam, house))
    if wrong and not exam.failures:  # every repeat is in two houses at once
        exam.fail(causes.unrecorded("box"), wrong[0])


def _is_never_checked(trials: list[Trial], house: str) -> bool:
    """Whether every trap for this house was sprung, some by a repeat that only it forbids."""
    traps = [trial for trial in trials if trial.probe.house == house]
    return all(trap.verdict is Verdict.REPEATS for trap in traps) and bool(_misses(traps, house))


def repeats_only_own_digits(trials: list[Trial]) -> bool:
    """Whether all repeats are among placed digits, and in more than one kind of house."""
    misses = [_misses(trials, house) for house in HOUSES]
    givens = [given for found in misses for _, given in found if given is not None]
    return not givens and sum(map(bool, misses)) > 1


def _misses(trials: list[Trial], house: str) -> list[tuple[Trial, int | None]]:
    """The repeats that only this house forbids, each with its given if it has one."""
    return [
        (trial, next((cell for cell in pair if trial.probe.cells[cell]), None))
        for trial in trials
        for pair in repeats(trial.answer or b"")
        if houses_shared(*pair) == [house]
    ]


def _spares_first_box(givens: list[int]) -> bool:
    """Most wrong formulas for a box's corner are right for the box at (0, 0)."""
    boxes = set(map(box_of, givens))
    return 0 not in boxes and len({place_in("box", given) for given in givens}) > 5
