"""An order for a book: its options and its sections, checked."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from hedgerow.book import options as declared
from hedgerow.book import scenes
from hedgerow.book.layout import AT_THE_BACK, AT_THE_FRONT
from hedgerow.book.own_pages import OwnPage, every_page
from hedgerow.designs import tasks
from hedgerow.drawing import items
from hedgerow.generation import clashes, recipe
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Message
from hedgerow.support.options import (
    Option,
    Values,
    parse_options,
    require_known,
    take,
    without_none,
)

_USUAL_COUNT = 30
_TEXTS = (
    "title",
    "subtitle",
    "author",
    "copyright",
    "rules",
    "blurb",
    "note",
    "captions",
    "instruction",
)
_TASKS = {"trail", "quiz", *tasks.NAMES}
_A_BOOK, _A_SECTION = Message("a book"), Message("a section")
_AT_A_KEY = scenes.AT_A_KEY


class Section(NamedTuple):
    """The options of a run of puzzles. A book that lists no sections has one."""

    values: Values  # every option's
    given: Values  # as they were typed, with those that it inherits
    place: Message | None  # how a message names it, if the book lists sections


class Order(NamedTuple):
    """The options of the whole book, and its sections."""

    values: Values
    sections: list[Section]
    interludes: Sequence[tuple[int, OwnPage]] = ()  # each after so many sections of puzzles

    def own_pages(self) -> list[tuple[int, OwnPage]]:
        """The user's own pages in order, each with its place as `Layout.own_places` has it."""
        return [
            *((AT_THE_FRONT, page) for page in every_page(self.values["front_pages"])),
            *self.interludes,
            *((AT_THE_BACK, page) for page in every_page(self.values["back_pages"])),
        ]

    @property
    def puzzle_count(self) -> int:
        return sum(section.values["count"] for section in self.sections)

    def notes(self) -> list[str]:
        """Remarks on how the lists of names were read."""
        lists = [section.values["names"] for section in self.sections if section.values["names"]]
        different = [one for place, one in enumerate(lists) if one not in lists[:place]]
        return [note for one in different for note in one.notes()]


@contextmanager
def naming(place: str | Message | None, at_its_key: bool = True) -> Iterator[None]:
    """Begin any refusal within the block with a place, such as a file, and the key at fault."""
    try:
        yield
    except MazeError as error:
        if not place:
            raise
        names_its_key = error.message.template == _AT_A_KEY
        if error.option and at_its_key and not names_its_key:
            placed = Message(_AT_A_KEY, place=place, key=error.option, fault=error)
        else:
            placed = Message("{place}: {fault}", place=place, fault=error)
        raise type(error)(placed, error.option) from error


def place_order(
    given: Values, count: Option = declared.COUNT, options: Sequence[Option] = declared.OPTIONS
) -> Order:
    """Check a book's options against `options`, and the number of its puzzles against `count`."""
    given = without_none(given)
    tables = given.pop("sections", None)
    require_known([option.name for option in (*options, scenes.SCENES)], given, _A_BOOK)
    values = _whole_book(take(given, (*declared.WHOLE, *declared.COVER)))
    by_name = {option.name: option for option in (*declared.SECTION, *options)}
    section_options = [by_name[option.name] for option in declared.SECTION]
    sections: list[Section] = []
    interludes = []
    for place, table in _placed(tables):
        with naming(place):
            if declared.OWN_SECTION.name in table:
                interludes += [(len(sections), page) for page in _own_section(table)]
                continue
            _require_section_keys(table)
            own = _inherited(given, table) | table
            sections.append(Section(_section_values(own, section_options, values), own, place))
    if not sections:
        raise MazeError("a book needs a section of puzzles", "sections")
    order = Order(values, sections, interludes)
    _require_a_puzzle_a_card(order)
    count.parse(order.puzzle_count)
    return order


def _own_section(table: Values) -> list[OwnPage]:
    values = parse_options([declared.OWN_SECTION], table, Message("a section of your own pages"))
    return every_page(values[declared.OWN_SECTION.name])


def _require_a_puzzle_a_card(order: Order) -> None:
    is_single = all(section.values["per_page"] == "1" for section in order.sections)
    if order.values["fold"] and not (is_single and order.values["layout"] == "worksheet"):
        raise MazeError("{@fold} applies only with {@layout=worksheet} and {@per_page=1}", "fold")


