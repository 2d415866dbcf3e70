"""What a section's puzzles take turns to show: words, pictures, shapes or the usual variety."""

import statistics
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

from hedgerow.book import levels, word_kinds
from hedgerow.book.kinds import Kind
from hedgerow.book.options import PASSED_ON, RECTANGLE
from hedgerow.book.order import Section
from hedgerow.book.page_space import MisfitError, PageSpace
from hedgerow.book.pictured import Pictured
from hedgerow.book.themes import Scene
from hedgerow.generation import recipe
from hedgerow.generation.options import TUNING
from hedgerow.grids import GRIDS
from hedgerow.shaping import illustration
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Message
from hedgerow.support.options import Values, lines_of, without_none
from hedgerow.support.threads import Threads

Figure = list[Kind]  # the kinds of maze that could show one thing, with the first choice first


class _Suited(NamedTuple):
    """The grids that suit a figure, best first, and the least width at which it is clear."""

    grids: tuple[str, ...]
    least_width: int


_LEAST_FITTED_WIDTH = 6  # for any figure, where the cells are cut to fit it
_FOR_ANY_SHAPE = ("square", "hex", "triangle", "organic", "contour")
_FOR_SHAPES = {
    RECTANGLE: _Suited(_FOR_ANY_SHAPE, 7),
    "triangle": _Suited(_FOR_ANY_SHAPE, 9),
    "circle": _Suited(_FOR_ANY_SHAPE, 11),
    "diamond": _Suited(_FOR_ANY_SHAPE, 11),
    "hexagon": _Suited(_FOR_ANY_SHAPE, 11),
    "heart": _Suited(_FOR_ANY_SHAPE, 14),
    "star": _Suited(_FOR_ANY_SHAPE, 23),
}
_FOR_EMOJI = _Suited(("organic", "square"), 20)
_FOR_MASKS = _Suited(("square", "organic"), 12)
_FOR_HIDDEN_WORDS = _Suited(("square",), 12)
_FOR_HIDDEN_PICTURES = _Suited(("square",), 30)
_FOR_WRAPPING = _Suited(("square", "hex"), 5)
_FOR_PLAIN_SCENES = _Suited(("square",), 5)
_FOR_A_QUIZ = _Suited(("square",), 3)
_FEWEST_CELLS_IN_A_PICTURE = (46, 60, 130, 180, 180)  # by a section's lowest level
_CELLS_TO_SPARE = 1.3  # times those that a level needs, for contour cells alone to be trusted
_MORE_IF_REGULAR = 2  # times as many, as whole squares follow a figure badly
GRIDS_FOR_WORDS = ("organic", "square")

# A grid, a shape and the least width at which that is clear, in an order that keeps neighbours
# unlike.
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
_VARIETY_FOR_BEGINNERS = tuple(  # these have no jagged edge
    ("organic", shape, _LEAST_FITTED_WIDTH) for shape in ("heart", "star", "circle", "diamond")
)
# The shapes and least widths for a grid that is asked for, and is not in the variety.
_ON_OTHER_GRIDS = ((RECTANGLE, 4), ("heart", 11))
_FLOORS_THAT_NEED_A_WIDE_PAGE = 3  # they lie in a row; more than that lie in several


def usable(section: Section, space: PageSpace, scenes: Sequence[Scene] = ()) -> list[Figure]:
    """The section's figures. Each has a kind that fits the page, or else it is refused."""
    figures = _Lister(section, space).figures(scenes)
    _require_each_to_fit(figures)
    kinds = [kind for figure in figures for kind in figure]
    for grid in section.values["grid"] or ():
        _require_a_use_for_grid(grid, kinds)
    for algorithm in section.values["algorithm"] or ():
        _require_a_use_for_algorithm(algorithm, kinds)
    return figures


