"""A full-wrap cover: back, spine and front, with bleed."""

from hedgerow.book import own_pages
from hedgerow.book.contents import Contents
from hedgerow.book.cover import back, fronts, spine
from hedgerow.book.cover.wrap import Wrap
from hedgerow.formats.print.paper import Box
from hedgerow.formats.print.typeset import Sheet
from hedgerow.support import images

_LEAST_WRAP = 1.5  # art that is so many times as wide as the front, for its height, is a whole wrap


def set_cover(book: Contents) -> Sheet:
    wrap, values = Wrap(book), book.order.values
    if values["cover_art"] and not values["cover_layout"]:
        _with_own_art(wrap, values["cover_art"][0])
    else:
        usual = "burst" if book.is_for_children else "card"
        fronts.LAYOUTS[values["cover_layout"] or usual](wrap)
        back.set_back(wrap)
        spine.set_spine(wrap)
    wrap.paper.end_page()
    return wrap.paper.pages[0]


def _with_own_art(wrap: Wrap, art: own_pages.OwnPage) -> None:
    """Fill the front with the user's art, or the whole cover if the art is wide enough for that."""
    from PIL import ImageOps

    picture = images.on_white(art.picture(max(wrap.paper.size))).convert("RGB")
    box: Box = wrap.front_with_bleed
    if picture.width / picture.height > _LEAST_WRAP * box.width / box.height:
        box = wrap.whole
    else:
        fronts.pattern(wrap)
        back.set_back(wrap)
        spine.set_spine(wrap)
    kept = Box(0, 0, *picture.size).fitted(box.width, box.height)
    cropped = ImageOps.fit(picture, (max(round(kept.width), 1), max(round(kept.height), 1)))
    wrap.paper.picture(images.as_png(cropped), box)
