"""A full-wrap cover: back, spine and front, with bleed."""

from dataclasses import replace

from hedgerow.book import inks
from hedgerow.book.pages import Contents
from hedgerow.book.puzzles import Puzzle
from hedgerow.drawing.layers import draw
from hedgerow.formats.print.paper import INCH, SMALLEST_TYPE, Box
from hedgerow.formats.print.typeset import Paper, Sheet
from hedgerow.generation import pipeline, recipe
from hedgerow.grids import LinkKind
from hedgerow.support.colours import lightness
from hedgerow.support.fonts.typesetting import CAP_HEIGHT

_BLEED = 0.125 * INCH  # this is trimmed off
_SAFE = 0.45 * INCH  # text keeps so far from the trimmed edge
_SPINE_A_PAGE = {"white": 0.002252 * INCH, "cream": 0.0025 * INCH}
_FEWEST_PAGES_FOR_SPINE_TEXT, _SPINE_MARGIN = 80, 0.0625 * INCH
_BARCODE_HEIGHT = 1.2 * INCH  # the printer puts it at the foot of the back
_CARD, _ROUTE, _GOLD = "#fffaf0", "#f0542d", "#ffd166"
_WHITE, _BLACK, _DARK_INK = "#ffffff", "#000000", "#1b1f24"
_START, _FLOOR = "#2b9348", "#ffeab8"
_LIGHTEST_DARK_GROUND = 0.59  # up to this lightness, the cover's text is white
_PATTERN_STRENGTH, _PATTERN_CELLS_ACROSS = 0.07, 15
_SMALLEST_SPINE_TYPE, _TALLEST_SPINE_LINE, _LINE_AN_EM = 4, 22, 1.2

# The puzzle on the front scores 1 for each attraction, and up to 1 for its number of cells.
_MERIT_OF_FILLING_THE_CARD = 3
_DEMERIT_IF_TURNED = 9  # more than all the merits together
_BEST_CELL_COUNTS = (150, 900)  # fewer look bare, and more are too fine to see from afar


def set_cover(book: Contents) -> Sheet:
    values, (width, height) = book.order.values, book.layout.size
    pages = len(book.layout.pages) + len(book.layout.pages) % 2  # a leaf has two
    spine = pages * _SPINE_A_PAGE[values["paper"]]
    paper = Paper((2 * (width + _BLEED) + spine, height + 2 * _BLEED), values["font"])
    ground = values["cover_color"]
    if lightness(ground) < _LIGHTEST_DARK_GROUND:
        ink, accent, contrast = _WHITE, _GOLD, _WHITE
    else:
        ink, accent, contrast = _DARK_INK, _mixed(ground, _BLACK, 0.7), _BLACK
    faint = _mixed(ground, contrast, _PATTERN_STRENGTH)
    _pattern(paper, ground, faint, width / _PATTERN_CELLS_ACROSS)
    back = Box(_BLEED + _SAFE, _BLEED + _SAFE, width - 2 * _SAFE, height - 2 * _SAFE)
    _front(paper, book, back._replace(left=back.left + width + spine), ink, accent)
    _back(paper, book, back, ink, accent)
    if pages >= _FEWEST_PAGES_FOR_SPINE_TEXT:
        size = min(spine - 2 * _SPINE_MARGIN, _TALLEST_SPINE_LINE) / _LINE_AN_EM
        _spine(paper, book, max(size, _SMALLEST_SPINE_TYPE), ink)
    paper.end_page()
    return paper.pages[0]


def _mixed(colour: str, other: str, share: float) -> str:
    """A colour with a share of another mixed in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(one + (two - one) * share) for one, two in pairs).hex()


def _pattern(paper: Paper, ground: str, colour: str, cell: float) -> None:
    """Paint a faint maze all over, which hides any slip in the fold."""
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
    """The puzzle for the front: one with pictures or a figure, that fills the card."""

    def merit(puzzle: Puzzle) -> float:
        grid = puzzle.maze.plan.grid
        wide, high = grid.geometry.extent
        ratio = wide / high / (card.width / card.height)
        attractions = [
            bool(puzzle.look.get("start_icon")),
            grid.has_outline,
            grid.is_round,
            grid.has(LinkKind.UNDERPASS),
        ]
        fewest, most = _BEST_CELL_COUNTS
        score = min(ratio, 1 / ratio) * _MERIT_OF_FILLING_THE_CARD + attractions.count(True)
        score += min(grid.cell_count / fewest, most / grid.cell_count, 1)
        return score - _DEMERIT_IF_TURNED if puzzle.is_turned else score

    return max(puzzles, key=merit)


def _on_a_card(paper: Paper, puzzle: Puzzle, card: Box, is_solved: bool) -> None:
    paper.panel(card, _CARD, card.width / 22)
    colours = {
        "wall_color": _DARK_INK,
        "solution_color": _ROUTE,
        "start_color": _START,
        "finish_color": _ROUTE,
        "tint": False,
        "floor_color": _FLOOR if puzzle.maze.plan.grid.has_outline else None,
        "background": "none",
    }
    shown = replace(puzzle, look=puzzle.look | colours)
    inner = card.narrowed(0.95).below(0.025 * card.height).at_most(0.95 * card.height)
    drawing, cell = inks.drawn(shown, inner, is_solved)
    paper.paint(drawing, inner, cell)
    if all(maze is not puzzle.maze for maze in paper.mazes):
        paper.mazes.append(puzzle.maze)


def _back(paper: Paper, book: Contents, box: Box, ink: str, accent: str) -> None:
    size = max(box.width / 27, SMALLEST_TYPE)
    text = box.below(0.03 * box.height).narrowed(0.92).at_most(0.3 * box.height)
    heading = book.title_on_one_line
    text = text.below(
        paper.paragraph(heading, text.at_most(text.height / 3), 1.6 * size, "title", True, accent)
        + size
    )
    top = text.top + paper.paragraph(
        book.order.values["blurb"] or book.summary(), text, size, "blurb", True, ink
    )
    _samples(paper, book, box, top)


def _samples(paper: Paper, book: Contents, box: Box, top: float) -> None:
    """Show a puzzle from each quarter of the book, two by two, between `top` and the barcode."""
    bottom = box.top + box.height - _BARCODE_HEIGHT
    side = min(box.width * 0.47, box.height * 0.26, (bottom - top) / 2.2)
    top += (bottom - top - 2.06 * side) / 2
    upright = [puzzle for puzzle in book.puzzles if not puzzle.is_turned] or book.puzzles
    for place in range(4):
        row, column = divmod(place, 2)
        left = box.middle + (column - 1) * 1.06 * side + 0.03 * side
        card = Box(left, top + row * 1.06 * side, side, side)
        middle_of_its_quarter = (2 * place + 1) * len(upright) // 8
        _on_a_card(paper, upright[middle_of_its_quarter], card, is_solved=False)


def _spine(paper: Paper, book: Contents, size: float, ink: str) -> None:
    """Set the spine's text on the sheet turned on its side, and turn it back to read downwards."""
    words = filter(None, (book.title_on_one_line, book.order.values["author"]))
    text = "   ·   ".join(" ".join(one.split()) for one in words)
    width, height = paper.size
    size = min(size, (height - 2 * (_SAFE + _BLEED)) / paper.width_of(text, 1, True))
    paper.text(text, height / 2, width / 2 + CAP_HEIGHT * size / 2, size, True, 0.5, ink)
    paper.layers.append(paper.layers.pop().turned((height, width)))
