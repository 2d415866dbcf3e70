"""A drawing: named layers of paths. Picture formats see this, and never a grid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import Literal, NamedTuple

from hedgerow.drawing.paths import Paths


class Text(NamedTuple):
    text: str
    left: float
    baseline: float
    size: float


@dataclass(frozen=True)
class Layer:
    name: str  # its role; and after a full stop, what tells it from others in that role
    paths: Paths
    colour: str
    width: float = 0  # of the line
    filled: bool = False  # by the even-odd rule
    cap: Literal["round", "square", "butt"] = "round"  # square ends go with square corners
    texts: Sequence[Text] = ()  # what the paths spell, for searching and for screen readers

    @property
    def role(self) -> str:
        return self.name.partition(".")[0]


@dataclass(frozen=True)
class Drawing:
    """In units of a cell. The maze covers `extent` from 0,0, and has `margin` all round."""

    layers: Sequence[Layer]
    extent: tuple[float, float]
    margin: float
    background: str

    @property
    def size(self) -> tuple[float, float]:
        return self.extent[0] + 2 * self.margin, self.extent[1] + 2 * self.margin

    def repeating(self, period: tuple[float, float]) -> "Drawing":
        """Cut to one period each way that has one, so that copies of it meet without a joint."""
        shifts = [(-length, 0, length) if length else (self.margin,) for length in period]
        layers = [
            replace(
                layer,
                paths=Paths.together([layer.paths.placed(1, x, y) for x, y in product(*shifts)]),
                texts=(),
            )
            for layer in self.layers
        ]
        return Drawing(
            layers, (period[0] or self.size[0], period[1] or self.size[1]), 0, self.background
        )
