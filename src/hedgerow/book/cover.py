"""A full-wrap cover: back, spine and front, with bleed."""

from dataclasses import replace

from hedgerow.book import inks
from hedgerow.book.pages import Contents
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing.layered_drawing import Drawing
from hedgerow.drawing.layers import draw
from hedgerow.drawing.style import lightness
from hedgerow.formats.print.paper import INCH, SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import Paper
from hedgerow.generation import pipeline, recipe
from hedgerow.grids import LinkKind
from hedgerow.support.fonts.typesetting import CAP_HEIGHT

_BLEED, _SAFE = 0.125 * INCH, 0.45 * INCH
_SPINE_A_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
_FEWEST_PAGES_FOR_SPINE_TEXT, _SPINE_MARGIN = 80, 0.0625 * INCH
_BARCODE_HEIGHT = 1.2 * INCH  # the printer puts it at the foot of the back
_CARD, _ROUTE, _GOLD = "#fffaf0", "#f0542d", "#ffd166"


def set_cover(book: Contents) -> Drawing:
    values, (width, height) = book.order.values, book.layout.size
    pages = len(book.layout.pages) + len(book.layout.pages) % 2
    spine = pages * _SPINE_A_PAGE[values["paper"]]
    paper = Paper((2 * (width + _BLEED) + spine, height + 2 * _BLEED), values["font"])
    ground = values["cover_color"]
    is_dark = lightness(ground) < 0.59
    ink, accent = ("#ffffff", _GOLD) if is_dark else ("#1b1f24", _mixed(ground, "#000000", 0.7))
    _pattern(paper, ground, _mixed(ground, "#ffffff" if is_dark else "#000000", 0.07), width / 15)
    back = Box(_BLEED + _SAFE, _BLEED + _SAFE, width - 2 * _SAFE, height - 2 * _SAFE)
    _front(paper, book, back._replace(left=back.left + width + spine), ink, accent)
    _back(paper, book, back, ink, accent)
    size = min(spine - 2 * _SPINE_MARGIN, 22) / 1.2
    if pages >= _FEWEST_PAGES_FOR_SPINE_TEXT:
        _spine(paper, book, max(size, 4), ink)
    paper.end_page()
    return paper.pages[0]


def _mixed(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def _pattern(paper: Paper, ground: str, colour: str, cell: float) -> None:
    """A faint maze all over, which hides any slip in the fold."""
    everything = Box(0, 0, *paper.size)
    paper.panel(everything, ground)
    width, height = (int(length / cell) + 3 for length in paper.size)
    plan = pipeline.carve(recipe.resolve({"width": width, "height": height, "seed": 1}))
    walls = draw(plan, {"wall_color": colour}, 0.3)
    paper.paint(
        replace(walls, layers=[replace(one, cap="round") for one in walls.layers]), everything, cell
    )


def _front(paper: Paper, book: Contents, box: Box, ink: str, accent: str) -> None:
    values, whole = book.order.values, box
    size = min(box.width / 6.5, box.height / 9)
    box = box.below(
        paper.paragraph(book.title, box.at_most(0.27 * whole.height), size, "title", True, ink)
    )
    if values["subtitle"]:
        room = box.below(0.05 * size).at_most(0.09 * whole.height)
        box = room.below(
            paper.paragraph(values["subtitle"], room, 0.36 * size, "subtitle", True, accent)
        )
    foot = whole.below(whole.height * (0.89 if values["author"] else 0.95))
    top = box.top + 0.35 * size
    card = Box(whole.left, top, whole.width, foot.top - 0.3 * size - top)
    shown = _showpiece(book.puzzles, card)
    _on_a_card(paper, shown, card, is_solved=not shown.maze.plan.reveals)  # that is a surprise
    foot = foot.below(
        paper.paragraph(
            book.summary(), foot, max(0.27 * size, SMALLEST_TYPE), "labels", True, accent
        )
    )
    if values["author"]:
        paper.paragraph(
            values["author"],
            foot.below(0.12 * size),
            max(0.33 * size, SMALLEST_TYPE),
            "author",
            True,
            ink,
        )


def _showpiece(puzzles: list[Puzzle], card: Box) -> Puzzle:
    """One with pictures or a figure, that fills the card and is not too fine to see from afar."""

    def merit(puzzle: Puzzle) -> float:
        grid = puzzle.maze.plan.grid
        wide, high = grid.geometry.extent
        ratio = wide / high / (card.width / card.height)
        looks = (
            bool(puzzle.look.get("start_icon"))
            + grid.has_outline
            + grid.is_round
            + grid.has(LinkKind.UNDERPASS)
        )
        return (
            min(ratio, 1 / ratio) * 3
            + looks
            + min(grid.cell_count / 150, 900 / grid.cell_count, 1)
            - 9 * puzzle.is_turned
        )

    return max(puzzles, key=merit)


def _on_a_card(paper: Paper, puzzle: Puzzle, card: Box, is_solved: bool) -> None:
    paper.panel(card, _CARD, card.width / 22)
    colours = {
        "wall_color": "#1b1f24",
        "solution_color": _ROUTE,
        "start_color": "#2b9348",
        "finish_color": _ROUTE,
    }
    shown = replace(
        puzzle,
        look=puzzle.look
        | colours
        | {
            "tint": False,
            "floor_color": "#ffeab8" if puzzle.maze.plan.grid.has_outline else None,
            "background": "none",
        },
    )
    inner = card.narrowed(0.95).below(0.025 * card.height).at_most(0.95 * card.height)
    drawing, cell = inks.drawn(shown, inner, is_solved)
    paper.paint(drawing, inner, cell)


def _back(paper: Paper, book: Contents, box: Box, ink: str, accent: str) -> None:
    size, side = max(box.width / 27, SMALLEST_TYPE), min(box.width * 0.47, box.height * 0.26)
    text = box.below(0.03 * box.height).narrowed(0.92).at_most(0.3 * box.height)
    heading = " ".join(book.title.replace("\\n", " ").split())
    text = text.below(
        paper.paragraph(heading, text.at_most(text.height / 3), 1.6 * size, "title", True, accent)
        + size
    )
    top = text.top + paper.paragraph(
        book.order.values["blurb"] or book.summary(), text, size, "blurb", True, ink
    )
    bottom = box.top + box.height - _BARCODE_HEIGHT
    side = min(side, (bottom - top) / 2.2)
    top += (bottom - top - 2.06 * side) / 2
    upright = [puzzle for puzzle in book.puzzles if not puzzle.is_turned] or book.puzzles
    for place in range(4):
        left = box.middle + (place % 2 - 1) * 1.06 * side + 0.03 * side
        card = Box(left, top + place // 2 * 1.06 * side, side, side)
        _on_a_card(paper, upright[(2 * place + 1) * len(upright) // 8], card, False)


def _spine(paper: Paper, book: Contents, size: float, ink: str) -> None:
    """Set on the sheet turned on its side, and turned back, so that it reads downwards."""
    words = filter(None, (book.title.replace("\\n", " "), book.order.values["author"]))
    text, (width, height) = "   ·   ".join(" ".join(one.split()) for one in words), paper.size
    size = min(size, (height - 2 * (_SAFE + _BLEED)) / paper.width_of(text, 1, True))
    paper.text(text, height / 2, width / 2 + CAP_HEIGHT * size / 2, size, True, 0.5, ink)
    paper.layers.append(paper.layers.pop().turned((height, width)))
