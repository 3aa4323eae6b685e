"""The adapter for the C++ searches."""

from functools import lru_cache

from .._geometry import geometry
from .._grid import Grid
from .._native import Houses, Search, solve_block, verify_block
from .._rules import Rules
from .engine import Bytes, ShouldStop

_FOREVER = 2**62


@lru_cache(maxsize=64)
def _houses(rules: Rules) -> Houses:
    return Houses(rules.size, geometry(rules).houses)


class NativeEngine:
    patience = 300

    def __init__(self, kernel: str | None = None) -> None:
        self.description = "native engine"

    def start(self, grid: Grid, seed: int | None) -> Search:
        seed = None if seed is None else seed % 2**64
        return Search(_houses(grid._rules), grid._data, grid._masks, seed)

    def shortcut(self, grid: Grid, limit: int) -> list[bytes] | None:
        return None

    def count_shortcut(self, grid: Grid, limit: int, should_stop: ShouldStop) -> int | None:
        return None

    def solve_block(
        self,
        rules: Rules,
        puzzles: Bytes,
        solutions: memoryview,
        codes: memoryview,
        unique: bool,
        give_up: bool,
        should_stop: ShouldStop,
    ) -> None:
        slices = self.patience if give_up else _FOREVER
        solve_block(_houses(rules), puzzles, solutions, codes, unique, slices, should_stop)

    def verify_block(self, rules: Rules, puzzles: Bytes, answers: Bytes, out: memoryview) -> None:
        verify_block(_houses(rules), puzzles, answers, out)
