"""A grid with more ways through it than the one that it is made from."""

from typing import Any, Self

from hedgerow.grids.art import Art
from hedgerow.grids.geometry import Geometry
from hedgerow.grids.grid import Grid
from hedgerow.grids.topology import LinkKind
from hedgerow.support.arrays import Bools

_ALIKE = ("name", "has_columns", "has_rooms", "is_round", "cells_across", "suggested_endpoints")


class Extended(Grid):
    """Another grid with one more kind of link. It has no tiles, as text cannot hold those."""

    link_kind: LinkKind  # that it adds

    def __init__(self, base: Grid, *settings: Any, mask: Bools | None = None) -> None:
        self.base, self._settings = base, settings
        for name in (*_ALIKE, "text_lines", "art", "repeat"):
            setattr(self, name, getattr(base, name))
        self.link_kinds = base.link_kinds | {self.link_kind}
        self.bytes_a_cell = base.bytes_a_cell + 8
        super().__init__(base.width, base.height, base.mask if mask is None else mask)

    def lay_geometry(self) -> Geometry:
        return self.base.geometry

    @property
    def shape(self) -> tuple[int, int]:
        return self.base.shape

    @property
    def has_outline(self) -> bool:
        return self.base.has_outline

    @property
    def has_floors_of_tiles(self) -> bool:
        return self.base.has_floors_of_tiles and not self.has(LinkKind.UNDERPASS)

    def outline_code(self) -> str | None:
        return self.base.outline_code()

    def masked(self, mask: Bools | None, text_lines: int | None = None) -> Self:
        own = None if mask is None else mask.reshape(-1)[: self.base.size]
        return type(self)(self.base.masked(own, text_lines), *self._settings)

    def with_art(self, art: Art | None) -> Self:
        return type(self)(self.base.with_art(art), *self._settings)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self), (self.base, *self._settings)
