"""Find a source's format and hand it to that format's reader."""

from __future__ import annotations

from collections.abc import Iterator

from .._errors import PuzzleError
from .cells import Record
from .options import DEFAULT, ReadOptions
from .source import Readable, Source, open_source, pieces
from .table import find_table, table_records
from .text import TextReader


def detect(source: Source, options: ReadOptions = DEFAULT) -> str:
    """'xlsx', 'parquet', 'npy', 'xml', 'csv' (a table: see `find_table`) or 'text'."""
    if source.container:
        return source.container
    return "csv" if find_table(source, options) else "text"


def records(source: Readable | Source, options: ReadOptions = DEFAULT) -> Iterator[Record]:
    """Each puzzle in turn, with one error in the place of each that cannot be read.

    A fault that ends the reading, such as damaged gzip data, is the last record. Only a file that
    cannot be opened raises, with OSError.
    """
    try:
        with open_source(source) as opened:
            for record in _all_records(opened, options):
                is_error = isinstance(record, PuzzleError)
                yield PuzzleError(f"{opened.name}: {record}") if is_error else record
    except PuzzleError as error:
        yield error


def _all_records(source: Source, options: ReadOptions) -> Iterator[Record]:
    try:
        if table := find_table(source, options):
            yield from table_records(source, table, options)
            return
        reader = TextReader(options)
        for number, line, _ in pieces(source.text()):
            yield from reader.feed(number, line)
        yield from reader.flush()
    except PuzzleError as error:
        yield error
