"""The bundled fonts, DejaVu Sans and its bold, and a check of what a font can show."""

import io
from functools import lru_cache
from pathlib import Path

from hedgerow.support.errors import MazeError

REGULAR = Path(__file__).with_name("DejaVuSans.ttf")
BOLD = Path(__file__).with_name("DejaVuSans-Bold.ttf")


def require_characters(text: str, font: bytes, option: str, advice: str) -> None:
    """Refuse text that would come out with an empty box in it."""
    missing = [one for one in dict.fromkeys(text) if ord(one) not in _characters(font)]
    if missing:
        listed = ", ".join(f"{one!r} (U+{ord(one):04X})" for one in missing[:5])
        raise MazeError(f"the font has no {listed}; {advice}", option)


@lru_cache(maxsize=4)
def _characters(font: bytes) -> frozenset[int]:
    from fontTools.ttLib import TTFont

    try:
        return frozenset(TTFont(io.BytesIO(font), fontNumber=0).getBestCmap())
    except Exception as error:  # fontTools raises many kinds
        raise MazeError("the font is not a TrueType or OpenType file", "font") from error
