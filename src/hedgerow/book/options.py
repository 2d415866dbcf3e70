"""The options of a book: those of the whole, and those that each section may have its own of."""

import re
from dataclasses import replace
from typing import Any

from hedgerow import grids
from hedgerow.analysis import endpoints
from hedgerow.book import binding, labels, levels, names, own_pages, scenes
from hedgerow.book.layout import ANSWERS_A_PAGE, PUZZLES_A_PAGE
from hedgerow.book.themes import THEMES
from hedgerow.designs import hidden, tasks
from hedgerow.designs.expert import EXPERT
from hedgerow.drawing import icons, items, style
from hedgerow.drawing.teaching.instructions import INSTRUCTION
from hedgerow.drawing.teaching.quiz import QUIZ
from hedgerow.drawing.trails import TRAIL, Items
from hedgerow.formats.print import cards, paper
from hedgerow.generation import recipe_text
from hedgerow.generation.options import ALGORITHM_LIST, SEED, SHAPING, TUNING
from hedgerow.shaping import illustration, masks, outlines
from hedgerow.support import fonts
from hedgerow.support.languages import LANGUAGE
from hedgerow.support.messages import Message, as_message
from hedgerow.support.options import Option, choice, colour, flag, several, whole, words

RECTANGLE = "rectangle"


def _as_trails(value: Any) -> tuple[Items, ...]:
    """Trails from a list, or text with | between. A list of letters or numbers is one trail."""
    if isinstance(value, str):
        value = [one for one in value.split("|") if one.strip()] or [value]
    elif all(isinstance(one, int) or len(one) == 1 for one in value):
        value = [value]
    return tuple(map(TRAIL.convert, value))


def _as_shape(value: Any) -> Any:
    return RECTANGLE if str(value).strip().lower() == RECTANGLE else masks.SHAPE.convert(value)


def _listed(one: Option, name: str, help: str) -> Option:
    """An option like those of `several`, for texts that may have commas in them."""

    def convert(value: Any) -> tuple[Any, ...]:
        items = tuple(value.split("|") if isinstance(value, str) else value)
        if not items:
            raise ValueError
        return tuple(map(one.convert, items))

    expects = Message("{one}, or several with | between", one=as_message(one.expects))
    return Option(name, help, expects, convert).typed("str | Sequence[str]")


def _by_audience(name: str, help: str) -> Option:
    """A flag whose default depends on whom the book is for."""
    return replace(flag(name, help), default=None)


def _as_ages(value: Any) -> str:
    text = re.sub(r"\s*[-–]\s*", "–", str(value).strip().lower())
    if not re.fullmatch(r"none|\d\d?(\+|–\d\d?)?", text):
        raise ValueError
    return text


