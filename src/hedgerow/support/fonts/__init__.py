"""The bundled fonts: DejaVu Sans, its bold, Noto Emoji and Noto Color Emoji."""

from pathlib import Path
from typing import Any

from hedgerow.support import files
from hedgerow.support.options import Option

REGULAR = Path(__file__).with_name("DejaVuSans.ttf")
BOLD = Path(__file__).with_name("DejaVuSans-Bold.ttf")
EMOJI = Path(__file__).with_name("NotoEmoji-Medium.ttf")
COLOUR_EMOJI = Path(__file__).with_name("NotoColorEmoji.ttf.gz")  # from tools/colour_font.py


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
