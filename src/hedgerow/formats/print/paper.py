"""Pages with ReportLab: their size, their type, and a drawing fitted into a box. In points."""

import io
import re
import threading
from typing import Any, Final, NamedTuple

import numpy as np

from hedgerow.drawing.layers import MARGIN
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.sheet import Drawing
from hedgerow.grids import Grid
from hedgerow.support import fonts
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Option, lines_of, words

INCH, MM = 72.0, 72 / 25.4
THINNEST_LINE = 0.76  # printers ask for 0.75
SMALLEST_TYPE = 7
REGULAR, BOLD = "Hedgerow-Regular", "Hedgerow-Bold"

_PAGES = {
    "a3": "297x420mm",
    "a4": "210x297mm",
    "a5": "148x210mm",
    "letter": "8.5x11in",
    "legal": "8.5x14in",
}
_UNSEEN: Final = 3  # a mode of text that only searching finds
_UNITS = {"in": INCH, "mm": MM, "cm": 10 * MM, "pt": 1.0}
# ReportLab's fonts are shared, and it reads them again while it saves.
_FONTS_IN_USE = threading.Lock()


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
    "The page: A4 (the default), Letter, A4-landscape, or a size such as 6x9in or 200x200mm.",
    f"{', '.join(_PAGES)}, or a size from 2 to 200 inches such as 6x9in or 200x200mm; "
    "any may end in -landscape",
    _page_size,
)
TITLE = words("title", "A title to print; \\n starts a new line.", 300)


class Box(NamedTuple):
    """From the top left of the page."""

    left: float
    top: float
    width: float
    height: float

    def below(self, depth: float) -> "Box":
        return Box(self.left, self.top + depth, self.width, self.height - depth)


def cell_size(grid: Grid, box: Box) -> float:
    """The size of a cell when the maze, with the margin for its arrows, fills the box."""
    return min(
        box.width / (grid.geometry.extent[0] + 2 * MARGIN),
        box.height / (grid.geometry.extent[1] + 2 * MARGIN),
    )


def wall_for(cell: float) -> float:
    return min(max(cell / 9, THINNEST_LINE), 3.0)


def check_title(title: str | None) -> None:
    if title:
        text, font = " ".join(title.split()), fonts.BOLD.read_bytes()
        fonts.require_characters(text, font, "title", "leave it out of the title")


