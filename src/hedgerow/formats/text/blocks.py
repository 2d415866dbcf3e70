"""Text with a character a tile. `tile_text` reads it."""

from hedgerow.drawing.style import SOLUTION
from hedgerow.formats.spec import TEXT, Format, asked_solution
from hedgerow.formats.text.characters import code_points, to_text
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import tiles as t
from hedgerow.grids.tiles import DOORS
from hedgerow.support import limits
from hedgerow.support.arrays import Array, Bytes
from hedgerow.support.options import Values


def characters(tiles: Bytes) -> Array:
    with limits.memory_for(16 * tiles.size, "this much text"):
        return code_points(" #SE+")[tiles]


def write(maze: MazeData, options: Values) -> bytes:
    return to_text(characters(t.mark(t.solid(maze.plan), maze.plan, asked_solution(maze, options))))


FORMATS = (Format("blocks", "Text, blocks", "txt", TEXT, write, (SOLUTION, DOORS), "square cells"),)
