"""The kinds of maze in a section, and the sizes at which each is clear and fits the page."""

from collections.abc import Iterator
from itertools import product

from hedgerow.book.line_breaks import ways_to_set
from hedgerow.book.options import RECTANGLE
from hedgerow.book.page_space import PageSpace
from hedgerow.book.themes import THEMES, Scene
from hedgerow.formats.print.pencil import PENCIL
from hedgerow.generation import recipe
from hedgerow.grids import GRIDS, Grid
from hedgerow.support.caching import cached_property
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Values, without_none

# In an order that keeps neighbours unlike, with the least width at which each shape is clear.
_VARIETY = (
    ("square", RECTANGLE, 3),
    ("polar", RECTANGLE, 3),
    ("square", "heart", 13),
    ("hex", "hexagon", 5),
    ("triangle", "triangle", 9),
    ("square", "circle", 14),
    ("hex", RECTANGLE, 4),
    ("hex", "star", 17),
    ("square", "diamond", 11),
    ("triangle", "hexagon", 11),
    ("hex", "heart", 14),
    ("triangle", RECTANGLE, 7),
    ("hex", "circle", 11),
    ("square", "star", 23),
)
_FOR_BEGINNERS = ("heart", "star", "circle", "diamond")  # of organic cells, which keep them smooth
_LATTICES = ("square", "hex", "triangle")
_LEAST_WIDTH = {shape: width for _, shape, width in _VARIETY}
_LEAST_FIGURE, _LEAST_PEBBLES = 20, 6
_TALLEST, _WIDEST = 1.45, 400
_NEARLY = 0.85


class Kind:
    """A maze's options but its size."""

    def __init__(
        self,
        options: Values,
        least: int,
        room: PageSpace,
        turned: bool = False,
        scene: Scene | None = None,
    ) -> None:
        self.options, self.is_turned, self.scene = without_none(options), turned, scene
        self.room, self._least = room.turned() if turned else room, least
        self.refusal: MazeError | None = None  # why its options give no maze at all
        self._sized: dict[int, recipe.Recipe] = {}

    @property
    def is_gentle(self) -> bool:
        """With no jagged edge and no sharp corner."""
        grid = self.options["grid"]
        is_plain = not self.options.keys() & {"shape", "mask", "text"}
        return grid == "organic" or (is_plain and grid in ("square", "polar"))

    def at(self, width: int) -> recipe.Recipe:
        if width not in self._sized:
            self._sized[width] = recipe.resolve(self._size(width) | self.options, self._admit)
        return self._sized[width]

    @cached_property
    def widths(self) -> range:
        """Empty, if it does not fit."""
        least = self._least
        while (spare := self._spare(least)) is None and not self._is_fixed and least < _WIDEST:
            least += 1 + least // 8
        if self.options["grid"] == "organic" and "text" in self.options and not self._is_fixed:
            # Such letters keep their outline with a few cells less, which may be all that it takes.
            while spare and _NEARLY < spare < 1 and least > _NEARLY * self._least:
                least -= 1 + least // 20
                spare, self.refusal = self._spare(least), None
        if not spare or spare < 1:
            return range(0)
        self.refusal = None
        guess = least * spare if self.options["grid"] == "organic" else (least + 2) * spare * 1.1
        most = least if self._is_fixed else min(int(guess), _WIDEST)
        is_picture = self.options.keys() & {"reveal", "reveal_mask"}  # clearest at its largest
        if is_picture and not self._is_fixed:
            most = min(most, max(recipe.resolve(self.options).grid.width, least))
        while most > least and (spare := self._spare(most) or 0.9) < 1:
            most = max(min(most - 1, int(most * spare**0.7)), least)
        return range(most if is_picture else least, most + 1)

    @property
    def is_a_figure(self) -> bool:
        """One that square cells would make hard to recognise."""
        return bool(self.options.get("text") or not self.options.get("shape", "").isascii())

    def width_near(self, wanted: float) -> int:
        """Organic cells are slow to lay out, so a width that is at hand may do."""
        width = min(max(round(wanted), self.widths[0]), self.widths[-1])
        at_hand = [one for one in self._sized if one in self.widths and abs(one / width - 1) < 0.12]
        is_slow = self.options["grid"] == "organic" and self.widths[0] < width < self.widths[-1]
        return at_hand[0] if is_slow and at_hand else width

    def cells_at(self, end: int) -> int:
        """At the least width for 0, and the greatest for -1."""
        return self.at(self.widths[end]).grid.cell_count

    @property
    def _is_fixed(self) -> bool:
        return bool(self.options.keys() & {"width", "height"})

    def _spare(self, width: int) -> float | None:
        kind, sides = GRIDS[self.options["grid"]], ("width", "height")
        pitch = PENCIL * (2 if kind.takes_any_outline else 0.85 / kind.cells_across)
        longest = max(self.options.get(side, 0) for side in sides) or width
        if pitch * longest > max(self.room.puzzle[2:]):
            return 0  # before a grid that is far too large is laid out
        try:
            return self.room.spare(self.at(width).grid)
        except _FarTooLargeError as error:
            return float(error.args[0])
        except MazeError as error:  # too fine at this size, or no grid for this algorithm
            self.refusal = error
            return None

    def _admit(self, grid: Grid) -> None:
        """Before a mask is laid out."""
        if (spare := self.room.spare(grid)) < 0.8:
            raise _FarTooLargeError(max(spare, 1e-3))

    def _size(self, width: int) -> Values:
        if self._is_fixed:
            return {}
        if self.options.keys() & {"shape", "mask", "text", "reveal", "reveal_mask"}:
            return {"width": width}
        box, floors = self.room.puzzle, self.options.get("floors", 1)
        proportion = min(max(box.height / max(box.width, 1), 1 / _TALLEST), _TALLEST)
        proportion *= floors if floors <= 3 else 1
        height = max(GRIDS[self.options["grid"]].height_for(width, min(proportion, 2)), 2)
        return {
            "width": width,
            "height": height + height % 2 * (self.options.get("wrap") == "torus"),
        }


