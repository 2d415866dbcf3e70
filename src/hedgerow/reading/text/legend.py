"""Works out which symbols are wall, floor, start and finish, by their look and usual meanings."""

import re
import shlex
from collections.abc import Mapping
from typing import Any

import numpy as np

from hedgerow.grids.tiles import FINISH, FLOOR, START, WALL
from hedgerow.reading.text import ends, hints
from hedgerow.reading.text.likeness import HINT, OUTER_WALL, SURE, is_scattered, likeness
from hedgerow.reading.text.sheet import BLANK, UNKNOWN_LAYOUT
from hedgerow.reading.text.symbols import Symbols, name_of
from hedgerow.support.arrays import Bytes
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import later
from hedgerow.support.options import Option

Legend = dict[str, int]  # each symbol's kind of tile

_KINDS = {"wall": WALL, "floor": FLOOR, "start": START, "finish": FINISH}
# The legend of Hedgerow's own tables.
_OWN = {"0": FLOOR, "1": WALL, "2": START, "3": FINISH, "4": FLOOR, BLANK: FLOOR}
_SPELLED = {"space": BLANK, "comma": ","}

# The points that a symbol's usual meaning gives it as a wall.
_SOLID = "#█▓▒■▉▇⬛🧱🌲🌳🟫◼"
_WALL_LIKE = {
    **dict.fromkeys((*_SOLID, "w", "wall"), 6.0),
    **dict.fromkeys("x%1", 3.0),
    **dict.fromkeys("*@+|=&$h", 1.5),
    **dict.fromkeys("-_o░", -1.0),
    **dict.fromkeys(("e", "empty", "path", "open"), -3.0),
    **dict.fromkeys(" .·□⬜◻\u3000", -6.0),
}
_NO_MARK = re.compile(r"(?i)[ %4]|nan?|n/a|null|none|-?inf\w*|#\w.*|.+ .+")  # as a missing value
_CANDIDATES = 3  # the wall is one of this many commonest symbols
_MOST_UNKNOWN = 3  # symbols with no meaning: with more, it is some other table
_MOST_OF_A_FAMILY = 0.85  # of all tiles: if like symbols fill more, one of them is the floor
_TILES_A_MARK = 25  # a symbol that is commoner than one in this many is no mark


def _parse(value: Any) -> Legend:
    """The legend in a mapping, or in text like `wall:x,floor:*`. A kind may come more than once."""
    if isinstance(value, Mapping):
        pairs = [
            (kind, one) for kind, ones in value.items() for one in np.atleast_1d(ones).tolist()
        ]
    else:
        parts = re.split(
            r"(?i)(?:^|[,; ])\s*([a-z]{3,})\s*[:=]", re.sub(r"(?<![:=])[,;]$", "", value)
        )
        if parts[0] or len(parts) < 3:
            raise ValueError
        pairs = list(zip(parts[1::2], parts[2::2], strict=True))
    legend: Legend = {}
    for word, symbol in pairs:
        name, kind = name_of(str(symbol)), hints.kind_of(str(word))
        if kind is None or legend.setdefault(_SPELLED.get(name, name), kind) != kind:
            raise ValueError
    return legend


LEGEND = Option(
    "legend",
    "What the symbols of a text or table mean, such as wall:x,floor:*,start:s,finish:e.",
    "one kind for each symbol, such as wall:x,floor:space,start:s,finish:e",
    _parse,
    annotation="str | Mapping[str, object]",
)


def spelled(legend: Legend) -> str:
    words = {symbol: word for word, symbol in _SPELLED.items()}
    return ",".join(
        f"{kind}:{words.get(name, name)}"
        for kind, code in _KINDS.items()
        for name in legend
        if legend[name] == code
    )


def tiles_of(symbols: Symbols, legend: Legend) -> Bytes:
    return np.array([legend.get(name, FLOOR) for name in symbols.names], np.uint8)[symbols.ids]


