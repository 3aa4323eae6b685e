"""What other programs write by default."""

import io
import json

import numpy
import openpyxl
import pytest
from samples import HARD, TEXTBOOK, TEXTBOOK_SOLUTION

import sudokit
from sudokit import Grid

GRIDS = [Grid(TEXTBOOK), Grid(HARD)]
PAIRS = [(grid.to_line(), sudokit.solve(grid).solution.to_line()) for grid in GRIDS]


def read(text):
    return list(sudokit.read(io.StringIO(text)))


@pytest.mark.parametrize("shape", [(18, 9), (2, 81)])
@pytest.mark.parametrize(("name", "delimiter"), [("a.txt", " "), ("a.csv", ",")])
def test_savetxt_with_its_default_floats(tmp_path, shape, name, delimiter):
    numpy.savetxt(tmp_path / name, numpy.array(GRIDS).reshape(shape), delimiter=delimiter)
    assert list(sudokit.read(tmp_path / name)) == GRIDS


def test_savetxt_of_two_digit_numbers(tmp_path):
    grid = Grid([*range(1, 17), *[0] * 240])
    numpy.savetxt(tmp_path / "a.txt", grid)
    assert list(sudokit.read(tmp_path / "a.txt")) == [grid]


def test_a_column_for_each_cell_after_a_bare_index(tmp_path):
    rows = (",".join(map(str, [number, *grid.cells])) for number, grid in enumerate(GRIDS))
    (tmp_path / "a.csv").write_text("\n".join(rows))
    assert list(sudokit.read(tmp_path / "a.csv")) == GRIDS


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([{"x": puzzle, "y": solution} for puzzle, solution in PAIRS]),
        json.dumps([{"y": solution, "x": puzzle} for puzzle, solution in PAIRS]),
        json.dumps(dict(PAIRS)),
        json.dumps({puzzle: 7.5 for puzzle, _ in PAIRS}, indent=1),
        "".join(f"INSERT INTO p VALUES (1, '{p}', '{s}');\n" for p, s in PAIRS),
    ],
)
def test_solutions_without_a_usual_name_are_passed_over(text):
    assert read(text) == GRIDS


def test_a_full_grid_of_another_puzzle_is_kept():
    assert len(read(json.dumps({"a": HARD, "b": TEXTBOOK_SOLUTION}))) == 2


@pytest.mark.parametrize("form", [("[code]", "\n", "[/code]"), ("<pre>", "<br>\n", "</pre>")])
def test_a_forums_tags(form):
    rows = (" ".join(TEXTBOOK[start : start + 9]) for start in range(0, 81, 9))
    assert read(form[0] + form[1].join(rows) + form[2]) == GRIDS[:1]


@pytest.mark.parametrize("kind", [str, float])
def test_lists_of_numpy_scalars(kind):
    assert read(repr([list(row) for row in numpy.array(GRIDS[0]).astype(kind)])) == GRIDS[:1]


def test_a_matrix_as_r_writes_it():
    rows = enumerate(GRIDS[0].to_list(), 1)
    lines = [",".join(['""', *(f'"V{n}"' for n in range(1, 10))])]
    lines += [",".join([f'"{n}"', *(str(digit or "NA") for digit in row)]) for n, row in rows]
    assert read("\n".join(lines)) == GRIDS[:1]


@pytest.mark.parametrize("label", ["{}: ", "{}) "])
def test_numbered_rows(label):
    rows = (label.format(row + 1) + TEXTBOOK[9 * row : 9 * row + 9] for row in range(9))
    assert read("\n".join(rows)) == GRIDS[:1]


def test_bold_puzzles_and_a_rule_as_wide_as_they_are():
    assert read(f"**{TEXTBOOK}**\n{'-' * 81}\n**{HARD}**") == GRIDS


@pytest.mark.parametrize("corner", [1, 2, 3])
@pytest.mark.parametrize("turns", range(4))
def test_a_sheet_with_two_empty_edges_is_placed_by_its_solution(tmp_path, corner, turns):
    full = numpy.array(sudokit.solve(TEXTBOOK).solution)
    full[-1] = full[:, -1] = 0
    puzzle = numpy.rot90(full, turns)
    book = openpyxl.Workbook()
    for row, col in numpy.argwhere(puzzle):
        book.active.cell(row + corner, col + corner, puzzle[row, col])
    book.save(tmp_path / "a.xlsx")
    assert list(sudokit.read(tmp_path / "a.xlsx")) == [Grid(puzzle)]
