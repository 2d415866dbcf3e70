"""Pages as a PDF, by ReportLab, with every font embedded. The same pages give the same bytes."""

import io
import threading
from collections.abc import Sequence
from contextlib import ExitStack
from functools import cache
from typing import Any

import numpy as np

from hedgerow.drawing.layered_drawing import Layer, Text
from hedgerow.drawing.paths import Paths
from hedgerow.formats.print import held
from hedgerow.formats.print.typeset import Sheet
from hedgerow.support import fonts
from hedgerow.support.arrays import Bools

# Shaped text is drawn as outlines. Unseen text lies over it for searching, in a font that is made
# to claim every character.
_FONTS = fonts.FOR_TEXT | {"unseen": fonts.REGULAR}
_UNSEEN_MODE = 3
_FAINTEST_SHOWN = 64  # of a picture's alpha
_NAME_DIGITS = 20  # of the checksum by which a picture is known
_PENS = {"square": "2 J 0 j", "round": "1 J 1 j", "butt": "0 J 1 j"}
# ReportLab's fonts are shared, and it reads them again while it saves.
_FONTS_IN_USE = threading.Lock()


def write(
    pages: Sequence[Sheet], title: str, subject: str = "", author: str = "", holds_art: bool = True
) -> bytes:
    from reportlab import rl_config
    from reportlab.pdfgen.canvas import Canvas

    with _FONTS_IN_USE, ExitStack() as afterwards:
        afterwards.callback(setattr, rl_config, "useA85", rl_config.useA85)
        rl_config.useA85 = 0  # it would take longer than all the drawing
        file: Any = io.BytesIO()
        # Without a font of ours to begin with, ReportLab adds an unembedded Helvetica.
        first: Any = _font("regular").fontName
        canvas = Canvas(file, pages[0].extent, invariant=1, initialFontName=first)
        canvas.setTitle(title)
        canvas.setSubject(subject)
        canvas.setAuthor(author)
        canvas.setCreator("Hedgerow")
        for page in pages:
            canvas.setPageSize(page.extent)
            for layer in page.layers:
                _paint(canvas, layer, page.extent[1])
            canvas.addLiteral(
                held.comment(page.mazes, _code_so_far(canvas), page.extent, holds_art)
            )
            canvas.showPage()
        canvas.save()
    return bytes(file.getvalue())


def _code_so_far(canvas: Any) -> str:
    """The code of the page in hand, with the line that ReportLab will put before it."""
    return f"{canvas._preamble}\n{canvas.getCurrentPageContent()}"


@cache
def _font(name: str) -> Any:
    """One of our fonts, which ReportLab then knows. Each takes it long to read."""
    from reportlab.pdfbase import pdfmetrics
    from reportlab.pdfbase.ttfonts import TTFont

    font: Any = TTFont(f"Hedgerow-{name}", str(_FONTS[name]))
    if name == "unseen":  # or it would be taken for the regular one
        font.face.name += b"-Unseen"
    pdfmetrics.registerFont(font)
    return font


def _paint(canvas: Any, layer: Layer, height: float) -> None:
    if layer.picture:
        _picture(canvas, layer.picture, layer, height)
        return
    canvas.saveState()
    canvas.addLiteral(_ink(layer.colour))
    is_plain = bool(layer.texts) and all(text.plain_in for text in layer.texts)
    for text in layer.texts:
        _text(canvas, text, text.plain_in if is_plain else None, height)
    if not is_plain and len(layer.paths.points):
        verb = _painting_operator(layer)
        pen = f"{layer.width:.3f} w {_PENS[layer.cap]}" if layer.width else ""
        canvas.addLiteral(f"1 0 0 -1 0 {height:.3f} cm {pen}{_path_code(layer.paths)}\n{verb}")
    canvas.restoreState()


def _painting_operator(layer: Layer) -> str:
    """PDF's S strokes, f fills and B does both. A star fills by the even-odd rule."""
    if not layer.filled:
        return "S"
    operator = "B" if layer.width else "f"
    return f"{operator}*" if layer.rule == "evenodd" else operator


