"""Who a book is for, as its options show. Children get their own typeface, pages and cover."""

from hedgerow.book import levels
from hedgerow.book.order import Order, Section
from hedgerow.support import fonts

_FOR_CHILDREN = ("theme", "scenes", "picture", "trail", "quiz", "names")


def is_for_children(order: Order) -> bool:
    """Whether any section is of a kind that is made for children, or all ask for easy levels."""
    sections = [section.values for section in order.sections]
    if any(values[name] for values in sections for name in _FOR_CHILDREN):
        return True
    if order.values["layout"] == "worksheet" and any(values["text"] for values in sections):
        return True
    return all(values["level"] and max(values["level"]) <= levels.EASY for values in sections)


def font_of(order: Order) -> bytes | None:
    """The font of all that is printed. Words that are made into mazes keep to the `font` option."""
    own: bytes | None = order.values["font"]
    return own or (fonts.primer() if is_for_children(order) else None)


def addressed(section: Section, order: Order) -> Section:
    """The section with `type`: the drawing options with which its puzzles' words are set."""
    look = {"font": font_of(order), "is_for_children": is_for_children(order)}
    return section._replace(values=section.values | {"type": look})
