"""Puzzle books and worksheets: a PDF with its key and its cover, or a folder of pictures."""

import json
import os
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple, Unpack

from hedgerow.api.keywords import BookOptions
from hedgerow.api.signatures import taking
from hedgerow.book import building, order
from hedgerow.book.options import COVER, LAYOUT, OPTIONS, SECTION
from hedgerow.support import files
from hedgerow.support.errors import MazeError, named
from hedgerow.support.languages import speaking
from hedgerow.support.options import Values, choice, files_named, take, without_none

__all__ = ["FORMAT", "OPTIONS", "make_book", "write"]

FORMAT = choice("format", "A PDF, or a folder of numbered pictures.", ("pdf", "png", "svg"), "pdf")
_OURS = b"/Creator (Hedgerow)"


class Written(NamedTuple):
    manifest: dict[str, Any]
    paths: list[Path]  # the book or its folder, and then the files beside it
    binding_faults: list[str]


@taking(OPTIONS)
def make_book(
    path: files.PathLike | None = None,
    *,
    source: files.PathLike | None = None,
    sections: Sequence[Mapping[str, Any]] | None = None,
    format: str | None = None,
    key: files.PathLike | None = None,
    cover: files.PathLike | None = None,
    manifest: files.PathLike | None = None,
    **options: Unpack[BookOptions],
) -> dict[str, Any]:
    """Write a puzzle book or worksheets, and return the manifest. See docs/printing.md.

    `source` is a TOML file of options, which those given here override. The key of worksheets goes
    to `key`, by default beside `path` with `-key` in its name.
    """
    named_files = {"output": path, "key": key, "cover": cover, "manifest": manifest}
    return write(
        source, {**options, **named_files, "sections": sections, "format": format}
    ).manifest


def write(source: files.PathLike | None, given: Values) -> Written:
    given = (order.read(source) if source else {}) | without_none(given)
    format = FORMAT.parse(given.pop("format", FORMAT.default))
    paths = _paths({name: given.pop(name, None) for name in order.FILES}, given, format, source)
    with order.naming(str(source or "")):
        wanted = order.place_order(given)
    sources = [*filter(None, [source]), *files_named(OPTIONS, given)]
    sources += [path for section in wanted.sections for path in files_named(SECTION, section.given)]
    files.check_targets(
        [paths[name] for name in paths if format == "pdf" or name != "output"], sources
    )
    with speaking(wanted.values["language"]):
        book, contents = building.choose(wanted), {}
        listed = building.manifest(book)
        for name, drawn in (
            ("output", building.interior),
            ("key", building.key),
            ("cover", building.wrap),
        ):
            if name in paths and (format == "pdf" or name == "cover"):
                contents[paths[name]] = building.as_pdf(book, drawn(book))
        if format != "pdf":
            pictures = building.pictures(book, format)
            _make_room(paths["output"], pictures, sources)
            contents |= {paths["output"] / name: data for name, data in pictures.items()}
    if "manifest" in paths:
        contents[paths["manifest"]] = (
            json.dumps(listed, indent=2, ensure_ascii=False).encode() + b"\n"
        )
    files.write_all(contents)
    is_bound = format == "pdf" and not book.layout.is_worksheet
    return Written(listed, list(paths.values()), book.layout.binding_faults() if is_bound else [])


def _paths(
    named_files: Values, given: Values, format: str, source: files.PathLike | None
) -> dict[str, Path]:
    if not named_files["output"] and source and format == "pdf":
        named_files["output"] = files.as_path(source).with_suffix(".pdf")
    if not named_files["output"]:
        raise MazeError("say where to write the book: -o book.pdf, or a path", "output")
    paths = {name: files.as_path(path) for name, path in named_files.items() if path}
    target = paths["output"]
    is_worksheet = LAYOUT.parse(given.get("layout", LAYOUT.default)) == "worksheet"
    if (target.suffix.lower() == ".pdf") != (format == "pdf"):
        fault = f"a book is a PDF, so {target.name!r} should end in .pdf"
        raise MazeError(
            f"{fault}; for a folder of pictures, give a folder and {named('format', 'png')} or svg",
            "format",
        )
    if "key" in paths and not (is_worksheet and format == "pdf"):
        raise MazeError("a separate key applies only to a PDF with layout=worksheet", "key")
    if "cover" in paths and (is_worksheet or paths["cover"].suffix.lower() != ".pdf"):
        raise MazeError("a cover is a .pdf file, and only for layout=book", "cover")
    if "cover" not in paths and not source:
        for name in take(dict(given), COVER):
            raise MazeError(f"{named(name)} applies only with {named('cover')}", name)
    if is_worksheet and format == "pdf" and "key" not in paths:
        key = paths["key"] = target.with_stem(f"{target.stem}-key")
        if key.is_file() and _OURS not in files.read_bytes(key):
            raise MazeError(f"the key would replace {key}; move that, or name a key", "key")
    return paths


def _make_room(folder: Path, names: Mapping[str, bytes], sources: list[Any]) -> None:
    """Pictures left from a longer book would pass for this one's."""
    try:
        folder.mkdir(exist_ok=True)
        others = [name for name in os.listdir(folder) if name not in names]  # noqa: PTH208
    except OSError as error:
        raise MazeError(f"cannot write {folder}: {error.strerror}") from error
    suffix = Path(next(iter(names))).suffix
    for name in sorted(others):
        if re.fullmatch(rf"(puzzle|solution)-\d+\{suffix}", name):
            raise MazeError(
                f"{folder / name} is left from another book; clear the folder, or choose another"
            )
    files.check_targets([folder / name for name in names], sources)
