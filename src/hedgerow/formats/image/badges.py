"""Numbered badges that point at the places in a picture that may be its ends."""

import math
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from hedgerow.generation.source import Source
from hedgerow.support import fonts
from hedgerow.support.arrays import Floats

if TYPE_CHECKING:
    from PIL.Image import Image

# Black on yellow, edged in black and then in white, shows on a picture of any colour.
FILL, INK, HALO = "#ffd43b", "#000000", "#ffffff"
_MARGIN_COLOUR = "#a0a6ac"  # neither wall nor floor, so that a door at the edge still looks open
_RADIUS = 1 / 32  # of the picture's longer side
_SMALLEST_SIDE = 800  # pixels; a picture whose longer side is less is enlarged
_OVERSAMPLING = 3

# A badge's measures, in its radii.
REACH = 2.4  # from the place to the middle of the badge
_TIP = 0.2  # from the place to the tip of the tail, so that the place itself shows
_TAIL_WIDTH = 0.6
_EDGE = 0.09
_TYPE_SIZE = 1.45

_HEADINGS = 16  # that are tried for each badge
_INWARD_COST = 8  # of facing the middle of the maze, against the spread of the greys that it hides


class Badge(NamedTuple):
    place: Floats  # in pixels, whose middles are at halves
    heading: Floats  # a unit vector from the place to the badge


def radius_on(picture: "Image") -> float:
    return _RADIUS * max(picture.size)


def laid_out(source: Source) -> list[Badge]:
    """A badge for each candidate: clear of the others, and where it hides least of the picture."""
    assert source.picture
    radius, grey = radius_on(source.picture), np.asarray(source.picture.convert("L"))
    angles = np.arange(_HEADINGS) * math.tau / _HEADINGS
    headings = np.column_stack((np.sin(angles), -np.cos(angles)))
    middle_of_maze = np.array([source.columns.mean(), source.rows.mean()])
    places = np.reshape(source.candidates, (-1, 2)) + 0.5
    badges, occupied = [], list(places)
    for place in places:
        middles = place + REACH * radius * headings
        gaps = np.linalg.norm(middles[:, None] - np.array(occupied), axis=2).min(axis=1)
        crowding = np.maximum(2 * (1 + _EDGE) * radius - gaps, 0)
        inward = middle_of_maze - place
        facing = headings @ inward / max(math.hypot(*inward), 1)
        hidden = np.array([_spread(grey, middle, radius) for middle in middles])
        best = np.lexsort((hidden + _INWARD_COST * facing, crowding))[0]
        badges.append(Badge(place, headings[best]))
        occupied.append(middles[best])
    return badges


def _spread(grey: np.ndarray, middle: Floats, radius: float) -> float:
    """How much the greys round a point differ. Blank paper, and what is off the picture, give 0."""
    columns, rows = (slice(max(int(at - radius), 0), max(int(at + radius), 0)) for at in middle)
    under = grey[rows, columns]
    return float(under.std()) if under.size else 0


def numbered(source: Source) -> "Image":
    """The picture with its badges. It is enlarged if it is small, and framed if they overhang."""
    from PIL import Image, ImageOps

    assert source.picture
    times = math.ceil(_SMALLEST_SIDE / max(source.picture.size))
    size = (times * source.picture.width, times * source.picture.height)
    picture = source.picture.convert("RGB").resize(size, Image.Resampling.NEAREST)
    radius, badges = radius_on(picture), laid_out(source)
    middles = np.array([times * place + REACH * radius * heading for place, heading in badges])
    room = min(middles.min(), (size - middles).min())
    margin = max(math.ceil((1 + 3 * _EDGE) * radius - room), 0)
    picture = ImageOps.expand(picture, margin, _MARGIN_COLOUR)
    for number, (place, heading) in enumerate(badges, 1):
        stamp = _stamp(number, heading, radius)
        left, top = (times * place + margin - stamp.width / 2).round().astype(int).tolist()
        picture.paste(stamp, (left, top), stamp)
    return picture


def _stamp(number: int, heading: Floats, radius: float) -> "Image":
    """One badge on a clear square, whose middle is the place that it points at."""
    from PIL import Image, ImageDraw, ImageFont

    side = 2 * math.ceil((REACH + 1 + 2 * _EDGE) * radius) * _OVERSAMPLING
    stamp, radius = Image.new("RGBA", (side, side)), radius * _OVERSAMPLING
    pen = ImageDraw.Draw(stamp)
    middle, tip = (side / 2 + length * radius * heading for length in (REACH, _TIP))
    across = _TAIL_WIDTH / 2 * radius * np.array([heading[1], -heading[0]])
    tail = [tuple(corner) for corner in (middle - across, tip, middle + across)]
    for colour, edge in ((HALO, 2 * _EDGE * radius), (INK, _EDGE * radius), (FILL, 0)):
        pen.polygon(tail, colour)
        pen.line(tail, colour, round(2 * edge), "curve")
        pen.circle(tuple(middle), radius + edge, colour)
    font = ImageFont.truetype(fonts.BOLD, _TYPE_SIZE * radius)
    pen.text(tuple(middle), str(number), INK, font, anchor="mm")
    return stamp.reduce(_OVERSAMPLING)
