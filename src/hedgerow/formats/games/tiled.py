"""Maps for the Tiled editor, as XML (.tmx) or JSON (.tmj), with a tileset picture beside them.

No layer is hidden: Unity's importer would drop it, and Godot's would keep its collisions.
"""

import json
from collections.abc import Iterator
from itertools import count
from typing import Any

import numpy as np

from hedgerow.drawing.style import SOLUTION
from hedgerow.formats.games import markers, tileset
from hedgerow.formats.spec import Format, asked_solution
from hedgerow.formats.text import csv_tiles
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids import tiles as t
from hedgerow.grids.tiles import DOORS
from hedgerow.support import limits
from hedgerow.support.arrays import Bytes, Ints
from hedgerow.support.options import Values, whole

_FLOOR_ID, _SOLUTION_ID = 1, 3
_SHOWN = {"x": 0, "y": 0, "opacity": 1, "visible": True}  # what every layer has
# Unity's importer picks prefabs by an object's class. With this, Godot's does not warn of it.
_NO_GODOT_NODE: dict[str, int | str] = {"godot_node_type": ""}


def _map(maze: MazeData, options: Values) -> dict[str, Any]:
    """The map as Tiled's JSON has it, which is nearly how its XML has it too."""
    size, rows = options["tile_size"], options.get("tile_rows", tileset.ROWS)
    layers = list(_tile_layers(maze, options, joins_walls=rows > 1))
    height, width = layers[0]["data"].shape
    numbers = count(1)
    for name, points in markers.by_layer(maze, options).items():
        # Points, as importers make any other shape a solid body.
        objects = [
            _object(next(numbers), point.name, point.x, point.y, side=0) | _as_point(point.facts)
            for point in points
        ]
        layers.append(
            {"type": "objectgroup", "name": name, "draworder": "topdown", "objects": objects}
        )
    return {
        "type": "map",
        "version": "1.10",
        "tiledversion": "1.10.2",
        "orientation": "orthogonal",
        "renderorder": "right-down",
        "infinite": False,
        "width": width,
        "height": height,
        "tilewidth": size,
        "tileheight": size,
        "nextlayerid": len(layers) + 1,
        "nextobjectid": next(numbers),
        "tilesets": [_tileset(options["companion"], size, rows)],
        "layers": [{"id": number, **layer, **_SHOWN} for number, layer in enumerate(layers, 1)],
        **_properties(_facts_of(maze.plan.grid, options)),
    }


def _facts_of(grid: Grid, options: Values) -> dict[str, int | str]:
    """What a game must know of the whole map."""
    facts = {name: value for name, value in grid.parameters().items() if name in ("wrap", "floors")}
    return facts | (
        {"floor_stride": markers.floor_stride(grid, options)} if grid.floors > 1 else {}
    )


def _tile_layers(maze: MazeData, options: Values, joins_walls: bool) -> Iterator[dict[str, Any]]:
    grid, path = maze.plan.grid, asked_solution(maze, options)
    walls = t.level(maze.plan) == t.WALL
    for floor, is_wall in enumerate(walls.reshape(-1, *walls.shape[-2:])):
        ids = {"maze": csv_tiles.widened(is_wall.view(np.uint8) + _FLOOR_ID, options)}
        if path is not None:
            trail = _solution_on(floor, grid.storey, path, is_wall.shape)
            ids["solution"] = csv_tiles.widened(trail, options)
        if joins_walls:
            ids["walls"] = tileset.joined(ids["maze"] != _FLOOR_ID)
        height, width = ids["maze"].shape
        place = {"offsetx": floor * markers.floor_stride(grid, options), "offsety": 0}
        for name, data in ids.items():
            yield {
                "type": "tilelayer",
                "name": f"{name}-{floor}" if grid.floors > 1 else name,
                "width": width,
                "height": height,
                "data": data,
                **(place if floor else {}),
            }


def _solution_on(floor: int, storey: Grid, path: Ints, shape: tuple[int, ...]) -> Bytes:
    """The tiles of the legs of a path that lie on one floor."""
    trail = np.zeros(shape, np.uint8)
    floors, cells = np.divmod(path, storey.size)
    for leg in np.split(np.arange(len(path)), np.flatnonzero(np.diff(floors)) + 1):
        if floors[leg[0]] == floor:
            trail[t.along(storey, cells[leg])] = _SOLUTION_ID
    return trail


def _tileset(picture: str, size: int, rows: int) -> dict[str, Any]:
    # Game engines' importers turn this box on the wall tile into a collider.
    box = _object(1, "", 0, 0, size)
    solid = {"type": "objectgroup", "name": "", "draworder": "index", "objects": [box], "id": 1}
    return {
        "firstgid": 1,
        "name": "hedgerow",
        "tilewidth": size,
        "tileheight": size,
        "tilecount": rows * tileset.COLUMNS,
        "columns": tileset.COLUMNS,
        "margin": 0,
        "spacing": 0,
        "image": picture,
        "imagewidth": tileset.COLUMNS * size,
        "imageheight": rows * size,
        "tiles": [{"id": t.WALL, "objectgroup": solid | _SHOWN}],
    }


def _as_point(facts: dict[str, int | str]) -> dict[str, Any]:
    return {"point": True} | _properties(facts | _NO_GODOT_NODE)


def _properties(facts: dict[str, int | str]) -> dict[str, Any]:
    listed = [
        {"name": name, "type": "int" if isinstance(value, int) else "string", "value": value}
        for name, value in facts.items()
    ]
    return {"properties": listed} if listed else {}


def _object(number: int, name: str, x: int, y: int, side: int) -> dict[str, Any]:
    place = {"x": x, "y": y, "width": side, "height": side, "rotation": 0}
    return {"id": number, "name": name, "type": name, **place, "visible": True}


def write_tmj(maze: MazeData, options: Values) -> bytes:
    text = json.dumps(_map(maze, options), default=lambda ids: ids.reshape(-1).tolist())
    return text.encode() + b"\n"


def write_tmx(maze: MazeData, options: Values) -> bytes:
    from hedgerow.formats.games import tmx

    return tmx.document_of(_map(maze, options))


def _check(grid: Grid, options: Values) -> None:
    limits.TILED_TILES.check(csv_tiles.tile_count(grid.storey, options) * grid.floors)


_OPTIONS = (
    SOLUTION,
    DOORS,
    *csv_tiles.WIDTHS,
    whole("tile_size", "A tile's side, in pixels.", 4, 512, 16),
)
FORMATS = (
    Format(
        "tmx",
        "Tiled map (XML)",
        "tmx",
        "application/xml",
        write_tmx,
        _OPTIONS,
        "floors of square cells",
        tileset.COMPANION,
        check=_check,
        keeps_items=True,
    ),
    Format(
        "tmj",
        "Tiled map (JSON)",
        "tmj",
        "application/json",
        write_tmj,
        _OPTIONS,
        "floors of square cells",
        tileset.COMPANION,
        check=_check,
        keeps_items=True,
    ),
)
