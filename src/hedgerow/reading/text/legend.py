"""Works out which symbols are wall, floor, start and finish: by the border, the counts, the usual
meanings, and which reading makes a maze."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from hedgerow.drawing.tiles import FINISH, FLOOR, START, WALL
from hedgerow.reading.text import hints
from hedgerow.reading.text.body import BLANK
from hedgerow.reading.text.likeness import border, likeness
from hedgerow.reading.text.symbols import Symbols, name_of
from hedgerow.support.arrays import Array, Bytes
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.messages import later
from hedgerow.support.options import Option

Legend = dict[str, int]  # each symbol's kind of tile

_KINDS = {"wall": WALL, "floor": FLOOR, "start": START, "finish": FINISH}
# The legend of Hedgerow's own tables.
_OWN = {"0": FLOOR, "1": WALL, "2": START, "3": FINISH, "4": FLOOR, BLANK: FLOOR}
_SPELLED = {"space": BLANK, "comma": ","}

# How strongly a symbol's usual meaning says wall (or, below 0, floor).
_WALL_LIKE = {
    **dict.fromkeys("#█▓▒■▉▇⬛🧱🌲🌳🟫◼", 5.0),
    **dict.fromkeys(("x", "w", "%", "1", "wall"), 3.0),
    **dict.fromkeys("*@+|=&$h", 1.5),
    **dict.fromkeys(("-", "_", "o", "░", "path", "open"), -1.0),
    **dict.fromkeys(" .·□⬜◻\u3000", -5.0),
}
_TRAILS = ("4", *"+xo*.·•-|_^v<>↑↓←→ ")
# From the surest start to the surest finish. Symbols that are not here come between the two.
_STARTS = ("start", "s", "2", *"pa@rmi🐭🐁🟢🟩🚶o☺^v<>↑↓←→")
_FINISHES = ("3", *"9btdzc$*.x🧀🏁🚩🎯🔴🟥efg", "end", "exit", "goal", "finish")
_NO_MARK = re.compile(r"(?i)[ %4]|nan?|n/a|null|none|-?inf\w*|#\w.*|.+ .+")  # as a missing value
_SURE_MARGIN = 1.5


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


class _Reading(NamedTuple):
    score: float
    legend: Legend


def work_out(symbols: Symbols, given: Legend, places: hints.Places) -> Legend:
    """The whole legend: what is `given`, and the likeliest meanings of the other symbols."""
    counts = symbols.counts()
    known = _in_its_case(given, counts)
    rim = _rim(symbols)
    walls = [name for name, kind in known.items() if kind == WALL]
    lone_walls = ("#", "1") if len(counts) == 2 else ("#",)
    common = [name for name in counts if counts[name] > 1 or name in lone_walls]
    common = [name for name in common if name not in known][:3]
    choices = [walls] if walls else [_with_its_family(name, rim, counts) for name in common]
    readings = [
        _reading(symbols, rim, _completed(dict.fromkeys(one, WALL) | known, counts), places)
        for one in choices
    ]
    readings.sort(key=lambda reading: -reading.score)
    if not readings or (not walls and readings[0].score < -1):
        raise MazeError("no maze found here: none of its symbols stands as a maze's walls do")
    best = readings[0]
    unknown = [name for name in counts if name not in best.legend]
    if len(unknown) > 3 and not given:
        raise MazeError(
            "no maze found here: a maze has few symbols, and this also has {symbols}…",
            symbols=[quoted(name) for name in unknown[:4]],
        )
    for other in readings[1:]:
        if best.score - other.score < _SURE_MARGIN and other.legend != best.legend:
            raise MazeError(
                "this could be read as {one} or as {other}; say which with {@legend}",
                "legend",
                one=spelled(best.legend),
                other=spelled(other.legend),
            )
    unclear = later("what {found} means is unclear; give a {@legend}")
    symbols.refuse(symbols.among(unknown), unclear, "legend")
    return best.legend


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


def _rim(symbols: Symbols) -> dict[str, float]:
    """Each symbol's share of the border."""
    ids = border(symbols.ids)
    shares: Array = np.bincount(ids, minlength=len(symbols.names)) / len(ids)
    return dict(zip(symbols.names, shares.tolist(), strict=True))


