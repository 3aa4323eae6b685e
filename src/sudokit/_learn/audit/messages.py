"""What the auditor and its child process tell each other.

A board travels as 81 bytes in reading order, 0 for a blank.
"""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Literal, NamedTuple

JUNK = 10
"""Stands for a number outside 1 to 9."""


class Shape(NamedTuple):
    """One of the ways in which people hold a board."""

    layout: Literal["rows", "array", "flat", "line", "strings", "lines", "dict"]
    digit: type[int] | type[str]
    blank: int | str | None

    def __str__(self) -> str:
        cells = "ints" if self.digit is int else "strings"
        holder = {
            "rows": f"a list of lists of {cells}",
            "array": f"a NumPy array of {cells}",
            "flat": f"a flat list of 81 {cells}",
            "line": "a string of 81 characters",
            "strings": "a list of nine strings",
            "lines": "a string of nine lines",
            "dict": f"a dict from (row, col) to {cells}",
        }[self.layout]
        return f"{holder}, with {self.blank!r} for a blank"


class Slot(Enum):
    BOARD = auto()


Arguments = dict[str, object]


class Setup(NamedTuple):
    """A function, or a method of the solver's object, to call before the solver."""

    name: str
    arguments: Arguments


class Call(NamedTuple):
    """How to call a solver: its arguments, and its constructor's if it is a method."""

    arguments: Arguments
    constructor: Arguments | None = None
    """None leaves the object uninitialised."""
    guessed: bool = False
    """Whether some argument's meaning is unknown."""
    setups: tuple[Setup, ...] = ()


@dataclass
class Entry:
    """A function or method that may be the solver."""

    name: str
    rank: int
    """How much its name sounds like a solver's: 0 is the most."""
    signature: str
    calls: list[Call]
    callees: set[str]
    """The other entries that it leads to."""
    global_board: str | None
    """A global variable that it reads, which holds a puzzle or was worked out from one."""
    declared: Shape | None
    """The board that its annotation promises, or that the file's own example passes to it."""
    uses_numpy: bool
    setups: list[Setup] = field(default_factory=list)
    """The calls that it may need before it."""
    unfilled_table: str | None = None
    """An empty global table that it shares with code that the audit does not run."""


@dataclass
class Loaded:
    entries: list[Entry] = field(default_factory=list)
    examples: list[Shape] = field(default_factory=list)
    other_size: int | None = None
    """The side of the file's example board, if none is 9x9."""
    unset: dict[str, str] = field(default_factory=dict)
    """The names that the top level failed to set, each with the reason."""
    problem: str | None = None


Statement = tuple[str, int]
"""A top-level statement's file and its position there."""


class Load(NamedTuple):
    """Load the solver anew, so that it remembers no earlier call."""

    path: str | None
    name: str | None
    pickled: bytes | None
    search_path: list[str]
    seconds: float
    skipped: frozenset[Statement] = frozenset()
    describe: bool = True
    """Whether to list the entries, which is needed only once."""


class Running(NamedTuple):
    """Sent before each top-level statement, so that one that hangs can be skipped next time."""

    statement: Statement
    is_import: bool


class Solve(NamedTuple):
    entry: str
    call: Call
    shape: Shape
    cells: bytes
    seconds: float
    watch: float = 0.0
    """For how many further seconds to follow it line by line, which is slow."""
    halt: bool = False
    """Stop the solver when the watch has seen enough."""


class ProbeHelper(NamedTuple):
    """Find the solver's `is_safe` and ask it about one digit on an otherwise empty board."""

    entry: str
    shape: Shape
    seconds: float


class Helper(NamedTuple):
    """The answers of an `is_safe`, as (cell asked about, cell that held the digit)."""

    name: str
    missed: list[tuple[int, int]]
    imagined: list[tuple[int, int]]


class Stop(Enum):
    """Why a call did not return."""

    ERROR = auto()
    TIMEOUT = auto()
    MEMORY = auto()
    DIED = auto()
    INPUT = auto()
    HALTED = auto()


class Error(NamedTuple):
    kind: str
    text: str
    place: str
    deliberate: bool
    """Whether a `raise` statement raised it."""
    name: str | None = None
    """The missing name of a NameError."""
    environment: bool = False
    """Whether it is about a missing module, file or display."""

    def __str__(self) -> str:
        return self.kind + (self.text and f": {self.text}") + (self.place and f" ({self.place})")


@dataclass
class Seen:
    """What the solver did while it ran."""

    steps: int = 0
    recursed: bool = False
    writes: list[tuple[int, int]] = field(default_factory=list)
    """Each change to the board that it was given, as (cell, digit)."""
    filled: bytes | None = None
    """The first board without blanks that it held, its own copy or not."""
    verdicts: list[bool] = field(default_factory=list)
    """The truth of what its recursive calls returned from then on, innermost first."""


@dataclass
class Outcome:
    said: bool | None = None
    """The True or False in what it returned."""
    is_negative: bool = False
    """Whether it returned something that may mean no, such as None, 0 or a message."""
    shown: str = ""
    """What it returned, for people."""
    returned: bytes | None = None
    board: bytes | None = None
    """The board that it was given, afterwards."""
    kept: bytes | None = None
    """A board in its object's attributes or in a list that it was given for solutions."""
    stored_in: str | None = None
    """A global variable in which a watched solver left a full board."""
    printed: bytes | None = None
    boards_printed: int = 0
    words: frozenset[str] = frozenset()
    """The words that it printed, or returned beside a board."""
    characters: int = 0
    """How much it printed."""
    mixed: bool = False
    """Whether it put strings among ints, or ints among strings."""
    paused: bool = False
    seconds: float = 0.0
    stop: Stop | None = None
    error: Error | None = None
    seen: Seen = field(default_factory=Seen)
