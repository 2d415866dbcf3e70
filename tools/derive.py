"""Writes what follows from the declarations: `make derived`. A test fails while any is stale."""

import re
import subprocess
import sys
import textwrap
from collections.abc import Iterable, Mapping
from functools import partial
from pathlib import Path

from hedgerow import book, formats
from hedgerow.algorithms import ALGORITHMS
from hedgerow.algorithms.spec import Algorithm
from hedgerow.dataset import order
from hedgerow.generation import clashes, lengths
from hedgerow.generation.options import GRID_OPTIONS, OPTIONS
from hedgerow.solvers import SOLVERS
from hedgerow.solvers.spec import Solver
from hedgerow.support import languages
from hedgerow.support.clashing import Clash, Side
from hedgerow.support.options import Option
from tools import messages

ROOT = Path(__file__).parent.parent
KEYWORDS = ROOT / "src/hedgerow/api/keywords.py"

_HEAD = '''\
"""The options as typed keywords, for editors. `make derived` writes this from the declarations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from os import PathLike
    from random import Random

    from numpy.typing import ArrayLike
    from PIL.Image import Image
'''


def keywords() -> str:
    groups: dict[str, Iterable[Option]] = {
        "Maze": (option for option in OPTIONS if option.name not in ("width", "height")),
        "Batch": lengths.OPTIONS,
        "Grid": (option for option in GRID_OPTIONS if option.name not in ("width", "height")),
        "Save": formats.OPTIONS,
        "Book": book.OPTIONS,
        "Dataset": (*order.OWN_OPTIONS, *order.MAZE_OPTIONS),
    }
    lines, aliases = [], {}
    for group, options in groups.items():
        base = "MazeOptions" if group == "Batch" else "TypedDict"
        lines.append(f"class {group}Options({base}, total=False):")
        for option in options:
            annotation = option.annotation
            for literal in re.findall(r"Literal\[.*?\]", annotation):
                alias = aliases.setdefault(literal, group * (group != "Maze") + option.name.title())
                annotation = annotation.replace(literal, alias)
            lines.append(f"    {option.name}: {annotation} | None")
    source = "\n".join(
        [_HEAD, *(f"{name} = {literal}" for literal, name in aliases.items()), *lines]
    )
    formatter = [sys.executable, "-m", "ruff", "format", "--stdin-filename", str(KEYWORDS)]
    return subprocess.check_output(formatter, input=source, encoding="utf-8", cwd=ROOT)


def with_steps(path: Path, registry: Mapping[str, Algorithm | Solver]) -> str:
    """The page, with each one's steps as the registry has them."""
    page = path.read_text(encoding="utf-8")
    for name, one in registry.items():
        lines = []
        for number, step in enumerate(one.steps, 1):
            cases = () if isinstance(step, str) else step
            lines += [f"{number}. {'One of:' if cases else step}", *(f"   - {c}" for c in cases)]
        steps = "".join(
            textwrap.fill(line, 104, subsequent_indent=" " * 5) + "\n" for line in lines
        )
        page, found = re.subn(
            rf"(?ms)(^`{name}`.*?\n\n)1\. .*?\n(?=\n)", rf"\g<1>{steps}", page, count=1
        )
        assert found, f"{path.name} needs a section for {name}, with a numbered list"
    return page


# How the table words each `unless` of a clash.
_EXCEPTIONS = {
    None: "",
    "designed_for": "",  # only links and recipes have it
    "grid": ", unless you choose a suitable `grid`, such as `square`",
    "width": ", unless you give a `width`",
    clashes.FILLS_THE_GRID: ", unless the maze still fills its whole rectangle",
}


def with_clashes(path: Path) -> str:
    """The page, with the table of clashes as it is declared."""

    def spelled(sides: Iterable[Side]) -> str:
        return ", ".join(map(_spelled, sides))

    rows = dict.fromkeys(  # a file and a book have some clashes in common
        f"| {spelled(clash.these)} | {spelled(clash.those)}{_EXCEPTIONS[clash.unless]} "
        f"| {_reason(clash)} |\n"
        for table in (clashes.MAZE, clashes.FILE, clashes.BOOK)
        for clash in table.clashes
    )
    head = "| Any of these | Does not go with any of these | Why |\n|---|---|---|\n"
    page = path.read_text(encoding="utf-8")
    before, _, rest = page.partition(head)
    assert rest, f"{path.name} needs the table of clashes"
    return before + head + "".join(rows) + re.sub(r"\A(\|.*\n)+", "", rest)


def _spelled(side: Side) -> str:
    if side.values == (clashes.OWN_ALGORITHM,):
        return "your own `algorithm`"
    values = ", ".join(str(value).lower() for value in side.values)
    return f"`{side.option}` ({values})" if values else f"`{side.option}`"


def _reason(clash: Clash) -> str:
    """The refusal's reason as a sentence, without its advice."""
    reason = str(clash.reason).partition("; ")[0].partition(": ")[0]
    return f"{reason[0].upper()}{reason[1:]}."


_REFERENCE = ROOT / "docs/reference.md"
_LISTS = {ROOT / "docs/algorithms.md": ALGORITHMS, ROOT / "docs/solvers.md": SOLVERS}
DERIVED = {KEYWORDS: keywords} | {path: partial(with_steps, path, _LISTS[path]) for path in _LISTS}
DERIVED[_REFERENCE] = partial(with_clashes, _REFERENCE)
DERIVED |= {path: partial(messages.updated, path) for path in sorted(languages.FOLDER.glob("*.po"))}

if __name__ == "__main__":
    for path, derive in DERIVED.items():
        path.write_text(derive(), encoding="utf-8", newline="\n")