def _whole_book(given: Values) -> Values:
    values = parse_options((*declared.WHOLE, *declared.COVER), given, _A_BOOK)
    clashes.BOOK.check(values)
    if values["seed"] is None:
        values["seed"] = recipe.draw_seed()
    _require_settable(values, values["font"])
    return values


def _placed(tables: Any) -> list[tuple[Message | None, Values]]:
    """Each section's name in messages, and its own options."""
    if tables is None:
        return [(None, {})]
    is_list = isinstance(tables, list | tuple)
    if not (is_list and tables and all(isinstance(table, Mapping) for table in tables)):
        raise MazeError("{@sections} must be a list of tables, as [[sections]] gives", "sections")
    return [
        (Message("section {number}", number=number), without_none(table))
        for number, table in enumerate(tables, 1)
    ]


def _require_section_keys(table: Values) -> None:
    known = [option.name for option in declared.SECTION]
    of_the_book = _names(declared.OPTIONS).difference(known)
    if misplaced := [name for name in table if name in of_the_book]:
        raise MazeError(
            "{name} is not an option of a section; "
            "it belongs to the whole book, so put it above the first section",
            misplaced[0],
            name=quoted(misplaced[0]),
        )
    require_known(known, table, _A_SECTION)


def _require_settable(values: Values, font: bytes | None) -> None:
    """Refuse any text that has a character which the font lacks."""
    for name in _TEXTS:
        if values.get(name):
            typesetting.require_settable("".join(values[name]), font, name)
    typesetting.require_settable("".join(values.get("labels", {}).values()), font, "labels")


def _inherited(book: Values, section: Values) -> Values:
    """The book's options, less those for anything that the section decides in its own way."""
    figures, sizes = _names(declared.FIGURES), _names(declared.SIZES)
    decided = set()
    if section.keys() & figures:
        decided |= {*figures, "count", "scenes"}
    if "scenes" in section:
        decided |= {*figures, "count"}
    if "theme" in section:
        decided.add("scenes")
    if section.keys() & {*sizes, "reveal", "reveal_mask", "recipes"}:
        decided |= sizes
    if section.keys() & _TASKS:
        decided |= {*_TASKS, "instruction"}
    if "recipes" in section:
        decided |= {*_names(declared.PASSED_ON), "grid", "algorithm", "difficulty"}
    return {name: value for name, value in book.items() if name not in decided}


def _names(options: Sequence[Option]) -> set[str]:
    return {option.name for option in options}


def _section_values(given: Values, options: Sequence[Option], book: Values) -> Values:
    """Every option's value for a section, with its names among its `text`, and with a `count`."""
    values = parse_options(options, given, _A_SECTION)
    clashes.BOOK.check({name: values[name] for name in given})
    _require_settable(values, book["font"])
    if not values["recipes"]:
        items.require_a_use_for_icons(values, [name for name in tasks.NAMES if values[name]])
    names = values["names"].names if values["names"] else ()
    for scene in values["scenes"] or ():
        typesetting.require_settable(scene.caption, book["font"], "scenes")
    values["color"] = book["color"]
    values |= {"font": book["font"], "text": (*(values["text"] or ()), *names)}
    values["count"] = _puzzle_count(values)
    _require_a_caption_each(values)
    is_for_a_class = book["layout"] == "worksheet" or values["names"]
    if is_for_a_class and len(values["text"]) > values["count"]:
        raise MazeError(
            "{names} names need a sheet each; leave out {@count}, or shorten the list",
            "count",
            names=len(values["text"]),
        )
    return values


def _puzzle_count(values: Values) -> int:
    """The count that was given; or one for each of the user's figures; or else the usual."""
    own = sum(len(values[name] or ()) for name in declared.ONE_PUZZLE_EACH)
    if values["recipes"]:
        if values["count"] not in (None, own):
            raise MazeError(
                "recipes are the section's puzzles, so it takes no other {@count}", "recipes"
            )
    elif own:  # shapes alone are repeated, but beside other figures each is shown once
        own += len(values["shape"] or ())
    return values["count"] or own or len(values["scenes"] or ()) or _USUAL_COUNT


def _require_a_caption_each(values: Values) -> None:
    captions = values["captions"]
    if captions and len(captions) not in (1, values["count"]):
        raise MazeError(
            "there are {captions} captions for {count} puzzles; give one for each, or one for all",
            "captions",
            captions=len(captions),
            count=values["count"],
        )
