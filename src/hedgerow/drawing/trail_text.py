"""A trail's items as people type them: a word, a list, a range, or a list with dots in it."""

import re
import unicodedata
from collections.abc import Sequence

NUMBER = r"-?\d+"
_DOTS = r"\.{2,}|…"
_TO = rf"\s*(?:{_DOTS}|[-–—]|(?<=\s)to(?=\s))\s*"
_LETTER = r"[^\W\d_]"
_RANGE = re.compile(rf"({NUMBER}){_TO}({NUMBER})|({_LETTER}){_TO}({_LETTER})")


def items_in(text: str, most: int) -> list[str]:
    """The items in a text. A run that is unclear, or far over `most`, raises `ValueError`."""
    text = unicodedata.normalize("NFC", text).strip()
    if found := _RANGE.fullmatch(text):
        first, last = filter(None, found.groups())
        return _run([first], last, most)
    items = [item.strip() for item in _split(text) if item.strip()]
    dots = [place for place, item in enumerate(items) if re.fullmatch(_DOTS, item)]
    if not dots:
        return items
    first = items[: dots[0]]
    after_the_dots = items[dots[0] + 1 :]
    if not first or len(dots) > 1 or len(after_the_dots) != 1:
        raise ValueError
    return _run(first, after_the_dots[0], most)


def _split(text: str) -> list[str]:
    """The items between commas, between spaces if all are numbers, or else the letters."""
    for separator in ";,":  # with semicolons, an item may have a decimal comma
        if separator in text:
            return re.sub(_DOTS, rf"{separator}\g<0>{separator}", text).split(separator)
    if re.fullmatch(rf"{NUMBER}(\s+({NUMBER}|{_DOTS}))+", text):
        return text.split()
    letters: list[str] = []
    for character in text:
        if letters and unicodedata.category(character).startswith("M"):  # an accent
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _run(first: Sequence[str], last: str, most: int) -> list[str]:
    """The numbers or letters that go on from the `first` ones to the `last`, in even steps."""
    given = [*first, last]
    are_numbers = all(re.fullmatch(NUMBER, item) for item in given)
    if not are_numbers and len({script_and_case(item) for item in given}) > 1:
        raise ValueError
    *begun, end = map(int if are_numbers else ord, given)
    towards_the_end = 1 if end > begun[0] else -1
    step = begun[1] - begun[0] if len(begun) > 1 else towards_the_end
    run = list(range(begun[0], end + step, step)[: most + 1])
    if run[: len(begun)] != begun or run[-1] != end:
        raise ValueError
    return list(map(str, run)) if are_numbers else list(filter(str.isalpha, map(chr, run)))


def script_and_case(letter: str) -> tuple[str, ...]:
    """The first words of a letter's name, such as LATIN CAPITAL."""
    return tuple(unicodedata.name(letter, "").split()[:2])
