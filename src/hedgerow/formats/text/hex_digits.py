"""A hex digit a cell, with a set bit for each wall; then the entry, the exit and the path."""

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.formats.spec import TEXT, Format
from hedgerow.formats.text.characters import code_points, to_text
from hedgerow.generation.maze_data import MazeData
from hedgerow.support.errors import NoPathError
from hedgerow.support.options import Values

DIGITS = "0123456789ABCDEF"


def write(maze: MazeData, options: Values) -> bytes:
    plan = maze.plan
    rows = to_text(code_points(DIGITS)[15 - plan.open_sides.reshape(plan.grid.shape)])
    if plan.start is None or plan.finish is None:
        return rows
    try:
        moves = np.diff(plan.grid.positions(endpoints.solution(plan)), axis=0)
    except NoPathError:
        moves = np.empty((0, 2), int)
    letters: bytes = np.frombuffer(b"NW.ES", np.uint8)[moves[:, 0] + 2 * moves[:, 1] + 2].tobytes()
    ends = "\n{},{}\n{},{}\n".format(
        *plan.grid.position(plan.start), *plan.grid.position(plan.finish)
    )
    return rows + ends.encode() + letters + b"\n"


FORMATS = (
    Format("hex-digits", "Hex digits", "hex", TEXT, write, (), "a full rectangle of square cells"),
)
