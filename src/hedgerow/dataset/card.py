"""The data card, without which Hugging Face `datasets` guesses the splits from folder names."""

import re
from collections.abc import Iterable

from hedgerow.support.errors import MazeError, quoted

NAME = "README.md"

_ABOUT = """\
# Solved mazes

Made by Hedgerow. `manifest.json` has the options, and says whether the set is complete.

| Column | Holds |
|---|---|
| `recipe` | Text from which `hedgerow.from_recipe` makes the maze again |
| `algorithm`, `width`, `height` | What made the maze |
| `cells` | A byte a cell, row by row, a bit for each open side; for squares N=1, E=2, S=4, W=8 |
| `start`, `finish`, `solution` | Cell numbers: indexes into `cells` |
| `solution_length` | Moves |
| `fingerprint` | 64 bits that are the same however the maze is turned or mirrored |
"""


_MORE = {
    "items": "The task: a `kind`, `cell` and `label` for each key, lock, treasure, hazard or start",
    "solvable": "False if no path exists; the solution is then empty, and its length is null",
    "uncut_fingerprint": "The `fingerprint` of the maze before its path was cut, if it was",
    "image": "A pixel a tile: white floor, black wall, a green start and a red finish",
    "text": "The same tiles as `#`, a space, `S` and `E`",
    "tokens": "maze-dataset's token list, with the solution",
    "moves": "The solution, as `U`, `R`, `D` and `L`, counted in cells",
    "prompt": "A complete question, which gives nothing away. `hedgerow score` scores the replies.",
    "answer": "The right answer to the prompt, in the unit that it asks for",
}


def require_loadable(splits: Iterable[str]) -> None:
    unloadable = [name for name in splits if name != _loadable(name)]
    if unloadable:
        raise MazeError(
            "Hugging Face datasets cannot hold a split named {name}; use '{other}'",
            "split",
            name=quoted(unloadable[0]),
            other=_loadable(unloadable[0]),
        )


def text(counts: dict[str, int], columns: Iterable[str], cell_size: int | None = None) -> str:
    """The card's text. Splits are quoted, as YAML would read `no` and `1` as other things."""
    splits = "".join(
        f'  - split: "{_loadable(name)}"\n    path: "{name}/part-*.parquet"\n'
        for name, rows in counts.items()
        if rows
    )
    holds = dict(_MORE)
    if cell_size:
        holds["image"] = holds["image"].replace("A pixel a tile", f"{cell_size} pixels a cell")
    more = "".join(f"| `{name}` | {holds[name]} |\n" for name in columns)
    return f"---\nconfigs:\n- config_name: default\n  data_files:\n{splits}---\n\n{_ABOUT}{more}"


def _loadable(name: str) -> str:
    return "all_mazes" if name == "all" else re.sub(r"\W", "_", name)
