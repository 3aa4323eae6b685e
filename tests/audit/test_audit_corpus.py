import pytest
from audit_corpus import CORRECT, FAULTS, LOOK_ALIKES, source

import sudokit
from sudokit._learn.audit import boards


@pytest.mark.parametrize("name", CORRECT)
def test_a_correct_solver_passes(name, audit_text):
    report = audit_text(source(name), timeout=0.5 if name == "brute_force" else 0.15)
    assert report.passed, str(report)


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_gets_its_cause_and_no_other(name, audit_text):
    base, kinds, *edits = FAULTS[name]
    report = audit_text(source(base, *edits))
    assert report.status == "failed", str(report)
    assert [failure.kind for failure in report.failures] == kinds.split(), str(report)


@pytest.mark.parametrize(
    ("probes", "status"),
    [
        (boards.singles() + boards.forced() + boards.retries() + boards.detours(), "unique"),
        (boards.guesses() + boards.puzzles() + [boards.CORNERS], "unique"),
        ([boards.TWO_SOLUTIONS, boards.LONE], "multiple"),
        (boards.traps(), "unsolvable"),
        (boards.invalid() + boards.full_invalid(), "invalid"),
    ],
)
def test_the_boards_are_what_they_claim(probes, status):
    assert {sudokit.solve(list(probe.cells)).status for probe in probes} == {status}
    assert {probe.solvable for probe in probes} == {status in ("unique", "multiple")}


def test_a_failure_shows_the_repeat_and_the_cell_that_is_missed(audit_text):
    report = audit_text(source("tutorial", ("for c in range(9)", "for c in range(8)")))
    (failure,) = report.failures
    assert sudokit.conflicts(failure.puzzle) == []
    repeats = sudokit.conflicts(failure.answer)
    assert {repeat.house.kind for repeat in repeats} == {"row"}
    assert "is_safe() allows a 5 in r5c5 with a 5 in r5c9." in failure.evidence
    assert str(failure).count(f"[{repeats[0].digit}]") == 2


TEST_IN_PLACE = """
def all_fit(board):
    for row in range(9):
        for col in range(9):
            num, board[row][col] = board[row][col], 0
            fits = not num or is_safe(board, row, col, num)
            board[row][col] = num
            if not fits:
                return False
    return True

def search"""
# Taking the blanks in this order needs ages on any machine.
SCATTERED = (
    ("def is_safe", "ORDER = [divmod(step * 31 % 81, 9) for step in range(81)]\ndef is_safe"),
    ("find_empty_cell(board)\n", "next((c for c in ORDER if not board[c[0]][c[1]]), None)\n"),
)
ANY_BLANK = "for row, col, num in product(range(9), range(9), range(1, 10)):"
SLOW = {
    "jumps about": ("no fault", *SCATTERED),
    "lifts each digit to test it": (
        "no fault",
        ("def search", TEST_IN_PLACE),
        ("if search(board)", "if all_fit(board) and search(board)"),
        *SCATTERED,
    ),
    "moves on at a dead end": (
        "add `return False`",
        ("def is_safe", "from itertools import product\ndef is_safe"),
        ("row, col = cell\n    for num in range(1, 10):", ANY_BLANK),
        ("if is_safe", "if not board[row][col] and is_safe"),
    ),
}


@pytest.mark.parametrize("name", SLOW)
def test_a_slow_solver_gets_a_note(name, audit_text):
    advice, *edits = SLOW[name]
    report = audit_text(source("tutorial", *edits), timeout=0.5)
    assert report.passed, str(report)
    assert any("It is slow" in note and advice in note for note in report.notes), str(report)


@pytest.mark.parametrize("name", LOOK_ALIKES)
def test_causes_of_one_kind_are_told_apart(name, audit_text):
    title, *edits = LOOK_ALIKES[name]
    report = audit_text(source("tutorial", *edits), timeout=0.5)
    assert [title in failure.title for failure in report.failures] == [True], str(report)
