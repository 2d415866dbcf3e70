"""The picture that a solution will draw: its options, and the cells that it covers."""

import math
from dataclasses import replace

import numpy as np

from hedgerow.grids import GRIDS, Grid
from hedgerow.shaping import lettering, masks, stencil
from hedgerow.support.arrays import Bools
from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, words

REVEAL = words("reveal", "Words that the solution spells, once it is shaded in.", 80).shown(
    "Words that the solution draws", "puzzle", none="Such as I ♥ U"
)
REVEAL_MASK = replace(
    masks.MASK, name="reveal_mask", help="A picture that the solution draws, once it is shaded in."
).shown("Picture that the solution draws", "puzzle")
OPTIONS = (REVEAL, REVEAL_MASK)

_MARGIN = 2  # cells
_DEFAULT_WIDTH = 44
_CELLS_AN_EM, _FEWEST_CELLS_AN_EM = 26, 17


def asked_for(values: Values) -> str | None:
    """The name of the option that gives a picture, if one does."""
    if values["reveal"] is not None:
        return "reveal"
    return None if values["reveal_mask"] is None else "reveal_mask"


def size_for(values: Values) -> Values:
    """The width and height, where neither they nor an outline are given."""
    kind, width, height = GRIDS[values["grid"]], values["width"], values["height"]
    source, (ink, ems) = values["reveal_mask"], _ink(values)
    rows, columns = source.shape if isinstance(source, np.ndarray) else (0, 0)
    if rows and kind.has_columns and (width or columns, height or rows) == (columns, rows):
        return {"width": columns, "height": rows}
    proportion = len(ink) / ink.shape[1]
    wide = ems * _CELLS_AN_EM or _DEFAULT_WIDTH / math.sqrt(proportion)
    if any(values[name] is not None for name in ("shape", "mask", "text")):
        has_own_size = width or height or values["text"] or isinstance(values["mask"], np.ndarray)
        return {} if has_own_size else {"width": round(1.7 * wide * kind.cells_across)}
    if kind.is_round:
        return {"width": width or height or round(wide * math.hypot(1, proportion) / 2) + _MARGIN}
    if height:
        wide = (height - 2 * _MARGIN) * 1000 / kind.height_for(1000, proportion) / kind.cells_across
    width = width or max(round((wide + 2 * _MARGIN) * kind.cells_across), 2)
    inner = max(1 - 2 * _MARGIN * kind.cells_across / width, 0)
    return {
        "width": width,
        "height": height or kind.height_for(width, proportion * inner + 1 - inner),
    }


def cells_of(values: Values, grid: Grid) -> Bools:
    """The cells that the picture covers.

    In an array of the grid's shape, each element is one cell. Any other picture is centred, and
    made as large as fits.
    """
    source, name = values["reveal_mask"], asked_for(values)
    if isinstance(source, np.ndarray) and source.shape == grid.shape:
        cells: Bools = source.reshape(-1) & grid.topology.members
        if not cells.any():
            raise MazeError("the picture covers no cell of the maze", name)
        return cells
    (ink, ems), extent = _ink(values), np.array(grid.geometry.extent)
    size = np.array(ink.shape[::-1])
    scale = float(((extent - np.minimum(2 * _MARGIN, extent / 5)) / size).min())  # cells a pixel
    for _ in range(20):
        if ems and (cells_an_em := scale * size[0] / ems) < _FEWEST_CELLS_AN_EM:
            needed = math.ceil(grid.width * _FEWEST_CELLS_AN_EM / cells_an_em) + 1
            advice = Message(
                "give a width of {width} or more and no height, or no size", width=needed
            )
            raise too_fine(grid, name, advice)
        shrunk = stencil.shrink(ink, math.ceil(4 * scale * size.max()))
        spare = ((extent / scale - size) * shrunk.shape[::-1] / size / 2).round().astype(int)
        try:
            cells = stencil.cells_under(np.pad(shrunk, np.c_[spare, spare][::-1]), grid)
        except MazeError:
            break
        is_whole = not grid.is_round or not cells[grid.row_starts[-2] :].any()
        if is_whole and (cells & grid.topology.members).sum() >= 0.99 * cells.sum():
            return cells & grid.topology.members
        scale *= 0.95
    raise too_fine(grid, name)


def too_fine(grid: Grid, name: str | None, advice: Message | None = None) -> MazeError:
    return MazeError(
        "the hidden picture is too fine for this {grid}; {advice}",
        name,
        grid=grid,
        advice=advice or Message("make the maze larger"),
    )


def _ink(values: Values) -> tuple[Bools, float]:
    """The picture's pixels; and its width in ems if it is words, or else 0."""
    try:
        if values["reveal"]:
            return lettering.letter(values["reveal"], values["font"])
        source = values["reveal_mask"]
        return stencil.trim(source if isinstance(source, np.ndarray) else source.stencil), 0
    except MazeError as error:
        error.option = error.option if error.option == "font" else asked_for(values)
        raise
