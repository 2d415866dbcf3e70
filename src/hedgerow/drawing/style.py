"""The options that pictures share."""

import math

import numpy as np

from hedgerow.drawing import artwork, icons, items
from hedgerow.drawing.teaching.instructions import INSTRUCTION
from hedgerow.drawing.trails import TRAIL, type_size
from hedgerow.grids import Grid, LinkKind
from hedgerow.support import fonts, limits
from hedgerow.support.colours import lightness
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import LANGUAGE
from hedgerow.support.messages import Message, as_message, later
from hedgerow.support.options import Values, choice, colour, flag, number, whole

SOLUTION = flag("solution", "Draw the path from start to finish.")
SHADE = flag("shade", "Colour the cells by their distance from the start.")
CELL_SIZE = whole(
    "cell_size", "Pixels from one wall to the next; 2 gives a pixel a tile.", 2, 1000
).shown("Cell size (pixels)")
WALL_WIDTH = number("wall_width", "Wall thickness: pixels, or points in a PDF.", 0.1, 999).shown(
    "Wall width (pixels)"
)
COLOURS = (
    colour("wall_color", "The colour of the walls.", "#1b1f24"),
    colour("background", "The colour behind the maze, or none.", "#ffffff", may_be_clear=True),
    colour(
        "floor_color", "The colour of the floor, or none; a shaped maze has a tint.", None, True
    ),
    colour("solution_color", "The colour of the solution.", "#1c7ed6").only_with("solution"),
    colour("start_color", "The colour of the start.", "#2b9348"),
    colour("finish_color", "The colour of the finish.", "#e03131"),
)
STYLE = choice(
    "style",
    "Corridors between walls, or inset as tubes; a weave is always inset.",
    ("walls", "inset"),
).shown("Corridors", none="Usual")
SEAMLESS = flag("seamless", "Cut a wrapped maze's picture at its seams, so that copies of it join.")
FONT = fonts.FONT.only_with("title", "trail", "instruction")
PICTURE = (
    SOLUTION,
    SHADE,
    TRAIL,
    FONT,
    STYLE,
    artwork.ART,
    *icons.OPTIONS,
    *items.OPTIONS,
    CELL_SIZE,
    WALL_WIDTH,
    *COLOURS,
)
WORDED = (INSTRUCTION, LANGUAGE)  # of the pictures that are still, and can have words beside them
DEFAULTS = {option.name: option.default for option in PICTURE}
LINES_ONLY = {"floor_color": "none", "lines_only": True}

LIGHT_WALLS = "#b8c0cc"  # not white, as an animation has pale tones
MASK_TINT = "#f6efdc"  # without it, letters and holes are hard to tell from corridors
SHADES = 48
TUBE_LINE = 0.62  # the usual thickness of an inset corridor's outline, in walls
_SMALLEST_TYPE, _USUAL_TYPE, _SMALLEST_TUBE = 8, 19, 6  # pixels
_USUAL_CELL, _ROOMY_CELL = 24, 32  # pixels; tubes and the signs of stairs need the larger
_CELL_FOR_ITEMS, _TUBE_FOR_ITEMS = 40, 56
_ROOM_IN_A_TUBE = 0.55  # of a cell
_WALLS_A_CELL = 8  # a wall is usually this many times thinner than a cell
_WALLS_A_PORTRAIT_S_CELL = 12  # where it is lightest
_LONGEST_PORTRAIT = 2000  # pixels
_ARROWS_A_PORTRAIT = 40  # along its longer side
_THICKEST_WALL = 0.75  # of a cell
_DARK = 0.3  # in lightness
_RAMP = np.array(
    [(255, 247, 204), (255, 205, 148), (247, 159, 160), (205, 146, 219), (139, 140, 230)]
)


def floor_of(look: Values) -> str:
    """The floor's colour: its own, or else the background's, which may be none."""
    floor = look.get("floor_color")
    return str(look.get("background", "none") if floor in (None, "none") else floor)


def has_dark_floor(look: Values) -> bool:
    """Whether dark walls would be lost on the floor. Shading covers it in light colours."""
    return lightness(floor_of(look).replace("none", "#ffffff")) < _DARK and not look.get("shade")


def is_tinted(grid: Grid, look: Values) -> bool:
    if grid.art:
        return False
    return grid.has_outline and all(look[n] == DEFAULTS[n] for n in ("background", "wall_color"))


