"""Finds the reader for whatever a program passes to `load`."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np

from hedgerow.generation.maze_data import MazeData
from hedgerow.reading import arrays
from hedgerow.reading import files as reading
from hedgerow.reading.text import symbols, tile_text
from hedgerow.reading.text.legend import LEGEND
from hedgerow.support import files, images, limits


def read(source: Any, legend: str | Mapping[str, object] | None) -> MazeData:
    meanings = None if legend is None else LEGEND.parse(legend)
    with limits.memory_for(0, "reading this maze"):
        if isinstance(source, np.ndarray):
            if not meanings and source.dtype.kind not in "USO":
                return arrays.read_array(source)
            return tile_text.read(symbols.of_values(np.atleast_1d(source).tolist()), meanings)
        if isinstance(source, str) and "\n" in source.strip():  # it is the text, and not a name
            return reading.read(source.encode(errors="replace"), meanings)
        if isinstance(source, Sequence) and not isinstance(source, str | bytes):
            return tile_text.read(symbols.of_values(source), meanings)
        if images.is_picture(source):
            return reading.read(_as_png(source), meanings)
        return reading.read(files.read_bytes(source), meanings)


def _as_png(picture: Any) -> bytes:
    limits.READ_PIXELS.check(picture.width * picture.height)
    return images.as_png(images.on_white(images.upright(picture)).convert("RGB"))
