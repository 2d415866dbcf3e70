"""The user's own algorithms and solvers, as `hedgerow serve` was given them.

A request chooses one by its place among them, such as `own`, `own-2` or `own-solver`. It never
names a file or a function.
"""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from contextvars import ContextVar
from types import MappingProxyType

from hedgerow.algorithms.own import ALGORITHM, Carved
from hedgerow.api.maze import as_solver
from hedgerow.solvers import own as own_solvers
from hedgerow.support.options import Values
from hedgerow.support.own_code import running
from hedgerow.support.own_code.loading import Script

Offered = Mapping[str, Script]

OFFERED: ContextVar[Offered] = ContextVar("offered", default=MappingProxyType({}))  # in a worker
CARVED: ContextVar[Carved] = ContextVar("carved")  # there too, for the request's own maze

_FIRST_KEYS = {running.ALGORITHM: "own", running.SOLVER: "own-solver"}


def offer(scripts: Sequence[Script]) -> Offered:
    """The scripts by their keys. Each is loaded once, so that a slip shows in the terminal."""
    offered: dict[str, Script] = {}
    for script in scripts:
        function, place = script.load(), len(in_role(offered, script.role)) + 1
        key = f"{_FIRST_KEYS[script.role]}-{place}".removesuffix("-1")
        offered[key] = script._replace(name=script.name or running.name_of(function))
    return offered


def in_role(offered: Offered, role: running.Role) -> Offered:
    return {key: script for key, script in offered.items() if script.role == role}


def script_for(query: Values, role: running.Role) -> Script | None:
    """The script that a request chooses in this role, if it chooses one."""
    return in_role(OFFERED.get(), role).get(query.get(role.option, ""))


def load_solver(query: Values) -> None:
    """Put the user's solver in the place of its key."""
    if script := script_for(query, running.SOLVER):
        query["solver"] = as_solver(script.load())


def algorithms_for_the_page(offered: Offered) -> Values:
    return {
        key: {"title": script.name, "texture": ALGORITHM.texture, "options": [], "isOwn": True}
        for key, script in in_role(offered, running.ALGORITHM).items()
    }


def solvers_for_the_page(offered: Offered) -> Values:
    return {
        key: {"title": script.name, "about": own_solvers.ABOUT, "isOwn": True}
        for key, script in in_role(offered, running.SOLVER).items()
    }


def version(offered: Offered) -> str:
    """A text that changes when a script is saved, or a file beside it that it might import."""
    stamps = []
    for script in offered.values():
        for path in sorted({script.path, *script.path.parent.glob("*.py")}):
            with suppress(OSError):  # an editor may be replacing it
                stamps.append((path.stat().st_mtime_ns, path.stat().st_size))
    return str(hash(tuple(stamps)))
