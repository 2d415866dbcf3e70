"""A kind of maze, and the widths at which it is clear and fits the page."""

import math

from hedgerow.book import levels
from hedgerow.book.page_space import PageSpace
from hedgerow.book.themes import Scene
from hedgerow.formats.print import quiz_sheets
from hedgerow.formats.print.paper import Box
from hedgerow.formats.print.pencil import PENCIL
from hedgerow.generation import clashes, recipe
from hedgerow.grids import GRIDS, Grid
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError, TooFineError
from hedgerow.support.options import Values, without_none

_WIDEST = 400  # cells; no wider maze is tried, however large the page
_GROWING_STEP = 8  # a width that is refused grows by one part in so many
_NEAR_ENOUGH = 0.12  # the share by which a width at hand may differ from the one that is wanted

# The widest maze is found by guessing too high, and shrinking until the maze fits.
_MARGIN_CELLS = 2  # the arrows take about so much of the page beside the maze
_OVERSHOOT = 1.1
_DAMPING = 0.7  # a power under 1 shrinks by less than seems needed, so as not to pass the widest
_SPARE_IF_UNKNOWN = 0.9  # a width that could not be measured counts as a little too wide

# These find a grid far too large before it is laid out, which can take seconds.
_PENCILS_A_FITTED_CELL, _PENCILS_A_REGULAR_CELL = 2, 0.85  # the least that a cell can be across
_HOPELESS_SPARE = 0.8  # a mask cannot save a grid that has less to spare than this without it
_LEAST_SPARE = 1e-3  # above 0, which would mean that the grid was not measured

# A maze with no outline takes the proportion of its page, within these bounds.
_MOST_OBLONG = 1.45  # its longer side to its shorter
_MOST_FLOORS_IN_A_ROW = 3  # these share the page's width, so each is taller
_TALLEST_FLOOR = 2  # its height to its width
_FEWEST_ROWS = 2


