"""From an order to the layout of its pages."""

from collections.abc import Iterable
from dataclasses import replace

from hedgerow.book import audience, lessons, scenes
from hedgerow.book.layout import CAPTION, Layout, Part
from hedgerow.book.order import Order, Section
from hedgerow.book.puzzles import Puzzle
from hedgerow.formats.print import cards
from hedgerow.formats.print.paper import SMALLEST_TYPE_FOR_A_CHILD
from hedgerow.support.fonts.wrapping import LEADING, wrapped
from hedgerow.support.languages import tr

_ROUND_A_CAPTION = 6  # points
_CAPTION_A_WIDTH = 1 / 15  # a wide page has a deeper band, for a child's larger caption


def layout_for(order: Order, page: tuple[float, float]) -> Layout:
    """The layout on pages of this size, as far as it is known before the puzzles are chosen."""
    values, is_for_children = order.values, audience.is_for_children(order)

    def has(name: str) -> bool:
        return is_for_children if values[name] is None else bool(values[name])

    layout = Layout(
        cards.panel_of(page) if values["fold"] else page,
        tuple(map(_part_for, order.sections)),
        int(values["answers_per_page"]),
        is_worksheet=values["layout"] == "worksheet",
        has_copyright=bool(values["copyright"]),
        has_blank_backs=values["blank_backs"],
        has_bookplate=has("bookplate"),
        has_certificate=has("certificate"),
        divides_on_the_right=values["dividers"] == "right",
        own_places=tuple(place for place, _ in order.own_pages()),
        card_sheet=page if values["fold"] else None,
    )
    return _with_large_captions(layout, order) if is_for_children else layout


def with_lessons(layout: Layout, order: Order, puzzles: list[Puzzle]) -> Layout:
    """The layout with the explanations that its puzzles need, unless the user has `rules`."""
    if layout.is_worksheet or order.values["rules"]:
        return layout
    return replace(layout, lessons=tuple(lessons.first_needed(puzzles).items()))


def _part_for(section: Section) -> Part:
    values = section.values
    return Part(
        values["count"],
        int(values["per_page"]),
        has_title=bool(values["title"]),
        caption_depth=CAPTION if _captions_of(section) else 0,
    )


def _captions_of(section: Section) -> Iterable[str]:
    """Every caption that one of the section's puzzles may get."""
    values = section.values
    theme = scenes.theme_of(values)
    if values["captions"] or not theme:
        return values["captions"] or ()
    return [one.caption if one.is_the_user_s else tr(one.caption) for one in theme.scenes]


def _with_large_captions(layout: Layout, order: Order) -> Layout:
    """The layout with room for each section's longest caption, in type that a child can read."""
    parts, font, size = [], audience.font_of(order), SMALLEST_TYPE_FOR_A_CHILD
    for index, (part, section) in enumerate(zip(layout.parts, order.sections, strict=True)):
        width = layout.puzzle_slots(1, index)[0].width
        if part.caption_depth:
            lines = max(
                len(wrapped(one, width / size, font, True)) for one in _captions_of(section)
            )
            depth = max(lines * LEADING * size + _ROUND_A_CAPTION, _CAPTION_A_WIDTH * width)
            part = part._replace(caption_depth=depth)
        parts.append(part)
    return replace(layout, parts=tuple(parts))
