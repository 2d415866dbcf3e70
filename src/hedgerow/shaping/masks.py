"""From the size, grid, shape, mask and text options to the grid that is carved."""

import math
import os
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TYPE_CHECKING, Any

import numpy as np

from hedgerow.grids import GRIDS, Admit, Grid, LinkKind, extended, journey
from hedgerow.grids.grid import SMALL
from hedgerow.grids.organic import Organic, pixels_by_corridors, pixels_for
from hedgerow.shaping import (
    illustration,
    letter_chain,
    lettering,
    organic_outlines,
    outlines,
    portrait,
    stencil,
)
from hedgerow.support import bit_codes, files, fonts, images, limits
from hedgerow.support.arrays import Bools, Ints
from hedgerow.support.errors import MazeError, blaming, too_fine
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Option, Values, choice, flag, lines_of, whole, words

if TYPE_CHECKING:
    from PIL.Image import Image

_Layout = tuple[Grid, Callable[[], Bools]]  # a whole grid, and how to find its mask

DEFAULT_SIZE = 20
_DEFAULT_PICTURE_SIZE = 40
_CELLS_AN_EM, FEWEST_CELLS_AN_EM = 26, 10
_PEBBLES_AN_EM, FEWEST_PEBBLES_AN_EM = 13, 3.5
_BOLDER_UNDER = 9  # pebbles an em; a thin stroke has no room for a wall, nor an accent for a cell


@dataclass(frozen=True)
class Figure:
    """The figure found in a picture. It is scaled to the grid, while an array may be the cells."""

    stencil: Bools


def figure_in(picture: "Image") -> Figure:
    from hedgerow.shaping.figure import figure_of

    return Figure(figure_of(picture))


def _as_mask(value: Any) -> Bools | Figure:
    if isinstance(value, Figure):
        return value
    if bit_codes.is_code(value):
        return bit_codes.decode(value)
    if isinstance(value, str | os.PathLike):
        value = images.open_picture(files.read_bytes(value))
    if images.is_picture(value):
        return figure_in(value)
    array = np.asarray(value)
    if array.ndim != 2 or not array.size:
        raise ValueError
    if array.dtype != bool and not np.isin(array, (0, 1)).all():
        raise ValueError
    return array.astype(bool)


def _as_shape(value: Any) -> Any:
    return value.strip() if typesetting.is_emoji(value) else _NAMED_SHAPE.convert(value)


_NAMED_SHAPE = choice(
    "shape", "An outline for the maze: one of these, or an emoji.", outlines.OUTLINES
)
SHAPE = replace(
    _NAMED_SHAPE,
    convert=_as_shape,
    expects=Message("{one}, or one emoji", one=_NAMED_SHAPE.expects),
).shown("Outline", "shape", none="None")
MASK = Option(
    "mask",
    "A picture, whose figure becomes the maze.",
    "a picture's path, a Pillow image or a 2-D array of booleans",
    _as_mask,
    names_file=True,
    annotation="str | PathLike[str] | Image | ArrayLike",
).shown("Picture (its figure becomes the maze)", "shape")
INVERT = (
    flag("invert", "Fill the mask's background in place of its figure.")
    .only_with("mask")
    .shown("Fill the background instead", "shape")
)
TEXT = words("text", "Words to make into a maze; \\n starts a new line.", 80).shown(
    "Words", "shape", none="Such as a name"
)
FONT = fonts.FONT.only_with("text", "reveal")
TEXT_LINES = (
    whole("text_lines", "The mask is so many lines of words; below 0, they run leftwards.", -80, 80)
    .only_with("mask")
    .shown(None, None)
)
OPTIONS = (
    illustration.PICTURE,
    portrait.PHOTO,
    SHAPE,
    TEXT,
    FONT,
    MASK,
    INVERT,
    choice(
        "islands",
        "Join the separate parts of a mask with bridges, or keep only the largest.",
        ("bridge", "largest"),
    )
    .only_with("mask", "text")
    .shown("Separate parts", "shape", none="Bridge"),
    TEXT_LINES,
)


