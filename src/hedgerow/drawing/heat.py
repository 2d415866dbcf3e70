"""Shading by the user's own numbers: reading them, their colours, and the key to those."""

from collections.abc import Mapping, Set
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np

from hedgerow.drawing import glyphs, style
from hedgerow.drawing.layered_drawing import Layer
from hedgerow.drawing.paths import Paths
from hedgerow.drawing.teaching.blocks import NOTHING, Block
from hedgerow.grids import Grid, pairs, spelled
from hedgerow.support.arrays import Array, Ints
from hedgerow.support.errors import MazeError
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Message, either

# Lightness falls evenly from first to last, so the order survives in grey. Walls show on all.
_RAMP = np.array(
    [(255, 240, 170), (253, 190, 125), (238, 133, 115), (192, 88, 135), (120, 62, 145)]
)
COLOURS = style.shades(_RAMP)
_MIDDLE = len(COLOURS) // 2
# In ems of the key's type:
KEY_DEPTH, _BAR_LENGTH, _BAR_TOP, _BASELINE, _BESIDE_THE_BAR = 1.5, 10, 0.35, 1.1, 0.5
_FEWEST_DIGITS, _MOST_DIGITS = 3, 17
_LONGEST_IN_FULL = 1e12  # a whole number beyond this is written with an exponent


@dataclass(frozen=True, eq=False)
class Numbers:
    """Numbers for cells, before the grid is known. NaN stands for none."""

    values: Array
    cells: list[Any] | None  # whose they are, if they came as a mapping
    are_flags: bool


class Heat(NamedTuple):
    """The shade of each cell, or -1; and the numbers for its key, if it needs one."""

    bands: Ints
    ends: tuple[float, ...]


def _as_shade(value: Any) -> bool | Numbers:
    if isinstance(value, Set):
        value = dict.fromkeys(value, True)
    if hasattr(value, "to_dict") and np.ndim(value) == 1:  # a pandas Series, whose index has cells
        value = value.to_dict()
    cells = list(value) if isinstance(value, Mapping) else None
    given = np.ma.asarray(value if cells is None else list(value.values()))
    if not given.ndim:
        return bool(style.SHADE.convert(value))
    if given.dtype.kind not in "biufO":
        raise TypeError
    values, are_flags = np.ma.filled(given.astype(float), np.nan), given.dtype == bool
    return Numbers(np.where(values == 0, np.nan, values) if are_flags else values, cells, are_flags)


SHADE = replace(
    style.SHADE, expects="true or false, or a number for each cell", convert=_as_shade
).typed("ArrayLike | Mapping[Any, float] | set[Any]")


def on(grid: Grid, numbers: Numbers) -> Heat:
    """The numbers as shades, evenly from the least to the greatest among the maze's own cells."""
    values = np.where(grid.topology.members, _by_cell_number(grid, numbers), np.nan)
    if np.isinf(values).any():
        raise MazeError(
            "{@shade} is infinite at {place}; give NaN for a cell that is to have no colour",
            "shade",
            place=spelled(grid.position(int(np.isinf(values).argmax()))),
        )
    bands, is_shaded = np.full(grid.size, -1, np.int8), ~np.isnan(values)
    if not is_shaded.any():
        return Heat(bands, ())
    low, high = float(np.nanmin(values)), float(np.nanmax(values))
    if low == high:
        bands[is_shaded] = _MIDDLE
        return Heat(bands, () if numbers.are_flags else (low,))
    unit = max(abs(low), abs(high))  # or the range itself might overflow
    shares = (values[is_shaded] / unit - low / unit) / (high / unit - low / unit)
    bands[is_shaded] = np.rint(shares * (len(COLOURS) - 1))
    return Heat(bands, (low, high))


def _by_cell_number(grid: Grid, numbers: Numbers) -> Array:
    values = numbers.values
    if numbers.cells is not None and values.ndim == 1:
        spread = np.full(grid.size, np.nan)
        spread[[pairs.number_of(grid, cell, "shade") for cell in numbers.cells]] = values
        return spread
    shapes = _shapes_for(grid)
    if values.shape in shapes:
        return values.reshape(-1)
    if len(shapes) > 1 and values.shape[::-1] == shapes[1]:
        advice = Message("it looks transposed, as the rows come first")
    elif values.shape == (grid.cell_count,):
        advice = Message("the cells outside the outline have numbers too")
    else:
        advice = Message("give a number for each cell")
    raise MazeError(
        "{@shade} has the shape {shape}, and this maze needs {shapes}; {advice}",
        "shade",
        shape=str(values.shape),
        shapes=either([str(shape) for shape in shapes]),
        advice=advice,
    )


def _shapes_for(grid: Grid) -> list[tuple[int, ...]]:
    """The shapes of an array with an item a cell: flat, and in rows if all are of one length."""
    rows = (grid.height, grid.width)
    if grid.storey.shape != rows:
        return [(grid.size,)]
    return [(grid.size,), (grid.floors, *rows) if grid.floors > 1 else rows]


def key_width(heat: Heat) -> float:
    """The width of the key, in ems."""
    labels = sum(typesetting.set_line(text, None).width for text in _labels(heat.ends))
    return labels + _bar_length(heat) + len(heat.ends) * _BESIDE_THE_BAR


def key(heat: Heat, width: float, size: float, ink: str) -> Block:
    """A bar of the colours between the least and the greatest number, centred in a width."""
    if not heat.ends:
        return NOTHING
    size = min(size, width / key_width(heat))
    labels, left = _labels(heat.ends), (width - key_width(heat) * size) / 2
    first = left + (typesetting.set_line(labels[0], None).width + _BESIDE_THE_BAR) * size
    last = first + _bar_length(heat) * size
    colours = COLOURS if len(labels) > 1 else [COLOURS[_MIDDLE]]
    top, baseline = _BAR_TOP * size, _BASELINE * size
    layers = []
    # Each colour runs on to the bar's end, under the later ones, so that no seam shows.
    for band, x in enumerate(np.linspace(first, last, len(colours), endpoint=False)):
        ring = np.array([(x, top), (last, top), (last, baseline), (x, baseline), (x, top)])
        layers.append(Layer(f"key.{band}", Paths.line(ring), colours[band], filled=True))
    places = zip(labels, (left, last + _BESIDE_THE_BAR * size), strict=False)
    lines = [(text, x, baseline, size) for text, x in places]
    return Block([*layers, glyphs.lettered("key", ink, lines, align=0)], KEY_DEPTH * size)


def _bar_length(heat: Heat) -> float:
    return _BAR_LENGTH if len(heat.ends) > 1 else 1


def _labels(ends: tuple[float, ...]) -> list[str]:
    """The numbers, with as few digits as tell them apart."""
    for digits in range(_FEWEST_DIGITS, _MOST_DIGITS + 1):
        labels = [_written(end, digits) for end in ends]
        if len(set(labels)) == len(ends):
            break
    return labels


def _written(number: float, digits: int) -> str:
    is_whole = number.is_integer() or abs(number) >= 10**digits - 1
    in_full = is_whole and abs(number) < _LONGEST_IN_FULL
    return (str(round(number)) if in_full else f"{number:.{digits}g}").replace("-", "−")
