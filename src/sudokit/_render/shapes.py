"""The four shapes that every picture is made of. y runs down the page, and colours are #rrggbb."""

from dataclasses import dataclass

Point = tuple[float, float]


@dataclass(frozen=True, slots=True)
class Rect:
    """A filled rectangle, from its top left corner."""

    x: float
    y: float
    width: float
    height: float
    colour: str


@dataclass(frozen=True, slots=True)
class Disc:
    x: float
    y: float
    radius: float
    colour: str


@dataclass(frozen=True, slots=True)
class Line:
    """Straight strokes through the points, with square ends so that borders meet cleanly."""

    points: tuple[Point, ...]
    width: float
    colour: str
    dash: float = 0
    """The length of each dash and each gap; 0 for a solid line. Dashes have butt ends."""


@dataclass(frozen=True, slots=True)
class Text:
    """Sans-serif text, centred on x, with its baseline at y."""

    x: float
    y: float
    text: str
    size: float
    colour: str
    bold: bool = False


Shape = Rect | Disc | Line | Text


@dataclass(frozen=True, slots=True)
class Drawing:
    """Shapes from back to front, in a box whose top left corner is (0, 0)."""

    width: float
    height: float
    shapes: tuple[Shape, ...]
