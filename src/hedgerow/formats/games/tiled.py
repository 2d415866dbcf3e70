"""Maps for the Tiled editor, as XML (.tmx) or JSON (.tmj), with a tileset picture beside them."""

import json
from itertools import count
from typing import Any
from xml.etree import ElementTree

import numpy as np

from hedgerow.drawing import tiles as t
from hedgerow.drawing.style import SOLUTION
from hedgerow.formats.games import markers, tileset
from hedgerow.formats.spec import Format, asked_solution
from hedgerow.formats.text import csv_tiles
from hedgerow.generation.maze_data import MazeData
from hedgerow.grids import Grid
from hedgerow.grids.plan import Plan
from hedgerow.support import limits
from hedgerow.support.options import Values, whole

_FLOOR_ID, _SOLUTION_ID = 1, 3


def _map(maze: MazeData, options: Values) -> dict[str, Any]:
    """The map as Tiled's JSON has it, which is nearly how its XML has it too."""
    plan, size = maze.plan, options["tile_size"]
    path, grids = asked_solution(maze, options), {}
    rows = options.get("tile_rows", tileset.ROWS)
    for floor, own in enumerate(_floors(plan)):
        suffix = f"-{floor}" * (plan.grid.floors > 1)
        grids[f"maze{suffix}"] = csv_tiles.widened((tiles := t.solid(own)) + _FLOOR_ID, options)
        if path is not None:
            trail, (floors, cells) = np.zeros_like(tiles), np.divmod(path, own.grid.size)
            for leg in np.split(np.arange(len(path)), np.flatnonzero(np.diff(floors)) + 1):
                if floors[leg[0]] == floor:
                    trail[t.along(own, cells[leg])] = _SOLUTION_ID
            grids[f"solution{suffix}"] = csv_tiles.widened(trail, options)
        if rows > 1:
            grids[f"walls{suffix}"] = tileset.joined(grids[f"maze{suffix}"] != _FLOOR_ID)
    height, width = next(iter(grids.values())).shape
    layers: list[dict[str, Any]] = [
        {"type": "tilelayer", "name": name, "width": width, "height": height, "data": ids}
        for name, ids in grids.items()
    ]
    numbers = count(1)
    for name, points in markers.by_layer(maze, options).items():
        # Points, as importers make any other shape a solid body.
        objects = [
            _object(next(numbers), *point[:3], 0) | _as_point(point.facts) for point in points
        ]
        layers.append(
            {"type": "objectgroup", "name": name, "draworder": "topdown", "objects": objects}
        )
    tile, columns = {"tilewidth": size, "tileheight": size}, tileset.COLUMNS
    stock = {"firstgid": 1, "name": "hedgerow", **tile, "tilecount": rows * columns}
    stock |= {"columns": columns}
    stock |= {"margin": 0, "spacing": 0, "image": options["companion"]}
    stock |= {"imagewidth": columns * size, "imageheight": rows * size}
    shown = {"x": 0, "y": 0, "opacity": 1, "visible": True}
    # Game engines' importers turn this box on the wall tile into a collider.
    box = _object(1, "", 0, 0, size)
    solid = {"type": "objectgroup", "name": "", "draworder": "index", "objects": [box], "id": 1}
    stock["tiles"] = [{"id": t.WALL, "objectgroup": solid | shown}]
    return {
        **{"type": "map", "version": "1.10", "tiledversion": "1.10.2"},
        **{"orientation": "orthogonal", "renderorder": "right-down", "infinite": False},
        **{"width": width, "height": height, **tile},
        **{"nextlayerid": len(layers) + 1, "nextobjectid": next(numbers)},
        "tilesets": [stock],
        "layers": [
            {"id": n, **layer, **shown, "visible": _is_shown(layer["name"])}
            for n, layer in enumerate(layers, 1)
        ],
    }


def _floors(plan: Plan) -> list[Plan]:
    one = plan.grid.storey
    if one is plan.grid:
        return [plan]
    floors = []
    for floor, sides in enumerate(plan.open_sides.reshape(-1, one.size)):
        doors = [(cell % one.size, side) for cell, side in plan.doors if cell // one.size == floor]
        floors.append(Plan(one, sides & one.topology.sides, doors=tuple(doors)))
    return floors


def _is_shown(layer: str) -> bool:
    """Upper floors would hide the first, and so would a pin in every dead end."""
    return layer.partition("-")[2] in ("", "0") and layer != "dead_ends"


def _as_point(facts: dict[str, int]) -> dict[str, Any]:
    properties = [{"name": name, "type": "int", "value": facts[name]} for name in facts]
    return {"point": True} | ({"properties": properties} if facts else {})


def _object(number: int, name: str, x: int, y: int, side: int) -> dict[str, Any]:
    place = {"x": x, "y": y, "width": side, "height": side, "rotation": 0}
    return {"id": number, "name": name, "type": name, **place, "visible": True}


def write_tmj(maze: MazeData, options: Values) -> bytes:
    return (
        json.dumps(_map(maze, options), default=lambda ids: ids.reshape(-1).tolist()).encode()
        + b"\n"
    )


def write_tmx(maze: MazeData, options: Values) -> bytes:
    def element(tag: str, fields: dict[str, Any], *left_out: str) -> ElementTree.Element:
        plain = {k: v for k, v in fields.items() if isinstance(v, str | int) and k not in left_out}
        return ElementTree.Element(
            tag, {k: v if isinstance(v, str) else f"{v:d}" for k, v in plain.items()}
        )

    def layer(fields: dict[str, Any]) -> ElementTree.Element:
        made = element("layer" if "data" in fields else "objectgroup", fields, "type")
        for entry in fields.get("objects", ()):
            made.append(shape := element("object", entry, "point"))
            if "properties" in entry:
                listed = ElementTree.SubElement(shape, "properties")
                listed.extend(element("property", one) for one in entry["properties"])
            if entry.get("point"):
                ElementTree.SubElement(shape, "point")
        if "data" in fields:
            rows = ",\n".join(",".join(map(str, row.tolist())) for row in fields["data"])
            ElementTree.SubElement(made, "data", encoding="csv").text = f"\n{rows}\n"
        return made

    source = _map(maze, options)
    root, (fields,) = element("map", source, "type"), source["tilesets"]
    root.append(stock := element("tileset", fields, "image", "imagewidth", "imageheight"))
    picture = {"width": fields["imagewidth"], "height": fields["imageheight"]}
    stock.append(element("image", {"source": fields["image"], **picture}))
    for entry in fields["tiles"]:
        stock.append(tile := element("tile", entry))
        tile.append(layer(entry["objectgroup"]))
    root.extend(map(layer, source["layers"]))
    ElementTree.indent(root, " ")
    document: bytes = ElementTree.tostring(root, "UTF-8", xml_declaration=True)
    return document + b"\n"


def _check(grid: Grid, options: Values) -> None:
    limits.TILED_TILES.check(csv_tiles.tile_count(grid.storey, options) * grid.floors)


_OPTIONS = (
    SOLUTION,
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
    ),
)
