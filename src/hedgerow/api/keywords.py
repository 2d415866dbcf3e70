"""The options as typed keywords, for editors. `make derived` writes this from the declarations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypedDict

if TYPE_CHECKING:
    from collections.abc import Mapping, Sequence
    from os import PathLike

    from numpy.typing import ArrayLike
    from PIL.Image import Image

Algorithm = Literal[
    "hunt-and-kill",
    "growing-tree",
    "backtracker",
    "prim",
    "kruskal",
    "wilson",
    "aldous-broder",
    "eller",
    "recursive-division",
    "sidewinder",
    "binary-tree",
]
Grid = Literal["square", "hex", "triangle", "polar", "octagon"]
Shape = Literal["circle", "hexagon", "triangle", "diamond", "heart", "star"]
Islands = Literal["bridge", "largest"]
Difficulty = Literal["easy", "medium", "hard"]
Endpoints = Literal["border", "corners", "center", "longest", "random"]
Scan = Literal["rows", "columns"]
BookLayout = Literal["book", "worksheet"]
BookShape = Literal["rectangle", "circle", "hexagon", "triangle", "diamond", "heart", "star"]


class MazeOptions(TypedDict, total=False):
    algorithm: Algorithm | str | None
    grid: Grid | str | None
    seed: int | None
    shape: Shape | str | None
    text: str | None
    font: str | PathLike[str] | bytes | None
    mask: str | PathLike[str] | Image | ArrayLike | None
    invert: bool | None
    islands: Islands | str | None
    difficulty: Difficulty | str | None
    loops: float | None
    rooms: int | None
    room_size: int | Sequence[int] | str | None
    endpoints: Endpoints | str | None
    start: Sequence[int] | str | None
    finish: Sequence[int] | str | None
    scan: Scan | str | None
    hunt_chance: float | None
    max_walk: int | None
    pick: str | Mapping[str, float] | None


class SaveOptions(TypedDict, total=False):
    solution: bool | None
    shade: bool | None
    cell_size: int | None
    wall_width: float | None
    wall_color: str | None
    background: str | None
    floor_color: str | None
    solution_color: str | None
    start_color: str | None
    finish_color: str | None
    page: str | None
    title: str | None
    frames: int | None
    seconds: float | None
    corridor_tiles: int | None
    wall_tiles: int | None
    tile_size: int | None
    cell_mm: float | None
    width_mm: float | None
    wall_mm: float | None
    kerf_mm: float | None
    base: bool | None
    height_mm: float | None
    base_mm: float | None


class BookOptions(TypedDict, total=False):
    count: int | None
    title: str | None
    page: str | None
    layout: BookLayout | str | None
    per_page: int | str | None
    answers_per_page: int | str | None
    level: str | None
    seed: int | None
    grid: Grid | str | Sequence[Grid | str] | None
    shape: BookShape | str | Sequence[BookShape | str] | None
    algorithm: Algorithm | str | Sequence[Algorithm | str] | None
    mask: (
        str
        | PathLike[str]
        | Image
        | ArrayLike
        | Sequence[str | PathLike[str] | Image | ArrayLike]
        | None
    )
    invert: bool | None
    text: str | Sequence[str] | None
    font: str | PathLike[str] | bytes | None
    width: int | None
    height: int | None
    scan: Scan | str | None
    hunt_chance: float | None
    max_walk: int | None
    pick: str | Mapping[str, float] | None
    loops: float | None
    rooms: int | None
    room_size: int | Sequence[int] | str | None


class DatasetOptions(TypedDict, total=False):
    count: int | None
    split: str | Mapping[str, float] | None
    algorithm: Algorithm | str | Sequence[Algorithm | str] | None
    seed: int | None
    min_solution: int | None
    max_solution: int | None
    unique: bool | None
    shard_size: int | None
    grid: Grid | str | None
    shape: Shape | str | None
    text: str | None
    font: str | PathLike[str] | bytes | None
    mask: str | PathLike[str] | Image | ArrayLike | None
    invert: bool | None
    islands: Islands | str | None
    difficulty: Difficulty | str | None
    loops: float | None
    rooms: int | None
    room_size: int | Sequence[int] | str | None
    endpoints: Endpoints | str | None
    start: Sequence[int] | str | None
    finish: Sequence[int] | str | None
    scan: Scan | str | None
    hunt_chance: float | None
    max_walk: int | None
    pick: str | Mapping[str, float] | None
