"""Where results go, and in which format."""

from __future__ import annotations

import io
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import TYPE_CHECKING, BinaryIO, NamedTuple, TextIO, cast

import click

if TYPE_CHECKING:
    from .._render.terminal import Style

# An extension that is listed here promises a format. Any other gets what a pipe would.
_FORMAT_OF_EXTENSION = {
    **{name: name for name in ("csv", "json", "parquet", "sdk", "html", "svg", "pdf")},
    **{name: name for name in ("xlsx", "xls", "npy", "png", "zip")},
    "tsv": "csv",
    "jsonl": "json",
    "ndjson": "json",
    "pq": "parquet",
    "htm": "html",
    "sdm": "line",
    "py": "python",
}
_BINARY = ("parquet", "pdf")

GUARD = "sudokit.guard"
"""The key in the context's `meta` of a function that raises if a path must stay as it is."""


class Output(NamedTuple):
    path: str | None
    """None for stdout."""
    format: str

    @classmethod
    def choose(cls, formats: Sequence[str], format: str | None, path: str | None) -> Output:
        """--format decides, then the extension. Otherwise a terminal gets the first of `formats`,
        and anything else gets "line" if that is among them."""
        if path == "":
            raise click.UsageError("-o needs a file name")
        output = cls(None if path == "-" else path, formats[0])
        format = format or _FORMAT_OF_EXTENSION.get(output.extension)
        if format is None:
            format = "line" if "line" in formats and not output.is_terminal else formats[0]
        elif format not in formats:
            raise click.UsageError(
                f"this command cannot write .{output.extension} files: "
                f"its formats are {', '.join(formats)}"
            )
        if format in _BINARY and output.is_terminal:
            raise click.UsageError(f"{format} is not for a terminal: add -o FILE.{format}")
        return output._replace(format=format)

    @property
    def extension(self) -> str:
        """In lower case, without the dot, and without a last '.gz'."""
        name = (self.path or "").lower().removesuffix(".gz")
        return os.path.splitext(name)[1][1:]  # noqa: PTH122 (pathlib is slow to import)

    @property
    def is_terminal(self) -> bool:
        return self.path in (None, "/dev/stdout") and sys.stdout.isatty()

    @property
    def style(self) -> Style:
        """The colours, characters and width that the output can take."""
        from .._render.terminal import PLAIN, style_for

        return style_for(sys.stdout) if self.path in (None, "/dev/stdout") else PLAIN

    @contextmanager
    def binary(self) -> Iterator[BinaryIO]:
        """The output. A file is replaced only if the block ends without an exception."""
        if self.path is None:
            yield sys.stdout.buffer
            sys.stdout.flush()
            return
        from .atomic import replacing

        guard = click.get_current_context().meta.get(GUARD)
        with replacing(self.path, guard) as file:
            if not self.path.lower().endswith(".gz"):
                yield file
                return
            import gzip

            with gzip.GzipFile("", "wb", compresslevel=4, fileobj=file, mtime=0) as packed:
                yield cast(BinaryIO, packed)

    @contextmanager
    def text(self) -> Iterator[TextIO]:
        """Like `binary`. Files are UTF-8."""
        if self.path is None:
            yield sys.stdout
            sys.stdout.flush()
            return
        with self.binary() as file:
            stream = io.TextIOWrapper(file, "utf-8", "replace", newline="")
            yield stream
            stream.detach()
