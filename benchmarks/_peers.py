"""Other solvers, driven as fairly as each allows."""

import ctypes
import subprocess
from pathlib import Path

from _common import timed


class Tdoku:
    """tdoku's shared library, asked for up to `limit` solutions and for no copy of them."""

    def __init__(self, path: Path) -> None:
        self.name = path.name
        self._solve = _typed(ctypes.CDLL(str(path.resolve())).TdokuSolverDpllTriadSimd)
        self._nothing = _typed(ctypes.CDLL(None).labs)
        self._solution = ctypes.create_string_buffer(82)
        self._guesses = ctypes.pointer(ctypes.c_size_t())

    def counts(self, lines: list[bytes], limit: int = 2) -> list[int]:
        solve, solution, guesses = self._solve, self._solution, self._guesses
        return [solve(line, limit, 0, solution, guesses) for line in lines]

    def call_overhead(self, lines: list[bytes]) -> float:
        """The seconds that `counts` spends in Python and ctypes, to be taken off a batch's time."""
        call, solution, guesses = self._nothing, self._solution, self._guesses
        return min(
            timed(lambda: [call(line, 2, 0, solution, guesses) for line in lines]) for _ in range(3)
        )


def _typed(function: ctypes._CFuncPtr) -> ctypes._CFuncPtr:
    size = ctypes.c_size_t
    function.argtypes = [ctypes.c_char_p, size, ctypes.c_uint32, ctypes.c_char_p, ctypes.c_void_p]
    function.restype = size
    return function


def run_schoku(program: Path, puzzles: Path, solutions: Path) -> None:
    """One thread, in the mode that looks for a second solution. It writes 'puzzle,solution'."""
    command = [program.resolve(), "-t1", "-rM", puzzles, solutions]
    subprocess.run(command, check=True, capture_output=True)


def run_qqwing(lines: list[bytes]) -> list[bytes]:
    command = ["qqwing", "--solve", "--count-solutions", "--one-line"]
    done = subprocess.run(command, input=b"\n".join(lines), check=True, capture_output=True)
    return [word for word in done.stdout.split() if len(word) == 81]


def tutorial(board: list[list[int]], steps: list[int]) -> bool:
    """First blank, digits 1 to 9, recurse. Raises TimeoutError when `steps[0]` runs out."""
    steps[0] -= 1
    if steps[0] < 0:
        raise TimeoutError
    blank = next(((r, c) for r in range(9) for c in range(9) if not board[r][c]), None)
    if blank is None:
        return True
    row, col = blank
    top, left = row - row % 3, col - col % 3
    for digit in range(1, 10):
        if digit in board[row] or any(line[col] == digit for line in board):
            continue
        if any(digit in line[left : left + 3] for line in board[top : top + 3]):
            continue
        board[row][col] = digit
        if tutorial(board, steps):
            return True
        board[row][col] = 0
    return False
