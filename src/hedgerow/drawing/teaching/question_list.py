"""Sets the list of a quiz's questions, where they are too long to stand in the maze."""

from itertools import accumulate

import numpy as np

from hedgerow.drawing import glyphs
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.teaching import forks, forms
from hedgerow.drawing.teaching.blocks import NOTHING, Block
from hedgerow.drawing.teaching.forks import Asked
from hedgerow.grids.plan import Plan
from hedgerow.support.fonts import typesetting
from hedgerow.support.fonts.wrapping import LEADING, wrapped
from hedgerow.support.options import Values

# In ems:
_NARROWEST_COLUMN, _GUTTER = 17, 1
_FOR_THE_NUMBER, _FOR_THE_LETTER = 2.2, 1.15
_BETWEEN_ANSWERS, _BETWEEN_QUESTIONS = 1, 0.45
_UNDERLINE, _UNDER_THE_BASELINE = 0.12, 0.24


def is_needed(look: Values) -> bool:
    return bool(look.get("quiz")) and forms.form_of(look["quiz"], look.get("font")).is_numbered


def as_text(plan: Plan, look: Values) -> list[str]:
    """Each question on a line with any lettered answers, from number 1 on; or none, for no list."""
    if not is_needed(look):
        return []
    is_lettered = forms.form_of(look["quiz"], look.get("font")).is_lettered
    lines = []
    for asked in forks.numbered(forks.lay(plan, look["quiz"])):
        answers = (f"{forks.letter(place)}) {one}" for place, one in enumerate(asked.answers))
        lines.append("\N{EM SPACE}".join((asked.text, *answers)) if is_lettered else asked.text)
    return lines


def block(plan: Plan, look: Values, width: float, size: float, ink: str) -> Block:
    """The questions, in as many columns as suit a width. The solution underlines the answers."""
    if not is_needed(look):
        return NOTHING
    count = max(int(width / size / _NARROWEST_COLUMN), 1)
    pitch = (width / size + _GUTTER) / count
    numbers = forks.numbered(forks.lay(plan, look["quiz"]))
    entries = [
        _entry(asked, number, look, pitch - _GUTTER, ink) for asked, number in numbers.items()
    ]
    ends = list(accumulate(entry.depth for entry in entries))
    columns = [NOTHING] * count
    for entry, end in zip(entries, ends, strict=True):
        column = int((end - entry.depth / 2) / ends[-1] * count)
        columns[column] = columns[column].above(entry)
    layers = [
        layer.placed(size, place * pitch * size, 0)
        for place, column in enumerate(columns)
        for layer in column.layers
    ]
    return Block(layers, size * max(column.depth for column in columns))


def _entry(asked: Asked, number: int, look: Values, width: float, ink: str) -> Block:
    """One question, and its answers if they have letters, in type of size 1."""
    font, name = look.get("font"), f"questions.{number}"
    lines = wrapped(asked.text, width - _FOR_THE_NUMBER, font)
    plain = [(line, _FOR_THE_NUMBER, 1 + row * LEADING, 1.0) for row, line in enumerate(lines)]
    layers = [
        glyphs.lettered(name, ink, [(f"{number}.", 0, 1, 1)], font, bold=True, align=0),
        glyphs.lettered(f"{name}-text", ink, plain, font, align=0),
    ]
    baseline, left = plain[-1][2], width
    is_lettered = forms.form_of(look["quiz"], font).is_lettered
    for place, answer in enumerate(asked.answers if is_lettered else ()):
        lines = wrapped(answer, width - _FOR_THE_NUMBER - _FOR_THE_LETTER, font)
        length = _FOR_THE_LETTER + max(typesetting.set_line(one, font).width for one in lines)
        if len(lines) > 1 or left + length > width:
            left, baseline = _FOR_THE_NUMBER, baseline + LEADING
        letter = forks.letter(place)
        words = [
            (line, left + _FOR_THE_LETTER, baseline + row * LEADING, 1.0)
            for row, line in enumerate(lines)
        ]
        layers += [
            glyphs.lettered(f"{name}{letter}", ink, [(letter, left, baseline, 1)], font, True, 0),
            glyphs.lettered(f"{name}{letter}-text", ink, words, font, align=0),
        ]
        baseline = words[-1][2]
        if look.get("solution") and place == asked.right:
            under = baseline + _UNDER_THE_BASELINE
            ends = np.array([(left, under), (left + length, under)])
            layers.append(
                Layer(
                    f"{name}-right", Paths.line(ends), look.get("solution_color", ink), _UNDERLINE
                )
            )
        left = width if len(lines) > 1 else left + length + _BETWEEN_ANSWERS
    return Block(layers, baseline + LEADING - 1 + _BETWEEN_QUESTIONS)
