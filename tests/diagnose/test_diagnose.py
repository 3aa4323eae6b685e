import math
import pickle
import random
from itertools import combinations

import oracle
import pytest
from samples import EMPTY, REPEATED, TEXTBOOK, TWO_SOLUTIONS, UNSOLVABLE, shared_rows

from sudokit import Grid, PuzzleError, Rules, _engines, diagnose, solve
from sudokit._diagnose import draw, trials
from sudokit._render.terminal import Style

JIGSAW = Rules.jigsaw("AAABB AABBB CCCDD CCEDD EEEED")
SMALL_RULES = [Rules.classic(4), Rules.diagonal(4), Rules.classic(6), Rules.diagonal(6), JIGSAW]


def edited(grid, changes):
    cells = list(grid.cells)
    for row, col, digit in changes:
        cells[row * grid.size + col] = digit
    return Grid(cells, grid.rules, marks=grid.marks)


def without(grid, cells):
    return edited(grid, [(*cell, 0) for cell in cells])


def givens(grid):
    return [divmod(cell, grid.size) for cell, digit in enumerate(grid.cells) if digit]


def only(grid, cells):
    return without(grid, set(givens(grid)) - set(cells))


def solvable(grid):
    return not oracle.has_repeat(grid) and bool(oracle.solutions(grid, 1))


