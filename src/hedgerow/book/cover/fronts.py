"""The three layouts of a front cover. Each also paints the ground of the whole wrap.

Places are shares of the front's safe box, so that a layout suits any trim.
"""

from dataclasses import replace

import numpy as np

from hedgerow.book.cover import mazes, ornaments
from hedgerow.book.cover.wrap import CREAM, GOLD, WHITE, Wrap, mixed
from hedgerow.drawing import parts
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.layers import draw
from hedgerow.drawing.paths import Paths
from hedgerow.formats.print.paper import SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import BLACK
from hedgerow.generation import pipeline, recipe
from hedgerow.support.arrays import Floats

_PATTERN_STRENGTH, _PATTERN_CELLS_ACROSS, _PATTERN_WALL = 0.07, 15, 0.3
_RAYS, _RAY_STRENGTH = 18, 0.13
_WAVES_ACROSS, _WAVE_HEIGHT, _POINTS_OF_A_WAVE = 5, 0.008, 200  # on the whole wrap
_RIM = 0.016  # of the front's width: round the disc, and along the band
_BADGE = 0.115  # its radius, as a share of the front's shorter side


def burst(wrap: Wrap) -> None:
    """The maze on a disc, from which rays spread."""
    front, paper = wrap.front, wrap.paper
    top = _headings(wrap, front.rows(0, 0.29))
    disc = front.rows(0, 0.9).below(top - front.top).fitted(1, 1).inset(_RIM * front.width)
    centre = np.array(disc.centre)
    words, paper.layers = paper.layers, []
    _rays(wrap, centre)
    _wave(wrap, front.rows(0, 0.885).bottom)
    paper.layers += words
    for colour, rim in ((GOLD, _RIM * front.width), (CREAM, 0)):
        ring = parts.disc(centre, disc.width / 2 + rim)
        paper.layers.append(Layer("disc", ring, colour, filled=True))
    _two_characters(wrap, front.rows(0.675, 0.92), 0.31)
    mazes.centrepiece(wrap, disc, is_round=True)
    _badge(wrap, disc.top)
    _foot(wrap, front.rows(0.93, 1), WHITE, GOLD)


def card(wrap: Wrap) -> None:
    """The maze on a card, over a faint pattern."""
    front, is_for_children = wrap.front, wrap.book.is_for_children
    pattern(wrap)
    top = _headings(wrap, front.rows(0, 0.29))
    box = front.rows(0, 0.84 if is_for_children else 0.9).below(top - front.top)
    room = mazes.card(wrap, box)
    mazes.centrepiece(wrap, room.narrowed(0.8) if is_for_children else room)
    _two_characters(wrap, front.rows(0.72, 0.93), 0.27)
    _badge(wrap, box.top - _BADGE * front.width / 3)
    _foot(wrap, front.rows(0.925, 1), wrap.ink, wrap.accent)


def band(wrap: Wrap) -> None:
    """The maze on a pale field, over a band with the title."""
    front, paper, is_for_children = wrap.front, wrap.paper, wrap.book.is_for_children
    pattern(wrap)
    edge = front.rows(0, 0.65).bottom
    # It runs off the top and the side, but keeps clear of the fold, which may slip.
    left, corner = front.left - _RIM * front.width, front.width / 12
    field = Box(left, -corner, wrap.whole.width - left + corner, edge + corner)
    paper.panel(field.inset(-_RIM * front.width / 2), GOLD, corner)
    paper.panel(field, CREAM, corner - _RIM * front.width / 2)
    room = front.rows(0, 0.62)
    mazes.centrepiece(wrap, room.narrowed(0.82) if is_for_children else room)
    _two_characters(wrap, front.rows(0.48, 0.68), 0.26)
    _badge(wrap, front.top)
    _headings(wrap, front.rows(0.685, 0.93))
    _foot(wrap, front.rows(0.93, 1), wrap.ink, wrap.accent)


LAYOUTS = {"burst": burst, "card": card, "band": band}


def pattern(wrap: Wrap) -> None:
    """Paint a faint maze all over, which hides any slip in the fold."""
    paper, cell = wrap.paper, wrap.book.layout.size[0] / _PATTERN_CELLS_ACROSS
    paper.panel(wrap.whole, wrap.ground)
    width, height = (int(length / cell) + 3 for length in paper.size)
    plan = pipeline.carve(recipe.resolve({"width": width, "height": height, "seed": 1}))
    faint = mixed(wrap.ground, WHITE if wrap.is_dark else BLACK, _PATTERN_STRENGTH)
    walls = draw(plan, {"wall_color": faint}, _PATTERN_WALL)
    rounded = [replace(layer, cap="round") for layer in walls.layers]
    paper.paint(replace(walls, layers=rounded), wrap.whole, cell)


