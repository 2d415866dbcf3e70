"""Each letter of some words as its own stencil, in its place and clear of the others."""

from typing import NamedTuple

import numpy as np

from hedgerow.shaping import lettering, stencil
from hedgerow.shaping.lettering import EM
from hedgerow.support.arrays import Bools, Floats, Ints
from hedgerow.support.fonts.typesetting import Glyph

_LAST_HYPHEN = 1.5  # times its usual size, or it would seem part of the lane to the next line

# In pixels:
_LEAST_GAP = round(0.13 * EM)  # more than a cell of the coarsest square grid
_MOST_TIGHTENING = round(0.04 * EM)  # for letters that have more than the least gap
_ACCENT_LIFT = round(0.06 * EM)  # or its bridge would make a dot seem part of its stem
_TOUCHING = 1


class Letter(NamedTuple):
    """A letter with its accents. Letters that their script joins, as Arabic does, count as one."""

    ink: Bools
    left: int
    top: int

    @property
    def right(self) -> int:
        return self.left + len(self.ink.T)

    @property
    def bottom(self) -> int:
        return self.top + len(self.ink)

    def moved(self, across: int, down: int = 0) -> "Letter":
        return Letter(self.ink, self.left + across, self.top + down)

    def trimmed(self) -> "Letter":
        left, top = (int(self.ink.any(axis=axis).argmax()) for axis in (0, 1))
        return Letter(stencil.trim(self.ink), self.left + left, self.top + top)

    def parts(self) -> Ints:
        """The number from 1 of the connected part that each pixel is in, or 0 for paper."""
        from scipy import ndimage

        parts: Ints = ndimage.label(self.ink)[0]
        return parts

    def body(self) -> "Letter":
        """The letter without the dots and accents above and below it."""
        parts = self.parts()
        sizes = np.bincount(parts[self.ink])
        beside = parts[(parts == sizes.argmax()).any(axis=1)]
        is_body = 2 * np.bincount(beside[beside > 0], minlength=len(sizes)) > sizes
        return self._replace(ink=is_body[parts])

    def edges(self) -> tuple[Ints, Ints, Ints]:
        """The y of each row that has ink, and the x of its first and its last pixel."""
        rows = np.flatnonzero(self.ink.any(axis=1))
        firsts, from_the_end = self.ink[rows].argmax(axis=1), self.ink[rows, ::-1].argmax(axis=1)
        return self.top + rows, self.left + firsts, self.right - 1 - from_the_end


def in_line(text: str, font: bytes | None) -> list[Letter]:
    """A line's letters from left to right, with the baseline at y = 0."""
    line = lettering.as_line(text, font)
    glyphs = [glyph for glyph in line.glyphs if glyph.rings]
    if glyphs and text.rstrip().endswith("-"):
        last = 0 if line.runs_leftwards else -1
        glyphs[last] = _enlarged(glyphs[last])
    drawn = [Letter(*lettering.glyph_ink(own)) for own in _with_their_marks(glyphs)]
    letters: list[Letter] = []
    for letter in (one.trimmed() for one in drawn if one.ink.any()):
        if letters and _are_joined(letters[-1], letter):
            letter = together([letters.pop(), letter])
        letters.append(letter)
    return _spaced([_with_accents_apart(letter) for letter in letters])


def together(letters: list[Letter]) -> Letter:
    """All the letters' ink as one."""
    left, top = min(one.left for one in letters), min(one.top for one in letters)
    right, bottom = max(one.right for one in letters), max(one.bottom for one in letters)
    ink = np.zeros((bottom - top, right - left), bool)
    for one in letters:
        ink[one.top - top : one.bottom - top, one.left - left : one.right - left] |= one.ink
    return Letter(ink, left, top)


def _enlarged(hyphen: Glyph) -> Glyph:
    middle = np.vstack(hyphen.rings).mean(axis=0)
    return hyphen._replace(rings=[middle + (ring - middle) * _LAST_HYPHEN for ring in hyphen.rings])


def _with_their_marks(glyphs: list[Glyph]) -> list[list[Glyph]]:
    """The glyphs in groups: each that takes up room, with the marks that lie nearest to it."""
    bases = [glyph for glyph in glyphs if not glyph.is_mark]
    if not bases:
        return [glyphs] if glyphs else []
    middles = np.array([_middle(base.rings) for base in bases])
    groups = [[base] for base in bases]
    for mark in (glyph for glyph in glyphs if glyph.is_mark):
        groups[np.abs(middles - _middle(mark.rings)).argmin()].append(mark)
    return groups


def _middle(rings: list[Floats]) -> float:
    across = np.vstack(rings)[:, 0]
    return float(across.min() + across.max()) / 2


def _are_joined(first: Letter, second: Letter) -> bool:
    """Whether the bodies of two letters touch. Accents that do are merely too close."""
    if second.left > first.right:
        return False
    return _room_between(first.body(), second.body(), reach=0) <= _TOUCHING


def _with_accents_apart(letter: Letter) -> Letter:
    body = letter.body()
    accents = letter.ink & ~body.ink
    if not accents.any():
        return letter
    is_above = np.arange(len(accents))[:, None] < body.ink.nonzero()[0].mean()
    pieces = [body]
    for ink, down in ((accents & is_above, -_ACCENT_LIFT), (accents & ~is_above, _ACCENT_LIFT)):
        if ink.any():
            pieces.append(letter._replace(ink=ink).moved(0, down))
    return together(pieces).trimmed()


def _room_between(first: Letter, second: Letter, reach: int) -> float:
    """The least way across from one letter to the next, among rows at most `reach` apart."""
    (rows, _, lasts), (other_rows, firsts, _) = first.edges(), second.edges()
    is_level = np.abs(rows[:, None] - other_rows) <= reach
    return float(np.where(is_level, firsts - lasts[:, None], np.inf).min())


def _spaced(letters: list[Letter]) -> list[Letter]:
    """The letters as close as the font sets them, but never so close that cells would join them."""
    spaced, shift = letters[:1], 0
    for letter in letters[1:]:
        shift -= _MOST_TIGHTENING
        letter = letter.moved(shift)
        near = [one for one in spaced if one.right + _LEAST_GAP > letter.left]
        room = min((_room_between(one, letter, _LEAST_GAP) for one in near), default=np.inf)
        lacking = int(max(_LEAST_GAP - room, 0))
        spaced.append(letter.moved(lacking))
        shift += lacking
    return spaced
