"""Words as a chain: each letter has a bridge to the next, and to no other.

So the route of any maze in it, from the first letter to the last, passes through them all in order.
"""

from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from hedgerow.grids import journey
from hedgerow.shaping import lettering, letters, organic_outlines, stencil
from hedgerow.shaping.lettering import EM
from hedgerow.shaping.letters import Letter
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.fonts import typesetting
from hedgerow.support.options import lines_of

# In pixels:
_LANE_CLEARANCE = round(0.25 * EM)  # from the middle of a lane between lines to any letter
_BAND_CLEARANCE = round(0.12 * EM)  # as a cell's middle may lie off its lane's
_GAP_STEP = round(0.05 * EM)
_BLANK_LINE = round(0.6 * EM)
_LANE_MARGIN = round(0.09 * EM)  # half of the widest lane
_EXTRA_WEIGHT = round(0.019 * EM)  # on each side of a stroke, which leaves the letters apart
_FOOTING = round(0.07 * EM)  # how far a bridge reaches into a stroke
_SITE_STEP = round(0.04 * EM)  # between the places at which a bridge may begin

# A bridge costs its length in pixels, and more for each of these faults.
_COST_OF_A_SLANT = 1  # for each pixel that it rises or falls
_GOOD_CROSSING, _COST_OF_A_GRAZE = 0.36 * EM, 1.2  # the route sees less than this of a letter
_GOOD_STUB, _COST_OF_A_TIP = 0.16 * EM, 0.8  # at a stroke's tip it makes no fork, and seems a serif


class Chain(NamedTuple):
    """Words as a stencil, and the bridges that join its parts."""

    ink: Bools
    bridges: list[Ints]  # each a line of points, as (x, y) in the stencil's pixels
    letters: list[Letter]  # in reading order, and in their places on the stencil

    @property
    def ems_wide(self) -> float:
        return float(self.ink.shape[1] / EM)

    def bolder(self) -> "Chain":
        reach, (rows, columns) = _EXTRA_WEIGHT, self.ink.shape
        ink = np.zeros((rows + 2 * reach, columns + 2 * reach), bool)
        for down, across in np.ndindex(2 * reach + 1, 2 * reach + 1):
            if (down - reach) ** 2 + (across - reach) ** 2 <= reach**2:
                ink[down : down + rows, across : across + columns] |= self.ink
        moved = [letter.moved(reach, reach) for letter in self.letters]
        return Chain(ink, [bridge + reach for bridge in self.bridges], moved)


@lru_cache(maxsize=32)  # a book tries each word at several sizes
def chain_of(text: str, font: bytes | None) -> Chain:
    typesetting.require_settable(text, font, "text")
    texts = "\n".join(lines_of(text)).strip().splitlines()
    unstacked = [letters.in_line(line, font) for line in texts]
    if not any(unstacked):
        raise stencil.empty()
    lines, levels = _stacked(unstacked)
    heading = -1 if lettering.as_line(texts[0], font).runs_leftwards else 1
    bridges = _along(lines, levels, heading)
    in_order = [letter for line in lines for letter in line[::heading]]
    bridges += [bridge for letter in in_order for bridge in _to_its_accents(letter)]
    return _framed(in_order, bridges, has_lanes=len(lines) > 1)


def _stacked(lines: list[list[Letter]]) -> tuple[list[list[Letter]], list[int]]:
    """The lines that are not blank, centred one under another, and the y of each lane between."""
    gap = 2 * _LANE_CLEARANCE
    while True:
        stacked, reached = [], 0
        for line in lines:
            top, bottom = _top_and_bottom(line) if line else (0, _BLANK_LINE)
            if line:
                middle = sum(_sides_of(line)) // 2
                stacked.append([letter.moved(-middle, reached - top) for letter in line])
            reached += bottom - top + gap
        if (levels := _lane_levels(stacked, len(lines))) is not None:
            return stacked, levels
        gap += _GAP_STEP


