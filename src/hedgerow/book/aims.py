"""The difficulty that each puzzle aims at, and the kinds of maze that suit it best."""

import math
from collections.abc import Iterable

from hedgerow.book import levels
from hedgerow.book.figures import Figure
from hedgerow.book.kinds import Kind
from hedgerow.support.options import Values

_MOST_KINDS_TRIED = 3  # for one puzzle; words try every way to set them
_MOST_DIFFICULTY_AN_ITEM = 2.2  # of a trail, so that a word of three letters is for a beginner
_TOLERATED_EXCESS = 1.2  # a kind whose smallest maze has so many times the cells needed still suits


def for_each_puzzle(wanted: Values, figures: list[Figure]) -> list[float]:
    """A difficulty for each of a section's puzzles, rising, with an equal share for each level."""
    reach = math.inf
    if wanted["level"]:
        low, high = wanted["level"]
    elif wanted["text"]:
        low = high = levels.FOR_A_CLASS[0]
    elif any(wanted[name] for name in ("trail", "quiz", "theme", "scenes", "picture")):
        low, high = levels.FOR_CHILDREN
    else:
        reach = _hardest_that_fits(wanted, figures)
        low, high = _usual_levels_within(reach)
    bands, count = levels.AIMS[low : high + 1], wanted["count"]
    if wanted["text"] and low == high:  # no child's sheet should be harder than another's
        places = [0.5] * count
    else:
        places = [len(bands) * index / max(count - 1, 1) for index in range(count)]
    return [_aim_at(place, bands, reach) for place in places]


def for_trails(aims: list[float], lengths: list[int], wanted: Values) -> list[float]:
    """The aims, dealt out so that shorter trails get easier mazes. A length is 0 with no trail."""
    dealt = list(aims)
    for aim, index in zip(aims, sorted(range(len(aims)), key=lengths.__getitem__), strict=True):
        is_free = lengths[index] and not (wanted["level"] or wanted["text"])
        dealt[index] = min(aim, _MOST_DIFFICULTY_AN_ITEM * lengths[index]) if is_free else aim
    return dealt


def _hardest_that_fits(wanted: Values, figures: list[Figure]) -> float:
    """About the difficulty of the largest maze that fits the page."""
    kinds = [kind for figure in figures for kind in figure if not _is_for_beginners(kind, wanted)]
    cells = max((kind.most_cells for kind in kinds if kind.widths), default=math.inf)
    return cells / levels.cells_a_point(wanted)


def _usual_levels_within(reach: float) -> tuple[int, int]:
    """The default range of levels, cut down to those in reach. It keeps two levels if it can."""
    low, high = levels.DEFAULT
    while high > levels.BEGINNER and levels.AIMS[high][0] > reach:
        high -= 1
    return min(low, max(high - 1, levels.BEGINNER)), high


def _aim_at(place: float, bands: tuple[tuple[float, float], ...], reach: float) -> float:
    """The difficulty at a place along the bands: 1.5 is half way through the second."""
    band = min(int(place), len(bands) - 1)
    least, most = bands[band]
    most = max(min(most, reach), least)
    return float(least * (most / least) ** (place - band))  # by equal factors, as the bands rise


def kinds_to_try(figure: Figure, aim: float, wanted: Values) -> Iterable[Kind]:
    """The kinds of a figure that fit the page and are worth trying for an aim, best first."""
    level = levels.level_of(aim)
    if figure[0].is_words:
        return _ways_to_try(figure, level)

    def rank(kind: Kind) -> tuple[bool, float]:
        return not _suits(kind, level, wanted), _size_mismatch(kind, aim, wanted)

    fitting = [kind for kind in _shortlist(figure, level, wanted) if kind.widths]
    return sorted(fitting, key=rank)[:_MOST_KINDS_TRIED]


def _ways_to_try(figure: Figure, level: int) -> Iterable[Kind]:
    """The ways to set words, in order, with the gentle ones first for children and else last.

    Each is slow to measure, so that is put off until it is needed.
    """
    gentle = [kind for kind in figure if kind.is_gentle]
    others = [kind for kind in figure if not kind.is_gentle]
    in_order = gentle + others if level <= levels.EASY else others + gentle
    in_order.sort(key=lambda kind: kind.hyphens)
    return (kind for kind in in_order if kind.widths)


def _shortlist(figure: Figure, level: int, wanted: Values) -> list[Kind]:
    """The kinds to measure. Those for beginners are slow, so other levels skip them if they can."""
    if level == levels.BEGINNER:
        return figure
    others = [kind for kind in figure if not _is_for_beginners(kind, wanted)]
    are_enough = len(others) > _MOST_KINDS_TRIED and any(kind.widths for kind in others)
    return others if are_enough else figure


def _suits(kind: Kind, level: int, wanted: Values) -> bool:
    """Whether a kind looks right at a level."""
    if level == levels.BEGINNER or (level == levels.EASY and kind.is_words_or_emoji):
        return kind.is_gentle
    return not _is_for_beginners(kind, wanted)


def _is_for_beginners(kind: Kind, wanted: Values) -> bool:
    """Whether a kind has cells cut to fit only so as to spare beginners a jagged outline."""
    return kind.grid_type.takes_any_outline and not (wanted["grid"] or kind.is_words_or_emoji)


def _size_mismatch(kind: Kind, aim: float, wanted: Values) -> float:
    """How many times too large or too small a kind is for an aim; 1 if it has a size that suits."""
    cells = aim * levels.cells_a_point(wanted)
    # A grid that was asked for gets its turn, even if it must be built to mislead to reach the aim.
    least = aim * levels.MISLEADING_CELLS_A_POINT if len(wanted["grid"] or ()) > 1 else cells
    return max(kind.fewest_cells / cells / _TOLERATED_EXCESS, least / kind.most_cells, 1)