class _Lister:
    """Lists the figures that a section's options ask for, whether they fit or not."""

    def __init__(self, section: Section, space: PageSpace) -> None:
        self._wanted, self._space = section.values, space
        self._asked_grids: tuple[str, ...] = section.values["grid"] or ()
        self._shared = _shared_options(section)
        is_upright = space.puzzle.height > space.puzzle.width
        self._is_turned = is_upright and section.values["floors"] == _FLOORS_THAT_NEED_A_WIDE_PAGE

    def figures(self, scenes: Sequence[Scene]) -> list[Figure]:
        wanted = self._wanted
        if own := list(self._own_figures()):
            return own
        if wanted["wrap"]:
            return [self._figure({}, _FOR_WRAPPING)]
        if wanted["quiz"]:  # its cells are too few to show an outline
            return [self._figure({}, _FOR_A_QUIZ)]
        if not scenes:
            return [self._usual_variety()]
        if not self._scenes_can_have_outlines():
            return [self._figure({}, _FOR_PLAIN_SCENES)]
        return list(islice(self._illustrated_scenes(scenes), wanted["count"]))

    def _illustrated_scenes(self, scenes: Sequence[Scene]) -> Iterator[Figure]:
        """The scenes' figures. A theme can do without those that do not fit, if others do."""
        count, misfit, has_any = self._wanted["count"], None, False
        recurs = count >= 2 * len(scenes)
        with Threads(None) as pool:  # these are sure to be needed, and each is slow
            firsts = list(pool.map(partial(self._laid_out, recurs=recurs), scenes[:count]))
        figures = chain(firsts, map(self._laid_out, scenes[count:]))
        for scene, figure in zip(scenes, figures, strict=True):
            if scene.is_the_user_s or _fits(figure):
                has_any = True
                yield figure
            else:
                misfit = misfit or figure
        if misfit and not has_any:
            yield misfit

    def _laid_out(self, scene: Scene, recurs: bool = False) -> Figure:
        """A scene's figure with its smallest grid; and one for the top level, if it recurs."""
        figure = self._illustrated(illustration.PICTURE.parse(scene.picture), scene)
        if _fits(figure) and recurs and (kind := figure[0]).widths:
            _, highest = self._wanted["level"] or levels.FOR_CHILDREN
            kind.width_near(kind.width_for(statistics.geometric_mean(levels.AIMS[highest])))
        return figure

    def _illustrated(self, cutout: illustration.Cutout, scene: Scene | None = None) -> Figure:
        """Contour cells, and square ones too where those may be too few or are refused."""
        lowest, highest = self._wanted["level"] or levels.FOR_CHILDREN

        def on(grid: str) -> Kind:
            options = self._shared | {"picture": cutout, "grid": grid}
            is_fitted = GRIDS[grid].takes_any_outline
            cells = _FEWEST_CELLS_IN_A_PICTURE[lowest] * (1 if is_fitted else _MORE_IF_REGULAR)
            return Pictured(options, cells, self._space, scene)

        if self._asked_grids:
            return [on(grid) for grid in self._asked_grids]
        usual = on(illustration.USUAL_GRID)
        needed = _CELLS_TO_SPARE * levels.CELLS_A_POINT * levels.AIMS[highest][0]
        is_enough = highest <= levels.EASY and usual.widths and usual.most_cells >= needed
        return [usual] if is_enough and not self._wanted["algorithm"] else [usual, on("square")]

    def _own_figures(self) -> Iterator[Figure]:
        """The figures that the user named. Words come first, in the order that they were given."""
        wanted = self._wanted
        for text in wanted["text"]:
            grids = self._asked_grids or GRIDS_FOR_WORDS
            shared = self._shared | {"font": wanted["font"]}
            yield word_kinds.kinds_for(text, shared, grids, wanted["level"], self._space)
        for mask in wanted["mask"] or ():
            yield self._figure({"mask": mask, "invert": wanted["invert"]}, _FOR_MASKS)
        for cutout in wanted["picture"] or ():
            yield self._illustrated(cutout)
        for text in wanted["reveal"] or ():
            yield self._hidden_words(text)
        for mask in wanted["reveal_mask"] or ():
            yield self._figure({"reveal_mask": mask}, _FOR_HIDDEN_PICTURES)
        for shape in wanted["shape"] or ():
            yield self._figure(_outline(shape), _FOR_SHAPES.get(shape, _FOR_EMOJI))

    def _figure(self, options: Values, suited: _Suited) -> Figure:
        """A kind for each grid that was asked for, or else for each that suits."""
        kinds = []
        for grid in self._asked_grids or suited.grids:
            least = _LEAST_FITTED_WIDTH if GRIDS[grid].takes_any_outline else suited.least_width
            own = options | self._shared | {"grid": grid}
            kinds.append(Kind(own, least, self._space, self._is_turned))
        return kinds

    def _hidden_words(self, text: str) -> Figure:
        upright = self._figure({"reveal": text, "font": self._wanted["font"]}, _FOR_HIDDEN_WORDS)
        least = _FOR_HIDDEN_WORDS.least_width
        return upright + [Kind(one.options, least, self._space, is_turned=True) for one in upright]

    def _scenes_can_have_outlines(self) -> bool:
        grids = self._asked_grids
        is_round = len(grids) == 1 and GRIDS[grids[0]].is_round
        return not (is_round or self._wanted["weave"] or self._wanted["floors"] > 1)

    def _usual_variety(self) -> Figure:
        """The figure for a section that names none. Its kinds all look different."""
        rows = [*_VARIETY, *_VARIETY_FOR_BEGINNERS]
        if self._asked_grids:
            rows = [row for row in rows if row[0] in self._asked_grids]
            for grid in sorted(set(self._asked_grids) - {row[0] for row in _VARIETY}):
                rows += [(grid, shape, least) for shape, least in _ON_OTHER_GRIDS]
        kinds = []
        for grid, shape, least in rows:
            options = self._shared | {"grid": grid} | _outline(shape)
            kinds.append(Kind(options, least, self._space, self._is_turned))
        return kinds


