"""The one place where text becomes shapes: put in bidi order, and shaped by HarfBuzz."""

import re
import unicodedata
from functools import cache, lru_cache
from itertools import accumulate, groupby
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from hedgerow.support import fonts
from hedgerow.support.arrays import Floats
from hedgerow.support.errors import MazeError

CAP_HEIGHT = 0.73  # ems

_JOINER, _AS_EMOJI = "\N{ZERO WIDTH JOINER}", "\N{VARIATION SELECTOR-16}"
_ALONG_A_CURVE = np.linspace(0, 1, 9)[1:, None]
_JOINED_SCRIPTS = {"Arab", "Syrc", "Nkoo", "Mong", "Deva", "Beng", "Guru", "Adlm"}


class Glyph(NamedTuple):
    rings: list[Floats]  # in ems from the left end of the line's baseline, with y down
    is_emoji: bool
    is_mark: bool  # it takes no room, as it stands over or under another


class Stretch(NamedTuple):
    """A part of a line that one of `fonts.FOR_TEXT` shows, a character at a time."""

    text: str
    font: str
    left: float  # ems
    right: float


class Line(NamedTuple):
    glyphs: list[Glyph]  # filled by the non-zero rule
    width: float
    shown_order: str  # its characters from left to right, as PDF readers expect them
    runs_leftwards: bool
    plain: list[Stretch]  # the whole line; or none of it, if any part needs shaping


@lru_cache(maxsize=4)
def typeface(data: bytes) -> Any:
    import uharfbuzz

    face = uharfbuzz.Face(uharfbuzz.Blob(data))
    if not face.glyph_count:
        raise MazeError("the font is not a TrueType or OpenType file", "font")
    return uharfbuzz.Font(face)


@cache
def _bundled(path: Path) -> Any:
    return typeface.__wrapped__(path.read_bytes())


def is_emoji(text: object) -> bool:
    """Whether the text is one emoji, however many characters it takes."""
    if not isinstance(text, str) or text.isascii() or len(clusters(text := text.strip())) != 1:
        return False
    return bool(_bundled(fonts.EMOJI).get_nominal_glyph(ord(text[0])))


def emoji(text: str) -> Line:
    """An emoji from the emoji font, even where a text font has the same character."""
    text = text.strip()
    return set_line(text + _AS_EMOJI if len(text) == 1 else text)


def can_set(character: str, font: bytes | None) -> bool:
    return any(one.get_nominal_glyph(ord(character)) for one in _stack(font, False))


def shows_anything(text: str) -> bool:
    return not all(one.isspace() or _is_unseen(one) or _is_control(one) for one in text)


def require_settable(text: str, font: bytes | None, option: str) -> None:
    """Refuse text that would come out with an empty box in it."""
    seen = (one for one in dict.fromkeys(text) if not one.isspace() and not _is_unseen(one))
    if missing := [one for one in seen if _is_control(one) or not can_set(one, font)]:
        listed = ", ".join(f"{one!r} (U+{ord(one):04X})" for one in missing[:5])
        raise MazeError(
            "the font has no {listed}; give a {@font} that has it", option, listed=listed
        )


@lru_cache(maxsize=2048)
def set_line(text: str, font: bytes | None = None, bold: bool = False, spacing: float = 0) -> Line:
    """Shape a line in `font`, and in the bundled fonts where that lacks a letter.

    `spacing` is ems between letters.
    """
    import uharfbuzz

    stack, text_fonts = _stack(font, bold), _text_fonts(font, bold)
    stretches: list[Stretch] = []
    runs, runs_leftwards = _runs(re.sub(r"\s", " ", text), stack)
    glyphs, x, shown, is_plain = [], 0.0, "", True
    for run, face, level, script in runs:
        left, name = x, text_fonts.get(face, "")
        buffer = uharfbuzz.Buffer()
        buffer.add_str(run)
        buffer.direction = "rtl" if level % 2 else "ltr"
        buffer.guess_segment_properties()
        # Spaced letters stay apart, and our own fonts stay as a PDF reader would set them.
        is_apart = name or spacing
        uharfbuzz.shape(face, buffer, {"kern": False, "liga": False} if is_apart else {})
        numbers = [info.codepoint for info in buffer.glyph_infos]
        is_plain &= bool(name) and not level % 2
        is_plain &= numbers == [face.get_nominal_glyph(ord(one)) for one in run]
        shown += run[:: -1 if level % 2 else 1]
        for number, place in zip(numbers, buffer.glyph_positions, strict=True):
            offset = x + place.x_offset / face.face.upem, -place.y_offset / face.face.upem
            rings = [ring + offset for ring in _outline(face, number)]
            glyphs.append(Glyph(rings, face is _bundled(fonts.EMOJI), not place.x_advance))
            x += place.x_advance / face.face.upem
            if place.x_advance > 0 and script not in _JOINED_SCRIPTS:
                x += spacing
            is_plain &= not place.x_offset and not place.y_offset
        if stretches and stretches[-1].font == name:
            stretches[-1] = stretches[-1]._replace(text=stretches[-1].text + run, right=x)
        else:
            stretches.append(Stretch(run, name, left, x))
    is_plain &= max(text, default="") <= "\uffff"
    return Line(glyphs, x, shown, runs_leftwards, stretches if is_plain else [])


