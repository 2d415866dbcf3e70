"""The kinds of maze that could show some words: in which lines, which way up, and how large."""

import math
from typing import NamedTuple

from hedgerow.book import levels, line_breaks
from hedgerow.book.kinds import Kind
from hedgerow.book.line_breaks import Setting
from hedgerow.book.page_space import MisfitError, PageSpace
from hedgerow.formats.print.paper import Box
from hedgerow.formats.print.pencil import PENCIL
from hedgerow.grids import GRIDS, Grid
from hedgerow.shaping import letter_chain, masks
from hedgerow.support.errors import quoted
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values, lines_of


class CrowdedError(MisfitError):
    """Words that have no room for signs. A smaller or easier puzzle would have none either."""


class _Scale(NamedTuple):
    """How a grid's width bears on its letters and on its size, by units of that width."""

    fewest_an_em: float
    easiest_an_em: float  # the fewest for a beginner, whose maze must have few cells
    clear_an_em: float  # with fewer, letters look coarse
    least_points: float  # about the least at which a pencil passes
    margin: float  # for the arrows


_FITTED = _Scale(masks.FEWEST_PEBBLES_AN_EM, 4, 5.1, 2.68 * PENCIL, 1.6)
_REGULAR = _Scale(masks.FEWEST_CELLS_AN_EM, 11, 12.6, 1.12 * PENCIL, 2.5)
_ROUND = _Scale(5.1, 5.1, 5.7, 2.2 * PENCIL, 1)  # a ring counts on both sides of the centre

# Lines are broken for letters of so many times the least size. A line's width is only estimated, so
# the first is too small. Larger letters make a harder maze.
_SIZES = (0.92, 1, 1.1, 1.25, 1.7, 2.3)
_LEAST_LINE, _LANE = 0.7, 0.5  # ems of height
_ROOMY_EM = 150  # points; words that are so large are not turned
_TALL_EM, _MOST_STRETCH = 200, 1.6  # smaller letters are stretched towards this height
_DEEPEST = 0.85  # the share of the page's height that stretched words may take


class _Way(NamedTuple):
    """A way to put words on the page."""

    setting: Setting
    space: PageSpace
    is_turned: bool = False  # the maze, on its page
    turns_the_page: bool = False

    @property
    def box(self) -> Box:
        return self.space.puzzle.turned() if self.is_turned else self.space.puzzle


class _Words(NamedTuple):
    """What all the kinds for some words share."""

    typed: str
    level: tuple[int, int] | None  # the range that the user asked for
    kinds: list["WordsKind"]

    @property
    def are_for_beginners(self) -> bool:
        return self.level is not None and self.level[0] == levels.BEGINNER


class WordsKind(Kind):
    """Words in certain lines. Their grids are slow to lay out, so few widths are measured."""

    def __init__(self, options: Values, words: _Words, way: _Way) -> None:
        super().__init__(options | {"text": way.setting.text}, 1, way.space, way.is_turned)
        self.words, self.turns_the_page = words.typed, way.turns_the_page
        self.hyphens = way.setting.hyphens
        self._given, self._way = words, way
        self._scale = _scale_of(self.grid_type)

    def width_near(self, wanted: float) -> int:
        """As for any kind; but the widest was a guess, and is lowered here if it was too high."""
        width = super().width_near(wanted)
        while width > self.widths[0] and (self._spare_at(width) or 0) < 1:
            self.widths = range(self.widths[0], width)
            width -= 1
        return width

    def signs_that_crowd_it(self) -> str | None:
        """The option for a quiz, a trail or a task, if the words would fit the page without it."""
        look = self._way.space.look
        given = {"quiz": look["quiz"], "trail": look["trails"], **look["task"]}
        if not (option := next((name for name, value in given.items() if value), None)):
            return None
        space = self._way.space._replace(look=look | {"quiz": None, "trails": None, "task": {}})
        plain = WordsKind(
            self.options, self._given._replace(kinds=[]), self._way._replace(space=space)
        )
        return option if plain.widths else None

    @property
    def _fewest_across(self) -> int:
        return self.grid_type.cells_across * math.ceil(
            self._chain.ems_wide * self._scale.fewest_an_em
        )

    @property
    def _chain(self) -> letter_chain.Chain:
        return letter_chain.chain_of(self.options["text"], self.options.get("font"))

    def _first_width_not_refused(self) -> tuple[int, float | None]:
        if self._has_a_needless_hyphen():
            return self._least_width, 0
        scale = self._scale
        an_em = scale.easiest_an_em if self._given.are_for_beginners else scale.clear_an_em
        clear = min(math.ceil(self._chain.ems_wide * an_em), self._likely_widest())
        self._least_width = max(clear * self.grid_type.cells_across, self._fewest_across)
        first = super()._first_width_not_refused()
        return first if self.has_size else self._squeezed(*first)

    def _has_a_needless_hyphen(self) -> bool:
        """Whether fewer hyphens would fit. A level that was asked for may need larger letters."""
        if self._given.level and not self.grid_type.takes_any_outline:
            return False
        return any(one.widths for one in self._given.kinds if one.hyphens < self.hyphens)

    def _squeezed(self, width: int, spare: float | None) -> tuple[int, float | None]:
        """A smaller width for words that do not fit: coarse letters beat broken words."""
        while spare and spare < 1 and width > self._fewest_across:
            width = max(min(round(width * spare), width - 1), self._fewest_across)
            spare = self._spare_at(width)
            self.refusal = None  # if they are now too fine, the fault is the page's
        return width, spare

    def _likely_widest(self) -> int:
        box, scale, (rows, columns) = self._way.box, self._scale, self._chain.ink.shape
        across, down = (
            side / scale.least_points - scale.margin for side in (box.width, box.height)
        )
        return int(min(across, down * columns / rows))

    def _widest_that_fits(self, least: int, spare_at_least: float) -> int:
        if self.grid_type.is_slow_to_make and not self._space.look.get("quiz"):
            return max(min(int(least * spare_at_least), self._likely_widest()), least)
        return super()._widest_that_fits(least, spare_at_least)

    def _size_at(self, width: int) -> Values:
        """Small letters are made taller, which gives them more cells and so more forks."""
        box, (rows, columns) = self._way.box, self._chain.ink.shape
        room = _DEEPEST * box.height / box.width * columns / rows
        stretch = min(_TALL_EM * self._chain.ems_wide / box.width, room, _MOST_STRETCH)
        if (
            self.has_size
            or self.grid_type.is_round
            or self._given.are_for_beginners
            or stretch <= 1
        ):
            return super()._size_at(width)
        return {
            "width": width,
            "height": self.grid_type.height_for(width, stretch * rows / columns),
        }


