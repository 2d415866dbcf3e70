"""Reads a book's TOML file. People share these, so one reaches only its own folder and below."""

import os
import re
import tomllib
from collections.abc import Container, Mapping
from pathlib import Path
from typing import Any

from hedgerow.book import options as declared
from hedgerow.book.order import naming
from hedgerow.book.targets import ROLES
from hedgerow.drawing.teaching import arithmetic
from hedgerow.support import bit_codes, files, limits
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.fonts import typesetting
from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import Values

_OPTIONS = (*declared.OPTIONS, declared.OWN_SECTION)
_NAMING_FILES = {*ROLES, *(option.name for option in _OPTIONS if option.names_file)}
_MASKS = ("mask", "reveal_mask")
_PLURALS = {"caption": "captions", "recipe": "recipes", "section": "sections", "scene": "scenes"}
# tomllib takes memory that grows with the square of the parts of a key such as a.b.c.
_KEY_PART = r"""[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+"""
_VERY_DEEP_KEY = re.compile(rf"(?:^|[{{,])[ \t\[]{{0,99}}+{_KEY_PART}(?:\.{_KEY_PART}){{32}}", re.M)
_NAMING_SEVERAL = (*_MASKS, "picture", "front_pages", "back_pages", "pages")


def read(path: Path, overridden: Container[str]) -> Values:
    """The file's options as keywords. Where the user has `overridden` a key, it may be wrong."""
    found = {}
    for key, value in _with_usual_keys(_document(path)).items():
        try:
            found[key] = _with_paths(path, key, value)
        except MazeError:
            if key not in overridden:
                raise
    return found


def _document(path: Path) -> dict[str, Any]:
    data = files.read_bytes(path, limits.BOOK_FILE_BYTES)
    try:
        text = data.decode("utf-8-sig")
        if _VERY_DEEP_KEY.search(text):
            raise RecursionError
        return tomllib.loads(text)
    except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
        raise MazeError(
            "{path} is not TOML: {cause}; "
            "it must be UTF-8, with text in straight quotes, and / in paths",
            path=path,
            cause=error,
        ) from error
    except RecursionError as error:
        raise MazeError("{path} is nested too deeply to be a book's file", path=path) from error
    except ValueError as error:
        raise MazeError("{path} has a number with too many digits", path=path) from error


def _with_usual_keys(table: Mapping[str, Any], plurals: Mapping[str, str] = _PLURALS) -> Values:
    found: Values = {}
    for key, value in table.items():
        name = key.strip().lower().replace("-", "_").replace(" ", "_")
        name = plurals.get(name, name)
        if name in found:
            raise MazeError("{name} is given twice", name, name=name)
        found[name] = value
    return found


def _with_paths(book_file: Path, key: str, value: Any) -> Any:
    """A key's value, with a checked path for each file that it names."""
    if key == "sections" and isinstance(value, list):
        return [_section(book_file, one) if isinstance(one, dict) else one for one in value]
    if key == "scenes" and isinstance(value, list):
        return [_scene(book_file, number, one) for number, one in enumerate(value, 1)]
    if key in ROLES and value is True:
        raise MazeError('{name} takes the name of a file, such as "{name}.pdf"', key, name=key)
    if key not in _NAMING_FILES:
        return value
    if key in _NAMING_SEVERAL and isinstance(value, str):
        is_one_file = "," not in value or os.path.lexists(_within(book_file, key, value))
        value = [value] if is_one_file else [one.strip() for one in value.split(",")]
    if isinstance(value, list):
        return [_as_path_if_one(book_file, key, one) for one in value]
    return _as_path_if_one(book_file, key, value)


def _section(book_file: Path, table: Mapping[str, Any]) -> Values:
    return {
        key: _with_paths(book_file, key, value) if key != "sections" else value
        for key, value in _with_usual_keys(table).items()
    }


def _scene(book_file: Path, number: int, table: Any) -> Any:
    if not isinstance(table, dict):
        return table
    with naming(Message("scene {number}", number=number), at_its_key=False):
        return {
            key: _as_path_if_one(book_file, key, value) if key in _NAMING_FILES else value
            for key, value in _with_usual_keys(table, plurals={}).items()
        }


def _as_path_if_one(book_file: Path, key: str, value: Any) -> Any:
    is_code = key in _MASKS and bit_codes.is_code(value)
    is_emoji = (key == "picture" or key.endswith("_icon")) and typesetting.is_emoji(value)
    is_arithmetic = key == "quiz" and arithmetic.is_named(value)
    if is_code or is_emoji or is_arithmetic or not isinstance(value, str):
        return value
    return _within(book_file, key, value)


def _within(book_file: Path, key: str, name: str) -> Path:
    """The path that a name leads to, which must be a visible one in the book's folder."""
    folder = Path(os.path.realpath(book_file.parent))
    path = folder / files.as_path(name)
    # It is checked as text first: on Windows, following a path can call another computer.
    fault = _fault(os.path.normpath(path), folder) or _fault(os.path.realpath(path), folder)
    if fault:
        raise MazeError(
            "{file}, key {key}: {name} {fault}, or give {key} on the command line or in Python",
            key,
            file=book_file,
            key=Mention(key),
            name=quoted(name),
            fault=fault,
        )
    return path


def _fault(place: str, folder: Path) -> Message | None:
    if not Path(place).is_relative_to(folder):
        return Message("is outside the book's folder; move it")
    # A book may lie in the home folder, where hidden files hold secrets and start programs.
    if any(part.startswith(".") for part in Path(place).relative_to(folder).parts):
        return Message("is hidden; rename it")
    return None
