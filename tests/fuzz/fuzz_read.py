"""Fuzz the readers: any input must give grids or PuzzleError, and nothing else.

    uv run --with atheris python tests/fuzz/fuzz_read.py CORPUS_FOLDER -max_total_time=600

Seed the folder with small puzzle files. Keep each find as a test in tests/formats.
"""

import contextlib
import io
import sys

import atheris

from sudokit import Grid, PuzzleError
from sudokit._formats.reader import records


def read_anything(data):
    for record in records(io.BytesIO(data)):
        assert isinstance(record, Grid | PuzzleError)
    with contextlib.suppress(PuzzleError):
        Grid(data)


if __name__ == "__main__":
    atheris.instrument_all()  # the import hook misses an editable install
    atheris.Setup(sys.argv, read_anything)
    atheris.Fuzz()
