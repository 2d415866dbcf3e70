"""How an option is declared and checked.

Python keywords, command flags, URL parameters and page controls all come from these declarations.
Every parser takes a Python value or the text that a person would type for it.
"""

import math
import numbers
import operator
import os
import re
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import Mention, Message, as_message, either

Values = dict[str, Any]

ONLY_FOR_RECIPES = ("text_lines", "designed_for", "unsolvable")  # no maze's form offers them
_MOST_OPTIONS_LISTED = 6
_NEARLY_THE_SAME = 0.85  # the likeness of two spellings, as of key and keys
# Other words for options. Their spelling would lead to the wrong one, or to none.
_OTHER_WORDS = {"size": "width", "columns": "width", "cols": "width", "rows": "height"}
_OTHER_WORDS |= {"rings": "width", "end": "finish", "goal": "finish"}


class Control(NamedTuple):
    """How the page shows an option."""

    label: str | None = None  # by default, its name
    section: str | None = "extra"  # with None, it has no control: only recipes need it
    half: bool = False  # of a row
    none: str | None = None  # what stands for no value


@dataclass(frozen=True)
class Option:
    name: str
    help: str
    expects: str | Message  # what a value must be, as a template or a message
    convert: Callable[[Any], Any]
    default: Any = None
    schema: Mapping[str, Any] = field(default_factory=lambda: {"type": "string"})
    names_file: bool = False
    needs: tuple[str, ...] = ()  # it applies only with one of these options
    annotation: str = "str"  # the Python types that it takes
    control: Control = field(default_factory=Control)

    def only_with(self, *names: str) -> "Option":
        return replace(self, needs=names)

    def typed(self, annotation: str) -> "Option":
        return replace(self, annotation=annotation)

    def shown(
        self,
        label: str | None,
        section: str | None = "extra",
        half: bool = False,
        none: str | None = None,
    ) -> "Option":
        return replace(self, control=Control(label, section, half, none))

    def parse(self, value: object) -> Any:
        try:
            return self.convert(value)
        except MazeError as error:
            error.option = self.name
            raise
        except (ValueError, TypeError, ArithmeticError) as error:
            raise MazeError(
                "{name} must be {expected}, not {value}",
                self.name,
                name=Mention(self.name),
                expected=as_message(self.expects),
                value=quoted(value),
            ) from error


def parse_options(
    options: Iterable[Option], given: Mapping[str, object], owner: str | Message
) -> Values:
    """Every option's value or default. None counts as not given; a stray name is an error.

    `owner` says whose options they are, as a message or as a name that needs no translation.
    """
    known = {option.name: option for option in options}
    values = {name: option.default for name, option in known.items()}
    given = without_none(given)
    require_known(known, given, owner)
    values |= {name: known[name].parse(value) for name, value in given.items()}
    for name in given:
        needs = known[name].needs
        if needs and _is_on(values[name]) and not any(_is_on(values.get(one)) for one in needs):
            raise MazeError(
                "{name} applies only with {others}",
                name,
                name=Mention(name),
                others=either([Mention(one) for one in needs]),
            )
    return values


def require_known(known: Collection[str], given: Iterable[str], owner: str | Message) -> None:
    """Refuse a name that is not among the `known` ones, and suggest the nearest."""
    unknown = [name for name in given if name not in known]
    if unknown:
        raise MazeError(
            "{name} is not an option of {owner}; {advice}",
            unknown[0],
            name=quoted(unknown[0]),
            owner=owner,
            advice=_advice_on(str(unknown[0]), known),
        )


def nearest(name: str, known: Sequence[str]) -> str | None:
    """The known name that a wrong one most likely stands for, if any."""
    import difflib

    plain = {one.replace("-", "_"): one for one in known}
    name = name.lower().replace("-", "_")
    if _OTHER_WORDS.get(name) in plain:
        return plain[_OTHER_WORDS[name]]
    containing = [one for one in plain if name in one.split("_")]
    found = difflib.get_close_matches(name, plain, 1, _NEARLY_THE_SAME)
    found = found or containing or difflib.get_close_matches(name, plain, 1)
    return plain[found[0]] if found else None


