"""Page sizes, and how a maze fits into a box on a page. In points."""

import re
from dataclasses import replace
from typing import Any, NamedTuple

from hedgerow.drawing import icons, style
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.layers import draw
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support.messages import Message
from hedgerow.support.options import Option, Values, words

INCH, MM = 72.0, 72 / 25.4
THINNEST_LINE = 0.76  # printers ask for 0.75
SMALLEST_TYPE, SMALLEST_TYPE_FOR_A_CHILD = 7, 14
PEN = 1 * MM  # the room that a portrait's walls leave as they swell
_SHORTEST_ARROW = 6 * MM
_THICKEST_WALL = 3.0

_PAGES = {
    "a0": "841x1189mm",
    "a1": "594x841mm",
    "a2": "420x594mm",
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "a6": "105x148mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
}
_UNITS = {"in": INCH, "mm": MM, "cm": 10 * MM, "pt": 1.0}


def _page_size(value: Any) -> tuple[float, float]:
    text, turned, rest = str(value).strip().lower().partition("-landscape")
    match = re.fullmatch(r"([\d.]+) *[x×] *([\d.]+) *(in|mm|cm|pt)", _PAGES.get(text, text))
    if not match or rest:
        raise ValueError
    width, height = (float(length) * _UNITS[match[3]] for length in match.group(1, 2))
    if not 2 * INCH <= min(width, height) <= max(width, height) <= 200 * INCH:
        raise ValueError
    return (max(width, height), min(width, height)) if turned else (width, height)


UPRIGHT, LANDSCAPE = _page_size("a4"), _page_size("a4-landscape")
PAGE = Option(
    "page",
    "The page: A4 (the default), A0 to A6, Letter, A4-landscape, or a size such as 6x9in.",
    Message(
        "{names}, or a size from 2 to 200 inches such as 6x9in or 200x200mm; "
        "any may end in -landscape",
        names=list(_PAGES),
    ),
    _page_size,
)
FIT = "fit"  # in place of a size: the page is cut to the maze
PAGE_OR_FIT = replace(
    PAGE,
    help="The page: A4 (the default), A0 to A6, Letter, A4-landscape, a size such as 6x9in, "
    "or fit to crop it to the maze.",
    expects=Message("{one}; or fit", one=PAGE.expects),
    convert=lambda value: FIT if str(value).strip().lower() == FIT else _page_size(value),
)
TITLE = words("title", "A title to print; \\n starts a new line.", 300)


class Box(NamedTuple):
    """A rectangle on a page, measured from the page's top left."""

    left: float
    top: float
    width: float
    height: float

    def below(self, depth: float) -> "Box":
        return Box(self.left, self.top + depth, self.width, self.height - depth)

    @property
    def middle(self) -> float:
        return self.left + self.width / 2

    def at_most(self, height: float) -> "Box":
        return self._replace(height=min(height, self.height))

    def narrowed(self, share: float) -> "Box":
        return self._replace(left=self.middle - share * self.width / 2, width=share * self.width)

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> tuple[float, float]:
        return self.middle, self.top + self.height / 2

    def inset(self, margin: float) -> "Box":
        left, top, width, height = self
        return Box(left + margin, top + margin, width - 2 * margin, height - 2 * margin)

    def rows(self, first: float, last: float) -> "Box":
        """The band between two shares of the height."""
        return self.below(first * self.height).at_most((last - first) * self.height)

    def columns(self, first: float, last: float) -> "Box":
        """The band between two shares of the width."""
        return self._replace(left=self.left + first * self.width, width=(last - first) * self.width)

    def fitted(self, width: float, height: float) -> "Box":
        """The largest box of these proportions within this one, at its centre."""
        scale, (x, y) = min(self.width / width, self.height / height), self.centre
        return Box(x - scale * width / 2, y - scale * height / 2, scale * width, scale * height)

    def turned(self) -> "Box":
        return self._replace(width=self.height, height=self.width)


class Fit(NamedTuple):
    """The sizes at which a maze is printed."""

    cell: float
    wall: float
    arrow_length: float  # in cells

    def draw(self, plan: Plan, look: Values) -> Drawing:
        sizes = {"arrow_length": self.arrow_length, "opening": PEN / self.cell}
        return draw(plan, look | sizes, self.wall / self.cell)


def fit(grid: Grid, box: Box, look: Values, largest: float = INCH * 200) -> Fit:
    """The sizes that fill the box, with room for arrows that are easy to find on any maze."""
    rooms = tuple(zip((box.width, box.height), grid.geometry.extent, strict=True))
    arrow, icon = min(_SHORTEST_ARROW, min(box.width, box.height) / 24), icons.size_on(grid, look)
    # Each side has room for an icon and an arrow, which is `least` cells long or else `arrow`.
    least = style.shortest_arrow(look)
    cell = min(
        *(room / (cells + 2 * icon + 2 * least + 0.2) for room, cells in rooms),
        *((room - 2 * arrow) / (cells + 2 * icon + 0.2) for room, cells in rooms),
        largest,
    )
    cell = max(cell, 1e-3)
    return at_cell(cell, look, max(arrow / cell, least))


def at_cell(cell: float, look: Values, arrow_length: float) -> Fit:
    wall = look.get("wall_width") or min(max(cell / 9, THINNEST_LINE), _THICKEST_WALL, cell / 3)
    return Fit(cell, wall, arrow_length)
