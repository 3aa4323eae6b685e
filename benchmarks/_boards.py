"""9x9 puzzles as arrays for the benchmarks, and a checker that shares nothing with the solver."""

import numpy as np
from numpy.typing import NDArray

Boards = NDArray[np.uint8]


def to_boards(lines: list[bytes]) -> Boards:
    text = b"".join(lines).replace(b".", b"0")
    return np.frombuffer(text, np.uint8).reshape(-1, 81) - np.uint8(ord("0"))


def to_lines(boards: Boards) -> list[bytes]:
    return [row.tobytes().replace(b"0", b".") for row in boards + np.uint8(ord("0"))]


def permuted(boards: Boards, number: int, rng: np.random.Generator) -> Boards:
    """`number` of the boards, each with its digits, lines, bands and stacks shuffled."""
    grids = boards[rng.permutation(max(number, len(boards)))[:number] % len(boards)]
    grids = grids.reshape(-1, 9, 9)

    def orders(*shape: int) -> NDArray[np.intp]:
        return rng.random((number, *shape)).argsort(axis=-1)

    rows, cols = ((3 * orders(3)[:, :, None] + orders(3, 3)).reshape(-1, 9) for _ in range(2))
    each = np.arange(number)[:, None, None]
    grids = grids[each, rows[:, :, None], cols[:, None, :]]
    grids = np.where(rng.random((number, 1, 1)) < 0.5, grids, grids.swapaxes(1, 2))
    digits = np.hstack([np.zeros((number, 1), np.intp), orders(9) + 1])
    return digits[each, grids].reshape(-1, 81).astype(np.uint8)


def check(who: str, puzzles: Boards, answers: Boards) -> None:
    grids = answers.reshape(-1, 9, 9)
    boxes = grids.reshape(-1, 3, 3, 3, 3).swapaxes(2, 3).reshape(-1, 9, 9)
    houses = (grids, grids.swapaxes(1, 2), boxes)
    complete = all((np.sort(kind) == np.arange(1, 10)).all() for kind in houses)
    if not (complete and len(answers) == len(puzzles) and (answers == puzzles)[puzzles > 0].all()):
        raise SystemExit(f"{who} gave a wrong answer")