_SHAPES = (RECTANGLE, *outlines.OUTLINES)
_NAMED_SHAPE = choice("shape", "", _SHAPES)
_SHAPE = replace(
    _NAMED_SHAPE,
    convert=_as_shape,
    expects=Message("{one}, or one emoji", one=_NAMED_SHAPE.expects),
)
LAYOUT = choice(
    "layout",
    "A bound book, or loose worksheets with a separate key.",
    ("book", "worksheet"),
    "book",
)
COUNT = whole("count", "How many puzzles: by default 30, or one for each word or picture.", 1, 5000)
WHOLE = (
    paper.TITLE,
    words("subtitle", "A line under the title.", 300),
    words("author", "The author's name.", 120),
    words("copyright", "The text of a copyright page.", 2000),
    words("rules", "Your own text for the page of rules.", 2000),
    labels.OPTION,
    LANGUAGE,
    fonts.FONT,
    paper.PAGE,
    LAYOUT,
    choice(
        "answers_per_page", "Answers on a page of the key.", map(str, ANSWERS_A_PAGE), "4"
    ).typed("int | str"),
    flag("blank_backs", "Leave the back of each puzzle's page blank, for felt pens."),
    choice(
        "dividers",
        "A section's title page is on the right, or on the next page with no blank beside it.",
        ("right", "next"),
        "right",
    ),
    _by_audience("bookplate", "A page for the owner's name; children's books have one."),
    _by_audience("certificate", "A certificate at the end; children's books have one."),
    _by_audience("show_level", "Print each puzzle's level; books do, and worksheets do not."),
    own_pages.several_files("front_pages", "Your own PDFs or pictures, to go before the rules."),
    own_pages.several_files("back_pages", "Your own PDFs or pictures, to go after the answers."),
    replace(cards.FOLD, help="Make each worksheet a card to fold, with its answer on the back."),
    flag("color", "Print the inside in colour; by default it is black and grey."),
    SEED,
)
COVER = (
    words("blurb", "The text on the back cover.", 1200),
    colour("cover_color", "The colour of the cover.", None),
    choice("cover_layout", "How the front cover is arranged.", ("burst", "card", "band")),
    own_pages.one_file("cover_art", "Your own front cover; or, with cover_layout, its picture."),
    Option(
        "ages", "The ages on the cover's badge, or none.", "such as 4-8 or 6+, or none", _as_ages
    ),
    choice("paper", "The paper, which decides the spine's width.", binding.SPINE_A_PAGE, "white"),
)
# What decides a puzzle's outline or its size. A section that has any of these inherits none.
FIGURES = (
    several(_SHAPE, "shape", f"Outlines: {', '.join(_SHAPES)}, or emoji."),
    several(masks.MASK, "mask", "Pictures to use as masks, with commas between."),
    several(illustration.PICTURE, "picture", "Emoji or drawings to make illustrated mazes of."),
    several(masks.TEXT, "text", "Words to make into mazes, with commas between."),
    names.NAMES,
    several(hidden.REVEAL, "reveal", "Words for the solutions to draw, with commas between."),
    several(hidden.REVEAL_MASK, "reveal_mask", "Pictures for the solutions to draw."),
    _listed(
        Option("", "", "a recipe", recipe_text.parse),
        "recipes",
        "Your own mazes' recipes, with | between.",
    ),
)
# Each item of these gives a puzzle, and the puzzles keep that order.
ONE_PUZZLE_EACH = ("text", "mask", "picture", "reveal", "reveal_mask", "recipes")
SIZES = (
    levels.LEVEL,
    replace(grids.WIDTH, help="One width for every puzzle, in place of a level."),
    replace(grids.HEIGHT, help="One height for every puzzle."),
)
PASSED_ON = (*TUNING, *SHAPING, *grids.WAYS, *tasks.OPTIONS, *endpoints.OPTIONS)  # to every maze
LOOK = (
    style.STYLE,
    *icons.OPTIONS,
    *items.OPTIONS,
    style.SHADE,
    style.WALL_WIDTH,
    *(replace(option, needs=()) for option in style.COLOURS),
)
PUZZLES = (
    COUNT,
    choice("per_page", "Puzzles on a page.", map(str, PUZZLES_A_PAGE), "1").typed("int | str"),
    *SIZES,
    choice("theme", "Give each puzzle a picture, two characters and a caption.", THEMES),
    _listed(words("", "", 120), "captions", "A line to print with each puzzle, with | between."),
    several(grids.GRID, "grid", "A grid, or several with commas between."),
    ALGORITHM_LIST,
    *FIGURES,
    masks.INVERT,
    choice("difficulty", "Build every maze to mislead; the level still says how hard.", [EXPERT]),
    replace(
        TRAIL,
        help="A trail for every puzzle; or several in turn, with | between.",
        convert=_as_trails,
        annotation="str | Sequence[str]",
    ),
    QUIZ,
    INSTRUCTION,
    flag("tint", "Tint the floor of a maze with an outline; on by default.", True),
    *PASSED_ON,
    *LOOK,
)
SECTION = (words("title", "", 120), words("note", "", 600), scenes.SCENES, *PUZZLES)
OWN_SECTION = own_pages.several_files("pages", "")  # a section of these has no puzzles
OPTIONS = (*WHOLE, *COVER, *PUZZLES)
