"""Collects every message that is printed or shown, and gives each catalogue an entry for it."""

import ast
import json
import re
from collections.abc import Iterator
from functools import cache
from html.parser import HTMLParser
from pathlib import Path
from typing import Any

import polib

from hedgerow.algorithms import ALGORITHMS, own
from hedgerow.grids import GRIDS
from hedgerow.solvers import SOLVERS
from hedgerow.story.board import numbered
from hedgerow.web import catalogue

SOURCE = Path(__file__).parent.parent / "src/hedgerow"

Message = tuple[str, ...]  # its text, and its plural if it has one

_STRING = r'"(?:[^"\\\n]|\\.)*"'
_IN_SCRIPT = re.compile(rf"\bt\(\s*({_STRING})|\bcounted\(\s*({_STRING}),\s*({_STRING})")
# For each call that takes templates, the places of those arguments. `tr_count` has a plural.
_ERRORS = (
    "MazeError",
    "NoPathError",
    "MisfitError",
    "UnclearEndsError",
    "LostFileError",
    "NoRoomForTaskError",
    "CrowdedError",
)
_ARGUMENTS = dict.fromkeys(("tr", "later", "Message", *_ERRORS), (0,))
_ARGUMENTS |= {"Tone": (1,), "HttpError": (1,), "memory_for": (1,), "Limit": (1, 2)}
_ARGUMENTS |= {"Mark": (2,), "Option": (2,)}
_SIGNS_THAT_DIFFER = ("×", "÷")  # schools in some countries write · and :
# The page shows no message of these, so they stay in English.
_NOT_ON_THE_PAGE = (
    *("cli", "dataset", "envs", "generation/lengths.py"),
    *("api/batch.py", "api/streaming.py", "support/drafts.py", "web/server.py"),
    *("book/__init__.py", "book/targets.py", "book/toml_file.py", "formats/text/terminal.py"),
)
_SHOWN = ("title", "description", "label", "none", "texture", "about")
_UNTRANSLATED = ("algorithm", "solver", "language")  # their menus show titles


def template_arguments(tree: ast.AST) -> Iterator[ast.expr]:
    """Each expression that the source gives as a template."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            places = _ARGUMENTS.get(_called(node), ())
            yield from (node.args[place] for place in places if place < len(node.args))
            yield from (one.value for one in node.keywords if one.arg == "expects")


def _called(call: ast.Call) -> str:
    return getattr(call.func, "id", None) or getattr(call.func, "attr", "")


def _in_python(path: Path) -> Iterator[Message]:
    tree = ast.parse(path.read_text(encoding="utf-8"))
    yield from ((one.value,) for one in template_arguments(tree) if isinstance(one, ast.Constant))
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and _called(node) == "tr_count":
            yield tuple(one.value for one in node.args[:2] if isinstance(one, ast.Constant))
        elif isinstance(node, ast.Assign) and "_meaning" in getattr(node.targets[0], "attr", ""):
            yield from ((n.value,) for n in ast.walk(node.value) if isinstance(n, ast.Constant))


class _PageText(HTMLParser):
    def __init__(self, page: str) -> None:
        super().__init__()
        self.found: list[str] = []
        self.feed(page)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found += [text for name, text in attrs if name in ("title", "aria-label") and text]

    def handle_data(self, data: str) -> None:
        self.found.append(data.strip())


def _in_controls(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        yield from (value[name] for name in _SHOWN if isinstance(value.get(name), str))
        if "schema" in value and value["name"] not in _UNTRANSLATED:
            for kind in ("enum", "x-weights", "x-levels"):
                yield from map(catalogue.label_of, value["schema"].get(kind, ()))
    if isinstance(value, dict | list):
        for inner in value.values() if isinstance(value, dict) else value:
            yield from _in_controls(inner)


def _has_words(text: str) -> bool:
    """Whether there is anything to translate. Beside a placeholder, one letter may be a word."""
    if text in _SIGNS_THAT_DIFFER:
        return True
    rest = re.sub("{.*?}", "", text)
    return bool(re.search("[a-z]{2}" if rest == text else "[a-z]", rest, re.I))


@cache
def collect() -> dict[Message, str]:
    """Each with where it is first found, which helps a translator."""
    found: list[tuple[Message, str]] = []
    for path in sorted(SOURCE.rglob("*.py")):
        if not (place := path.relative_to(SOURCE).as_posix()).startswith(_NOT_ON_THE_PAGE):
            found += [(one, place) for one in _in_python(path)]
    found += [((name,), "grids") for name in GRIDS]
    for one in (*ALGORITHMS.values(), own.ALGORITHM, *SOLVERS.values()):
        lines = [getattr(one, name, "") for name in ("texture", "failure")]
        found += [((line,), one.name.replace(" ", "-")) for line in (*lines, *numbered(one.steps))]
    found += [((text,), "controls") for text in _in_controls(catalogue.for_the_page({}))]
    page = SOURCE / "web/static/index.html"
    found += [((text,), page.name) for text in _PageText(page.read_text(encoding="utf-8")).found]
    for path in sorted(page.parent.glob("*.js")):
        calls = _IN_SCRIPT.findall(path.read_text(encoding="utf-8"))
        found += [(tuple(map(json.loads, filter(None, texts))), path.name) for texts in calls]
    messages: dict[Message, str] = {}
    for message, place in found:
        if message and _has_words(message[0]) and message != ("Hedgerow",):
            messages.setdefault(message, place)
    return messages


def updated(path: Path) -> str:
    """The catalogue, with today's messages. A new one has no translation yet."""
    old, new = polib.pofile(path), polib.POFile(wrapwidth=0)
    new.metadata, new.header = old.metadata, old.header
    forms = int(re.findall(r"nplurals=(\d)", old.metadata["Plural-Forms"])[0])
    known = {entry.msgid: entry for entry in old}
    for (text, *plural), place in collect().items():
        entry = polib.POEntry(msgid=text, msgid_plural="".join(plural), occurrences=[(place, "")])
        before = known.get(text, polib.POEntry())
        if plural:
            entry.msgstr_plural = {n: before.msgstr_plural.get(n, "") for n in range(forms)}
        else:
            entry.msgstr = before.msgstr
        new.append(entry)
    return str(new)
