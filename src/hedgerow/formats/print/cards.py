"""Folded cards: a sheet that is printed on one side, with a front and a back."""

import numpy as np

from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.formats.print.paper import LANDSCAPE, MM, THINNEST_LINE, UPRIGHT
from hedgerow.formats.print.typeset import Sheet
from hedgerow.support.options import flag

FOLD = flag("fold", "Print a card to fold, with the maze in front and the answer on the back.")

_TICK_FROM, _TICK_TO = 6 * MM, 11 * MM  # from the sheet's edge, which a printer cannot reach
_WIDE, _LONG = 1.2, 2.6  # a maze's width to its height
_TICK_COLOUR = "#999999"


def panel_of(sheet: tuple[float, float]) -> tuple[float, float]:
    """The size of a card whose sheet is folded across its longer side."""
    width, height = sheet
    return (width / 2, height) if width > height else (width, height / 2)


def panel_for(sheet: tuple[float, float], shape: tuple[float, float]) -> tuple[float, float]:
    """The size of a card for a maze of some shape. A long name has the sheet folded lengthwise."""
    width, height = sheet
    return (width, height / 2) if shape[0] > _LONG * shape[1] else panel_of(sheet)


def sheet_for(shape: tuple[float, float]) -> tuple[float, float]:
    """A4, lying the way that gives the best card for a maze of some shape."""
    return UPRIGHT if _WIDE * shape[1] < shape[0] <= _LONG * shape[1] else LANDSCAPE


def folded(front: Sheet, back: Sheet, sheet: tuple[float, float]) -> Sheet:
    """A card's sheet. It opens like a book; or, if it is wide, stands like a tent."""
    width, height = sheet
    opens_sideways = front.extent[0] < width
    length = height if opens_sideways else width
    along = (_TICK_FROM, _TICK_TO, length - _TICK_TO, length - _TICK_FROM)
    if opens_sideways:
        layers = [*back.layers, *(layer.placed(1, width / 2, 0) for layer in front.layers)]
        ticks = [(width / 2, y) for y in along]
    else:
        upside_down = back.turned().turned()
        layers = [*upside_down.layers, *(layer.placed(1, 0, height / 2) for layer in front.layers)]
        ticks = [(x, height / 2) for x in along]
    marks = Layer("fold", Paths.pairs(np.array(ticks)), _TICK_COLOUR, THINNEST_LINE, cap="butt")
    return Sheet([*layers, marks], sheet, 0, "none", front.mazes)