def _advice_on(name: str, known: Collection[str]) -> Message:
    offered = [one for one in known if one not in ONLY_FOR_RECIPES]
    if near := nearest(name, offered):
        return Message("did you mean {name}?", name=near)
    if len(offered) > _MOST_OPTIONS_LISTED:
        return Message("the documentation lists them all")
    return Message("its options are {names}", names=offered) if offered else Message("it has none")


def _is_on(value: object) -> bool:
    return value is not None and not (isinstance(value, int) and not value)


def without_none(values: Mapping[str, Any]) -> Values:
    return {name: value for name, value in values.items() if value is not None}


def take(given: Values, options: Iterable[Option]) -> Values:
    """Move the values that belong to `options` out of `given`."""
    return {option.name: given.pop(option.name) for option in options if option.name in given}


def files_named(options: Iterable[Option], given: Mapping[str, Any]) -> list[Any]:
    """The paths of the files that the given values will read."""
    found: list[Any] = []
    for value in (given.get(option.name) for option in options if option.names_file):
        if isinstance(value, str) and not os.path.exists(value):  # noqa: PTH110 (Path's own raises)
            value = _between_commas(value)
        found += value if isinstance(value, list | tuple) else [value]
    return [one for one in found if isinstance(one, str | os.PathLike)]


def _between_commas(text: str) -> list[str]:
    return re.split(r", *", text)


def distinct(groups: Iterable[Iterable[Option]]) -> tuple[Option, ...]:
    """The options, with one for each name. If owners disagree about one, each checks the value."""
    by_name: dict[str, list[Option]] = {}
    for option in (option for group in groups for option in group):
        same = by_name.setdefault(option.name, [])
        if option not in same:
            same.append(option)
    return tuple(same[0] if len(same) == 1 else _any_of(same) for same in by_name.values())


def _any_of(options: list[Option]) -> Option:
    help = " Or: ".join(dict.fromkeys(option.help for option in options))
    annotation = " | ".join(dict.fromkeys(option.annotation for option in options))
    kinds = {option.schema["type"] for option in options}
    schema = {"type": kinds.pop() if len(kinds) == 1 else "string"}
    return Option(options[0].name, help, "", lambda value: value, None, schema).typed(annotation)


def fields(value: Any) -> list[Any]:
    """The parts of a compound value. Recipes write `~` where people write `,` or `:`."""
    return re.split(r"\s*[,:~]\s*", value.strip()) if isinstance(value, str) else list(value)


def as_int(value: Any, low: float = -math.inf, high: float = math.inf) -> int:
    if isinstance(value, bool):
        raise TypeError
    result = int(value) if isinstance(value, str) else operator.index(value)
    if not low <= result <= high:
        raise ValueError
    return result


def whole(name: str, help: str, low: int, high: int, default: int | None = None) -> Option:
    schema = {"type": "integer", "minimum": low, "maximum": high}
    expects = Message("a whole number from {least:,} to {most:,}", least=low, most=high)
    return Option(
        name, help, expects, lambda value: as_int(value, low, high), default, schema
    ).typed("SupportsIndex")


def number(name: str, help: str, low: float, high: float, default: float | None = None) -> Option:
    def convert(value: Any) -> float:
        if isinstance(value, bool) or not isinstance(value, str | numbers.Real):
            raise TypeError
        if isinstance(value, str) and name.endswith("_mm"):
            value = value.strip().lower().removesuffix("mm")
        if not low <= float(value) <= high:  # NaN fails too
            raise ValueError
        return float(value)

    schema = {"type": "number", "minimum": low, "maximum": high}
    expects = Message("a number from {least:g} to {most:g}", least=low, most=high)
    return Option(name, help, expects, convert, default, schema).typed("float")


def choice(name: str, help: str, choices: Iterable[str], default: str | None = None) -> Option:
    names = list(choices)

    def convert(value: Any) -> str:
        return names[names.index(re.sub(r"[_ ]+", "-", str(value).strip().lower()))]

    schema = {"type": "string", "enum": names}
    option = Option(name, help, Message("one of {names}", names=names), convert, default, schema)
    return option.typed(f"Literal{names} | str")


def several(one: Option, name: str, help: str) -> Option:
    """A list of `one`'s values, typed with commas between."""

    def convert(value: Any) -> tuple[Any, ...]:
        if isinstance(value, str):
            value = _between_commas(value)
        items = value if isinstance(value, list | tuple) else [value]
        if not items:
            raise ValueError
        return tuple(one.parse(item) for item in items)

    expects = Message("{one}, or several with commas between", one=as_message(one.expects))
    return Option(name, help, expects, convert, names_file=one.names_file).typed(
        f"{one.annotation} | Sequence[{one.annotation}]"
    )


