"""An order for a book: its options and its sections, checked."""

import difflib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from hedgerow.book import options as declared
from hedgerow.generation import clashes, recipe
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Mention
from hedgerow.support.options import Option, Values, parse_options, take, without_none

_USUAL_COUNT = 30
_TEXTS = ("title", "subtitle", "author", "copyright", "rules", "blurb", "note", "captions")


class Section(NamedTuple):
    values: Values  # every option's
    given: Values  # as they were typed, with those that it inherits
    place: str  # how a message names it


class Order(NamedTuple):
    values: Values
    sections: list[Section]

    @property
    def puzzle_count(self) -> int:
        return sum(section.values["count"] for section in self.sections)

    def notes(self) -> list[str]:
        """What was read from its lists of names."""
        lists = [section.values["names"] for section in self.sections if section.values["names"]]
        different = [one for place, one in enumerate(lists) if one not in lists[:place]]
        return [note for one in different for note in one.notes()]


@contextmanager
def naming(place: str) -> Iterator[None]:
    """A mistake within names its key."""
    try:
        yield
    except MazeError as error:
        if not place:
            raise
        is_named = str(error).startswith("section ") or not error.option
        key = "" if is_named else f", key {error.option}"
        raise type(error)(
            "{place}: {fault}", error.option, place=place + key, fault=error
        ) from error


def place_order(
    given: Values, count: Option = declared.COUNT, options: Sequence[Option] = declared.OPTIONS
) -> Order:
    given = without_none(given)
    listed = given.pop("sections", None)
    _require_known(given, options, "a book")
    whole = (*declared.WHOLE, *declared.COVER)
    values = parse_options(whole, take(given, whole), "a book")
    clashes.BOOK.check(values)
    values["seed"] = recipe.draw_seed() if values["seed"] is None else values["seed"]
    _require_settable(values, values["font"])
    if listed is not None and (
        not isinstance(listed, list | tuple)
        or not listed
        or not all(isinstance(one, Mapping) for one in listed)
    ):
        raise MazeError("sections must be a list of tables, as [[sections]] gives", "sections")
    own = {option.name: option for option in (*declared.SECTION, *options)}
    sections = []
    tables: Sequence[Mapping[str, Any]] = listed or [{}]
    for number, section in enumerate(tables, 1):
        with naming(place := f"section {number}" if listed else ""):
            _require_known(section := without_none(section), declared.SECTION, "a section")
            mine = _inherited(given, section) | section
            parsed = parse_options([own[one.name] for one in declared.SECTION], mine, "a section")
            clashes.BOOK.check({name: parsed[name] for name in mine})
            _require_settable(parsed, values["font"])
            parsed = _completed(parsed | {"font": values["font"]})
            is_for_a_class = values["layout"] == "worksheet" or parsed["names"]
            if is_for_a_class and len(parsed["text"]) > parsed["count"]:
                fault = f"{len(parsed['text'])} names need a sheet each"
                raise MazeError(
                    f"{fault}; leave out {Mention('count')}, or shorten the list", "count"
                )
            sections.append(Section(parsed, mine, place))
    order = Order(values, sections)
    count.parse(order.puzzle_count)
    return order


def _require_known(given: Values, options: Sequence[Option], owner: str) -> None:
    known = [option.name for option in options]
    for name in (name for name in given if name not in known):
        near = difflib.get_close_matches(str(name), known, 1)
        advice = f"did you mean {near[0]}?" if near else f"its options are {', '.join(known)}"
        if any(option.name == name for option in declared.OPTIONS) and owner == "a section":
            advice = "it belongs to the whole book, so put it above the first section"
        raise MazeError(f"{quoted(name)} is not an option of {owner}; {advice}", name)


def _require_settable(values: Values, font: bytes | None) -> None:
    for name in (name for name in _TEXTS if values.get(name)):
        typesetting.require_settable("".join(values[name]), font, name)
    typesetting.require_settable("".join(values.get("labels", {}).values()), font, "labels")


def _inherited(book: Values, section: Values) -> Values:
    """What a section decides in one way, the book does not decide for it in another."""
    book = dict(book)
    if take(dict(section), declared.FIGURES):
        take(book, (*declared.FIGURES, declared.COUNT))
    if take(dict(section), declared.SIZES) or section.keys() & {"reveal", "reveal_mask", "recipes"}:
        take(book, declared.SIZES)
    if "recipes" in section:
        take(book, declared.PASSED_ON)
        book = {name: book[name] for name in book.keys() - {"grid", "algorithm", "difficulty"}}
    return book


def _completed(values: Values) -> Values:
    values["text"] = (*(values["text"] or ()), *(values["names"].names if values["names"] else ()))
    own = sum(
        len(values[name] or ()) for name in ("text", "mask", "reveal", "reveal_mask", "recipes")
    )
    if values["recipes"] and values["count"] not in (None, own):
        raise MazeError(
            "recipes are the section's puzzles, so it takes no other {@count}", "recipes"
        )
    own += len(values["shape"] or ()) if own and not values["recipes"] else 0
    values["count"] = values["count"] or own or _USUAL_COUNT
    if len(values["captions"] or ()) not in (0, 1, values["count"]):
        fault = f"there are {len(values['captions'])} captions for {values['count']} puzzles"
        raise MazeError(f"{fault}; give one for each, or one for all", "captions")
    return values