def work_out(symbols: Symbols, given: Legend, places: hints.Places) -> Legend:
    """The whole legend: what is `given`, and the likeliest meanings of the other symbols."""
    counts = symbols.counts()
    known = _in_its_case(given, counts)
    if WALL in known.values():
        readings = [_completed(known, counts)]
    else:
        lone_walls = ("#", "1") if len(counts) == 2 else ("#",)
        common = [name for name in counts if counts[name] > 1 or name in lone_walls]
        common = [name for name in common if name not in known][:_CANDIDATES]
        readings = [_completed(_family(name, counts) | known, counts) for name in common]
    scored = [(_score(symbols, one, places), one) for one in readings]
    if not scored:
        raise MazeError(UNKNOWN_LAYOUT)
    (lead, best), *others = sorted(scored, key=lambda pair: -pair[0])
    unknown = [name for name in counts if name not in best]
    if not given and len(unknown) > _MOST_UNKNOWN:
        raise MazeError(UNKNOWN_LAYOUT)
    for score, other in others:
        if other != best and (lead - score < SURE or is_scattered(tiles_of(symbols, best))):
            raise MazeError(
                "this could be read as --legend {one} or as --legend {other}; say which",
                "legend",
                one=_to_type(best, counts),
                other=_to_type(other, counts),
            )
    unclear = later("what {found} means is unclear; give --legend {legend}, or correct that")
    symbols.refuse(symbols.among(unknown), unclear, "legend", legend=_to_type(best, counts))
    return best


def _to_type(legend: Legend, counts: dict[str, int]) -> str:
    """A legend as a shell takes it, with every symbol that it lacks as floor."""
    return shlex.quote(spelled(dict.fromkeys(counts, FLOOR) | legend))


def _in_its_case(given: Legend, counts: dict[str, int]) -> Legend:
    known: Legend = {}
    for name, kind in given.items():
        found = [name] if name in counts else [one for one in counts if one.lower() == name.lower()]
        if not found:
            raise MazeError(
                "the {@legend} has {symbol}, but this maze has only {symbols}",
                "legend",
                symbol=quoted(name),
                symbols=[quoted(one) for one in counts],
            )
        known |= dict.fromkeys(found, kind)
    return known


def _family(wall: str, counts: dict[str, int]) -> Legend:
    """A wall's symbol, and those that draw the same walls in another direction or case."""

    def family(name: str) -> str:
        return "line" if name in "+-|" or "\u2500" <= name < "\u2580" else name.lower()

    kin = [name for name in counts if family(name) == family(wall) and counts[name] > 1]
    if sum(counts[name] for name in kin) > _MOST_OF_A_FAMILY * sum(counts.values()):
        kin = []
    return dict.fromkeys(kin or [wall], WALL)


def _score(symbols: Symbols, legend: Legend, places: hints.Places) -> float:
    score = max(_WALL_LIKE.get(name.lower(), 0) for name in legend if legend[name] == WALL)
    if legend.items() <= _OWN.items() and START in legend.values():
        score += HINT
    tiles = tiles_of(symbols, legend)
    if marked := places.readings(tiles):
        return score + max(map(likeness, marked.values()))
    return score + likeness(tiles) - OUTER_WALL  # a place that the file names is in a wall


def _completed(legend: Legend, counts: dict[str, int]) -> Legend:
    """A legend of walls, completed: the commonest other symbol is floor, and the rarest marks."""
    is_own = set(counts) <= set(_OWN) or {"0", "2", "3"} <= set(counts)
    if legend == {"1": WALL} and is_own:
        return {name: kind for name, kind in _OWN.items() if name in counts}
    legend, rest = dict(legend), [name for name in counts if name not in legend]
    if FLOOR not in legend.values() and rest and (counts[rest[0]] > 1 or rest[0] in " .0-"):
        legend[rest.pop(0)] = FLOOR
    few = np.clip(sum(counts.values()) // _TILES_A_MARK, 2, hints.MOST_MARKS)
    rare = [name for name in rest if counts[name] <= (few if ends.rank(name) else 1)]
    rare = [name for name in rare if name not in _SOLID and not _NO_MARK.fullmatch(name)]
    legend |= ends.of_marks(rare, [kind for kind in (START, FINISH) if kind not in legend.values()])
    return legend | {n: FLOOR for n in rest if n not in legend and n.lower() in ends.TRAILS}
