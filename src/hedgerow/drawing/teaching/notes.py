"""The words that go with a maze, set as layers: its instruction, blanks and questions."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from hedgerow.drawing import glyphs, heat, style
from hedgerow.drawing.layered_drawing import Drawing, Layer
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.teaching import instructions, question_list
from hedgerow.drawing.teaching.blocks import NOTHING, Block
from hedgerow.grids.plan import Plan
from hedgerow.support.fonts import typesetting
from hedgerow.support.fonts.wrapping import LEADING, wrapped
from hedgerow.support.options import Values

# In ems. A blank is large enough for a child's handwriting.
_BLANK, _BETWEEN_BLANKS, _ROW_OF_BLANKS, _BLANK_LINE, _FILLED_IN = 1.7, 0.45, 2.2, 0.07, 1.3
_EXAMPLE, _EXAMPLE_PITCH = 1.7, 2.1
_UNDER_A_BLANK = 0.3
_NARROWEST, _WIDEST = 14, 36  # the words under a picture, with their margins
_SIDE_MARGIN = 0.5
_LEAST_SHRUNK = 0.6  # of their size; blanks that are still too wide take more rows
_LIST_TYPE, _KEY_TYPE = 0.85, 0.8  # of the instruction's
_LEAST_TYPE = 20  # pixels


def heading(plan: Plan | None, look: Values, width: float, size: float, ink: str) -> Block:
    """The instruction and any blanks, centred in a width."""
    text, font = instructions.text_for(plan, look), look.get("font")
    if not text:
        return NOTHING
    typesetting.require_settable(text, font, "instruction")
    lines = [
        (line, width / 2, size * (1 + LEADING * row), size)
        for row, line in enumerate(wrapped(text, width / size, font))
    ]
    block = Block([glyphs.lettered("instruction", ink, lines, font)], len(lines) * LEADING * size)
    if look.get("examples"):
        block = block.above(_examples(look, width, size, ink))
    word = instructions.hidden_word(look)
    return block.above(_blanks(word, look, width, size, ink)) if word else block


def _examples(look: Values, width: float, size: float, ink: str) -> Block:
    """A row of the icons that an instruction speaks of, in grey unless the look has `color`."""
    icons, side, layers = look["examples"], _EXAMPLE * size, []
    colour = style.DEFAULTS["finish_color"] if look.get("color") else ink
    for place, icon in enumerate(icons):
        x = width / 2 + (place - (len(icons) - 1) / 2) * _EXAMPLE_PITCH * size
        shown = icon if look.get("color") else icon.shaded()
        layers.append(shown.layer(f"instruction.{place}", colour, np.array([x, side / 2]), side))
    return Block(layers, side)


def _blanks(word: Sequence[str], look: Values, width: float, size: float, ink: str) -> Block:
    """A line for each letter. With the solution, the letters stand on them."""
    on_one_row = width / len(word) / (_BLANK + _BETWEEN_BLANKS)
    size = min(size, max(on_one_row, _LEAST_SHRUNK * size))
    pitch = (_BLANK + _BETWEEN_BLANKS) * size
    most = max(int(round(width / pitch, 6)), 1)
    rows = [word[first : first + most] for first in range(0, len(word), most)]
    ends, letters = [], []
    for number, row in enumerate(rows, 1):
        y = (number * _ROW_OF_BLANKS - _UNDER_A_BLANK) * size
        for place, letter in enumerate(row):
            x = width / 2 + (place - (len(row) - 1) / 2) * pitch
            ends += [(x - _BLANK * size / 2, y), (x + _BLANK * size / 2, y)]
            letters.append((letter, x, y - _UNDER_A_BLANK * size, _FILLED_IN * size))
    lines = Paths.pairs(np.array(ends))
    layers = [Layer("instruction.blanks", lines, ink, _BLANK_LINE * size, cap="butt")]
    if look.get("solution"):
        layers.append(glyphs.lettered("instruction.word", ink, letters, look.get("font")))
    return Block(layers, len(rows) * _ROW_OF_BLANKS * size)


def under(
    drawing: Drawing, plan: Plan, look: Values, cell: float, least: float = _LEAST_TYPE
) -> Drawing:
    """The drawing with its words below it, so that the maze stays where it was.

    A cell is `cell` pixels, and type at `least` so many. A very narrow drawing grows to the right.
    """
    (wide, high), margin = drawing.size, drawing.margin
    size = max(least / cell, wide / _WIDEST)
    narrowest: float = _NARROWEST
    if "heat" in look and not instructions.text_for(plan, look):  # a key alone needs less
        narrowest = heat.key_width(look["heat"]) * _KEY_TYPE * _LEAST_SHRUNK + 2 * _SIDE_MARGIN
    wide, side = max(wide, narrowest * size), _SIDE_MARGIN * size
    block = heading(plan, look, wide - 2 * side, size, _ink(look))
    listed = question_list.block(plan, look, wide - 2 * side, _LIST_TYPE * size, _ink(look))
    if listed.layers:
        block = block.above(Block([], side)).above(listed)
    if "heat" in look and not look.get("seamless"):  # a picture that repeats has no room
        key = heat.key(look["heat"], wide - 2 * side, _KEY_TYPE * size, _ink(look))
        block = key.above(block)
    if not block.layers:
        return drawing
    layers = [*drawing.layers, *block.placed(side - margin, high - margin)]
    extent = wide - 2 * margin, drawing.extent[1] + block.depth + side
    return replace(drawing, layers=layers, extent=extent)


def _ink(look: Values) -> str:
    """The walls' colour, unless it was chosen for a floor that is unlike the background."""
    look = style.DEFAULTS | look
    is_dark = style.has_dark_floor({"background": look["background"]})
    if is_dark == style.has_dark_floor(look):
        return str(look["wall_color"])
    return style.LIGHT_WALLS if is_dark else str(style.DEFAULTS["wall_color"])
