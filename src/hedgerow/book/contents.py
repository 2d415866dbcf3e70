"""All that goes into a book, ready to be set."""

from typing import NamedTuple

from hedgerow.book import audience, levels
from hedgerow.book.labels import LABELS
from hedgerow.book.layout import Layout, Page
from hedgerow.book.order import Order
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing import icons
from hedgerow.formats.print.paper import SMALLEST_TYPE, SMALLEST_TYPE_FOR_A_CHILD
from hedgerow.support.languages import tr, tr_count

_MASCOTS = ("🦔", "🦉", "🐭", "🐢")  # for a children's book that has no characters of its own


def label(name: str, **values: object) -> str:
    """One of the `LABELS`: in the user's own words, or else in the book's language."""
    return tr(LABELS[name], **values)


class Contents(NamedTuple):
    """A book's options, its pages and its puzzles."""

    order: Order
    layout: Layout
    puzzles: list[Puzzle]

    @property
    def title(self) -> str:
        return str(self.order.values["title"] or label("mazes"))

    @property
    def title_on_one_line(self) -> str:
        return " ".join(self.title.replace("\\n", " ").split())

    @property
    def is_for_children(self) -> bool:
        return audience.is_for_children(self.order)

    @property
    def font(self) -> bytes | None:
        return audience.font_of(self.order)

    @property
    def least_type(self) -> float:
        """The size of the smallest type in which the solver is told anything."""
        return SMALLEST_TYPE_FOR_A_CHILD if self.is_for_children else SMALLEST_TYPE

    @property
    def is_in_colour(self) -> bool:
        return bool(self.order.values["color"])

    @property
    def shows_levels(self) -> bool:
        asked = self.order.values["show_level"]
        return not self.layout.is_worksheet if asked is None else bool(asked)

    def for_page(self, page: Page) -> "Contents":
        """The book with the layout that a page has, as a worksheet may be turned for its name."""
        is_turned = page.kind == "puzzles" and self.puzzles[page.puzzles[0]].turns_the_page
        return self._replace(layout=self.layout.turned()) if is_turned else self

    def summary(self) -> str:
        """A line with the number of puzzles and their range of levels."""
        found = [puzzle.level for puzzle in self.puzzles]
        first, last = (label(levels.NAMES[level]) for level in (min(found), max(found)))
        count = tr_count("{count} maze", "{count} mazes", len(self.puzzles))
        if not self.shows_levels:
            return count
        return f"{count} · {first}" if first == last else f"{count} · {first} – {last}"

    def cast(self, count: int) -> list[icons.Icon]:
        """So many different characters: each section's first, the book's others, and ours."""
        firsts = [self.layout.puzzles_of(part)[0] for part in range(len(self.layout.parts))]
        own = start_icons([*(self.puzzles[index] for index in firsts), *self.puzzles])
        mascots = [icons.as_icon(one) for one in _MASCOTS]
        return _different([*own, *mascots])[:count]


def start_icons(puzzles: list[Puzzle]) -> list[icons.Icon]:
    """The different pictures at the puzzles' starts."""
    return _different([icon for one in puzzles if (icon := one.look.get("start_icon"))])


def _different(pictures: list[icons.Icon]) -> list[icons.Icon]:
    return list({one.emoji or one.picture: one for one in pictures}.values())
