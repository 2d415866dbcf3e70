"""Where a grid's own doors and colours leave its ends open, what else the picture shows of them."""

import math
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from hedgerow.generation.source import Source
from hedgerow.grids.plan import Plan
from hedgerow.reading.pictures import hues

if TYPE_CHECKING:
    from PIL.Image import Image

_LEAST_DIFFERENCE = 20  # out of 255, in one channel, over the middle of a cell
_FEWEST_CELLS, _MOST_CELLS = 9, 250_000
_MIDDLE = np.linspace(-0.25, 0.25, 5)  # of a corridor; where a cell is sampled
_ODDER = 3  # how much more a marked cell differs than the third oddest
_ONE_MARK = 1.8  # corridors; two odd cells that are nearer have one mark over both
_A_DRAWING = 100  # the least range of greys, out of 255, that is more than paper's grain


def marked(plan: Plan, source: Source, picture: "Image") -> Plan:
    """The plan with ends at one or two cells that look unlike the rest, whatever their hue."""
    if not _FEWEST_CELLS <= plan.grid.cell_count <= _MOST_CELLS:
        return plan
    cells = np.flatnonzero(plan.grid.topology.members)
    x, y = source.points(plan, cells).T
    pixels = np.asarray(picture.convert("RGB"))
    offsets = np.unique((_MIDDLE * source.corridor).astype(int))
    rows = (y[:, None, None] + offsets[:, None]).clip(0, picture.height - 1)
    columns = (x[:, None, None] + offsets).clip(0, picture.width - 1)
    samples = pixels[rows, columns]
    colours = samples.mean(axis=(1, 2))
    gaps = np.abs(colours - np.median(colours, axis=0)).max(axis=1)
    odd = np.flatnonzero(gaps > max(_LEAST_DIFFERENCE, _ODDER * np.partition(gaps, -3)[-3]))
    ends = {*cells[odd].tolist(), plan.start, plan.finish} - {None}
    ends |= {cell for cell, _ in plan.doors if len(ends) == len(plan.doors) == 1}
    if not len(odd) or len(ends) != 2:
        return plan
    if math.dist(*source.points(plan, np.array(list(ends)))) < _ONE_MARK * source.corridor:
        return plan
    found = hues.hues_of(colours[odd][None].astype(np.uint8), _LEAST_DIFFERENCE)[0]
    hue_at = dict(zip(cells[odd].tolist(), found.tolist(), strict=True))
    start, finish = sorted(ends, key=lambda cell: (hue_at.get(cell, hues.BLUE + 0.5), cell))
    if plan.finish == start or plan.start == finish:
        start, finish = finish, start
    return replace(plan, start=start, finish=finish)


def is_bare(source: Source, picture: "Image") -> bool:
    """Whether the picture has nothing beside the maze that could hide a door or point at an end."""
    grey, reach = np.array(picture.convert("L")), round(source.corridor / 2) + 2
    lines = (source.rows, source.columns)
    grey[tuple(slice(max(line[0] - reach, 0), line[-1] + reach) for line in lines)] = grey[0, 0]
    return bool(np.ptp(grey) < _A_DRAWING)