def _lane_levels(lines: list[list[Letter]], count: int) -> list[int] | None:
    """The y of each lane, or None if the lines are too close. `count` includes blank lines.

    A lane keeps out of the bands where a journey has its ends, or one might be put on it.
    """
    extents = [_top_and_bottom(line) for line in lines]
    top, bottom = extents[0][0], extents[-1][1]
    band = (bottom - top) * journey.FIFTHS_OF_A_LINE // (5 * count) + _BAND_CLEARANCE
    levels = []
    for (_, above), (below, _) in pairwise(extents):
        highest = max(above + _LANE_CLEARANCE, top + band)
        lowest = min(below - _LANE_CLEARANCE, bottom - band)
        if highest > lowest:
            return None
        levels.append(min(max((above + below) // 2, highest), lowest))
    return levels


def _top_and_bottom(line: list[Letter]) -> tuple[int, int]:
    return min(one.top for one in line), max(one.bottom for one in line)


def _sides_of(line: list[Letter]) -> tuple[int, int]:
    return min(one.left for one in line), max(one.right for one in line)


def _along(lines: list[list[Letter]], levels: list[int], heading: int) -> list[Ints]:
    """The bridges between letters, and a lane from the end of each line to the start of the next.

    `heading` is 1 for words that run rightwards, and -1 for those that run leftwards.
    """
    bridges, ends = [], []
    for row, line in enumerate(lines):
        left, right = _sides_of(line)
        before, after = (left - _LANE_CLEARANCE, right + _LANE_CLEARANCE)[::heading]
        bodies = [letter.body() for letter in line[::heading]]
        way_in, *between, way_out = _cheapest_bridges(bodies, heading, before, after)
        bridges += between
        ends.append((way_in, way_out))
        if row:
            level, leaving = levels[row - 1], ends[row - 1][1]
            turns = [(leaving[-1, 0], level), (way_in[0, 0], level)]
            bridges.append(np.vstack((leaving, turns, way_in)))
    return bridges


def _cheapest_bridges(bodies: list[Letter], heading: int, before: int, after: int) -> list[Ints]:
    """A line's bridges: from x = `before` to its first letter, and so on to x = `after`.

    They are chosen together, by Viterbi's algorithm, since a letter's way in and its way out should
    lie apart.
    """
    sites = [side for body in bodies for side in _sites_on(body)[::heading]]
    faults = [_COST_OF_A_TIP * _nearness_to_a_tip(side) for side in sites]
    costs, came_from = faults[0] + np.abs(sites[0][:, 0] - before), []
    for step, (here, there) in enumerate(pairwise(sites)):
        across, down = np.abs(here[:, None] - there).transpose(2, 0, 1)
        lengths = np.hypot(across, down)
        if step % 2:
            steps = lengths + _COST_OF_A_SLANT * down
        else:  # within a letter
            steps = _COST_OF_A_GRAZE * (_GOOD_CROSSING - lengths).clip(0)
        totals = (costs[:, None] + steps).round(6)  # so that every platform breaks ties alike
        came_from.append(totals.argmin(axis=0))
        costs = totals.min(axis=0) + faults[step + 1]
    chosen = [int((costs + np.abs(sites[-1][:, 0] - after)).argmin())]
    for best in reversed(came_from):
        chosen.append(int(best[chosen[-1]]))
    points = [side[index] for side, index in zip(sites, reversed(chosen), strict=True)]
    points = [np.array((before, points[0][1])), *points, np.array((after, points[-1][1]))]
    return list(np.reshape(points, (-1, 2, 2)))


def _sites_on(body: Letter) -> tuple[Ints, Ints]:
    """The points just inside a letter's left edge, and its right, at which a bridge may end."""
    rows, firsts, lasts = body.edges()
    footings = np.minimum((lasts - firsts) // 2, _FOOTING)
    is_kept = rows % _SITE_STEP == 0  # the same rows in every letter, so that bridges are level
    is_kept[len(rows) // 2] = True
    left, right = (
        np.column_stack((x, rows))[is_kept] for x in (firsts + footings, lasts - footings)
    )
    return left, right


def _nearness_to_a_tip(sites: Ints) -> Ints:
    """For each site, the pixels by which it is too near the top or the foot of its letter."""
    rows = sites[:, 1]
    nearness: Ints = (_GOOD_STUB - np.minimum(rows - rows[0], rows[-1] - rows)).clip(0)
    return nearness


def _to_its_accents(letter: Letter) -> list[Ints]:
    """The short bridges that join the parts of one letter, from well inside each."""
    from scipy import ndimage

    parts = letter.parts()
    if parts.max() == 1:
        return []
    depths = np.asarray(ndimage.distance_transform_cdt(np.pad(letter.ink, 1), "taxicab"))[
        1:-1, 1:-1
    ]
    deepest = np.zeros(parts.max() + 1, int)
    np.maximum.at(deepest, parts[letter.ink], depths[letter.ink])
    on_rim = letter.ink & (depths == (deepest - 1).clip(1, _FOOTING)[parts])
    links = organic_outlines.shortest_links(np.argwhere(on_rim)[:, ::-1], parts[on_rim])
    return list(np.reshape(links, (-1, 2, 2)) + np.array((letter.left, letter.top)))


def _framed(in_order: list[Letter], bridges: list[Ints], has_lanes: bool) -> Chain:
    """The chain on a stencil that just holds its letters and its lanes."""
    whole = letters.together(in_order)
    left, right = whole.left, whole.right
    if has_lanes:
        across = np.vstack(bridges)[:, 0]
        left, right = (
            min(left, across.min() - _LANE_MARGIN),
            max(right, across.max() + _LANE_MARGIN),
        )
    ink = np.pad(whole.ink, ((0, 0), (whole.left - left, right - whole.right)))
    corner = np.array((left, whole.top))
    moved = [letter.moved(-left, -whole.top) for letter in in_order]
    return Chain(ink, [bridge - corner for bridge in bridges], moved)
