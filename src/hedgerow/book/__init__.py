"""Puzzle books and worksheets: a PDF with its key and its cover, or a folder of pictures."""

import json
from collections.abc import Container, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from hedgerow.api.keywords import BookOptions
from hedgerow.api.signatures import naming_options
from hedgerow.book import binding, building, order, remarks, toml_file
from hedgerow.book.contents import Contents
from hedgerow.book.options import COVER, LAYOUT, OPTIONS, OWN_SECTION, SECTION
from hedgerow.book.scenes import PICTURES
from hedgerow.book.targets import ROLES, Targets
from hedgerow.formats.print.typeset import Sheet
from hedgerow.support import files
from hedgerow.support.errors import MazeError
from hedgerow.support.languages import speaking
from hedgerow.support.messages import Mention
from hedgerow.support.options import Values, choice, files_named, take, without_none

__all__ = ["FORMAT", "OPTIONS", "make_book", "write"]

FORMAT = choice("format", "A PDF, or a folder of numbered pictures.", ("pdf", "png", "svg"), "pdf")


class Written(NamedTuple):
    manifest: dict[str, Any]
    paths: list[Path]  # the book or its folder, and then the files beside it
    binding_faults: list[str]


@naming_options
def make_book(
    path: files.PathLike | None = None,
    *,
    source: files.PathLike | None = None,
    sections: Sequence[Mapping[str, Any]] | None = None,
    scenes: Sequence[Mapping[str, Any]] | None = None,
    format: str | None = None,
    key: files.PathLike | None = None,
    cover: files.PathLike | None = None,
    manifest: files.PathLike | None = None,
    **options: Unpack[BookOptions],
) -> dict[str, Any]:
    """Write a puzzle book or worksheets, and return the manifest. See docs/printing.md.

    `source` is a TOML file of options, which those given here override. The key of worksheets goes
    to `key`, by default beside `path` with `-key` in its name.

    >>> import hedgerow
    >>> len(hedgerow.make_book("book.pdf", count=2, level="beginner")["puzzles"])
    2
    """
    named_files = {"output": path, "key": key, "cover": cover, "manifest": manifest}
    tables = {"sections": sections, "scenes": scenes}
    return write(source, {**options, **named_files, **tables, "format": format}).manifest


def write(source: files.PathLike | None, given: Values) -> Written:
    given, book_file = without_none(given), files.as_path(source) if source else None
    by_user = _take_paths(given)
    from_file = toml_file.read(book_file, {*given, *by_user}) if book_file else {}
    by_file = _take_paths(from_file)
    given = from_file | given
    format = FORMAT.parse(given.pop("format", FORMAT.default))
    is_worksheet = LAYOUT.parse(given.get("layout", LAYOUT.default)) == "worksheet"
    targets = Targets(by_user, by_file, book_file, format, is_worksheet)
    for_a_cover = list(take(dict(given), COVER))
    if for_a_cover and "cover" not in targets.paths and not book_file:
        name = for_a_cover[0]
        raise MazeError("{name} applies only with {@cover}", name, name=Mention(name))
    with order.naming(str(source or "")):
        wanted = order.place_order(given)
    sources = [*filter(None, [book_file]), *files_named(OPTIONS, given)]
    sources += [path for section in wanted.sections for path in files_named(SECTION, section.given)]
    tables = given.get("sections") or ()
    sources += [path for table in tables for path in files_named([OWN_SECTION], table)]
    tables = [table for one in wanted.sections for table in one.given.get("scenes", ())]
    sources += [path for table in tables for path in files_named(PICTURES, table)]
    picture_names = building.picture_names(wanted.puzzle_count, format)
    targets.check(picture_names.values(), sources)
    with speaking(wanted.values["language"], wanted.values["labels"]):
        book = building.choose(wanted)
        listed = building.manifest(book)
        remarked = list(remarks.on_unused_grids(wanted, book.puzzles))
        by_role = {}
        for role, sheets in _sheets(book, targets.paths, format):
            remarked += remarks.on_coarse_pictures(sheets, targets.paths[role].name)
            by_role[role] = building.as_pdf(book, sheets)
        pictures = {} if format == "pdf" else building.pictures(book, format)
    if notes := wanted.notes() + remarked:
        listed["notes"] = notes
    if "manifest" in targets.paths:
        by_role["manifest"] = json.dumps(listed, indent=2, ensure_ascii=False).encode() + b"\n"
    targets.check(picture_names.values(), sources)  # a file may have come meanwhile
    targets.write(by_role, pictures)
    faults = []
    if format == "pdf" and not is_worksheet:
        faults = binding.faults(book.layout.size, listed["pages"], wanted.values["paper"])
    return Written(listed, list(targets.paths.values()), faults)


def _take_paths(given: Values) -> dict[str, Path]:
    """Move the files to write out of `given`."""
    paths = {role: given.pop(role, None) for role in ROLES}
    return {role: files.as_path(path) for role, path in paths.items() if path}


def _sheets(
    book: Contents, roles: Container[str], format: str
) -> Iterator[tuple[str, list[Sheet]]]:
    """The role and the pages of each PDF that is to be written."""
    setters = {"key": building.key, "cover": building.wrap}
    if format == "pdf":
        setters["output"] = building.interior
    return ((role, setters[role](book)) for role in setters if role in roles)
