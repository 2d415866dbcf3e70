"""The words of print and of the page in other languages: a gettext catalogue each, in this folder.

`make derived` gives every catalogue an entry for each message in the source.
"""

import gettext
import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from pathlib import Path
from typing import Any

from hedgerow.support.messages import Mention, Message
from hedgerow.support.options import choice

FOLDER = Path(__file__).parent
NAMES = ("en", *sorted(path.stem for path in FOLDER.glob("*.po")))
LANGUAGE = choice("language", "The language of what is printed.", NAMES, "en")

_spoken = ContextVar("language", default="en")
_own_words: ContextVar[Mapping[str, str] | None] = ContextVar("own_words", default=None)
_PLACEHOLDER = re.compile(r"\{(\w+)\}")


@contextmanager
def speaking(language: str, own_words: Mapping[str, str] | None = None) -> Iterator[None]:
    """Translate within the block. A user's `own_words`, under their English, come before ours."""
    token, own_token = _spoken.set(language), _own_words.set(own_words)
    try:
        yield
    finally:
        _spoken.reset(token)
        _own_words.reset(own_token)


def tr(message: str, **values: object) -> str:
    """A message in the language being spoken, with `values` in its braces."""
    if own := _in_own_words(message, values):
        return own
    text = _entries(_spoken.get()).get(message, [message])[0]
    return text.format(**values) if values else text


def tr_count(one: str, many: str, count: int, **values: object) -> str:
    """A message about so many things, in the form that the language has for that count."""
    language, text = _spoken.get(), one if count == 1 else many
    if own := _in_own_words(text, values | {"count": grouped(count)}):
        return own
    if forms := _entries(language).get(one):
        text = forms[plural_form(language)(count)]
    return text.format(count=grouped(count), **values)


def _in_own_words(message: str, values: Mapping[str, object]) -> str:
    """The user's text for a message, if any. It is no format: all but a value's name stays text."""
    own = (_own_words.get() or {}).get(message, "")
    return _PLACEHOLDER.sub(lambda found: str(values.get(found[1], found[0])), own)


def shown(message: Message) -> list[str | Mention]:
    """A message in the language being spoken, with its mentions of options apart."""
    return list(message.parts(tr, grouped(1000)[1]))


def said(message: Message) -> str:
    """A message in the language being spoken."""
    return "".join(map(str, shown(message)))


def grouped(number: int) -> str:
    return f"{number:,}".replace(",", "," if _spoken.get() == "en" else "\N{NO-BREAK SPACE}")


def spoken() -> str:
    return _spoken.get()


def messages() -> dict[str, list[str]]:
    """Each message's translation, or its plural forms."""
    return _entries(_spoken.get())


def own_name(language: str) -> str:
    return "English" if language == "en" else str(_catalogue(language).metadata["X-Own-Name"])


@cache
def plural_form(language: str) -> Any:
    """The function from a count to the number of its form."""
    rule = "n != 1" if language == "en" else _catalogue(language).metadata["Plural-Forms"]
    return gettext.c2py(rule.rpartition("plural=")[2].rstrip("; "))


@cache
def _catalogue(language: str) -> Any:
    import polib

    return polib.pofile(FOLDER / f"{language}.po")


@cache
def _entries(language: str) -> dict[str, list[str]]:
    entries = () if language == "en" else _catalogue(language).translated_entries()
    return {one.msgid: list(one.msgstr_plural.values()) or [one.msgstr] for one in entries}