def random_board(rules, rng, typos, with_marks=False):
    size = rules.size
    full = next(_engines.iterate(Grid([0] * size**2, rules), seed=rng.randrange(1000)))
    cells = [0] * size**2
    kept = rng.sample(range(size**2), size**2 // 3)
    for cell in kept:
        cells[cell] = full[cell]
    for cell in kept[:typos]:
        cells[cell] = rng.choice([d for d in range(1, size + 1) if d != full[cell]])
    marks = [{d, *rng.sample(range(1, size + 1), size - 2)} for d in full] if with_marks else None
    return Grid(cells, rules, marks=marks)


def single_edits(grid):
    size, cells = grid.size, grid.cells
    for cell in givens(grid):
        yield from (edited(grid, [(*cell, digit)]) for digit in range(1, size + 1))
    for a, b in combinations(range(size**2), 2):
        if b - a in (1, size) and cells[a] != cells[b]:
            yield edited(grid, [(*divmod(a, size), cells[b]), (*divmod(b, size), cells[a])])


def check_no_solution(grid, found):
    expected = {edit for edit in single_edits(grid) if solvable(edit)}
    assert sorted(r.grid.cells for r in found.repairs) == sorted(e.cells for e in expected)
    for repair in found.repairs:
        assert edited(grid, repair.changes) == repair.grid
        assert repair.unique == (oracle.status(repair.grid) == "unique")
    for ranked in found.repairs, found.suspects:
        assert ranked == sorted(ranked, key=lambda item: not item.unique)
    assert {(*s.cell, digit) for s in found.suspects for digit in s.digits} == {
        repair.changes[0] for repair in found.repairs if repair.kind == "change"
    }
    core = only(grid, found.core)
    assert not solvable(core)
    assert all(solvable(without(core, [cell])) for cell in found.core)
    if not found.suspects:
        assert solvable(without(grid, found.removals))
        fewer = combinations(givens(grid), len(found.removals) - 1)
        assert not any(solvable(without(grid, cells)) for cells in fewer)


def check_several_solutions(grid, found):
    every = oracle.solutions(grid, 10**6)
    columns = enumerate(zip(*every, strict=True))
    assert found.open_cells == [divmod(c, grid.size) for c, seen in columns if len(set(seen)) > 1]
    assert found.other != found.solution
    assert found.other.cells in every
    assert oracle.solutions(edited(grid, found.additions), 2) == [found.solution.cells]
    for fewer in combinations(found.additions, len(found.additions) - 1):
        assert oracle.status(edited(grid, fewer)) == "multiple"


@pytest.mark.parametrize("with_marks", [False, True])
@pytest.mark.parametrize("typos", [0, 1, 2, 4])
@pytest.mark.parametrize("rules", SMALL_RULES, ids=repr)
def test_every_claim_is_true(rules, typos, with_marks):
    for seed in range(3):
        grid = random_board(rules, random.Random(seed), typos, with_marks)
        found = diagnose(grid, timeout=math.inf)
        assert found.status == oracle.status(grid)
        assert found.complete
        assert str(found) in draw(found)
        if found.status == "multiple":
            check_several_solutions(grid, found)
        elif found.status != "unique":
            check_no_solution(grid, found)


def test_each_engine_finds_the_typo(engine):
    found = diagnose(UNSOLVABLE, timeout=math.inf)
    assert (found.suspects[0].cell, found.suspects[0].digits) == ((0, 2), (4,))
    assert "r1c3 is 1; with 4 the puzzle has exactly one solution" in str(found)
    assert found.core == [(0, 2), (1, 3), (2, 7), (4, 8), (6, 7), (7, 4), (8, 7)]


def test_every_claim_is_true_at_9x9():
    check_no_solution(Grid(UNSOLVABLE), diagnose(UNSOLVABLE, timeout=math.inf))


def test_a_swap_and_a_move_are_named():
    swapped = TEXTBOOK.replace("419", "149")
    assert "r8c4 is 1 and r8c5 is 4; with the two swapped" in str(diagnose(swapped))
    moved = "53.7." + TEXTBOOK[5:]
    assert "r1c4 is 7; with that 7 moved to r1c5" in str(diagnose(moved))


def test_two_typos_get_a_smallest_removal():
    found = diagnose("531" + TEXTBOOK[3:78] + "479")
    assert found.removals == [(0, 2), (8, 6)]
    assert "no fewer will do" in str(found)


def test_a_board_of_ones_is_proved_to_need_72_removals():
    found = diagnose("1" * 81)
    assert (len(found.removals), found.complete) == (72, True)


def test_the_true_repair_is_listed_and_mostly_first():
    rng = random.Random(0)
    firsts = []
    for (line,) in shared_rows("puzzles/easy.txt")[-300:]:
        spoiled = puzzle = Grid(line)
        while solve(spoiled):
            cell = rng.choice(givens(puzzle))
            spoiled = edited(puzzle, [(*cell, rng.randint(1, 9))])
        suspects = diagnose(spoiled).suspects
        assert any(s.cell == cell and puzzle[cell] in s.digits for s in suspects)
        firsts.append((suspects[0].cell, suspects[0].digits[0]) == (cell, puzzle[cell]))
    assert sum(firsts) >= 0.9 * len(firsts)


def test_a_missing_pencil_mark_is_named():
    marks = [range(1, 10)] * 81
    marks[2] = [1, 2]
    assert "the pencil marks lack r1c3=4" in str(diagnose(Grid(TEXTBOOK, marks=marks)))
    marks[2] = []
    found = diagnose(Grid(EMPTY, marks=marks))
    assert found.core == found.suspects == []
    assert "pencil marks allow no solution" in str(found)


def test_a_mark_that_only_repeats_a_given_does_not_block_its_repair():
    marks = [[digit] if digit else range(1, 10) for digit in Grid(UNSOLVABLE).cells]
    assert diagnose(Grid(UNSOLVABLE, marks=marks)).suspects[0].digits == (4,)


def test_rules_without_a_solution_blame_no_given():
    rules = Rules.jigsaw("AAAB BBBA CCCC DDDD")
    found = diagnose(Grid([1] + [0] * 15, rules))
    assert not solvable(Grid([0] * 16, rules))
    assert found.core == []
    assert "rules allow no solution" in str(found)


@pytest.mark.parametrize("puzzle", [UNSOLVABLE, "531" + TEXTBOOK[3:78] + "479", EMPTY, "1" * 81])
@pytest.mark.parametrize("ticks", [0, 3, 10, 40])
def test_what_is_claimed_when_time_runs_out_is_still_true(puzzle, ticks, monkeypatch):
    clock = iter(range(ticks))
    monkeypatch.setattr(trials.Trials, "is_over", lambda self: out_of_time(self, clock))
    grid = Grid(puzzle)
    found = diagnose(grid, timeout=math.inf)
    assert found.complete != ("time ran out" in str(found).lower())
    assert ticks or not found.complete
    assert all(solvable(repair.grid) for repair in found.repairs)
    if found.status == "multiple":
        assert oracle.status(edited(grid, found.additions)) == "unique"
    else:
        assert not solvable(only(grid, found.core))
        assert not found.removals or solvable(without(grid, found.removals))


def out_of_time(self, clock):
    is_over = next(clock, None) is None
    self.gave_up |= is_over
    return is_over


def test_no_time_for_a_verdict():
    found = diagnose(EMPTY, timeout=0)
    assert (found.status, found.complete) == ("timeout", False)


@pytest.mark.parametrize("cells", [[0] * 1296, [1] * 1296, [1, 1] + [0] * 1294])
def test_the_largest_boards_come_back(cells):
    assert diagnose(cells, timeout=0.3).status in ("invalid", "multiple", "timeout")


def test_drawings_mark_the_evidence_without_colour():
    assert "[1][1]" in draw(diagnose(REPEATED))
    assert " 5  3 [1]" in draw(diagnose(UNSOLVABLE))
    assert draw(diagnose(TWO_SOLUTIONS)).count("(1)") == 4
    assert max(map(len, draw(diagnose(EMPTY), Style(width=60)).splitlines())) <= 60


def test_a_diagnosis_survives_pickling():
    found = diagnose(UNSOLVABLE)
    assert pickle.loads(pickle.dumps(found)) == found


def test_bad_input_raises():
    with pytest.raises(PuzzleError):
        diagnose([[1, 2], [3]])
    with pytest.raises(ValueError, match="timeout"):
        diagnose(TEXTBOOK, timeout=-1)


def test_every_given_to_add_is_listed():
    diagnosis = diagnose(Grid([0] * 144))
    assert len(diagnosis.additions) > 24
    assert str(diagnosis).count("=") == len(diagnosis.additions)
