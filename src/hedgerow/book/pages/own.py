"""A page of the user's own, scaled to the trim."""

from hedgerow.book.contents import Contents
from hedgerow.book.layout import Page
from hedgerow.formats.print.paper import Box
from hedgerow.formats.print.typeset import Paper
from hedgerow.support import images


def own_page(paper: Paper, book: Contents, page: Page, number: int) -> None:
    """A PDF's page fills the trim, and a picture keeps within the margins. Neither is stretched."""
    _, own = book.order.own_pages()[page.part]
    room = Box(0, 0, *paper.size) if own.has_margins else book.layout.frame(number)
    picture = images.on_white(own.picture(max(room.width, room.height)))
    picture = picture.convert("RGB" if book.is_in_colour else "L")
    paper.picture(images.as_png(picture), room.fitted(*picture.size), book.is_in_colour)