def _rays(wrap: Wrap, centre: Floats) -> None:
    wrap.paper.panel(wrap.whole, wrap.ground)
    turns = (np.arange(2 * _RAYS) + 0.5) * np.pi / _RAYS
    tips = centre + sum(wrap.paper.size) * np.column_stack((np.sin(turns), np.cos(turns)))
    rays = [Paths.line(np.array([centre, *pair, centre])) for pair in tips.reshape(-1, 2, 2)]
    strength = _RAY_STRENGTH if wrap.book.is_for_children else _PATTERN_STRENGTH / 2
    light = mixed(wrap.ground, WHITE, strength)
    wrap.paper.layers.append(Layer("rays", Paths.together(rays), light, filled=True))


def _wave(wrap: Wrap, level: float) -> None:
    """Paint the foot of the wrap dark, up to a line that is wavy in a children's book."""
    width, height = wrap.paper.size
    along = np.linspace(0, 1, _POINTS_OF_A_WAVE)
    swell = _WAVE_HEIGHT * height if wrap.book.is_for_children else 0
    crest = np.column_stack(
        (along * width, level + swell * np.sin(2 * np.pi * _WAVES_ACROSS * along))
    )
    ring = np.vstack((crest, (width, height), (0, height), crest[0]))
    wrap.paper.layers.append(Layer("wave", Paths.line(ring), wrap.deep, filled=True))


def _headings(wrap: Wrap, box: Box) -> float:
    """Set the title and the subtitle from the top of a box, and return where they end."""
    paper, front, book = wrap.paper, wrap.front, wrap.book
    subtitle = book.order.values["subtitle"]
    size = min(front.width / (5.5 if book.is_for_children else 6.5), front.height / 8)
    room = box.rows(0, 0.76 if subtitle else 0.94)
    on_one_line = 0.96 * room.width / max(paper.width_of(book.title, 1, True), 1)
    if on_one_line > 0.7 * size and len(book.title.split("\\n")) == 1:
        size = min(size, on_one_line)
        room = room.at_most(1.4 * size)
    ornaments.title(wrap, room, size)
    if not subtitle:
        return room.bottom + 0.06 * box.height
    under = box.below(room.height).at_most(0.2 * box.height)
    if book.is_for_children:
        size = 0.56 * under.height
        width = min(paper.width_of(subtitle, size, True) + 2 * under.height, under.width)
        paper.panel(
            under.narrowed(width / under.width).rows(0.06, 0.94), wrap.deep, 0.4 * under.height
        )
        _line(wrap, subtitle, under.narrowed(0.94), size, "subtitle", GOLD)
    else:
        _line(wrap, subtitle, under, 0.55 * under.height, "subtitle", wrap.accent)
    return under.bottom + 0.07 * box.height


def _foot(wrap: Wrap, box: Box, ink: str, accent: str) -> None:
    """Set the number of puzzles and the author."""
    author, size = wrap.book.order.values["author"], min(box.height / 2, box.width / 22)
    if author:
        _line(wrap, wrap.book.summary(), box.rows(0, 0.45), 0.7 * size, "labels", accent)
        _line(wrap, author, box.rows(0.45, 1), size, "author", ink)
    else:
        _line(wrap, wrap.book.summary(), box, size, "labels", accent)


def _line(wrap: Wrap, text: str, box: Box, size: float, option: str, colour: str) -> None:
    """Set text in the middle of a band. If it is long, it may spread a little beyond that."""
    room = box._replace(height=max(box.height, 4 * SMALLEST_TYPE))
    with wrap.paper.centred_in(box):
        wrap.paper.paragraph(text, room, max(size, SMALLEST_TYPE), option, True, colour)


def _two_characters(wrap: Wrap, row: Box, share: float) -> None:
    """Stand a character at each end of a row, in a children's book. Each takes a `share` of it."""
    if wrap.book.is_for_children:
        width, overhang = min(share * row.width, row.height), 0.02 * row.width
        lefts = row.left - overhang, row.right + overhang - width
        for icon, left in zip(wrap.book.cast(2), lefts, strict=True):
            ornaments.character(wrap, icon, row._replace(left=left, width=width), left < row.left)


def _badge(wrap: Wrap, top: float) -> None:
    radius = _BADGE * min(wrap.front.width, wrap.front.height)
    ornaments.badge(wrap, wrap.front.right - 0.85 * radius, top + radius, radius)
