"""Tints a name's letters and leaves its bridges white, so that "ll" cannot be read as "H"."""

from dataclasses import replace

import numpy as np

from hedgerow.drawing import parts
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.paths import Paths
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids.organic import pebbles
from hedgerow.shaping import letter_chain, masks, organic_outlines, stencil
from hedgerow.support.arrays import Bools
from hedgerow.support.options import Values

_PIXELS_A_SEGMENT = 4  # of a letter's outline
_FURTHEST_FROM_A_CELL = 2  # cells, from a corner of a letter


def on_letters_only(drawing: Drawing, maze: MazeData, look: Values) -> Drawing:
    """The drawing of a maze; if that is made of words, with its tint only on their letters."""
    recipe, grid = maze.recipe, maze.plan.grid
    if not recipe or "text" not in recipe.figures or look.get("tint_color", "none") == "none":
        return drawing
    if grid.is_round or not grid.is_flat or not recipe.keeps_the_grid:
        return drawing
    letters = _letters_on(grid, letter_chain.chain_of(recipe.figures["text"], recipe.font))
    if not _are_all_in(grid, letters):
        return drawing
    layers = [replace(one, paths=letters) if one.role == "floor" else one for one in drawing.layers]
    return replace(drawing, layers=layers)


def _are_all_in(grid: Grid, letters: Paths) -> bool:
    """Whether every letter has cells. With `islands`, the maze may be only the largest one."""
    if not grid.takes_any_outline:  # these letters are made of the maze's own cells
        return True
    centres = grid.geometry.centres(np.flatnonzero(grid.topology.members))
    gaps = (np.hypot(*(centres - point).T).min() for point in letters.points[letters.begins])
    return all(gap <= _FURTHEST_FROM_A_CELL for gap in gaps)


def _letters_on(grid: Grid, chain: letter_chain.Chain) -> Paths:
    if not grid.takes_any_outline:
        cells = stencil.cells_under(chain.ink, grid) & grid.topology.members
        return parts.floors(grid, np.flatnonzero(cells))
    ink = masks.in_weight_for(chain, grid.width).ink
    top, depth = organic_outlines.band_of(ink, grid.width, grid.height)
    outline = _outline_of(ink)
    shares = outline.points / ink.shape[::-1] * (1, depth) + (0, top)
    return replace(outline, points=shares * grid.geometry.extent)


def _outline_of(ink: Bools) -> Paths:
    labels = np.where(np.pad(ink, 1), np.int32(0), np.int32(-1))
    tails, heads = pebbles.trace(labels)[:, :2].T
    begins = tails != np.append(-1, heads[:-1])
    y, x = np.divmod(tails, labels.shape[1])
    corners = Paths(np.column_stack((x, y)) - 1.0, np.zeros(len(tails)), begins)
    return corners.only(begins | (np.arange(len(tails)) % _PIXELS_A_SEGMENT == 0))