def flag(name: str, help: str, default: bool = False) -> Option:
    def convert(value: Any) -> bool:
        text = str(value).lower()
        if text not in ("true", "1", "yes", "false", "0", "no"):
            raise ValueError
        return text in ("true", "1", "yes")

    return Option(name, help, "true or false", convert, default, {"type": "boolean"}).typed("bool")


def words(name: str, help: str, longest: int, default: str | None = None) -> Option:
    def convert(value: Any) -> str:
        import unicodedata

        if not isinstance(value, str) or not value.strip() or len(value) > longest:
            raise ValueError
        return unicodedata.normalize("NFC", value.strip())

    expects = Message("text of 1 to {most} characters", most=longest)
    return Option(name, help, expects, convert, default)


def lines_of(text: str) -> list[str]:
    """The lines of a text. On a command line, people type a new line as \\n."""
    return text.replace("\\n", "\n").splitlines()


def position(name: str, help: str) -> Option:
    """An option that takes a position; or, in Python, a cell's number."""

    def convert(value: Any) -> tuple[int, ...] | int:
        if isinstance(value, numbers.Integral):
            return as_int(value)
        parts = fields(value.strip(" ()[]") if isinstance(value, str) else value)
        if len(parts) not in (2, 3):
            raise ValueError
        return tuple(as_int(part, -(2**31), 2**31) for part in parts)

    option = Option(name, help, "a position such as 3,4", convert)
    return option.typed("Sequence[int] | SupportsIndex | str")


def span(name: str, help: str, low: int, high: int, default: Any = None) -> Option:
    """A range of whole numbers, both ends included; one number is a range of one."""

    def convert(value: Any) -> tuple[int, int]:
        if isinstance(value, str):
            value = fields(value.replace("-", ","))
        ends = [value] if isinstance(value, numbers.Integral) else list(value)
        first, last = ends * 2 if len(ends) == 1 else ends
        least = as_int(first, low, high)
        return least, as_int(last, least, high)

    expects = Message("a range such as 3-6, within {least}-{most:,}", least=low, most=high)
    return Option(name, help, expects, convert, default).typed("int | Sequence[int] | str")


def colour(name: str, help: str, default: str | None, may_be_clear: bool = False) -> Option:
    def convert(value: Any) -> str:
        from PIL import ImageColor

        if may_be_clear and value in ("none", "transparent"):
            return "none"
        channels = ImageColor.getrgb(str(value).strip())
        if channels[3:] not in ((), (255,)):
            raise ValueError
        return "#" + bytes(channels[:3]).hex()

    return Option(name, help, "an opaque colour such as navy or #1a2b3c", convert, default)


def parse_shares(value: Any) -> dict[str, int]:
    """`a:90,b:10`, a lone name or a mapping, as whole numbers in the same proportion."""
    from decimal import Decimal
    from fractions import Fraction

    parts = [x for pair in value.items() for x in pair] if isinstance(value, Mapping) else None
    parts = parts or fields(value)
    parts = [*parts, 1] if len(parts) == 1 else parts
    names = [str(name).lower() for name in parts[::2]]
    amounts = [Decimal(str(part)) for part in parts[1::2]]
    if len(set(names)) != len(amounts) or len(parts) % 2 or not any(amounts):
        raise ValueError
    if not all(0 <= amount <= 10**9 for amount in amounts):
        raise ValueError
    shares = [Fraction(round(amount, 6)) for amount in amounts]
    scale = math.lcm(*(share.denominator for share in shares))
    if not 0 < sum(shares) * scale < 2**31:
        raise ValueError
    return {name: int(share * scale) for name, share in zip(names, shares, strict=True)}


def parse_size(text: object) -> Values:
    """`30x20` or `30`, as the width and height options."""
    match = re.fullmatch(r"\s*(\d+)\s*(?:[x×]\s*(\d+)\s*)?", str(text), re.IGNORECASE)
    if not match:
        raise MazeError("a size looks like 30x20 or 30, not {value}", "width", value=quoted(text))
    return without_none({"width": match[1], "height": match[2]})
