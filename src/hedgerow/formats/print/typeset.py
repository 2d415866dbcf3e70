"""Pages as drawings: type and mazes are set on them, in points from the top left."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

import numpy as np

from hedgerow.drawing import glyphs
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.drawing.paths import Paths
from hedgerow.formats.print.paper import SMALLEST_TYPE, THINNEST_LINE, Box
from hedgerow.generation.maze_data import MazeData
from hedgerow.support.errors import MazeError
from hedgerow.support.fonts import typesetting
from hedgerow.support.fonts.wrapping import LEADING, balanced, phrases, wrapped
from hedgerow.support.messages import Mention

BLACK = "#000000"
_ANY_COLOUR = "#ff0000"  # a picture whose layer is black is printed in grey
_LEAST_SHRUNK = 0.55  # of its size; a word that is still too long is broken instead
_SHRINKING_STEP = 0.5  # points


@dataclass(frozen=True)
class Sheet(Drawing):
    """A finished page, with the mazes that it offers to be solved, in reading order."""

    mazes: tuple[MazeData, ...]


class Paper:
    """Pages of one size, which are filled one after another."""

    def __init__(self, size: tuple[float, float], font: bytes | None = None) -> None:
        self.size, self.font = size, font
        self.pages: list[Sheet] = []
        self.layers: list[Layer] = []  # of the page in hand
        self.mazes: list[MazeData] = []  # likewise, without any that only decorate it

    def end_page(self) -> None:
        self.pages.append(Sheet(self.layers, self.size, 0, "none", tuple(self.mazes)))
        self.layers, self.mazes = [], []

    def width_of(self, text: str, size: float, bold: bool = False) -> float:
        return typesetting.set_line(text, self.font, bold).width * size

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        bold: bool = False,
        align: float = 0,
        colour: str = BLACK,
    ) -> float:
        """Write a line and return its width. `align` is 0 for left, 0.5 centred, 1 right."""
        line = (text, x, baseline, size)
        self.layers.append(glyphs.lettered("text", colour, [line], self.font, bold, align))
        return self.width_of(text, size, bold)

    def rule(self, left: float, right: float, y: float) -> None:
        line = Paths.line(np.array([(left, y), (right, y)]))
        self.layers.append(Layer("rule", line, BLACK, THINNEST_LINE, cap="butt"))

    def panel(self, box: Box, colour: str, radius: float = 0) -> None:
        self.layers.append(Layer("panel", _ring(box, radius), colour, filled=True))

    def border(self, box: Box, colour: str, width: float, radius: float = 0) -> None:
        self.layers.append(Layer("border", _ring(box, radius), colour, width))

    def picture(self, png: bytes, box: Box, in_colour: bool = True, role: str = "picture") -> None:
        corners = Paths.line(np.array([(box.left, box.top), (box.right, box.bottom)]))
        ink = _ANY_COLOUR if in_colour else BLACK
        self.layers.append(Layer(role, corners, ink, filled=True, picture=png))

    @contextmanager
    def centred_in(self, box: Box) -> Iterator[None]:
        """Move the text that is set within the block up or down, to the middle of a box."""
        first = len(self.layers)
        yield
        lines = [text for layer in self.layers[first:] for text in layer.texts]
        if lines:
            top = min(line.baseline - typesetting.CAP_HEIGHT * line.size for line in lines)
            shift = box.centre[1] - (top + max(line.baseline for line in lines)) / 2
            self.layers[first:] = [layer.placed(1, 0, shift) for layer in self.layers[first:]]

    def paragraph(
        self,
        text: str,
        box: Box,
        size: float,
        option: str,
        bold: bool = False,
        colour: str = BLACK,
        align: float = 0.5,
    ) -> float:
        """Set an option's text at the top of a box, wrapped and shrunk; return its depth."""
        typesetting.require_settable(text, self.font, option)
        size = self._size_for_whole_words(text, box.width, size, bold)
        lines = wrapped(text, box.width / size, self.font, bold)
        while len(lines) * LEADING * size > box.height:
            size -= _SHRINKING_STEP
            if size < SMALLEST_TYPE:
                raise MazeError(
                    "the {name} is too long for this page; shorten it", option, name=Mention(option)
                )
            lines = wrapped(text, box.width / size, self.font, bold)
        lines = balanced(text, box.width / size, self.font, bold)
        for index, line in enumerate(lines):
            baseline = box.top + size * (1 + LEADING * index)
            self.text(line, box.left + align * box.width, baseline, size, bold, align, colour)
        return len(lines) * LEADING * size

    def _size_for_whole_words(self, text: str, width: float, size: float, bold: bool) -> float:
        """The size of type, shrunk within reason until the longest word fits on a line."""
        words = phrases(text.replace("\\n", " "))
        longest = max((self.width_of(word, 1, bold) for word in words), default=1)
        fitting = width / max(longest, 0.1) * 0.999  # a hair less, against rounding
        return min(size, max(fitting, _LEAST_SHRUNK * size, SMALLEST_TYPE))

    def paint(self, drawing: Drawing, box: Box, cell: float) -> None:
        """Centre a drawing in a box."""
        left = box.left + (box.width - drawing.extent[0] * cell) / 2
        top = box.top + (box.height - drawing.extent[1] * cell) / 2
        if drawing.background not in ("none", "#ffffff"):
            margin, (wide, high) = drawing.margin * cell, drawing.size
            self.panel(
                Box(left - margin, top - margin, wide * cell, high * cell), drawing.background
            )
        for layer in (one.placed(cell, left, top) for one in drawing.layers):
            is_line = layer.role in ("solution", "route") and not layer.filled
            least = min(THINNEST_LINE, cell / 2) if is_line else 0
            self.layers.append(replace(layer, width=max(layer.width, least)))


def _ring(box: Box, radius: float) -> Paths:
    corners = [(box.right, box.top), (box.right, box.bottom), (box.left, box.bottom), box[:2]]
    ring = Paths.line(np.array([(box.middle, box.top), *corners, (box.middle, box.top)]))
    return ring.rounded(radius) if radius else ring
