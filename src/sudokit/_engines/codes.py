"""The verdict on one row of a block, as a byte. The same numbers stand in cpp/block.hpp."""

PENDING, UNIQUE, MULTIPLE, UNSOLVABLE, INVALID, SOLVED, TOO_HARD = range(7)

STATUS_NAMES = ("timeout", "unique", "multiple", "unsolvable", "invalid", "solved")


def code_of(solutions: int, unique: bool) -> int:
    """The code of a row with no repeats, from the solutions found when asked for two, or one."""
    if solutions and not unique:
        return SOLVED
    return (UNSOLVABLE, UNIQUE, MULTIPLE)[solutions]
