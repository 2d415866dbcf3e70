"""The columns that a shard gets as it is written: pictures, text, tokens, moves and questions."""

import json
import zlib
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from hedgerow.analysis.answers import prompts
from hedgerow.analysis.answers.said import NO_PATH
from hedgerow.analysis.answers.walks import TILES, TILES_A_STEP
from hedgerow.dataset.order import Order
from hedgerow.formats import training
from hedgerow.formats.image import png
from hedgerow.formats.text.blocks import characters
from hedgerow.generation.recipe import Recipe
from hedgerow.grids.tiles import WALL
from hedgerow.support.arrays import Array, Bytes

_TILES_AT_ONCE = 2_000_000
_NO_FILTER, _FILTER_UP = 0, 2  # of a line in a PNG
# Without this, Hugging Face `datasets` would give an image's bytes and not the picture.
_FEATURES = {"huggingface": json.dumps({"info": {"features": {"image": {"_type": "Image"}}}})}


def added_to(rows: Any, order: Order) -> Any:
    """The rows, with the extra columns that the order asks for."""
    if not order.columns:
        return rows
    each = max(_TILES_AT_ONCE // int(_largest_shape(order).prod()), 1)
    parts = (rows.slice(first, each) for first in range(0, len(rows), each))
    table = pa.concat_tables(_completed(part.combine_chunks(), order) for part in parts)
    return table.replace_schema_metadata(_FEATURES) if "image" in order.columns else table


def _largest_shape(order: Order) -> Array:
    """The rows and columns of tiles that every maze fits in."""
    shape: Array = np.max([kind.grid.shape for kind in order.recipes], axis=0) * 2 + 1
    return shape


def _completed(rows: Any, order: Order) -> Any:
    """The rows with their extra columns, which are made for one size of maze at a time."""
    widths, heights = (rows[name].to_numpy() for name in ("width", "height"))
    parts, places = [], []
    for (height, width), kind in {kind.grid.shape: kind for kind in order.recipes}.items():
        own = np.flatnonzero((widths == width) & (heights == height))
        if not len(own):
            continue
        part = rows.take(own)
        examples = _examples(part, kind)
        for name in order.columns:
            part = part.append_column(name, _MAKERS[name](examples, order))
        parts.append(part)
        places.append(own)
    return pa.concat_tables(parts).take(np.concatenate(places).argsort())


def _examples(rows: Any, kind: Recipe) -> training.Examples:
    cells = np.frombuffer(rows["cells"].chunk(0).buffers()[2], np.uint8, len(rows) * kind.grid.size)
    paths = rows["solution"].chunk(0)
    return training.Examples(
        kind.grid,
        cells.reshape(len(rows), *kind.grid.shape),
        rows["start"].to_numpy(),
        rows["finish"].to_numpy(),
        paths.flatten().to_numpy(),
        paths.offsets.to_numpy(),
        kind.carving.has_loops,
    )


def _strings(letters: Bytes, offsets: Array) -> Any:
    buffers = [None, pa.py_buffer(offsets.astype(np.int32)), pa.py_buffer(letters)]
    return pa.Array.from_buffers(pa.string(), len(offsets) - 1, buffers)


def _image(examples: training.Examples, order: Order) -> Any:
    """A PNG of each maze. One smaller than the largest lies at the top left, with wall round it."""
    tiles = examples.tiles()
    spare = [(0, 0), *((0, length) for length in _largest_shape(order) - tiles.shape[1:])]
    pixels = training.COLOURS.take(np.pad(tiles, spare, constant_values=WALL), axis=0)
    files = _enlarged(pixels, order.cell_size) if order.cell_size else _as_they_are(pixels)
    no_paths = pa.nulls(len(files), pa.string())
    return pa.StructArray.from_arrays([pa.array(files, pa.binary()), no_paths], ["bytes", "path"])


def _as_they_are(pictures: Bytes) -> list[bytes]:
    count, height, width, _ = pictures.shape
    # Each row of a PNG begins with the number of its filter.
    lines = np.pad(pictures.reshape(count, height, -1), [(0, 0), (0, 0), (1, 0)])
    return [png.of_lines(zlib.compress(one, 1), width, height) for one in lines]


def _enlarged(pictures: Bytes, cell_size: int) -> list[bytes]:
    """PNGs in which each tile is a block of pixels. Only one is ever held uncompressed."""
    wall = cell_size // 2
    heights, widths = (np.resize([wall, cell_size - wall], tiles) for tiles in pictures.shape[1:3])
    height, width, tops = int(heights.sum()), int(widths.sum()), heights.cumsum() - heights
    # Within a row of tiles each line repeats the one above, which that filter writes as zeros.
    lines = np.zeros((height, 1 + width * pictures.shape[3]), np.uint8)
    lines[:, 0] = _FILTER_UP
    lines[tops, 0] = _NO_FILTER
    files = []
    for picture in pictures:
        lines[tops, 1:] = picture.repeat(widths, axis=1).reshape(len(tops), -1)
        files.append(png.of_lines(zlib.compress(lines.data, 1), width, height))
    return files


def _text(examples: training.Examples, order: Order) -> Any:
    letters = characters(examples.tiles()).astype(np.uint8)
    lines = np.pad(letters, [(0, 0), (0, 0), (0, 1)], constant_values=ord("\n"))
    texts = lines.reshape(len(lines), -1)[:, :-1]
    return _strings(texts.flatten(), np.arange(len(texts) + 1) * texts.shape[1])


def _tokens(examples: training.Examples, order: Order) -> Any:
    places, offsets = examples.tokens()
    words = pa.array(training.vocabulary(examples.grid), pa.string())
    return pa.ListArray.from_arrays(offsets.astype(np.int32), words.take(places))


def _moves(examples: training.Examples, order: Order) -> Any:
    return _strings(*examples.moves())


def _prompt(examples: training.Examples, order: Order) -> Any:
    assert order.unit
    pieces = prompts.BEFORE, _text(examples, order), prompts.after(order.unit)
    return pc.binary_join_element_wise(*pieces, "")


def _answer(examples: training.Examples, order: Order) -> Any:
    letters, offsets = examples.moves()
    each = TILES_A_STEP if order.unit == TILES else 1
    has_a_path = np.diff(examples.offsets) > 0
    return pc.if_else(has_a_path, _strings(letters.repeat(each), offsets * each), NO_PATH)


_MAKERS = {
    "image": _image,
    "text": _text,
    "tokens": _tokens,
    "moves": _moves,
    "prompt": _prompt,
    "answer": _answer,
}