def kinds_for(
    text: str,
    shared: Values,
    grids: tuple[str, ...],
    level: tuple[int, int] | None,
    space: PageSpace,
) -> list[Kind]:
    """A kind for each way to set the words on each grid, best first. None is measured yet."""
    font = shared["font"]
    typesetting.require_settable(text, font, "text")
    words = _Words(" ".join(lines_of(text)), level, [])
    for grid in grids:
        for way in _ways_to_set(text, font, space, _scale_of(GRIDS[grid])):
            words.kinds.append(WordsKind(shared | {"grid": grid}, words, way))
    return list(words.kinds)


def require_room_for_signs(figure: list[Kind]) -> None:
    """Refuse words that do not fit, if the cause is the large cells that signs need."""
    for kind in figure:
        if isinstance(kind, WordsKind) and (option := kind.signs_that_crowd_it()):
            raise CrowdedError(
                "{name} needs larger cells than the letters of {words} can have on this page",
                option,
                name=Mention(option),
                words=quoted(kind.words),
            )


def _scale_of(grid: type[Grid]) -> _Scale:
    if grid.takes_any_outline:
        return _FITTED
    return _ROUND if grid.is_round else _REGULAR


def _ways_to_set(text: str, font: bytes | None, space: PageSpace, scale: _Scale) -> list[_Way]:
    """The ways that might fit the page, best first; or else one way that will not."""
    as_typed = _Way(line_breaks.within(text, font, math.inf), space)
    turnings = [as_typed]
    if space.on_a_turned_page:
        turnings.append(as_typed._replace(space=space.on_a_turned_page, turns_the_page=True))
    elif space.puzzle.height > space.puzzle.width:
        turnings.append(as_typed._replace(is_turned=True))
    found: dict[tuple[Setting, int], _Way] = {}
    least_em = scale.fewest_an_em * scale.least_points
    for turning, way in enumerate(turnings):
        width = way.box.width - scale.margin * scale.least_points
        for size in _SIZES:
            setting = line_breaks.within(text, font, width / (size * least_em))
            if _em_for(way._replace(setting=setting), font) >= _SIZES[0] * least_em:
                found[setting, turning] = way._replace(setting=setting)

    def rank(way: _Way) -> tuple[tuple[int, int], float]:
        return way.setting.rank, -min(_em_for(way, font), _ROOMY_EM)

    return sorted(found.values(), key=rank) or [as_typed]


def _em_for(way: _Way, font: bytes | None) -> float:
    """About the size in points of the letters, or more, if the words fill their box."""
    lines = len(way.setting.lines)
    height = lines * _LEAST_LINE + (lines - 1) * _LANE
    return min(
        way.box.width / max(way.setting.ems_wide(font), _LEAST_LINE), way.box.height / height
    )
