"""The bundled fonts: DejaVu Sans, Hedgerow Primer, Noto Emoji and Noto Color Emoji."""

from functools import cache
from pathlib import Path
from typing import Any

from hedgerow.support import files
from hedgerow.support.options import Option

REGULAR = Path(__file__).with_name("DejaVuSans.ttf")
BOLD = Path(__file__).with_name("DejaVuSans-Bold.ttf")
PRIMER = Path(__file__).with_name("HedgerowPrimer.ttf")  # from tools/primer_font.py
PRIMER_BOLD = Path(__file__).with_name("HedgerowPrimer-Bold.ttf")
# The fonts that a PDF embeds as text, by the names that a line of type knows them by.
FOR_TEXT = {"regular": REGULAR, "bold": BOLD, "primer": PRIMER, "primer-bold": PRIMER_BOLD}
EMOJI = Path(__file__).with_name("NotoEmoji-Medium.ttf")
COLOUR_EMOJI = Path(__file__).with_name("NotoColorEmoji.ttf.gz")  # from tools/colour_font.py


@cache
def primer() -> bytes:
    """The typeface for young readers, as a value of `font`. Unlike a user's own, it has a bold."""
    return PRIMER.read_bytes()


def _as_font(value: Any) -> bytes:
    from hedgerow.support.fonts.typesetting import typeface

    data = value if isinstance(value, bytes) else files.read_bytes(value)
    typeface(data)  # refuses what is not a font
    return data


FONT = Option(
    "font",
    "A TrueType or OpenType font for all words.",
    "a font file",
    _as_font,
    names_file=True,
    annotation="str | PathLike[str] | bytes",
).shown(None, "shape")