def build_grid(values: Values, admit: Admit) -> Grid:
    """The grid that the options describe, with its outline, floors and seams.

    An emoji in `values` becomes a mask there, as a recipe must not depend on a font.
    """
    if values["picture"] is not None:
        size = values["width"], values["height"]
        with blaming("picture", in_place_of="mask"):
            grid = illustration.grid_over(values["picture"], GRIDS[values["grid"]], *size)
        admit(grid := extended(grid, values))
        return grid
    if values["photo"] is not None:
        size = values["width"], values["height"]
        return portrait.grid_over(values["photo"], GRIDS[values["grid"]], *size, admit)
    given = next((name for name in _MASKERS if values[name] is not None), None)
    if given is None:
        grid = extended(_without_outline(values), values)
        admit(grid)
        return grid
    source = given
    if values["shape"] not in (None, *outlines.OUTLINES):
        values |= {"mask": Figure(lettering.silhouette(values["shape"])), "shape": None}
        source = "mask"
    with blaming(given, in_place_of="mask"):
        return _with_outline(source, values, admit)


def _with_outline(source: str, values: Values, admit: Admit) -> Grid:
    """The grid in the outline that the option named `source` gives."""
    if issubclass(kind := GRIDS[values["grid"]], Organic):
        grid = _cut_to_fit(kind, values)
        mask = grid.topology.members
    else:
        grid, mask = _whole_grid_and_mask(source, values, admit)
    lines = values["text_lines"]
    if values["text"]:
        lines = _lines_to_follow(values["text"], values["font"], grid, mask)
    grid = extended(grid.masked(mask, lines), values)
    admit(grid)
    if values["wrap"] and not (grid.topology.sides & grid.topology.sides_of(LinkKind.SEAM)).any():
        raise MazeError(
            "this {outline} does not meet itself at the seam; give no {@wrap}",
            "wrap",
            outline=Mention(source),
        )
    return grid


def _without_outline(values: Values) -> Grid:
    kind = GRIDS[values["grid"]]
    width = values["width"] or values["height"] or DEFAULT_SIZE
    height = values["height"] or width
    return _small(kind, width, height) if width * height <= SMALL // 4 else kind(width, height)


def _whole_grid_and_mask(source: str, values: Values, admit: Admit) -> tuple[Grid, Bools]:
    """A grid, and the connected cells of it that the option named `source` covers."""
    grid, lay_out = _MASKERS[source](values)
    admit(extended(grid, values))
    with limits.memory_for(60 * grid.size, "laying out this mask"):
        mask = lay_out().reshape(-1)
    if not mask.any():
        raise MazeError(
            "the {outline} covers no cell of a {grid}", source, outline=Mention(source), grid=grid
        )
    # A named shape's only islands are specks at its tips.
    return grid, stencil.connected(grid, mask, "largest" if values["shape"] else values["islands"])


@lru_cache(maxsize=16)
def _small(kind: type[Grid], width: int, height: int) -> Grid:
    return kind(width, height)


def _cut_to_fit(kind: type[Organic], values: Values) -> Grid:
    """A grid whose cells are cut to fit the outline."""
    if values["shape"]:
        return _cut_to_shape(kind, values["shape"], values["width"], values["height"])
    return _cut_to_text(kind, values) if values["text"] else _cut_to_mask(kind, values)


def _cut_to_shape(kind: type[Organic], name: str, width: int | None, height: int | None) -> Grid:
    if not width:
        width = max(round(height / outlines.proportion(name)), 1) if height else DEFAULT_SIZE
    return organic_outlines.of_shape(kind, name, width, height)


def _cut_to_text(kind: type[Organic], values: Values) -> Grid:
    chain = _chain_for(values)
    width = _width_for(chain.ink, values, usual=max(chain.ems_wide * _PEBBLES_AN_EM, 2))
    needed = math.ceil(chain.ems_wide * FEWEST_PEBBLES_AN_EM)
    if width < needed:
        raise too_fine(Message("the {@text} is too fine at this size"), "text", width, needed)
    chain = in_weight_for(chain, width)
    size = width, values["height"]
    return organic_outlines.of_figure(kind, chain.ink, *size, values["islands"], chain.bridges)


def in_weight_for(chain: letter_chain.Chain, width: int) -> letter_chain.Chain:
    """The words, as bold as they must be in fitted cells at this width."""
    return chain.bolder() if width < chain.ems_wide * _BOLDER_UNDER else chain


def _chain_for(values: Values) -> letter_chain.Chain:
    chain = letter_chain.chain_of(values["text"], values["font"])
    return chain._replace(bridges=[]) if values["islands"] == "largest" else chain


def _cut_to_mask(kind: type[Organic], values: Values) -> Grid:
    width, height, source = values["width"], values["height"], values["mask"]
    ink = (source if isinstance(source, np.ndarray) else source.stencil) ^ values["invert"]
    if width and height:
        in_recipes = pixels_for(width, height), pixels_by_corridors(width, height, kind.paving)
        if ink.shape in in_recipes:
            return kind(width, height, outline=bit_codes.encode(ink))
    ink = stencil.trim(ink)
    width = _width_for(ink, values, usual=DEFAULT_SIZE)
    return organic_outlines.of_figure(kind, ink, width, height, values["islands"])