def _with_its_family(wall: str, rim: dict[str, float], counts: dict[str, int]) -> list[str]:
    """A wall's symbol, and those that draw the same walls in another direction or texture."""

    def family(name: str) -> str:
        if name in "+-|" or "\u2500" <= name < "\u2580":
            return "line"
        return "block" if _WALL_LIKE.get(name) == 5 else name.lower()

    kin = [name for name in counts if family(name) == family(wall) and counts[name] > 1] or [wall]
    if sum(counts[name] for name in kin) > 0.85 * sum(counts.values()):  # one must be the floor
        return [wall]
    return kin if family(wall) != "line" or sum(rim[name] > 0 for name in kin) > 1 else [wall]


def _reading(
    symbols: Symbols, rim: dict[str, float], legend: Legend, places: hints.Places
) -> _Reading:
    walls = [name for name in legend if legend[name] == WALL]
    floors = [name for name in legend if legend[name] == FLOOR]
    score = max(_WALL_LIKE.get(name.lower(), 0) if len(walls) < 3 else 4 for name in walls)
    if floors and floors[0] != "1":
        score -= 0.5 * max(_WALL_LIKE.get(floors[0].lower(), 0), 0)
    marked = sum(share for name, share in rim.items() if legend.get(name) in (START, FINISH))
    walled = sum(rim[name] for name in walls) + marked
    score += np.interp(walled, (0.55, 0.85, 1), (0, 4.5, 6))
    tiles = tiles_of(symbols, legend)
    if places.by_kind and not places.mark(tiles):
        score -= 5
    return _Reading(score + likeness(tiles, walled > 0.85), legend)


def _completed(legend: Legend, counts: dict[str, int]) -> Legend:
    """A legend of walls, completed: the commonest other symbol is floor, and the rarest marks."""
    is_own = set(counts) <= set(_OWN) or {"0", "2", "3"} <= set(counts)
    if legend == {"1": WALL} and is_own and counts.get("2", 0) <= 8:
        return {name: kind for name, kind in _OWN.items() if name in counts}
    legend, rest = dict(legend), [name for name in counts if name not in legend]
    rest.sort(key=lambda name: (-counts[name], _WALL_LIKE.get(name.lower(), 0)))
    if FLOOR not in legend.values() and rest and (counts[rest[0]] > 1 or rest[0] in " .0-"):
        legend[rest.pop(0)] = FLOOR
    few = max(2, min(12, sum(counts.values()) // 25))
    rare = [name for name in rest if counts[name] == 1 or (counts[name] <= few and _rank(name))]
    rare = [name for name in rare if _WALL_LIKE.get(name) != 5 and not _NO_MARK.fullmatch(name)]
    legend |= of_marks(rare, [kind for kind in (START, FINISH) if kind not in legend.values()])
    return legend | {n: FLOOR for n in rest if n not in legend and n.lower() in (*_TRAILS, "2")}


def of_marks(rare: list[str], wanted: Sequence[int] = (START, FINISH)) -> Legend:
    """Which of some rare symbols are the start and the finish."""
    rare = sorted(rare, key=_order)
    if len(rare) > len(wanted):  # then only symbols with a usual meaning, and sooner the surer
        rare = [name for name in rare if _rank(name)]
        sure = [name for name in rare if name.lower() not in _TRAILS]
        rare = sure if len(sure) >= len(wanted) else rare
    if len(rare) == 1 and len(wanted) == 2:
        wanted = [FINISH if _rank(rare[0]) > 0 else START]
    return {rare[0 if kind == START else -1]: kind for kind in wanted if rare}


def _rank(name: str) -> int:
    """A symbol's usual meaning as a mark: below 0 for a start, and above for a finish."""
    name = name.lower()
    if name in _STARTS:
        return _STARTS.index(name) - len(_STARTS)
    return _FINISHES.index(name) + 1 if name in _FINISHES else 0


def _order(name: str) -> tuple[float, float, str]:
    return (0, int(name), "") if name.isdecimal() else (_rank(name), 0, name)
