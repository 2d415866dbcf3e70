"""The user's own pages and art: a picture, or the pages of a PDF.

A PDF is drawn as a picture, so that it brings no transparency, link or missing font into the book.
"""

from typing import TYPE_CHECKING, Any, NamedTuple

from hedgerow.formats.print.paper import INCH
from hedgerow.support import files, images
from hedgerow.support.errors import MazeError
from hedgerow.support.options import Option, several
from hedgerow.support.rendering import capped

if TYPE_CHECKING:
    from PIL.Image import Image

DPI = 300
_LONGEST_SIDE = 6000  # pixels, which the renderer's memory has room for
_MOST_PAGES = 100  # of one file
_PDF = b"%PDF-"
_WITHIN_THE_FIRST = 1024  # bytes, a PDF says that it is one


class OwnPage(NamedTuple):
    data: bytes  # the whole file
    pdf_index: int | None = None

    @property
    def has_margins(self) -> bool:
        """Whether it was made as a page, and so keeps its ink away from its edges."""
        return self.pdf_index is not None

    def picture(self, points: float) -> "Image":
        """The page in RGBA, no finer than print needs where its longer side is so long."""
        side = min(round(points / INCH * DPI), _LONGEST_SIDE)
        data = self.data
        if self.pdf_index is not None:
            data = capped.pdf_page(data, self.pdf_index, side)
        elif images.is_svg(data):
            data = capped.svg(data, side)
        picture = images.upright(images.open_picture(data)).convert("RGBA")
        picture.thumbnail((side, side))
        return picture


def _pages_of(value: Any) -> tuple[OwnPage, ...]:
    data = value if isinstance(value, bytes) else files.read_bytes(value)
    if images.has_pixels(data) or _PDF not in data[:_WITHIN_THE_FIRST]:
        images.open_picture(data)  # refuses what is no picture, before any long work
        return (OwnPage(data),)
    count = capped.pdf_outline(data, 0).page_count
    if not 1 <= count <= _MOST_PAGES:
        raise MazeError(
            "this PDF has {count:,} pages; a book takes 1 to {most} from a file",
            count=count,
            most=_MOST_PAGES,
        )
    return tuple(OwnPage(data, index) for index in range(count))


def one_file(name: str, help: str) -> Option:
    """An option whose value is the pages of a file."""
    expects, annotation = "a PDF or a picture", "str | PathLike[str] | bytes"
    return Option(name, help, expects, _pages_of, names_file=True, annotation=annotation)


def several_files(name: str, help: str) -> Option:
    return several(one_file(name, help), name, help)


def every_page(of_files: tuple[tuple[OwnPage, ...], ...] | None) -> list[OwnPage]:
    """The pages in a value of `several_files`, in order."""
    return [page for pages in of_files or () for page in pages]