class Kind:
    """Mazes that share all their options, but for the size, the algorithm and the seed."""

    words = ""  # that the maze is made of, as they were typed
    hyphens = 0  # that were added to those words
    turns_the_page = False

    def __init__(
        self,
        options: Values,
        least_width: int,
        space: PageSpace,
        is_turned: bool = False,
        scene: Scene | None = None,
    ) -> None:
        self.options, self.is_turned, self.scene = without_none(options), is_turned, scene
        self.grid_type = GRIDS[options["grid"]]
        self.refusal: MazeError | None = None  # why its options give no maze at all
        self._least_width = least_width
        self._space = space.turned() if is_turned else space
        self._whole_height = space.with_words.height
        self._by_width: dict[int, recipe.Recipe] = {}

    @property
    def has_size(self) -> bool:
        """Whether the user gave a size, which leaves no width to choose."""
        return self._has("width", "height")

    @property
    def is_words(self) -> bool:
        return self._has("text")

    @property
    def is_gentle(self) -> bool:
        """Whether the maze has no jagged edge and no cell with a sharp corner."""
        if self.grid_type.takes_any_outline:
            return True
        return not self._has_outline and (self.grid_type.has_tiles or self.grid_type.is_round)

    @property
    def is_words_or_emoji(self) -> bool:
        """Whether the outline is one that square cells would make hard to recognise."""
        return self.is_words or not self.options.get("shape", "").isascii()

    @cached_property
    def widths(self) -> range:
        """The widths at which the maze is clear and fits the page. There may be none."""
        least, spare = self._first_width_not_refused()
        if isinstance(self.refusal, TooFineError) and spare is not None:
            self.refusal = None  # more cells would do, so the fault is the page's
        if spare is None or spare < 1:
            return range(0)
        self.refusal = None
        most = least if self.has_size else self._widest_that_fits(least, spare)
        if self._hides_a_picture:  # it is clearest at its largest
            return range(most, most + 1)
        return range(least, most + 1)

    @property
    def narrowest(self) -> recipe.Recipe:
        return self.at(self.widths[0])

    @property
    def fewest_cells(self) -> int:
        return self.narrowest.grid.cell_count

    @property
    def most_cells(self) -> int:
        return self.at(self.widths[-1]).grid.cell_count

    def at(self, width: int) -> recipe.Recipe:
        """The recipe for this kind at a width. Its grid is laid out only once."""
        if width not in self._by_width:
            options = self._size_at(width) | self.options
            try:
                self._by_width[width] = recipe.resolve_once(options, self._stop_if_hopeless)
            except TooFineError:
                if self.has_size:
                    recipe.resolve(options)  # refuses it too, and says which width would do
                raise
        return self._by_width[width]

    def width_for(self, difficulty: float) -> float:
        """A first guess at the width of a maze that is so hard."""
        cells = difficulty * levels.cells_a_point(self.options)
        return self.widths[0] * math.sqrt(cells / self.fewest_cells)

    def width_near(self, wanted: float) -> int:
        """The nearest of the `widths`. Where a grid is slow to make, one at hand may do."""
        least, most = self.widths[0], self.widths[-1]
        width = min(max(round(wanted), least), most)
        if self.grid_type.is_slow_to_make and least < width < most:
            for at_hand in self._by_width:
                if at_hand in self.widths and abs(at_hand / width - 1) < _NEAR_ENOUGH:
                    return at_hand
        return width

    def fits_with(self, made_by: recipe.Recipe, task_look: Values, box: Box) -> bool:
        """Whether one of its recipes still fits with a task, whose instruction leaves this box."""
        now = self._space.puzzle
        lost = self._whole_height - box.height
        box = now._replace(width=now.width - lost) if self.is_turned else now.below(lost)
        space = self._space._replace(puzzle=box, look=self._space.look | task_look)
        return space.spare(made_by.grid) >= 1

    def _has(self, *options: str) -> bool:
        return any(name in self.options for name in options)

    @property
    def _has_outline(self) -> bool:
        return self._has("shape", "mask", "text", "picture")

    @property
    def _hides_a_picture(self) -> bool:
        return self._has("reveal", "reveal_mask")

    def _first_width_not_refused(self) -> tuple[int, float | None]:
        """The least width with cells enough for the figure, and what it has to spare."""
        width = self._least_width
        spare = self._spare_at(width)
        while spare is None and width < _WIDEST and self._may_work_if_wider():
            width += 1 + width // _GROWING_STEP
            spare = self._spare_at(width)
        return width, spare

    def _may_work_if_wider(self) -> bool:
        """Whether more cells might end the last refusal. They cannot end a clash of options."""
        if self.has_size:
            return False
        try:
            clashes.MAZE.check(self.options)
        except MazeError as clash:
            return self.refusal is not None and self.refusal.option != clash.option
        return True

    def _widest_that_fits(self, least: int, spare_at_least: float) -> int:
        if self.grid_type.is_slow_to_make:  # each guess that is too high would cost another grid
            guess = least * spare_at_least
        else:
            guess = (least + _MARGIN_CELLS) * spare_at_least * _OVERSHOOT
        width = min(int(guess), _WIDEST)
        if self._hides_a_picture:
            usual_width = recipe.resolve(self.options).grid.width
            width = min(width, max(usual_width, least))
        while width > least:
            spare = self._spare_at(width) or _SPARE_IF_UNKNOWN
            if spare >= 1:
                break
            width = max(min(width - 1, int(width * spare**_DAMPING)), least)
        return width

    def _spare_at(self, width: int) -> float | None:
        """`PageSpace.spare` for the maze at a width; or None, with the reason in `refusal`."""
        if self._is_longer_than_the_page(width):
            return 0
        try:
            return self._space.spare(self.at(width).grid)
        except _HopelessError as error:
            return error.spare
        except MazeError as error:
            self.refusal = error
            return None

    def _is_longer_than_the_page(self, width: int) -> bool:
        if self.grid_type.takes_any_outline:
            pencils_a_cell: float = _PENCILS_A_FITTED_CELL
        else:
            pencils_a_cell = _PENCILS_A_REGULAR_CELL / self.grid_type.cells_across
        cells = max(self.options.get("width", 0), self.options.get("height", 0)) or width
        box = self._space.puzzle
        return PENCIL * pencils_a_cell * cells > max(box.width, box.height)

    def _stop_if_hopeless(self, grid: Grid) -> None:
        spare = self._space.spare(grid)
        if spare < _HOPELESS_SPARE:
            raise _HopelessError(max(spare, _LEAST_SPARE))

    def _size_at(self, width: int) -> Values:
        """The options that give the maze this width. A figure decides its own height."""
        if self.has_size:
            return {}
        if self._has_outline or self._hides_a_picture:
            return {"width": width}
        return {"width": width, "height": self._height_to_fill_the_page(width)}

    def _height_to_fill_the_page(self, width: int) -> int:
        box, floors = self._space.puzzle, self.options.get("floors", 1)
        most = quiz_sheets.MOST_OBLONG if self._space.look.get("quiz") else _MOST_OBLONG
        proportion = min(max(box.height / max(box.width, 1), 1 / most), most)
        if floors <= _MOST_FLOORS_IN_A_ROW:
            proportion = min(proportion * floors, _TALLEST_FLOOR)
        height = max(self.grid_type.height_for(width, proportion), _FEWEST_ROWS)
        if self.options.get("wrap") == "torus" and height % 2:
            return height + 1  # rows of hexagons meet at the seam only if their number is even
        return height


class _HopelessError(Exception):
    """Stops the laying out of a grid that is far too large for the page."""

    def __init__(self, spare: float) -> None:
        self.spare = spare
