"""One self-contained HTML page that plays a sequence of pictures. Its parts are in web/."""

import hashlib
import json
from base64 import b64encode
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template
from typing import NamedTuple

from . import svg
from .layout import CELL_COLOURS, DISC_COLOURS, RED, SCREEN, Layers, Sheet
from .scene import Scene, Tone
from .shapes import Disc, Line, Rect, Shape


class Slide(NamedTuple):
    scene: Scene
    heading: str
    """A few words, for the list of steps."""
    caption: str


def slideshow(slides: Iterable[Slide], *, title: str, subtitle: str = "") -> str:
    """A page that steps through scenes of the same rules, the last of which is the result.

    All text is plain text.
    """
    numbers: dict[tuple[int, Shape], int] = {}
    shown: set[int] = set()
    frames = []
    sheet = None
    for scene, heading, caption in slides:
        sheet = sheet or Sheet(scene.grid.rules, labels=True)
        wanted = {
            numbers.setdefault((depth, shape), len(numbers))
            for depth, layer in enumerate(sheet.layers(scene))
            for shape in layer
        }
        # Neighbouring steps share nearly all their shapes, so each holds only the difference.
        frames.append({"heading": heading, "caption": caption, "toggles": sorted(wanted ^ shown)})
        shown = wanted
    if sheet is None:
        raise ValueError("a slideshow needs at least one slide")
    data = {"frames": frames, "shapes": [(depth, svg.element(shape)) for depth, shape in numbers]}
    return page("slides", title, subtitle, stage(sheet, [()] * len(Layers._fields)) + _key(), data)


def _key() -> str:
    """What the colours and the arrows of a step mean."""
    discs = {tone: Disc(12, 8, 7, colour) for tone, colour in DISC_COLOURS.items()}
    shaft, head = ((1, 8), (22, 8)), Line(((17, 5), (22, 8), (17, 11)), 1.3, SCREEN.arrow)
    signs: dict[str, list[Shape]] = {
        "row, column or box in use": [Rect(4, 0, 16, 16, SCREEN.house)],
        "pattern; true in a chain": [
            Rect(4, 0, 16, 16, CELL_COLOURS[Tone.FOCUS]),
            discs[Tone.FOCUS],
        ],
        "false in a chain": [discs[Tone.OTHER]],
        "placed": [discs[Tone.GOOD]],
        "removed": [discs[Tone.BAD], Line(((7, 13), (17, 3)), 1.3, RED)],
        "makes its end true": [Line(shaft, 1.3, SCREEN.arrow), head],
        "makes its end false": [Line(shaft, 1.3, SCREEN.arrow, 3), head],
    }
    items = (
        f'<li><svg viewBox="0 0 24 16" aria-hidden="true">{"".join(map(svg.element, shapes))}</svg>'
        f"{meaning}</li>"
        for meaning, shapes in signs.items()
    )
    return f'<ul id="key" aria-label="Key">{"".join(items)}</ul>'


def stage(sheet: Sheet, layers: Iterable[tuple[Shape, ...]]) -> str:
    """The grid as SVG, each layer in a group that a script can find by its name."""
    groups = (
        f'<g id="{name}">{"".join(map(svg.element, layer))}</g>'
        for name, layer in zip(Layers._fields, layers, strict=True)
    )
    return svg.wrap("\n".join(groups), sheet.side, sheet.side, "The grid at the current step")


def page(kind: str, title: str, subtitle: str, board: str, data: object) -> str:
    """The player around `board`, with the panels of web/KIND.html, run by web/KIND.js on `data`."""
    script = _part("player.js") + _part(f"{kind}.js")
    return Template(_part("player.html")).substitute(
        title=escape(title),
        subtitle=escape(subtitle),
        style=_part("player.css"),
        board=board,
        panels=_part(f"{kind}.html"),
        data=json.dumps(data, separators=(",", ":")).replace("<", "\\u003c"),
        script=script,
        script_hash=b64encode(hashlib.sha256(script.encode()).digest()).decode(),
    )


def _part(name: str) -> str:
    return files(__package__).joinpath("web", name).read_text("utf-8")
