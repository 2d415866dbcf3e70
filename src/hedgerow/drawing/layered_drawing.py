"""A drawing: named layers of paths. Picture formats see this, and never a grid."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

import numpy as np

from hedgerow.drawing.paths import Paths

Cap = Literal["round", "square", "butt"]  # how a line ends

_BEYOND_WALLS = 0.25  # cells


class Text(NamedTuple):
    text: str
    shown_order: str
    left: float
    baseline: float
    size: float
    ems_wide: float
    plain_in: str | None  # the bundled font, if it needs no shaping there


@dataclass(frozen=True)
class Layer:
    name: str  # its role; and after a full stop, what tells it from others in that role
    paths: Paths
    colour: str
    width: float = 0  # of the line
    filled: bool = False
    cap: Cap = "round"  # square ends go with square corners
    texts: Sequence[Text] = ()  # what the paths spell, for searching and for screen readers
    rule: Literal["evenodd", "nonzero"] = "evenodd"
    picture: bytes | None = None  # a PNG; the paths are then its top left and bottom right

    def placed(self, scale: float, x: float, y: float) -> "Layer":
        texts = [
            one._replace(
                left=one.left * scale + x, baseline=one.baseline * scale + y, size=one.size * scale
            )
            for one in self.texts
        ]
        return replace(
            self, paths=self.paths.placed(scale, x, y), width=self.width * scale, texts=texts
        )

    def turned(self, extent: tuple[float, float]) -> "Layer":
        """The layer turned a quarter clockwise within that extent. Its text becomes only shapes."""
        points = self.paths.points[:, ::-1] * (-1, 1) + (extent[1], 0)
        return replace(self, paths=replace(self.paths, points=points), texts=())

    @property
    def picture_turn(self) -> int:
        """The degrees clockwise by which the picture was turned with its layer."""
        leftwards, upwards = self.paths.points[0] > self.paths.points[1]
        if leftwards:
            return 180 if upwards else 90
        return 270 if upwards else 0

    @property
    def role(self) -> str:
        return self.name.partition(".")[0]


@dataclass(frozen=True)
class Drawing:
    """Layers in units of a cell. The maze covers `extent` from 0,0, with `margin` all round."""

    layers: Sequence[Layer]
    extent: tuple[float, float]
    margin: float
    background: str

    @property
    def size(self) -> tuple[float, float]:
        return self.extent[0] + 2 * self.margin, self.extent[1] + 2 * self.margin

    def pixels(self, scale: float) -> tuple[int, int]:
        """The width and height of the drawing as a picture, at so many pixels a cell."""
        width, height = (math.ceil(round(length * scale, 3)) for length in self.size)
        return width, height

    def cropped(self) -> "Drawing":
        """The drawing without the margin that no arrow or icon takes."""
        signs = [one.paths.points for one in self.layers if one.role in ("start", "finish")]
        points = np.vstack([(0, 0), self.extent, *signs])
        low, high = points.min(axis=0), points.max(axis=0)
        layers = [layer.placed(1, *-low) for layer in self.layers]
        return Drawing(layers, tuple((high - low).tolist()), _BEYOND_WALLS, self.background)

    def turned(self) -> "Drawing":
        layers = [layer.turned(self.extent) for layer in self.layers]
        return replace(self, layers=layers, extent=self.extent[::-1])

    def repeating(self, period: tuple[float, float]) -> "Drawing":
        """The drawing cut to a period each way that has one, so that copies meet with no joint."""
        shifts = [(-length, 0, length) if length else (self.margin,) for length in period]
        layers = [
            replace(
                layer,
                paths=Paths.together([layer.paths.placed(1, x, y) for x, y in product(*shifts)]),
                texts=(),
            )
            for layer in self.layers
            if not layer.picture
        ] + [
            layer.placed(1, *(shift[len(shift) // 2] for shift in shifts))
            for layer in self.layers
            if layer.picture
        ]
        return Drawing(
            layers, (period[0] or self.size[0], period[1] or self.size[1]), 0, self.background
        )