class _FarTooLargeError(Exception):
    """With the share of its width that would fit."""


def figures(wanted: Values, common: Values, room: PageSpace) -> list[list[Kind]]:
    """What the puzzles take turns to show. Each is a list of the kinds that could show it."""
    grids, font = wanted["grid"], wanted["font"]
    turned = wanted["floors"] == 3 and room.puzzle.height > room.puzzle.width

    def kinds(
        options: Values, usual: tuple[str, ...], least: int, scene: Scene | None = None
    ) -> list[Kind]:
        return [
            Kind(
                options | common | {"grid": grid},
                _LEAST_PEBBLES if grid == "organic" and least > 4 else least,
                room,
                turned,
                scene,
            )
            for grid in grids or usual
        ]

    found = []
    for text in wanted["text"]:
        found.append(list(_for_words(text, font, common, grids or ("organic", "square"), room)))
    for mask in wanted["mask"] or ():
        found.append(kinds({"mask": mask, "invert": wanted["invert"]}, ("square", "organic"), 12))
    for options in _hidden(wanted):
        upright = kinds(options, ("square",), 30 if "reveal_mask" in options else 12)
        found.append(
            upright + [Kind(one.options, 12, room, True) for one in upright if "reveal" in options]
        )
    for shape in wanted["shape"] or ():
        options = {} if shape == RECTANGLE else {"shape": shape}
        suited = (*_LATTICES, "organic") if shape in _LEAST_WIDTH else ("organic", "square")
        found.append(kinds(options, suited, _LEAST_WIDTH.get(shape, _LEAST_FIGURE)))
    if found:
        return found
    has_no_outline = wanted["weave"] or wanted["floors"] > 1 or grids == ("polar",)
    if wanted["wrap"] or (wanted["theme"] and has_no_outline):
        return [kinds({}, ("square", "hex") if wanted["wrap"] else ("square",), 5)]
    if wanted["theme"]:
        scenes = THEMES[wanted["theme"]]
        return [
            kinds({"shape": one.outline}, ("organic", "square"), _LEAST_FIGURE, one)
            for one in scenes
        ]
    usual = [*_VARIETY, *(("organic", shape, _LEAST_PEBBLES) for shape in _FOR_BEGINNERS)]
    unusual = {*(grids or ())} - {grid for grid, _, _ in _VARIETY}
    usual += [
        (g, s, 4 if s == RECTANGLE else 11)
        for g, s in product(sorted(unusual), (RECTANGLE, "heart"))
    ]
    return [
        [
            Kind(
                common | {"grid": grid, "shape": None if shape == RECTANGLE else shape},
                least,
                room,
                turned,
            )
            for grid, shape, least in usual
            if not grids or grid in grids
        ]
    ]


def _hidden(wanted: Values) -> list[Values]:
    words = [{"reveal": text, "font": wanted["font"]} for text in wanted["reveal"] or ()]
    return words + [{"reveal_mask": mask} for mask in wanted["reveal_mask"] or ()]


def _for_words(
    text: str, font: bytes | None, common: Values, grids: tuple[str, ...], room: PageSpace
) -> Iterator[Kind]:
    """Words are broken no more than they must be, unless square cells can then make them harder."""
    for grid in grids:
        fewest = None
        for way in ways_to_set(text, font, room.puzzle, GRIDS[grid]):
            if fewest is not None and way.breaks > fewest and GRIDS[grid].takes_any_outline:
                break
            options = common | {"text": way.lines, "font": font, "grid": grid}
            yield (kind := Kind(options, way.least_width, room, way.is_turned))
            fewest = way.breaks if fewest is None and kind.widths else fewest