def _width_for(ink: Bools, values: Values, usual: float) -> int:
    """The width that was asked for, or that follows from the height, or else the usual one."""
    if values["width"]:
        return int(values["width"])
    width: float = values["height"] * ink.shape[1] / len(ink) if values["height"] else usual
    return max(round(width), 1)


def _lines_to_follow(text: str, font: bytes | None, grid: Grid, mask: Bools) -> int | None:
    """The `text_lines` that make a solution follow the words in reading order.

    It is None where the outline alone does that, or is one letter, so that recipes stay short.
    """
    lines = "\n".join(lines_of(text)).strip().splitlines()
    if lettering.as_line(lines[0], font).runs_leftwards:
        return -len(lines)
    if len(lines) > 1:
        return len(lines)
    way = journey.longest_way(grid.geometry.whole_centres(np.flatnonzero(mask)))
    return 1 if len(text) > 1 and way != journey.RIGHT else None


def _sized(values: Values, proportion: float, default_width: float) -> Grid:
    """A grid of the asked size; what is not asked follows from the picture's proportion."""
    kind, width, height = GRIDS[values["grid"]], values["width"], values["height"]
    if not width and height:
        width = max(1, round(height * 1000 / kind.height_for(1000, proportion)))
    across = math.hypot(1, proportion) / 2 if kind.is_round else kind.cells_across
    width = width or round(default_width * across)
    return kind(width, height or kind.height_for(width, proportion))


def _from_shape(values: Values) -> _Layout:
    grid = _sized(values, outlines.proportion(values["shape"]), 1.5 * DEFAULT_SIZE)
    return grid, lambda: outlines.cells_inside(values["shape"], grid)


def _from_mask(values: Values) -> _Layout:
    source = values["mask"]
    if isinstance(source, np.ndarray):
        rows, columns = source.shape
        kind, ink = GRIDS[values["grid"]], source ^ values["invert"]
        width, height = values["width"] or columns, values["height"] or rows
        if values["width"] or kind.has_columns:
            if kind.is_round:
                height = values["height"] or width
            grid = kind(width, height)
            if grid.shape == source.shape:  # each element is one cell
                return grid, lambda: ink
    else:
        ink = source.stencil ^ values["invert"]
    ink = stencil.trim(ink)
    return _laid_over(_sized(values, ink.shape[0] / ink.shape[1], _DEFAULT_PICTURE_SIZE), ink)


def _from_text(values: Values) -> _Layout:
    chain = _chain_for(values)
    ink, ems_wide = chain.ink, chain.ems_wide
    proportion = ink.shape[0] / ink.shape[1]
    grid = _sized(values, proportion, max(ems_wide * _CELLS_AN_EM, 2))
    across, down = grid.geometry.extent
    cells_an_em = min(across, grid.width + 1, (down + 1) / proportion) / ems_wide
    if grid.is_round:
        cells_an_em = across / math.hypot(1, proportion) / ems_wide
    if cells_an_em < FEWEST_CELLS_AN_EM:
        needed = math.ceil(grid.width * FEWEST_CELLS_AN_EM / cells_an_em) + 1
        fault = Message("the {@text} is too fine for a {grid}", grid=grid)
        raise too_fine(fault, "text", grid.width, needed)
    return _laid_over(grid, ink, chain.bridges)


_MASKERS = {"shape": _from_shape, "mask": _from_mask, "text": _from_text}


def _laid_over(grid: Grid, ink: Bools, bridges: Sequence[Ints] = ()) -> _Layout:
    if grid.is_round:  # pad the picture until all of its ink is inside
        columns, rows = np.vstack([np.argwhere(ink)[:, ::-1], *bridges]).T
        reach = np.hypot(rows - (len(ink) - 1) / 2, columns - (ink.shape[1] - 1) / 2).max()
        above, beside = (max(round(reach - length / 2), 0) for length in ink.shape)
        ink = np.pad(ink, ((above, above), (beside, beside)))
        bridges = [bridge + np.array((beside, above)) for bridge in bridges]

    def lay_out() -> Bools:
        cells = stencil.cells_under(ink, grid)
        return cells | stencil.cells_along(bridges, ink.shape, grid) if bridges else cells

    return grid, lay_out
