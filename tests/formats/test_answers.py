"""A solution beside its puzzle is no puzzle, and `check` verifies it."""

import io
import json
import zipfile

import openpyxl
import pytest
from commands import run
from samples import HARD
from samples import TEXTBOOK as PUZZLE
from samples import TEXTBOOK_SOLUTION as SOLUTION

import sudokit
from sudokit import Grid

HARD_SOLUTION = sudokit.solve(HARD).solution.to_line()
PAIRS = [(PUZZLE, SOLUTION), (HARD, HARD_SOLUTION)]
SCORED = [(PUZZLE, SOLUTION), (HARD, SOLUTION)] * 3
VERDICTS = ["unique right", "unique wrong"] * 3


def read(text):
    return [grid.to_line() for grid in sudokit.read(io.StringIO(text))]


def checked(*arguments, input=None):
    return run("check", *arguments, input=input).stdout.splitlines()


def rows(line):
    return Grid(line).to_list()


@pytest.mark.parametrize(
    "form",
    [
        "{1},{0}",
        "{1} {0}",
        "| {1} | {0} |",
        "Puzzle: {0}\nSolution: {1}",
        '- puzzle: "{0}"\n  solution: "{1}"',
        "{0}\n\n## Solution\n{1}",
        "Puzzle 1\n{2}\nAnswer 1\n{3}",
        "puzzle = {4}\nsolution = {5}",
    ],
)
def test_solutions_are_passed_over(form):
    text = "".join(
        form.format(*pair, *map(Grid, pair), *map(rows, pair)) + "\n" for pair in PAIRS * 2
    )
    assert read(text) == [PUZZLE, HARD] * 2
    assert run("convert", "--format", "line", input=text).stdout.split() == [PUZZLE, HARD] * 2


@pytest.mark.parametrize(
    "text",
    [
        f"# each has one solution\n{PUZZLE}\n{SOLUTION}\n",
        f"textbook\t{PUZZLE}\nsolved\t{SOLUTION}\n",
    ],
)
def test_a_full_grid_without_a_label_is_a_record(text):
    assert read(text) == [PUZZLE, SOLUTION]


@pytest.mark.parametrize(
    ("form", "gap"),
    [
        ("{},{}", f",{SOLUTION}"),
        ("{}\t{}", f"\t{SOLUTION}"),
        ("1,{},{}", f"2,N/A,{SOLUTION}"),
        ("{} {}", f"{PUZZLE[:40]} {SOLUTION}"),
        ("{1},{0}", f"{SOLUTION},"),
        ("1,{}", "2,"),
    ],
)
def test_a_missing_puzzle_keeps_its_place(form, gap):
    text = "\n".join([form.format(*PAIRS[0]), gap, form.format(*PAIRS[1])])
    result = run("solve", input=text)
    assert (result.stdout.split(), result.exit_code) == ([SOLUTION, "error", HARD_SOLUTION], 2)


@pytest.mark.parametrize("form", ["{},{}", "{} {}", "{}:1:{}", "7 {} {} 2.5", "{1};{0}"])
def test_answers_on_lines(form):
    assert checked(input="".join(form.format(*pair) + "\n" for pair in SCORED)) == VERDICTS


@pytest.mark.parametrize("spell", [str, rows])
@pytest.mark.parametrize(("key", "options"), [("solution", ()), ("guess", ("--answers", "guess"))])
def test_answers_in_json(spell, key, options):
    objects = [{key: spell(answer), "puzzle": spell(puzzle)} for puzzle, answer in SCORED]
    for text in "\n".join(map(json.dumps, objects)), json.dumps({"rows": objects}, indent=1):
        assert checked(*options, input=text) == VERDICTS


def test_the_named_key_beats_the_solution_and_may_hold_anything():
    guesses = [None, "I cannot", [], SOLUTION]
    objects = [{"puzzle": PUZZLE, "solution": SOLUTION, "guess": guess} for guess in guesses]
    text = "\n".join(map(json.dumps, [{"puzzle": "53."}, *objects]))
    found = checked("--answers", "guess", input=text)
    assert found == ["error", *["unique wrong"] * 3, "unique right"]


def test_a_key_that_only_sounds_like_answers():
    assert checked(input=json.dumps({"puzzle": PUZZLE, "label": "easy"})) == ["unique"]


@pytest.mark.parametrize("text", [PUZZLE, json.dumps({"puzzle": PUZZLE})])
def test_answers_that_are_not_there(text):
    result = run("check", "--answers", "guess", input=text)
    assert (result.exit_code, result.stdout) == (2, "")
    assert "'guess' is no column" in result.stderr


def test_answers_in_a_workbook_and_a_zip(tmp_path):
    table = [("puzzle", "solution"), *SCORED]
    book = openpyxl.Workbook()
    for row in table:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        archive.writestr("a.csv", "\n".join(map(",".join, table)))
    assert checked(tmp_path / "a.xlsx") == checked(tmp_path / "a.zip") == VERDICTS


def test_an_answer_in_full_width_digits():
    wide = "".join(chr(0xFF10 + int(digit)) for digit in SOLUTION)
    table = f"puzzle,guess\n{PUZZLE},{wide}\n"
    assert checked("--answers", "guess", input=table) == ["unique right"]
