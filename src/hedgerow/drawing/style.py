"""The options that pictures share."""

import math

import numpy as np

from hedgerow.drawing import artwork, icons, items, trails
from hedgerow.drawing.teaching import forms
from hedgerow.drawing.teaching.instructions import INSTRUCTION
from hedgerow.drawing.teaching.quiz import QUIZ
from hedgerow.drawing.trails import TRAIL
from hedgerow.grids import Grid, LinkKind
from hedgerow.support import fonts, limits
from hedgerow.support.arrays import Array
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
SOLUTION_COLOUR = colour("solution_color", "The colour of the solution.", "#1c7ed6")
COLOURS = (
    colour("wall_color", "The colour of the walls.", "#1b1f24"),
    colour("background", "The colour behind the maze, or none.", "#ffffff", may_be_clear=True),
    colour(
        "floor_color", "The colour of the floor, or none; a shaped maze has a tint.", None, True
    ),
    SOLUTION_COLOUR.only_with("solution"),
    colour("start_color", "The colour of the start.", "#2b9348"),
    colour("finish_color", "The colour of the finish.", "#e03131"),
)
STYLE = choice(
    "style",
    "Corridors between walls, or inset as tubes; a weave is always inset.",
    ("walls", "inset"),
).shown("Corridors", none="Usual")
SEAMLESS = flag("seamless", "Cut a wrapped maze's picture at its seams, so that copies of it join.")
FONT = fonts.FONT.only_with("title", "trail", "quiz", "instruction")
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
WORDED = (QUIZ, INSTRUCTION, LANGUAGE)  # of still pictures, which can have words beside them
DEFAULTS = {option.name: option.default for option in (*PICTURE, *WORDED)}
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
_WALLS_A_QUIZ_S_CELL, _QUIZ_ARROW = 22, 0.45  # its cells are large, so these are small in them
_THICKEST_WALL = 0.75  # of a cell
_DARK = 0.3  # in lightness
_RAMP = np.array(
    [(255, 247, 204), (255, 205, 148), (247, 159, 160), (205, 146, 219), (139, 140, 230)]
)


def floor_of(look: Values) -> str:
    """The floor's colour: its own, or else the background's, which may be none."""
    floor = look.get("floor_color")
    return str(look.get("background", "none") if floor in (None, "none") else floor)


def paper_of(look: Values) -> str:
    return str(look["background"]).replace("none", "#ffffff")


def has_dark_floor(look: Values) -> bool:
    """Whether dark walls would be lost on the floor. Shading covers it in light colours."""
    is_covered = look.get("shade") is True  # the user's own numbers may leave cells bare
    return lightness(floor_of(look).replace("none", "#ffffff")) < _DARK and not is_covered


def is_tinted(grid: Grid, look: Values) -> bool:
    if grid.art:
        return False
    return grid.has_outline and all(look[n] == DEFAULTS[n] for n in ("background", "wall_color"))


def margin_for(grid: Grid, look: Values) -> float:
    """The margin in cells all round a maze, for the arrows and icons at its doors."""
    return arrow_length(grid, look) + icons.size_on(grid, look)


def arrow_length(grid: Grid, look: Values) -> float:
    """The length in cells of the arrows at the doors. A portrait's are seen from afar."""
    usual = max(grid.geometry.extent) / _ARROWS_A_PORTRAIT if grid.is_portrait else 0
    return float(look.get("arrow_length", max(usual, shortest_arrow(look))))


def shortest_arrow(look: Values) -> float:
    return _QUIZ_ARROW if look.get("quiz") else 1


def type_size(grid: Grid, look: Values) -> float:
    """The usual size in cells of a trail's or a quiz's type, or 0 if there is neither."""
    if trail := look.get("trail"):
        return trails.type_size(trail, look["font"], is_inset(grid, look))
    if quiz := look.get("quiz"):
        return forms.form_of(quiz, look["font"]).type_size(is_inset(grid, look))
    return 0


def cell_for_type(grid: Grid, look: Values) -> int:
    """The pixels that a cell needs for a trail or a quiz to be easy to read."""
    size = type_size(grid, look)
    return math.ceil(_USUAL_TYPE / size) if size else 0


def tube_for(grid: Grid) -> float:
    """The width in cells of a tube and its outline. Sharp bends need more space between them."""
    return 0.76 if grid.geometry.sharp else 0.66


def is_inset(grid: Grid, look: Values) -> bool:
    return grid.has(LinkKind.UNDERPASS) or look.get("style") == "inset"


def shades(ramp: Array = _RAMP) -> list[str]:
    """The colours along a ramp. The usual ones are light enough for the solution to stand out."""
    places = np.linspace(0, len(ramp) - 1, SHADES)
    channels = [np.interp(places, range(len(ramp)), channel) for channel in ramp.T]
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
    fitting = max(fitting, cell_for_type(grid, style))
    cell: int = style["cell_size"] or max(fitting, int(2 * (style["wall_width"] or 0)))
    walls = _WALLS_A_QUIZ_S_CELL if style.get("quiz") else _WALLS_A_CELL
    thin = cell / _WALLS_A_PORTRAIT_S_CELL if grid.is_portrait else round(cell / walls)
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
    grid: Grid, style: Values, cell: float, least: float, advice: str | Message, size: float = 0
) -> None:
    """Refuse a trail or a quiz whose type, of the usual or this `size`, is under `least`.

    `advice` is a template. It may name the `cell` size that would do, or the `width` at this size.
    """
    if not (size := size or type_size(grid, style)):
        return
    require_few_enough_cells(grid, style)
    needed = least / size
    if cell < needed:
        margins = 2 * shortest_arrow(style)
        width = max(int((grid.width + margins) * cell / needed - margins), 1)
        way_out = Message(as_message(advice).template, cell=math.ceil(needed), width=width)
        if style.get("quiz"):
            raise MazeError("the quiz would be too small to read; {advice}", "quiz", advice=way_out)
        raise MazeError("the trail would be too small to read; {advice}", "trail", advice=way_out)


def least_cell_for_items(grid: Grid, look: Values, smallest_type: float) -> float:
    """The size of a cell in which the items of the look's task are clear."""
    share = _ROOM_IN_A_TUBE if is_inset(grid, look) else 1 - 1 / _WALLS_A_CELL
    return items.least_room(look.get("task", {}), smallest_type) / share


def require_few_enough_cells(grid: Grid, look: Values) -> None:
    for name, limit in (("trail", limits.TRAIL_CELLS), ("quiz", limits.QUIZ_CELLS)):
        if look.get(name):
            limit.check(grid.size, name)


def require_corridor(cell: float, wall: float, option: str) -> None:
    if wall > _THICKEST_WALL * cell:
        raise MazeError(
            "walls {wall:g} thick leave no corridor in cells of {cell:.4g}; the most is {most:.4g}",
            option,
            wall=wall,
            cell=cell,
            most=_THICKEST_WALL * cell,
        )
