"""A recipe's text, to and from its options.

It is parts with `_` between them: the size, the algorithm, then `name-value` pairs, as in
`30x20_growing-tree_seed-7_pick-newest~90~random~10`.
"""

import re
from collections.abc import Collection

from hedgerow.algorithms import ALGORITHMS
from hedgerow.analysis import endpoints
from hedgerow.designs import tasks
from hedgerow.generation.options import ALGORITHM, SHAPING
from hedgerow.grids import WAYS
from hedgerow.support import bit_codes
from hedgerow.support.errors import MazeError, quoted
from hedgerow.support.options import Values, parse_size

# None of them can name a file: a mask comes as a code.
_PICTURES = ("mask", "reveal_mask")
_NAMES = (
    *("seed", "grid", "shape", "text_lines", "difficulty", "designed_for", "prune", *_PICTURES),
    "unsolvable",
    *(one.name for one in (*WAYS, *SHAPING, *tasks.OPTIONS, *endpoints.OPTIONS)),
)


def is_recipe(text: str) -> bool:
    return bool(re.match(r"\d+x\d+_[a-z-]+_seed-\d", text))


def as_typed(value: object) -> str:
    """A checked value, as a person would type it."""
    return ",".join(map(str, value)) if isinstance(value, tuple) else str(value)


def spell(options: Values) -> list[str]:
    """The parts of the text."""
    rest = dict(options)
    parts = [f"{rest.pop('width')}x{rest.pop('height')}", rest.pop("algorithm")]
    names = _names(options["algorithm"])
    for name, value in rest.items():
        text = re.sub("[,:]", "~", as_typed(value))
        part = f"{name.replace('_', '-')}-{text}"
        # A second hyphen ends a name that would otherwise run on into its value.
        parts.append(
            part if _split(part, names) == (name, text) else f"{part[: -len(text)]}-{text}"
        )
    return parts


def parse(text: str) -> Values:
    """The options, with their values still to be checked."""
    parts = text.strip().split("_") if isinstance(text, str) else []
    if len(parts) < 3:
        raise MazeError(
            "{text} is not a recipe, such as 30x20_hunt-and-kill_seed-7", text=quoted(text)
        )
    options = parse_size(parts[0]) | {"algorithm": ALGORITHM.parse(parts[1])}
    names = _names(options["algorithm"])
    for part in parts[2:]:
        name, value = _split(part, names)
        if not name or name in options or (name in _PICTURES and not bit_codes.is_code(value)):
            raise MazeError(
                "the recipe has an unknown or repeated part, {part}; it is damaged, or from a "
                "newer Hedgerow",
                part=quoted(part),
            )
        options[name] = value
    if "seed" not in options:
        raise MazeError("the recipe has no seed; it may be cut short")
    return options


def _names(algorithm: str) -> list[str]:
    return [*_NAMES, *(option.name for option in ALGORITHMS[algorithm].options)]


def _split(part: str, names: Collection[str]) -> tuple[str, str]:
    """The longest name that the part begins with, or none, and the value."""
    fitting = [name for name in names if part.startswith(f"{name.replace('_', '-')}-")]
    name = max(fitting, key=len, default="")
    value = part[len(name) + 1 :]
    return name, value[1:] if re.match(r"-\D", value) else value
