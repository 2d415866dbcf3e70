"""The core and the sleeve of a puzzle box, each as it stands on the printer's bed."""

import math
from typing import Any, NamedTuple

import numpy as np

from hedgerow.formats.fabrication.box import rings
from hedgerow.formats.fabrication.box.ends import Ends
from hedgerow.formats.fabrication.box.rings import Ring
from hedgerow.formats.fabrication.box.sizes import (
    CHAMFER,
    END,
    GRIP_HEIGHT,
    PIN_TIP,
    SLEEVE_WALL,
    BoxSizes,
)
from hedgerow.grids.plan import Plan
from hedgerow.grids.sides import E, N, S, W
from hedgerow.support.arrays import Bools, Bytes, Floats, Ints

_SAG = 0.03  # mm by which a straight side may fall short of its circle
_RIB_HEIGHT, _RIB_PITCH = 1.4, 6.0  # mm, on a grip
_RIB_FOOT = 0.4  # mm by which the hollows between ribs stand out from the sleeve
_CORNERS_A_RIB = 8
_GRIP_BEVEL = 0.8  # mm; it is half as wide as it is high


class _Stations(NamedTuple):
    """The places, round a part or along it, at which its surface has corners."""

    places: Floats
    cells: Ints  # the column or row of each
    rise: Floats  # from 0 on a groove's floor, or the pin's tip, to 1 at the end of the flank
    is_past_middle: Bools  # of its cell


def _stations(box: BoxSizes, middles: Floats, half_flat: float, pitch: float = 0) -> _Stations:
    """The stations across flats and their flanks. With a pitch, they also follow the curve between.

    Flanks have the same steps in both directions, so the creases between them run through corners.
    """
    longest = 2 * math.acos(1 - _SAG / box.bore_radius) * box.floor_radius
    flank = half_flat + np.linspace(0, box.flank, math.ceil(box.flank / longest) + 1)
    offsets = np.concatenate((-flank[::-1], flank))
    if pitch:
        ridge = pitch - 2 * flank[-1]
        between = np.linspace(0, ridge, math.ceil(ridge / longest) + 1)[1:-1]
        offsets = np.concatenate((offsets, flank[-1] + between))
    rise = np.minimum((abs(offsets) - half_flat) / box.flank, 1)
    return _Stations(
        (middles[:, None] + offsets).ravel(),
        np.arange(len(middles)).repeat(len(offsets)),
        np.tile(rise, len(middles)),
        np.tile(offsets > 0, len(middles)),
    )


def _round_the_box(box: BoxSizes, count: int, half_flat: float) -> _Stations:
    """The stations of `count` equal columns, as angles anticlockwise from the x axis."""
    pitch = math.tau * box.floor_radius / count
    found = _stations(box, (np.arange(count) + 0.5) * pitch, half_flat, pitch)
    angles = found.places / box.floor_radius % math.tau
    order = np.argsort(angles)
    return _Stations(
        angles[order], found.cells[order], found.rise[order], found.is_past_middle[order]
    )


def _grooves(plan: Plan, ends: Ends) -> Bytes:
    """The open sides by row, from the catch's upwards, and by column."""
    rows, columns = plan.grid.shape
    sides = np.zeros((rows + 1, columns), np.uint8)
    sides[:rows] = plan.open_sides.reshape(rows, columns)
    x, y = ends.top
    sides[: y + 1, x] |= 1 << N
    sides[:y, x] |= 1 << S
    x, y = ends.bottom
    sides[y:rows, x] |= 1 << S
    sides[y + 1 :, x] |= 1 << N
    # The pocket lies to the left, so the box starts to open as a jar does.
    sides[rows, x] |= 1 << W
    sides[rows, x - 1] |= 1 << E
    return sides[::-1]


def _relief(sides: Bytes, around: _Stations, along: _Stations) -> Floats:
    """The core's surface by height and angle: 0 on the floor of a groove, and 1 on a ridge."""
    here = sides[along.cells[:, None], around.cells]
    is_shut_sideways = (here >> np.where(around.is_past_middle, E, W)) & 1 == 0
    is_shut_lengthways = (here >> np.where(along.is_past_middle, N, S)[:, None]) & 1 == 0
    sideways, lengthways = around.rise, along.rise[:, None]
    # Every corner keeps its post, so the pin can never cut across diagonally.
    posts = np.minimum(sideways, lengthways)
    walls = np.maximum(sideways * is_shut_sideways, lengthways * is_shut_lengthways)
    return np.where(here == 0, 1, np.maximum(posts, walls))


def _grip(box: BoxSizes) -> list[Ring]:
    """The rings of a ribbed band that stands on the bed, with both of its edges bevelled.

    The last is round, as triangles from a ribbed ring to one with fewer corners would fold over.
    """
    outside = box.bore_radius + SLEEVE_WALL
    radius = outside + _RIB_FOOT + _GRIP_BEVEL / 2
    ribs = round(math.tau * radius / _RIB_PITCH)
    angles = np.linspace(0, math.tau, ribs * _CORNERS_A_RIB, endpoint=False)
    ribbed = radius + _RIB_HEIGHT * (1 + np.cos(ribs * angles)) / 2
    bevelled = ribbed - _GRIP_BEVEL / 2
    return [
        Ring(angles, bevelled, 0),
        Ring(angles, ribbed, _GRIP_BEVEL),
        Ring(angles, ribbed, GRIP_HEIGHT - _GRIP_BEVEL),
        Ring(angles, bevelled, GRIP_HEIGHT),
        Ring(angles, outside, GRIP_HEIGHT),
    ]


def core(box: BoxSizes, plan: Plan, ends: Ends) -> Any:
    """The Manifold of the cup that has the maze on its outside, standing on its floor."""
    around = _round_the_box(box, box.columns, box.half_floor)
    along = _stations(box, box.catch + np.arange(box.rows + 1) * box.row_pitch, box.half_floor)
    radii = box.floor_radius + box.depth * _relief(_grooves(plan, ends), around, along)
    angles, collar = around.places, radii[-1]
    room = rings.clear_of(box.inner_diameter / 2, angles)
    return rings.solid(
        [
            *_grip(box),
            Ring(angles, box.core_radius, GRIP_HEIGHT),
            *(Ring(angles, row, z) for row, z in zip(radii, along.places, strict=True)),
            Ring(angles, collar, box.rim - CHAMFER),
            Ring(angles, np.minimum(collar, box.core_radius - CHAMFER), box.rim),
            Ring(angles, room, box.rim),
            Ring(angles, room, END),
        ]
    )


def sleeve(box: BoxSizes) -> Any:
    """The Manifold of the cover, standing on its cap, so that its pin is near the top."""
    top_when_shut = box.rim + box.clearance + END
    mouth, pin = top_when_shut - box.mouth, top_when_shut - box.catch
    around = _round_the_box(box, 1, PIN_TIP)
    along = _stations(box, np.array([pin]), PIN_TIP)
    angles, grip = around.places, _grip(box)
    tip, bore = box.floor_radius + box.clearance, rings.clear_of(box.bore_radius, angles)
    radii = tip + (bore - tip) * np.maximum(around.rise, along.rise[:, None])
    round_the_pin = [Ring(angles, row, z) for row, z in zip(radii, along.places, strict=True)]
    return rings.solid(
        [
            *grip,
            grip[-1]._replace(z=mouth),
            Ring(angles, bore + CHAMFER, mouth),
            Ring(angles, bore, mouth - CHAMFER),
            *reversed(round_the_pin),
            Ring(angles, bore, END),
        ]
    )
