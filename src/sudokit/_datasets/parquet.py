"""Parquet in and out, a batch at a time."""

from __future__ import annotations

import io
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, BinaryIO

from .._errors import PuzzleError, require
from .._formats.options import ReadOptions
from .._formats.source import Source, decode
from .._formats.table import Columns, choose_columns
from .._grid import DIGIT_OF_BYTE, NOT_A_CELL
from .cells import answer_digits, csv_row, free_name
from .chunk import CELLS, Chunk, Layout, Plan, length_prefixed
from .delimited import answer_column
from .loops import PUZZLE, ROW
from .verdicts import Verdicts
from .writing import NO_TABLE, Field, new_columns, value_of, woven

pa = require("pyarrow", extra="tables", purpose="Parquet")
pq = require("pyarrow.parquet", extra="tables", purpose="Parquet")

_SAMPLE_ROWS = 40
_GROUP_BYTES = 16 << 20


def parquet_chunks(
    source: Source, chunk: Chunk, options: ReadOptions, plan: Plan
) -> Iterator[Chunk]:
    try:
        # Buffered reads keep memory flat even if the whole file is one row group.
        file = pq.ParquetFile(source.seekable(), buffer_size=1 << 20, pre_buffer=False)
        head = next(file.iter_batches(_SAMPLE_ROWS, use_threads=False), None)
        if head is None:
            raise PuzzleError("no puzzle found: the table has no rows")
        names = tuple(head.schema.names)
        sample = _rows(head, _flat_text)
        columns = choose_columns(names, sample, options)
        answer = answer_column(columns, sample, plan)
        chunk.answers = None if answer is None else bytearray()
        chunk.layout = _layout(head.schema, plan)
        for batch in file.iter_batches(plan.rows, use_threads=False):
            for part in _parts(batch, columns, answer, options, chunk, plan):
                yield part
                chunk = part.following()
    except (pa.ArrowException, OSError) as error:
        raise PuzzleError(f"the Parquet data is damaged or cut short ({error})") from None


def _layout(schema: Any, plan: Plan) -> Layout | None:
    if plan.keep == "parquet":
        return Layout(tuple(schema.names), schema=schema)
    delimiter = plan.delimiter or ","
    header = csv_row(schema.names, delimiter).encode()
    return Layout(tuple(schema.names), delimiter, header=header) if plan.keep else None


def _parts(
    batch: Any, columns: Columns, answer: int | None, options: ReadOptions, chunk: Chunk, plan: Plan
) -> Iterator[Chunk]:
    """The batch as chunks: one if it is clean, and as many as its odd records fill if not."""
    rows = [b""] * len(batch)
    if chunk.layout and plan.keep == "csv":
        rows = [csv_row(row, chunk.layout.delimiter).encode() for row in _rows(batch, _text)]
    is_usual = not options.alphabet and options.size in (None, 9) and columns.span == 1
    cells = _packed(batch.column(columns.puzzle)) if is_usual else None
    answers = bytearray() if answer is None else _packed(batch.column(answer))
    if cells is not None and answers is not None:
        kept = bytearray().join(map(length_prefixed, rows) if plan.keep == "csv" else ())
        chunk.add_run(0, cells, answers, kept)
        chunk.batch = batch if plan.keep == "parquet" else None
        yield chunk
        return
    for index, row in enumerate(_rows(batch, _flat_text)):
        record = columns.record(row, f"row {chunk.first + len(chunk) + 1}", options)
        digits = b"" if answer is None else answer_digits(row[answer], record, options)
        chunk.add(record, 0, digits, rows[index])
        if chunk.is_full(plan.rows) or index == len(batch) - 1:
            if plan.keep == "parquet":
                chunk.batch = batch.slice(index + 1 - len(chunk), len(chunk))
            yield chunk
            chunk = chunk.following()


def _packed(column: Any) -> bytearray | None:
    """The digits of a column, if every value in it is a plain 9x9 grid."""
    values = column.to_pylist()
    try:
        if set(map(len, values)) != {CELLS}:
            return None
        if isinstance(values[0], str):
            cells = bytearray("".join(values), "ascii").translate(DIGIT_OF_BYTE)
            return None if NOT_A_CELL in cells else cells
        cells = bytearray().join(map(bytes, values))
    except (TypeError, ValueError):  # a null, or something else than digits
        return None
    return None if cells.translate(None, bytes(range(10))) else cells


def _rows(batch: Any, text: Callable[[Any], str]) -> list[tuple[str, ...]]:
    return list(zip(*(map(text, column.to_pylist()) for column in batch.columns), strict=True))


def _text(value: Any) -> str:
    if isinstance(value, list | dict):
        return json.dumps(value, default=str)
    return "" if value is None else decode(value) if isinstance(value, bytes) else str(value)


def _flat_text(value: Any) -> str:
    """A value as the text readers take it: the cells of a list stand apart."""
    if isinstance(value, list):
        return " ".join(_flat_text(item) or "." for item in value)
    return _text(value)


def arrow_table(fields: tuple[Field, ...], chunk: Chunk, verdicts: Verdicts) -> Any:
    """The chunk's own columns, and then the fields."""
    layout = chunk.layout or NO_TABLE
    added = []
    for field in fields:
        text = woven(lambda *row, f=field: value_of(f, *row) + "\n", chunk, verdicts)
        added.append(_column(text, pa.bool_() if field == "correct" else pa.string()))
    if chunk.batch is not None:
        table = pa.Table.from_batches([chunk.batch])
    elif chunk.layout is None:
        puzzles = woven(lambda *_: PUZZLE + "\n", chunk, verdicts)
        table = pa.table({"puzzle": _column(puzzles, pa.string())})
    else:
        table = _text_table(woven(lambda *_: ROW + "\n", chunk, verdicts), layout)
    for name, column in zip(new_columns(fields, layout), added, strict=True):
        table = table.append_column(name, column)
    return table


def _column(text: bytes, kind: Any) -> Any:
    values = [value or None for value in text.decode().splitlines()]
    return pa.array(values, pa.string()).cast(kind)


def _text_table(text: bytes, layout: Layout) -> Any:
    """Rows of CSV with every column as text, so that no zero or digit is lost."""
    csv = require("pyarrow.csv", extra="tables", purpose="Parquet")
    names: list[str] = []
    for number, name in enumerate(layout.names, 1):  # Parquet's readers need distinct names
        names.append(free_name(name or f"column_{number}", names) if name in ("", *names) else name)
    text = text if text.isascii() else decode(text).encode()
    return csv.read_csv(
        io.BytesIO(text),
        csv.ReadOptions(column_names=names, use_threads=False, block_size=len(text) + 1),
        csv.ParseOptions(
            delimiter=layout.delimiter, newlines_in_values=True, ignore_empty_lines=False
        ),
        csv.ConvertOptions(column_types=dict.fromkeys(names, pa.string())),
    )


@contextmanager
def parquet_writer(file: BinaryIO) -> Iterator[Callable[[Any], None]]:
    """A function that takes tables, and gathers them into row groups of a useful size."""
    waiting: list[Any] = []
    writer: Any = None

    def flush() -> None:
        nonlocal writer
        writer = writer or pq.ParquetWriter(file, waiting[0].schema)
        writer.write_table(pa.concat_tables(waiting))
        waiting.clear()

    def write(table: Any) -> None:
        waiting.append(table)
        if sum(part.nbytes for part in waiting) >= _GROUP_BYTES:
            flush()

    try:
        yield write
        if waiting:
            flush()
    finally:
        if writer:
            writer.close()
