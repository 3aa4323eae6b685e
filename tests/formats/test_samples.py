"""The collected samples of files as people save them, each beside its right reading."""

import re

import pytest
from samples import shared

import sudokit


def _samples(suffix):
    return [
        (path.with_suffix(""), path.read_text()) for path in shared("formats").glob("*" + suffix)
    ]


def _as_text(source):
    return [" ".join(map(str, grid.cells)) for grid in sudokit.read(source)]


def test_givens():
    for path, expected in _samples(".expected"):
        assert _as_text(path) == expected.splitlines(), path.name


def test_pencil_marks():
    for path, expected in _samples(".candidates"):
        marks = [["".join(map(str, sorted(m))) for m in grid.marks] for grid in sudokit.read(path)]
        assert marks == [line.split() for line in expected.splitlines()], path.name


def test_refusals_name_the_facts():
    for path, cause in _samples(".reject"):
        with pytest.raises(sudokit.PuzzleError) as raised:
            list(sudokit.read(path))
        message = str(raised.value).removeprefix(str(path))
        assert set(re.findall(r"\d+", cause)) <= set(re.findall(r"\d+", message)), message


def test_solo_variants_have_one_solution_under_their_own_rules():
    for name in ("solo-x.txt", "solo-jigsaw.txt"):
        for grid in sudokit.read(shared("formats") / "variants" / name):
            assert sudokit.solve(grid).status == "unique"
