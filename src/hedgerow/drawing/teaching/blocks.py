"""A block of words that is set already, and can be stacked and placed."""

from typing import NamedTuple

from hedgerow.drawing.layered_drawing import Layer


class Block(NamedTuple):
    """Layers that begin at 0,0 and reach down to `depth`."""

    layers: list[Layer]
    depth: float

    def placed(self, x: float, y: float) -> list[Layer]:
        return [layer.placed(1, x, y) for layer in self.layers]

    def above(self, other: "Block") -> "Block":
        return Block(self.layers + other.placed(0, self.depth), self.depth + other.depth)


NOTHING = Block([], 0)