def margin_for(grid: Grid, look: Values) -> float:
    """The margin in cells all round a maze, for the arrows and icons at its doors."""
    return arrow_length(grid, look) + icons.size_on(grid, look)


def arrow_length(grid: Grid, look: Values) -> float:
    """The length in cells of the arrows at the doors. A portrait's are seen from afar."""
    usual = max(grid.geometry.extent) / _ARROWS_A_PORTRAIT if grid.is_portrait else 1
    return float(look.get("arrow_length", max(usual, 1)))


def tube_for(grid: Grid) -> float:
    """The width in cells of a tube and its outline. Sharp bends need more space between them."""
    return 0.76 if grid.geometry.sharp else 0.66


def is_inset(grid: Grid, look: Values) -> bool:
    return grid.has(LinkKind.UNDERPASS) or look.get("style") == "inset"


def shades() -> list[str]:
    """Colours from near to far. All are light enough for walls and the solution to stand out."""
    places = np.linspace(0, len(_RAMP) - 1, SHADES)
    channels = [np.interp(places, range(len(_RAMP)), channel) for channel in _RAMP.T]
    return ["#" + bytes(row).hex() for row in np.transpose(channels).round().astype(np.uint8)]


def pixel_sizes(grid: Grid, style: Values, smallest: int, longest_side: int) -> tuple[int, float]:
    """The cell size and wall width. Cells of a large maze shrink towards `smallest` by default."""
    if style.get("seamless") and not grid.has(LinkKind.SEAM):
        raise MazeError("{@seamless} applies only with {@wrap}", "seamless")
    inset = is_inset(grid, style)
    usual = _ROOMY_CELL if inset or grid.has(LinkKind.STAIR) else _USUAL_CELL
    if style.get("task"):
        usual = _TUBE_FOR_ITEMS if inset else _CELL_FOR_ITEMS
        smallest = math.ceil(least_cell_for_items(grid, style, _SMALLEST_TYPE))
    if grid.is_portrait:
        longest_side = min(longest_side, _LONGEST_PORTRAIT)
    fitting = int(min(max(longest_side // max(grid.geometry.extent), smallest), usual))
    if trail := style.get("trail"):
        fitting = max(fitting, math.ceil(_USUAL_TYPE / type_size(trail, style["font"], inset)))
    cell: int = style["cell_size"] or max(fitting, int(2 * (style["wall_width"] or 0)))
    thin = cell / _WALLS_A_PORTRAIT_S_CELL if grid.is_portrait else round(cell / _WALLS_A_CELL)
    wall: float = style["wall_width"] or max(1, thin)
    require_corridor(cell, wall, "wall_width")
    if inset and cell < _SMALLEST_TUBE:
        raise MazeError(
            "inset corridors need cells of {least} pixels or more",
            "cell_size",
            least=_SMALLEST_TUBE,
        )
    advice = later("use a {@cell_size} of at least {cell}")
    require_legible(grid, style, cell, _SMALLEST_TYPE, advice)
    return cell, wall


def require_legible(
    grid: Grid, style: Values, cell: float, least: float, advice: str | Message
) -> None:
    """Refuse a trail whose type would be smaller than `least`.

    `advice` is a template. It may name the `cell` size that would do, or the `width` at this size.
    """
    if not (trail := style.get("trail")):
        return
    limits.TRAIL_CELLS.check(grid.size, "trail")
    needed = least / type_size(trail, style["font"], is_inset(grid, style))
    if cell < needed:
        width = max(int((grid.width + 2) * cell / needed) - 2, 1)  # a cell of margin on each side
        way_out = Message(as_message(advice).template, cell=math.ceil(needed), width=width)
        raise MazeError("the trail would be too small to read; {advice}", "trail", advice=way_out)


def least_cell_for_items(grid: Grid, look: Values, smallest_type: float) -> float:
    """The size of a cell in which the items of the look's task are clear."""
    share = _ROOM_IN_A_TUBE if is_inset(grid, look) else 1 - 1 / _WALLS_A_CELL
    return items.least_room(look.get("task", {}), smallest_type) / share


def require_corridor(cell: float, wall: float, option: str) -> None:
    if wall > _THICKEST_WALL * cell:
        raise MazeError(
            "walls {wall:g} thick leave no corridor in cells of {cell:.4g}; the most is {most:.4g}",
            option,
            wall=wall,
            cell=cell,
            most=_THICKEST_WALL * cell,
        )
