"""A kind of illustrated maze. Its grids are slow to lay out, so it makes as few as it can."""

import math
from dataclasses import replace

from hedgerow.book import stage
from hedgerow.book.kinds import Kind
from hedgerow.book.page_space import PageSpace
from hedgerow.book.themes import Scene
from hedgerow.generation.recipe import Recipe
from hedgerow.shaping.illustration import Cutout
from hedgerow.support.caching import cached_property
from hedgerow.support.options import Values

_CELLS_A_COVERED_CELL = 0.82  # thin parts and features have none
# The factor by which a width at hand may differ from the one that is wanted. Small mazes vary so
# much in difficulty that their size matters less.
_NEAR_ENOUGH, _NEAR_ENOUGH_IF_SMALL, _SMALL = 1.15, 1.42, 200  # the last is in cells
_TOO_THIN = 0.6  # of the cells that were expected; the picture then gets a wider grid
_WORTH_OF_A_FITTED_CELL = 1.4
_GROWTH = 1.2
# The share of its box that a picture has across and down, at the least, beside its characters.
_BESIDE_CHARACTERS = 0.92, 0.74
# A picture is turned if it would fill less of an upright page's height.
_LEAST_FILLED, _LEAST_FILLED_WITH_CHARACTERS = 0.5, 0.33
_ENDS = ("endpoints", "start", "finish")


class Pictured(Kind):
    """Mazes in one picture. Their doors open where the page has room for large characters."""

    def __init__(
        self, options: Values, fewest_cells: int, space: PageSpace, scene: Scene | None = None
    ) -> None:
        cutout: Cutout = options["picture"]
        self._cells_a_square = cutout.cover * cutout.proportion * _CELLS_A_COVERED_CELL
        box, look = space.puzzle, space.look
        has_characters = look.get("start_icon") or look.get("finish_icon")
        least_filled = _LEAST_FILLED_WITH_CHARACTERS if has_characters else _LEAST_FILLED
        is_turned = box.width < box.height and (
            cutout.proportion * box.width < least_filled * box.height
        )
        self._box = box.turned() if is_turned else box
        if has_characters:
            across, down = _BESIDE_CHARACTERS[:: 1 if box.width < box.height else -1]
            box = box._replace(width=across * box.width, height=down * box.height)
        space = space._replace(puzzle=box, look=look | {"start_icon": None, "finish_icon": None})
        least_width = round(math.sqrt(fewest_cells / self._cells_a_square))
        super().__init__(options, least_width, space, is_turned, scene)
        self._with_doors: dict[int, Recipe] = {}

    @property
    def is_words_or_emoji(self) -> bool:
        return True

    @cached_property
    def widths(self) -> range:
        """The widths that may do. Only the least is known to, until `width_near` tries another."""
        least, spare = self._first_width_not_refused()
        if spare is None or spare < 1:
            return self._narrower(least, spare)
        self.refusal = None
        if self.has_size:
            return range(least, least + 1)
        wider = math.ceil(least * _GROWTH)
        is_thin = self.at(least).grid.cell_count < _TOO_THIN * self._cells_expected(least)
        if is_thin and (wider_spare := self._spare_at(wider) or 0) >= 1:
            least, spare = wider, wider_spare
        return range(least, int(least * spare) + 1)

    @property
    def fewest_cells(self) -> int:
        return self._as_squares(self.narrowest.grid.cell_count)

    @property
    def most_cells(self) -> int:
        return max(self._as_squares(self._cells_expected(self.widths[-1])), self.fewest_cells)

    def at(self, width: int) -> Recipe:
        if width not in self._with_doors:
            # Refusals name the picture, but a recipe that kept it would hold all its pixels.
            made_by = replace(super().at(width), figures={"picture": True})
            if not self._has(*_ENDS) and (ends := stage.ends_for(made_by.grid, self._box)):
                if self.options.get("starts"):
                    del ends["start"]
                made_by = replace(made_by, ends=ends, designed_for=ends if made_by.design else {})
            self._with_doors[width] = made_by
        return self._with_doors[width]

    def width_near(self, wanted: float) -> int:
        """A width at hand, if one is near; or else the nearest that proves to fit."""
        width = min(max(round(wanted), self.widths[0]), self.widths[-1])
        at_hand = [one for one in self._with_doors if one in self.widths]
        nearest = min(at_hand, key=lambda one: abs(math.log(one / width)))
        is_small = self._cells_expected(width) < _SMALL
        near = _NEAR_ENOUGH_IF_SMALL if is_small else _NEAR_ENOUGH
        if max(nearest / width, width / nearest) < near:
            return nearest
        while width > self.widths[0] and (spare := self._spare_at(width) or 0) < 1:
            width = max(min(width - 1, math.ceil(width * spare) or width), self.widths[0])
            self.widths = range(self.widths[0], width + 1)
        return width

    def _narrower(self, width: int, spare: float | None) -> range:
        """On a page too small for the width that was hoped for, the one that fits, if any."""
        while spare and spare < 1 and not self.has_size and width > 1:
            width = max(min(width - 1, int(width * spare)), 1)
            spare = self._spare_at(width)
            self.refusal = None  # if it is now too fine, the fault is the page's
        return range(width, width + 1) if spare and spare >= 1 else range(0)

    def _as_squares(self, cells: int) -> int:
        """About how many square cells would make as hard a maze as so many of this kind's."""
        return round(cells * _WORTH_OF_A_FITTED_CELL) if self.grid_type.takes_any_outline else cells

    def _cells_expected(self, width: int) -> int:
        return round(self._cells_a_square * width**2)
