"""What makes a cover a children's one: outlined type, large characters and an age badge."""

from dataclasses import replace

import numpy as np

from hedgerow.book import levels
from hedgerow.book.contents import label
from hedgerow.book.cover.wrap import DARK_INK, GOLD, WHITE, Wrap
from hedgerow.drawing.icons import Icon
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.formats.print.paper import INCH, SMALLEST_TYPE, Box
from hedgerow.support import images
from hedgerow.support.colours import HALF_CLEAR
from hedgerow.support.fonts import colour_emoji

_AGES = {  # from the youngest who can do a level, to the oldest who will want to
    levels.BEGINNER: (4, 6),
    levels.EASY: (5, 8),
    levels.MEDIUM: (7, 10),
    levels.HARD: (9, None),
    levels.EXPERT: (11, None),
}
_OUTLINE, _SHADOW = 0.2, 0.05  # ems
_BADGE_POINTS, _BADGE_DENT, _BADGE_RIM = 16, 0.88, 0.07  # the last two are shares of its radius
_DPI, _MOST_PIXELS = 300, 1200  # along a character's longer side
_STICKER_EDGE = 0.028  # of a character's size
_EDGE_FROM = 8  # of 255: so much of a blurred shape lies about two blurs outside it


def title(wrap: Wrap, box: Box, size: float) -> None:
    """Set the title in the middle of a box. A child's is white, with a dark outline."""
    paper, first = wrap.paper, len(wrap.paper.layers)
    ink = WHITE if wrap.book.is_for_children else wrap.ink
    with paper.centred_in(box):
        paper.paragraph(wrap.book.title, box.narrowed(0.97), size, "title", True, ink)
    if wrap.book.is_for_children:
        paper.layers[first:first] = [
            replace(line, colour=wrap.deep, width=_OUTLINE * em, texts=()).placed(1, 0, drop * em)
            for line in paper.layers[first:]
            for em in [text.size for text in line.texts[:1]]
            for drop in (_SHADOW, 0)
        ]


def character(wrap: Wrap, icon: Icon, box: Box, faces_right: bool = False) -> None:
    """Draw a character like a sticker, with a white edge, standing on the foot of a box."""
    from PIL import Image, ImageFilter, ImageOps

    side = min(round(max(box.width, box.height) / INCH * _DPI), _MOST_PIXELS)
    if icon.emoji and colour_emoji.has(icon.emoji):
        art = colour_emoji.picture(icon.emoji, side)
        art = ImageOps.mirror(art) if faces_right else art  # the font's figures face left
    elif icon.picture:
        art = ImageOps.contain(images.open_picture(icon.picture).convert("RGBA"), (side, side))
    else:
        wrap.paper.layers.append(icon.layer("icon", WHITE, np.array(box.centre), min(box[2:])))
        return
    edge = round(_STICKER_EDGE * side)
    art = ImageOps.expand(art, 2 * edge)
    solid = art.getchannel("A").point(lambda alpha: 255 if alpha > HALF_CLEAR else 0)
    spread = solid.filter(ImageFilter.GaussianBlur(edge / 2))
    sticker = Image.new("RGBA", art.size, WHITE)
    sticker.putalpha(spread.point(lambda alpha: 255 if alpha > _EDGE_FROM else 0))
    sticker.alpha_composite(art)
    sticker = sticker.crop(sticker.getbbox())
    place = box.fitted(*sticker.size)
    wrap.paper.picture(
        images.as_png(sticker), place._replace(top=box.bottom - place.height), role="sticker"
    )


def badge(wrap: Wrap, x: float, y: float, radius: float) -> None:
    """Draw a rosette with the readers' ages, if the book has any."""
    if not (ages := _ages(wrap)):
        return
    corners = np.arange(2 * _BADGE_POINTS + 1)
    turns, reach = corners * np.pi / _BADGE_POINTS, np.where(corners % 2, _BADGE_DENT, 1) * radius
    ring = Paths.line(np.column_stack((x + reach * np.sin(turns), y - reach * np.cos(turns))))
    paper, inside = wrap.paper, Box(x, y, 0, 0).inset(-0.68 * radius)
    paper.layers.append(Layer("badge", ring, WHITE, 2 * _BADGE_RIM * radius, filled=True))
    paper.layers.append(Layer("badge", ring, GOLD, filled=True))
    with paper.centred_in(inside):
        for text, largest, drop in ((label("ages"), 0.36, 0), (ages, 0.68, 0.66)):
            width = inside.width * (1 if drop else 0.85)
            size = min(largest * radius, width / max(paper.width_of(text, 1, True), 1))
            paper.text(text, x, y + drop * radius, max(size, SMALLEST_TYPE), True, 0.5, DARK_INK)


def _ages(wrap: Wrap) -> str:
    """The ages that were asked for; or, in a children's book, those that suit its levels."""
    book = wrap.book
    if asked := book.order.values["ages"]:
        return "" if asked == "none" else str(asked)
    if not book.is_for_children:
        return ""
    found = [puzzle.level for puzzle in book.puzzles]
    (youngest, _), (_, oldest) = _AGES[min(found)], _AGES[max(found)]
    return f"{youngest}–{oldest}" if oldest else f"{youngest}+"
