"""Exit statuses, and messages for people."""

import sys
from enum import IntEnum


class Exit(IntEnum):
    OK = 0
    NO = 1
    ERROR = 2
    TIMEOUT = 3
    # What a shell reports for a program that the signal ended.
    INTERRUPTED = 130
    CLOSED_PIPE = 141


# The more of the work is left undone, the higher the rank: 1 means every puzzle got a verdict.
_RANKS = (Exit.OK, Exit.NO, Exit.TIMEOUT, Exit.ERROR)


def worst(*statuses: Exit) -> Exit:
    """The status of a run in which all of these came up."""
    return max(statuses, key=_RANKS.index, default=Exit.OK)


def say(message: object) -> None:
    """Write a message on stderr."""
    print(f"sudokit: {printable(str(message))}", file=sys.stderr, flush=True)


def printable(text: str) -> str:
    """Text in which control characters from a file cannot act on the terminal."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or c == "\n" else ascii(c)[1:-1] for c in text)


def plural(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