def _text_fonts(font: bytes | None, bold: bool) -> dict[Any, str]:
    """The bundled fonts of this weight that a line may be set in, the best first, with names."""
    names = ["bold" if bold else "regular"]
    if font and font == fonts.primer():
        names.insert(0, "primer-bold" if bold else "primer")
    return {_bundled(fonts.FOR_TEXT[name]): name for name in names}


def _stack(font: bytes | None, bold: bool) -> list[Any]:
    own = [typeface(font)] if font and font != fonts.primer() else []
    last_resorts = (fonts.REGULAR, fonts.EMOJI) if bold else (fonts.EMOJI,)
    return [*own, *_text_fonts(font, bold), *map(_bundled, last_resorts)]


def _is_control(character: str) -> bool:
    """Some fonts claim these, and SVG cannot hold them."""
    return unicodedata.category(character) == "Cc"


def _is_unseen(character: str) -> bool:
    return unicodedata.category(character) == "Cf" or "\ufe00" <= character <= "\ufe0f"


def clusters(text: str) -> list[str]:
    """A letter with its accents, or the characters of one emoji."""
    found: list[str] = []
    for one in text:
        last = found[-1] if found else ""
        is_flag = len(last) == 1 and all(
            "\U0001f1e6" <= half <= "\U0001f1ff" for half in last + one
        )
        is_mark = unicodedata.category(one)[0] == "M" or _is_unseen(one)
        is_skin = "\U0001f3fb" <= one <= "\U0001f3ff"
        joins = last and (is_mark or is_skin or is_flag or last.endswith(_JOINER))
        found.append(found.pop() + one if joins else one)
    return found


def _runs(text: str, stack: list[Any]) -> tuple[list[tuple[str, Any, int, str]], bool]:
    """Stretches of one font, bidi level and script, from left to right."""
    from fontTools.unicodedata import script

    parts = clusters(text)
    levels, base = _levels("".join(cluster[0] for cluster in parts))
    keys: list[tuple[Any, int, str]] = []
    writing = "Zyyy"
    for cluster, level in zip(parts, levels, strict=True):
        wants_emoji = _AS_EMOJI in cluster or cluster[0] >= "\U0001f000"
        faces = [stack[-1], *stack] if wants_emoji else stack
        needed = [ord(one) for one in cluster if not _is_unseen(one)]
        face = next((one for one in faces if all(map(one.get_nominal_glyph, needed))), stack[0])
        writing = writing if (own := script(cluster[0])) in ("Zyyy", "Zinh") else own
        keys.append((face, level, writing))
    pairs = groupby(zip(keys, parts, strict=True), lambda pair: pair[0])
    runs: list[Any] = [("".join(cluster for _, cluster in alike), *key) for key, alike in pairs]
    for depth in range(max(levels, default=0), 0, -1):
        groups = [(deep, list(run)) for deep, run in groupby(runs, lambda run: run[2] >= depth)]  # noqa: B023
        runs = [run for is_deep, group in groups for run in group[:: -1 if is_deep else 1]]
    return runs, bool(base)


def _levels(text: str) -> tuple[list[int], int]:
    """Each character's embedding level, and the line's. Odd ones run from right to left."""
    if not any(unicodedata.bidirectional(one) in ("R", "AL") for one in text):
        return [0] * len(text), 0
    import bidi

    # Control characters would end the paragraph, so they stand in as spaces.
    text = "".join(" " if unicodedata.category(one)[0] == "C" else one for one in text)
    # The library gives its levels only in this report, with one for each byte of UTF-8.
    report = str(bidi.get_display(text, debug=True)).rpartition("levels: [")[2]
    by_byte = [int(level) for level in re.findall(r"Level\(\s*(\d+)", report)]
    firsts = accumulate((len(one.encode()) for one in text[:-1]), initial=0)
    return [by_byte[first] for first in firsts], bidi.get_base_level(text)


@lru_cache(maxsize=4096)
def _outline(face: Any, glyph: int) -> list[Floats]:
    from fontTools.pens.recordingPen import RecordingPen

    face.draw_glyph_with_pen(glyph, pen := RecordingPen())
    rings: list[list[Any]] = []
    for verb, points in pen.value:
        if verb == "moveTo":
            rings.append([points[0]])
        elif len(points) == 1:
            rings[-1].append(points[0])
        elif points:  # de Casteljau's construction, for curves of either degree
            hull = [np.array(point, float) for point in (rings[-1][-1], *points)]
            while len(hull) > 1:
                hull = [a + (b - a) * _ALONG_A_CURVE for a, b in zip(hull, hull[1:], strict=False)]  # noqa: RUF007
            rings[-1] += list(hull[0])
    return [np.array([*ring, ring[0]], float) * (1, -1) / face.face.upem for ring in rings]