def _text(canvas: Any, text: Text, font: str | None, height: float) -> None:
    line, characters = canvas.beginText(text.left, height - text.baseline), text.text
    line.setFont(_font(font or "unseen").fontName, text.size)
    if not font:
        unseen = _font("unseen")
        characters = "".join(one for one in text.shown_order if one <= "\uffff")
        for code in map(ord, characters):
            unseen.face.charToGlyph.setdefault(code, unseen.face.charToGlyph[ord("m")])
        line.setTextRenderMode(_UNSEEN_MODE)
        line.setHorizScale(100 * text.ems_wide / max(unseen.stringWidth(characters, 1), 0.1))
    line.textOut(characters)
    canvas.drawText(line)


def _picture(canvas: Any, data: bytes, layer: Layer, height: float) -> None:
    """Draw a picture. In place of black, it is grey. The file holds each picture only once."""
    import hashlib

    corners = layer.paths.points
    (left, top), (right, bottom) = np.sort(corners, axis=0)
    degrees, is_grey = layer.picture_turn, layer.colour == "#000000"
    name = f"picture{hashlib.sha256(data).hexdigest()[:_NAME_DIGITS]}{degrees}{is_grey:d}"
    if not canvas.hasForm(name):
        _define_picture(canvas, name, data, degrees, is_grey)
    canvas.saveState()
    canvas.transform(right - left, 0, 0, bottom - top, left, height - bottom)
    canvas.doForm(name)
    canvas.restoreState()


def _define_picture(canvas: Any, name: str, data: bytes, degrees: int, is_grey: bool) -> None:
    """Keep a picture as a form in a unit square: on white, as printers take no transparency."""
    from PIL import Image
    from reportlab.lib.utils import ImageReader

    picture = Image.open(io.BytesIO(data)).convert("RGBA")
    picture = picture.rotate(-degrees, expand=True)
    opaque = Image.new("L" if is_grey else "RGB", picture.size, "white")
    alpha = picture.getchannel("A")
    opaque.paste(picture.convert(opaque.mode), mask=alpha)
    canvas.beginForm(name, 0, 0, 1, 1)
    canvas.addLiteral(_clip_code(np.asarray(alpha) > _FAINTEST_SHOWN))
    canvas.drawImage(ImageReader(opaque), 0, 0, 1, 1)
    canvas.endForm()


def _clip_code(shown: Bools) -> str:
    """The code that clips a unit square to these pixels, so that no white box hides the floor."""
    if shown.all() or not shown.any():
        return ""
    high, wide = shown.shape
    rows, columns = np.nonzero(np.diff(shown[::-1], axis=1, prepend=False, append=False))
    runs = zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)
    boxes = "".join(f"{first} {row} {end - first} 1 re\n" for row, first, end in runs)
    return f"{1 / wide:.8f} 0 0 {1 / high:.8f} 0 0 cm\n{boxes}W n {wide} 0 0 {high} 0 0 cm"


def _ink(colour: str) -> str:
    """The code that sets a colour. Greys stay in their own space, to use black ink alone."""
    red, green, blue = (f"{channel / 255:.3f}" for channel in bytes.fromhex(colour[1:]))
    if red == green == blue:
        return f"{red} g {red} G"
    return f"{red} {green} {blue} rg {red} {green} {blue} RG"


def _path_code(paths: Paths) -> str:
    """The code that traces some paths. PDF has no arcs, so each becomes a Bézier curve."""
    heads = paths.points @ (1, 1j)
    tails, half = np.roll(heads, 1), paths.sweeps() / 2
    handle = (heads - tails) / (3 * np.cos(half / 2) ** 2)
    first, second = tails + handle * np.exp(-1j * half), heads - handle * np.exp(1j * half)
    handles = np.column_stack((first.real, first.imag, second.real, second.imag))
    return paths.spelled("\n%.2f %.2f m", " %.2f %.2f l", " %.2f" * 6 + " c", handles)
