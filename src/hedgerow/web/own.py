"""The user's own algorithms, as `hedgerow serve` was given them.

A request chooses one by its place among them: `own`, `own-2`… It never names a file or a function.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from types import MappingProxyType

from hedgerow.algorithms.own import ALGORITHM, Carved
from hedgerow.algorithms.own.asking import name_of
from hedgerow.algorithms.own.loading import Script
from hedgerow.support.options import Values

Offered = Mapping[str, Script]

OFFERED: ContextVar[Offered] = ContextVar("offered", default=MappingProxyType({}))  # in a worker
CARVED: ContextVar[Carved] = ContextVar("carved")  # there too, for the request's own maze


def offer(scripts: Sequence[Script]) -> Offered:
    """The scripts by their keys. Each is loaded once, so that a slip shows in the terminal."""
    functions = [script.load() for script in scripts]
    named = [s._replace(name=s.name or name_of(f)) for s, f in zip(scripts, functions, strict=True)]
    return {f"own-{n}".removesuffix("-1"): script for n, script in enumerate(named, 1)}


def for_the_page(offered: Offered) -> Values:
    return {
        key: {"title": script.name, "texture": ALGORITHM.texture, "options": [], "isOwn": True}
        for key, script in offered.items()
    }


def version(offered: Offered) -> str:
    """A text that changes when a script is saved, or a file beside it that it might import."""
    stamps = []
    for script in offered.values():
        for path in sorted({script.path, *script.path.parent.glob("*.py")}):
            with suppress(OSError):  # an editor may be replacing it
                stamps.append((path.stat().st_mtime_ns, path.stat().st_size))
    return str(hash(tuple(stamps)))
