"""How options that cannot be given together are declared and refused."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import product
from typing import Any, NamedTuple

from hedgerow.support.errors import MazeError
from hedgerow.support.messages import Mention, Message


class Side(NamedTuple):
    """One side of a clash: an option with one of some values, or else with any but its `off`."""

    option: str
    values: tuple[str | bool, ...] = ()
    off: object = 0

    def holds(self, values: Mapping[str, Any]) -> bool:
        value = values.get(self.option)
        if not isinstance(value, str | int | float):  # an array cannot be compared with one value
            return value is not None and not self.values
        return value in self.values if self.values else value != self.off

    def mention(self, values: Mapping[str, Any]) -> Mention:
        if not self.values:
            return Mention(self.option)
        return Mention(self.option, str(values[self.option]).lower())


class Clash(NamedTuple):
    """None of `these` goes with any of `those`."""

    these: Sequence[Side]
    those: Sequence[Side]
    reason: Message
    unless: str | None = None  # the name of a value that, if it is set, excuses them


class Table:
    """The clashes among one kind of options."""

    def __init__(self, *clashes: Clash) -> None:
        self.clashes = clashes
        self._by_option: dict[str, list[tuple[Side, Side, Clash]]] = {}
        for one, other, clash in self.pairs():
            self._by_option.setdefault(one.option, []).append((one, other, clash))

    def pairs(self) -> Iterator[tuple[Side, Side, Clash]]:
        for clash in self.clashes:
            for one, other in product(clash.these, clash.those):
                yield one, other, clash

    def check(self, values: Mapping[str, Any]) -> None:
        """Refuse the first pair that clashes. An option that was not given may be missing."""
        for name in values:
            for one, other, clash in self._by_option.get(name, ()):
                if other.option not in values or (clash.unless and values.get(clash.unless)):
                    continue
                if one.holds(values) and other.holds(values):
                    raise MazeError(
                        "{one} does not go with {other}: {reason}",
                        one.option,
                        one=one.mention(values),
                        other=other.mention(values),
                        reason=clash.reason,
                    )


def given(*options: str) -> list[Side]:
    """Sides that hold whenever these options are given and not 0."""
    return [Side(option) for option in options]


def among(sides: Sequence[Side], reason: Message) -> list[Clash]:
    """Clashes that allow only one of the sides."""
    return [Clash([side], sides[:place], reason) for place, side in enumerate(sides) if place]
