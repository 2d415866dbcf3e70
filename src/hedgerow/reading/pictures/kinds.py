"""Tells the kinds of picture apart. Each is read by its pixels, unless it holds a maze of ours."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from hedgerow.formats.image import gif, png, svg
from hedgerow.formats.print.held import Held
from hedgerow.generation.maze_data import MazeData, make
from hedgerow.reading.pictures import scanning
from hedgerow.support import images
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import tr
from hedgerow.support.messages import either
from hedgerow.support.rendering import capped, fineness

_MOST_PAGES_SEARCHED = 20  # for a maze of ours; a book has fewer before its second puzzle
_MOST_PAGES_SCANNED = 4  # by their pixels, which takes seconds each
_SUBJECT_OF_0_2_0 = re.compile(r"Hedgerow maze (\S+)")


def reader_for(data: bytes) -> Callable[[bytes], MazeData] | None:
    if images.has_pixels(data):
        return _read_pixels
    if data.startswith(b"%PDF"):
        return _read_pdf
    return _read_svg if images.is_svg(data) else None


def _read_pixels(data: bytes) -> MazeData:
    own = png.read_embedded(data) or gif.read_embedded(data)
    return own or scanning.read(images.open_picture(data, last_frame=True))


def _read_svg(data: bytes) -> MazeData:
    if own := svg.read_embedded(data):
        return own
    maze, size = _scanned(partial(capped.svg, data))
    return _noting(maze, tr("It is read as a picture of {size} pixels.", size=size))


def _read_pdf(data: bytes) -> MazeData:
    """The maze on the first page that has one."""
    outline = capped.pdf_outline(data, _MOST_PAGES_SEARCHED)
    if named := _SUBJECT_OF_0_2_0.fullmatch(outline.subject):
        made_by = svg.drawn_recipe(named[1])
        if not made_by.grid.is_flat:  # a picture's stairs and bridges cannot be read
            return make(made_by)
    pages = [comment and Held.parse(*comment) for comment in outline.comments]
    refusals: dict[int, MazeError] = {}
    for number, held in enumerate(pages, 1):
        if held and not held.mazes and not held.is_edited:
            continue
        if held and not held.is_edited:
            return _noting(held.first_maze(), *_whereabouts(number, held, pages, outline))
        if held and held.mazes and not held.first_maze().plan.grid.is_flat:
            raise MazeError(
                "page {page} has been edited, and its stairs, bridges or wrapped edges "
                "cannot be read from a picture; open the PDF as Hedgerow wrote it",
                page=number,
            )
        if len(refusals) < _MOST_PAGES_SCANNED:
            try:
                return _scanned_page(data, number, outline)
            except capped.RenderingError:
                raise
            except MazeError as refusal:
                refusals[number] = refusal
    if not refusals:
        raise MazeError("this PDF has no page with a puzzle")
    first = min(refusals)
    if outline.page_count == 1:
        raise refusals[first]
    raise MazeError(
        "no maze could be read on page {tried} of {pages}; on page {page}: {fault}",
        tried=either(list(refusals)),
        pages=outline.page_count,
        page=first,
        fault=refusals[first],
    )


def _whereabouts(
    number: int, held: Held, pages: list[Held | None], outline: capped.Outline
) -> Iterator[str]:
    """Notes that say which of a file's mazes was read."""
    if outline.page_count > 1:
        yield tr("Page {page} of {pages} is read.", page=number, pages=outline.page_count)
    if len(held.mazes) > 1:
        yield tr("The page has {count} mazes, and the first is taken.", count=len(held.mazes))
    if any(set(other.mazes) - set(held.mazes) for other in pages if other):
        yield tr("Other pages have more mazes; to open one, save its page as a PDF of its own.")


def _scanned_page(data: bytes, number: int, outline: capped.Outline) -> MazeData:
    maze, size = _scanned(partial(capped.pdf_page, data, number - 1))
    note = tr(
        "Page {page} of {pages} is read, as a picture of {size} pixels.",
        page=number,
        pages=outline.page_count,
        size=size,
    )
    return _noting(maze, note)


def _scanned(render: Callable[[int | None], bytes]) -> tuple[MazeData, str]:
    """The maze in a drawing, and the size of the picture that it was read from."""
    picture = fineness.fine_enough(render)
    return scanning.read(picture), f"{picture.width}x{picture.height}"


def _noting(maze: MazeData, *notes: str) -> MazeData:
    return maze._replace(notes=(*notes, *maze.notes))