def _shared_options(section: Section) -> Values:
    """The options that every kind has. A choice of algorithms, and their tuning, come later."""
    wanted = section.values
    passed_on = [one.name for one in PASSED_ON if one.name in section.given and one not in TUNING]
    shared = {name: wanted[name] for name in (*passed_on, "width", "height", "difficulty")}
    if wanted["algorithm"] and len(wanted["algorithm"]) == 1:
        shared["algorithm"] = wanted["algorithm"][0]
    return without_none(shared)


def _outline(shape: str) -> Values:
    return {} if shape == RECTANGLE else {"shape": shape}


def _fits(figure: Figure) -> bool:
    return any(kind.widths for kind in figure)


def _plainest_first(kinds: list[Kind]) -> list[Kind]:
    """The kinds with square cells first, whose refusals do not blame a grid that the book chose."""
    return sorted(kinds, key=lambda kind: not kind.grid_type.has_tiles)


def _raise_if_all_are_refused(kinds: list[Kind]) -> None:
    """Pass on the first refusal, if none of the kinds gives a maze on a page of any size."""
    refusals = [kind.refusal for kind in _plainest_first(kinds) if not kind.widths and kind.refusal]
    if refusals and len(refusals) == len(kinds):
        raise refusals[0]


def _require_each_to_fit(figures: list[Figure]) -> None:
    texts = []
    for figure in figures:
        if not _fits(figure):
            _raise_if_all_are_refused(figure)
            word_kinds.require_room_for_signs(figure)
            if "reveal" in figure[0].options and not figure[0].has_size:
                raise MisfitError(
                    "{words} is too long to hide on this page, "
                    "unless you shorten it or break it into lines with \\n",
                    "reveal",
                    words=quoted(" ".join(lines_of(figure[0].options["reveal"]))),
                )
            texts.append(figure[0].words or figure[0].options.get("reveal"))
    if not texts:
        return
    if not any(texts):
        raise MisfitError(
            "these puzzles will not fit the page with room for a pencil and a legible key",
            "per_page",
        )
    misfits = [
        quoted(" ".join(lines_of(text))) if text else Message("other puzzles")
        for text in dict.fromkeys(texts)
    ]
    raise MisfitError(
        "{words} will not fit the page with room for a pencil and a legible key",
        "per_page",
        words=misfits,
    )


def _require_a_use_for_grid(grid: str, kinds: list[Kind]) -> None:
    """Refuse a listed grid that goes with none of the figures, rather than leave it out unsaid."""
    own = [kind for kind in kinds if kind.grid_type is GRIDS[grid]]
    if not _fits(own):
        _raise_if_all_are_refused(own)


def _require_a_use_for_algorithm(algorithm: str, kinds: list[Kind]) -> None:
    """Refuse a listed algorithm that goes with none of the kinds that fit."""
    refusals = []
    for kind in _plainest_first(kinds):
        if kind.widths:
            try:
                recipe.with_algorithm(kind.narrowest, {"algorithm": algorithm})
            except MazeError as refusal:
                refusals.append(refusal)
            else:
                return
    raise refusals[0]
