"""A cover's sheet: where its back, spine and front lie, and its colours."""

from hedgerow.book import binding
from hedgerow.book.contents import Contents
from hedgerow.formats.print.paper import INCH, Box
from hedgerow.formats.print.typeset import BLACK, Paper
from hedgerow.support.colours import lightness

WHITE, CREAM, GOLD, DARK_INK, ROUTE = "#ffffff", "#fffaf0", "#ffd166", "#1b1f24", "#f0542d"

_BLEED = 0.125 * INCH  # this is trimmed off
_SAFE = 0.45 * INCH  # text keeps so far from the trimmed edge
_GROUND, _GROUND_FOR_CHILDREN = "#1f6f5c", "#1c8fdb"
_LIGHTEST_DARK_GROUND = 0.59  # up to this lightness, the cover's text is white
_DEEPENING = 0.62  # the share of black in the ground's dark shade


class Wrap:
    """The sheet for a book's cover. `front` and `back` are the boxes that are safe for text."""

    def __init__(self, book: Contents) -> None:
        values, (width, height) = book.order.values, book.layout.size
        self.book = book
        self.pages = len(book.layout.pages) + len(book.layout.pages) % 2  # a leaf has two
        self.spine = self.pages * binding.SPINE_A_PAGE[values["paper"]]
        self.whole = Box(0, 0, 2 * (width + _BLEED) + self.spine, height + 2 * _BLEED)
        self.paper = Paper((self.whole.width, self.whole.height), book.font)
        self.back = Box(_BLEED, _BLEED, width, height).inset(min(_SAFE, min(width, height) / 8))
        self.front = self.back._replace(left=self.back.left + width + self.spine)
        self.front_with_bleed = self.whole._replace(
            left=_BLEED + width + self.spine, width=width + _BLEED
        )
        usual = _GROUND_FOR_CHILDREN if book.is_for_children else _GROUND
        self.ground: str = values["cover_color"] or usual
        self.deep = mixed(self.ground, BLACK, _DEEPENING)
        self.is_dark = lightness(self.ground) < _LIGHTEST_DARK_GROUND
        self.ink, self.accent = (WHITE, GOLD) if self.is_dark else (DARK_INK, self.deep)


def mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another mixed in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()
