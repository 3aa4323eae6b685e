"""No step contradicts the solution, under any rules, and the fast grader agrees with the steps."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from oracle import is_solution
from random_puzzles import JIGSAW_6, JIGSAW_9, marked_puzzle, minimal_puzzle

from sudokit import Rules, explain, grade, solve
from sudokit._logic import basics
from sudokit._logic.grading import rate
from sudokit._logic.position import Position
from sudokit._logic.scale import LADDER, TECHNIQUES, easiest
from sudokit._logic.step import step_of
from sudokit._logic.techniques.trial import trial_and_error

SMALL = [Rules.classic(4), Rules.diagonal(4), Rules.classic(6, (3, 2)), Rules.diagonal(6), JIGSAW_6]
LARGE = [Rules.classic(8), Rules.classic(), Rules.diagonal(), JIGSAW_9]


def assert_sound(step, before, solution):
    assert step.placements or step.eliminations
    for row, col, digit in step.placements + step.eliminations:
        assert not before[row, col] and digit in before.marks[row * before.size + col]
    assert all(solution[row, col] == digit for row, col, digit in step.placements), str(step)
    assert all(solution[row, col] != digit for row, col, digit in step.eliminations), str(step)
    lowest, highest = TECHNIQUES[step.technique]
    assert lowest <= step.rating <= highest


def check_every_technique(puzzle, searches):
    """Wherever singles stall, ask each search, and not only the first that finds something."""
    solution = solve(puzzle).solution
    assert is_solution(puzzle, solution.cells)
    position = Position(puzzle)
    while position.blanks:
        taken = easiest(position) or trial_and_error(position, solution)
        others = [search(position) for search in searches] if taken.rating > 2.5 else []
        for found in filter(None, [taken, *others]):
            assert_sound(step_of(found, position, puzzle), position.to_grid(), solution)
        taken.apply(position)
    assert tuple(position.filled) == solution.cells


@given(
    st.sampled_from(SMALL), st.sampled_from([minimal_puzzle, marked_puzzle]), st.integers(0, 9999)
)
@settings(max_examples=30)
def test_small_grids(rules, make, seed):
    check_every_technique(make(rules, seed), [search for _, search in LADDER])


@pytest.mark.parametrize("rules", LARGE, ids=["8x8", "9x9", "diagonal", "jigsaw"])
def test_large_grids(rules):
    check_every_technique(minimal_puzzle(rules, 1), [s for floor, s in LADDER if floor < 6.5])


def test_a_puzzle_that_only_its_marks_make_unique():
    check_every_technique(marked_puzzle(Rules.classic(), 0), [])


@pytest.mark.parametrize("rules", [Rules.classic(6), JIGSAW_6, Rules.classic(), Rules.classic(10)])
def test_the_grade_is_that_of_the_hardest_step(rules):
    for seed in range(4 if rules.size > 9 else 20):
        puzzle = minimal_puzzle(rules, seed)
        steps = list(explain(puzzle))
        graded = grade(puzzle)
        assert (graded.rating, graded.technique) == max((s.rating, s.technique) for s in steps)
        assert rate(puzzle, graded.rating).techniques == {step.technique for step in steps}
        assert rate(puzzle, graded.rating - 0.05) is None


@pytest.mark.parametrize("rules", [*SMALL, *LARGE, Rules.classic(12)], ids=lambda r: r.size)
def test_native_basics_end_where_python_does(rules):
    pytest.importorskip("sudokit._native")

    def outcome(run, puzzle):
        position = Position(puzzle)
        used = run(position, 4.0)
        names = {name for _, name in used} - {"full house"}
        return max(used, default=None), names, position.to_grid(), position.blanks

    puzzles = [minimal_puzzle(rules, seed) for seed in range(3 if rules.size > 9 else 25)]
    for puzzle in [*puzzles, marked_puzzle(rules, 0)][: 3 if rules.size > 9 else None]:
        assert outcome(basics.run_basics, puzzle) == outcome(basics._in_python, puzzle)
