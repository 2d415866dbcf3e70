"""Scores the reading of a folder of other people's mazes: `python -m tools.score FOLDER`.

The index is a table with tabs, by default FOLDER/index.tsv. It has a column `file`, and any of:

- `result`: `path` (the default), `no path`, or `ask` where the file does not settle the answer;
- `start` and `finish`: x,y in the file's own pixels or tiles, or else in cells;
- `steps`: the shortest path's moves, in cells or in the file's tiles.

A row that has none of these can only be counted as solved, and not as right.
"""

import argparse
import csv
import math
from collections import Counter
from pathlib import Path

import hedgerow
from hedgerow.api.maze import data_of

_NEAR_ENOUGH = 0.06  # of a picture's longer side, as people point at a door only roughly
VERDICTS = ("right", "solved", "reversed", "rightly asked", "asked", "wrong")


def verdict(path: Path, row: dict[str, str], drawings: Path | None = None) -> tuple[str, str]:
    """One of VERDICTS for a file, and what Hedgerow said."""
    expected = row.get("result") or "path"
    try:
        maze = hedgerow.load(path)
        cells, in_file = maze.solve(), maze.solve_in_source()
    except hedgerow.NoPathError as error:
        return "right" if expected == "no path" else "wrong", str(error)
    except hedgerow.MazeError as error:
        return "asked" if expected == "path" else "rightly asked", str(error)
    source = data_of(maze).source
    picture = source and source.picture
    if drawings and picture:
        maze.save(drawings / f"{path.name}.png", original=True, solution=True)
    route = in_file["path"] if in_file else cells
    said = f"{len(cells) - 1} steps from {route[0]} to {route[-1]}. {' '.join(maze.notes)}"
    steps = {len(cells) - 1} if picture else {len(cells) - 1, len(route) - 1}
    is_traced = data_of(maze).is_traced
    if expected != "path" or (
        row.get("steps") and not is_traced and int(row["steps"]) not in steps
    ):
        return "wrong", said
    if not row.get("start"):
        return "right" if row.get("steps") and not is_traced else "solved", said
    ends = [tuple(map(float, row[end].split(","))) for end in ("start", "finish")]
    reach = _NEAR_ENOUGH * max(picture.size) if picture else 0
    for name, (first, last) in (("right", ends), ("reversed", ends[::-1])):
        if max(math.dist(route[0], first), math.dist(route[-1], last)) <= reach:
            return name, said
    return "wrong", said


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("folder", type=Path)
    parser.add_argument("--index", type=Path, help="the table, if it is not FOLDER/index.tsv")
    parser.add_argument("--drawings", type=Path, help="a folder for the solved pictures")
    asked = parser.parse_args()
    counts: Counter[str] = Counter()
    with (asked.index or asked.folder / "index.tsv").open(
        encoding="utf-8-sig", newline=""
    ) as index:
        for row in csv.DictReader(index, delimiter="\t", quoting=csv.QUOTE_NONE):
            name, said = verdict(asked.folder / row["file"], row, asked.drawings)
            counts[name] += 1
            print(f"{name}\t{row['file']}\t{said}", flush=True)
    print(", ".join(f"{counts[name]} {name}" for name in VERDICTS))


if __name__ == "__main__":
    main()
