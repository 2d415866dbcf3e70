"""The picture that a solution will draw: its options, and the cells that it covers."""

import math
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.designs.hidden import emoji_features
from hedgerow.grids import GRIDS, Grid
from hedgerow.grids.organic import Organic
from hedgerow.shaping import lettering, masks, stencil
from hedgerow.support.arrays import Bools, Floats, Ints
from hedgerow.support.errors import MazeError, TooFineError, blaming, too_fine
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
_MOST_PLACES = 5000  # that are tried for the centre of a picture
_CELLS_AN_EM, _FEWEST_CELLS_AN_EM = 26, 17


class _Ink(NamedTuple):
    pixels: Bools
    ems_wide: float = 0  # if it is words
    emoji: str | None = None  # if the words are just one

    @property
    def size(self) -> Ints:
        return np.array(self.pixels.shape[::-1])

    def usual_width(self) -> float:
        """The picture's width in cells, in a maze that was given no size."""
        width, height = self.size.tolist()
        if self.emoji:
            return float(emoji_features.USUAL_SIDE * width / max(width, height))
        return self.ems_wide * _CELLS_AN_EM or _DEFAULT_WIDTH / math.sqrt(height / width)

    def for_side(self, cells: float) -> Bools:
        """The pixels to lay over so many cells. A large enough emoji shows its features."""
        if self.emoji and cells >= emoji_features.LEAST_SIDE:
            return emoji_features.stencil(self.emoji, round(cells))
        return stencil.shrink(self.pixels, math.ceil(4 * cells))


def asked_for(values: Values) -> str | None:
    """The name of the option that gives a picture, if one does."""
    if values["reveal"] is not None:
        return "reveal"
    return None if values["reveal_mask"] is None else "reveal_mask"


def size_for(values: Values) -> Values:
    """The width and height, where neither they nor an outline are given."""
    kind, width, height = GRIDS[values["grid"]], values["width"], values["height"]
    source, ink = values["reveal_mask"], _ink(values)
    rows, columns = source.shape if isinstance(source, np.ndarray) else (0, 0)
    if rows and kind.has_columns and (width or columns, height or rows) == (columns, rows):
        return {"width": columns, "height": rows}
    proportion = len(ink.pixels) / ink.pixels.shape[1]
    wide = ink.usual_width()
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
    made as large as fits. If an outline has too little room there, it goes where there is most.
    """
    source, name = values["reveal_mask"], asked_for(values)
    if isinstance(source, np.ndarray) and source.shape == grid.shape:
        cells: Bools = source.reshape(-1) & grid.topology.members
        if not cells.any():
            raise MazeError("the picture covers no cell of the maze", name)
        return cells
    ink, extent = _ink(values), np.array(grid.geometry.extent)
    if grid.takes_any_outline and grid.has_outline:  # no cell lies outside, to show what is cut off
        return _laid(ink, grid, name, *_roomiest_part(grid, ink))
    try:
        room = extent - np.minimum(2 * _MARGIN, extent / 5)
        return _laid(ink, grid, name, np.zeros(2), room)
    except TooFineError:
        if grid.topology.members.all():
            raise
    return _laid(ink, grid, name, *_roomiest_part(grid, ink))


def _laid(ink: _Ink, grid: Grid, name: str | None, shift: Floats, room: Floats) -> Bools:
    """The picture's cells, at the largest scale at which it lies within the outline.

    It starts as large as the width and height in `room`, and lies `shift` from the grid's centre.
    """
    extent, size = np.array(grid.geometry.extent), ink.size
    scale = float((room / size).min())  # cells a pixel
    for _ in range(20):
        if ink.ems_wide and (cells_an_em := scale * size[0] / ink.ems_wide) < _FEWEST_CELLS_AN_EM:
            needed = math.ceil(grid.width * _FEWEST_CELLS_AN_EM / cells_an_em) + 1
            raise too_fine_for(grid, name, needed)
        shrunk = ink.for_side(scale * size.max())
        spare = ((extent / scale - size) * shrunk.shape[::-1] / size / 2).round().astype(int)
        moved = (shift / scale * shrunk.shape[::-1] / size).round().astype(int).clip(-spare, spare)
        padded = np.pad(shrunk, np.c_[spare + moved, spare - moved][::-1])
        try:
            cells = stencil.cells_under(padded, grid)
        except TooFineError:
            break
        is_whole = not grid.is_round or not cells[grid.row_starts[-2] :].any()
        if is_whole and (cells & grid.topology.members).sum() >= 0.99 * cells.sum():
            return cells & grid.topology.members
        scale *= 0.95
    raise too_fine_for(grid, name)


def _roomiest_part(grid: Grid, ink: _Ink) -> tuple[Floats, Floats]:
    """The largest box of the picture's proportion in the outline, as `_laid`'s shift and room."""
    from scipy.spatial import KDTree

    extent, size = np.array(grid.geometry.extent), ink.size
    rim = grid.geometry.centres(_rim(grid))
    cells = np.flatnonzero(grid.topology.members)
    places = grid.geometry.centres(cells[:: len(cells) // _MOST_PLACES + 1])
    # Measured in the picture's widths and heights, the box is a square that reaches the rim.
    reach = np.asarray(KDTree(rim / size).query(places / size, p=np.inf)[0])
    reach = np.minimum(reach, (np.minimum(places, extent - places) / size).min(axis=1))  # or a seam
    best = int(reach.argmax())
    return places[best] - extent / 2, np.clip(2 * reach[best] * size, 1, extent)


def _rim(grid: Grid) -> Ints:
    """The cells at the edge of the outline and of its holes."""
    if isinstance(grid, Organic):  # its cells have no face towards a hole
        return grid.rim()
    topology = grid.topology
    return np.flatnonzero(topology.members & (topology.sides != topology.faces()))


def too_fine_for(
    grid: Grid, name: str | None, likely_width: int = 0, advice: str = ""
) -> MazeError:
    fault = Message("the hidden picture is too fine for this {grid}", grid=grid)
    return too_fine(fault, name, grid.width, likely_width, advice)


def _ink(values: Values) -> _Ink:
    if text := values["reveal"]:
        with blaming("reveal", in_place_of="text"), blaming("reveal", in_place_of="mask"):
            pixels, ems_wide = lettering.letter(text, values["font"])
        is_emoji = lettering.is_one_emoji(text, values["font"])
        return _Ink(pixels, ems_wide, text if is_emoji else None)
    source = values["reveal_mask"]
    with blaming("reveal_mask", in_place_of="mask"):
        return _Ink(stencil.trim(source if isinstance(source, np.ndarray) else source.stencil))