class Paper:
    """A PDF in the making, with every font embedded. The same calls give the same bytes."""

    def __init__(self, size: tuple[float, float], title: str, subject: str = "") -> None:
        from reportlab.pdfbase import pdfmetrics
        from reportlab.pdfbase.ttfonts import TTFont
        from reportlab.pdfgen.canvas import Canvas

        with _FONTS_IN_USE:
            for name, path in ((REGULAR, fonts.REGULAR), (BOLD, fonts.BOLD)):
                if name not in pdfmetrics.getRegisteredFontNames():
                    pdfmetrics.registerFont(TTFont(name, str(path)))
        self.width, self.height = size
        self._file = io.BytesIO()
        # Without a font of ours to begin with, ReportLab adds an unembedded Helvetica.
        self.canvas = Canvas(self._file, size, invariant=1, initialFontName=REGULAR)  # type: ignore[arg-type]
        self.canvas.setTitle(title)
        self.canvas.setSubject(subject)
        self.canvas.setAuthor("")
        self.canvas.setCreator("Hedgerow")

    def finish(self) -> bytes:
        with _FONTS_IN_USE:
            self.canvas.save()
        return self._file.getvalue()

    def end_page(self) -> None:
        self.canvas.showPage()

    def width_of(self, text: str, size: float, font: str = REGULAR) -> float:
        return self.canvas.stringWidth(text, font, size)

    def text(
        self,
        text: str,
        x: float,
        baseline: float,
        size: float,
        font: str = REGULAR,
        align: float = 0,
    ) -> float:
        """Write a line and return its width. `align` is 0 for left, 0.5 centred, 1 right."""
        width = self.width_of(text, size, font)
        self.canvas.setFillGray(0)
        self.canvas.setFont(font, size)
        self.canvas.drawString(x - align * width, self.height - baseline, text)
        return width

    def rule(self, left: float, right: float, y: float) -> None:
        self.canvas.setStrokeGray(0)
        self.canvas.setLineWidth(THINNEST_LINE)
        self.canvas.setLineCap(0)
        self.canvas.line(left, self.height - y, right, self.height - y)

    def heading(self, title: str, box: Box, size: float) -> float:
        """Centre a title at the top of the box, wrapped and shrunk to fit; return its depth."""
        while len(lines := self._wrapped(title, box.width, size)) * 1.25 * size > box.height:
            size -= 1
            if size < SMALLEST_TYPE:
                raise MazeError("the title is too long for this page; shorten it", "title")
        for index, line in enumerate(lines):
            baseline = box.top + size * (1 + 1.25 * index)
            self.text(line, box.left + box.width / 2, baseline, size, BOLD, 0.5)
        return len(lines) * 1.25 * size

    def _wrapped(self, text: str, width: float, size: float) -> list[str]:
        if len(paragraphs := lines_of(text)) > 1:
            return [line for one in paragraphs for line in self._wrapped(one, width, size)]
        lines = [""]
        for word in text.split():
            too_long = self.width_of(word, size, BOLD) > width
            for index, piece in enumerate(word if too_long else [word]):
                longer = f"{lines[-1]}{' ' * (index == 0)}{piece}".lstrip()
                fits = self.width_of(longer, size, BOLD) <= width
                lines[-1:] = [longer] if fits else [lines[-1], piece]
        return lines

    def paint(self, drawing: Drawing, box: Box, cell: float) -> None:
        """Centre a drawing in a box."""
        left = box.left + (box.width - drawing.extent[0] * cell) / 2
        top = box.top + (box.height - drawing.extent[1] * cell) / 2
        code = [f"q 1 0 0 -1 0 {self.height:.3f} cm"]
        if drawing.background not in ("none", "#ffffff"):
            corner = (left - MARGIN * cell, top - MARGIN * cell)
            extent = ((length + 2 * MARGIN) * cell for length in drawing.extent)
            area = "{:.3f} {:.3f} {:.3f} {:.3f}".format(*corner, *extent)
            code.append(f"{_ink(drawing.background)} {area} re f")
        for layer in drawing.layers:
            code.append(_ink(layer.colour))
            if layer.width:
                pen = {"square": "2 J 0 j", "round": "1 J 1 j", "butt": "0 J 1 j"}[layer.cap]
                is_line = layer.role == "solution" and not layer.filled
                least = min(THINNEST_LINE, cell / 2) * is_line
                code.append(f"{max(layer.width * cell, least):.3f} w {pen}")
            code.append(_path_code(layer.paths.placed(cell, left, top)))
            code.append(("B*" if layer.width else "f*") if layer.filled else "S")
        self.canvas.addLiteral("\n".join([*code, "Q"]))
        for text, x, y, size in (text for layer in drawing.layers for text in layer.texts):
            self.canvas.saveState()
            self.canvas.setFont(REGULAR, size * cell)
            self.canvas.drawString(left + x * cell, self.height - top - y * cell, text, _UNSEEN)
            self.canvas.restoreState()


def _ink(colour: str) -> str:
    """Greys stay in the grey colour space, so that a printer uses black ink alone."""
    red, green, blue = (f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))
    if red == green == blue:
        return f"{red} g {red} G"
    return f"{red} {green} {blue} rg {red} {green} {blue} RG"


def _path_code(paths: Paths) -> str:
    """PDF has no arcs, so each becomes a Bézier curve."""
    heads = paths.points @ (1, 1j)
    tails, half = np.roll(heads, 1), paths.sweeps() / 2
    handle = (heads - tails) / (3 * np.cos(half / 2) ** 2)
    first, second = tails + handle * np.exp(-1j * half), heads - handle * np.exp(1j * half)
    handles = np.column_stack((first.real, first.imag, second.real, second.imag))
    return paths.spelled("\n%.2f %.2f m", " %.2f %.2f l", " %.2f" * 6 + " c", handles)
