from collections.abc import Callable, Sequence

from typing_extensions import Buffer

class Houses:
    def __init__(self, size: int, houses: Sequence[Sequence[int]], /) -> None: ...

class Ladder:
    def __init__(
        self, size: int, houses: Sequence[Sequence[int]], orbits: Sequence[Sequence[int]], /
    ) -> None: ...
    def height(self, puzzle: Buffer, solution: Buffer, top: int, /) -> int: ...
    def leftover(self, puzzle: Buffer, solution: Buffer, top: int, /) -> int: ...
    def dig(self, solution: Buffer, order: Buffer, top: int, /) -> bytes: ...

class Search:
    def __init__(
        self, houses: Houses, digits: Buffer, marks: Sequence[int] | None, seed: int | None
    ) -> None: ...
    def next(self) -> bytes | None: ...
    def count(self, limit: int, /) -> int: ...
    @property
    def exhausted(self) -> bool: ...

class Kernel:
    @property
    def name(self) -> str: ...
    def solve(self, puzzle: Buffer, limit: int, /) -> list[bytes] | None: ...
    def count(
        self, puzzle: Buffer, limit: int, should_stop: Callable[[], bool], /
    ) -> int | None: ...

def usable_kernels() -> list[Kernel]: ...
def solve_block(
    houses: Houses,
    kernel: Kernel | None,
    puzzles: Buffer,
    solutions: Buffer,
    codes: Buffer,
    unique: bool,
    slices: int,
    should_stop: Callable[[], bool],
    /,
) -> None: ...
def verify_block(houses: Houses, puzzles: Buffer, answers: Buffer, verdicts: Buffer, /) -> None: ...
def scan_rows(
    text: bytes, start: int, delimiter: int, count: int, puzzle: int, answer: int, keep: bool, /
) -> tuple[int, bytearray, bytearray, bytearray]: ...
def weave_rows(
    templates: Sequence[bytes],
    codes: Buffer,
    cells: Buffer,
    solutions: Buffer,
    kept: Buffer,
    spelled: dict[int, tuple[bytes, bytes]],
    /,
) -> bytes: ...
