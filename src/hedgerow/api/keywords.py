"""The options as typed keywords, for editors. `make derived` writes this from the declarations."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Literal, SupportsIndex, TypedDict

if TYPE_CHECKING:
    from collections.abc import Callable, Iterable, Mapping, Sequence
    from os import PathLike
    from random import Random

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
Grid = Literal["square", "hex", "triangle", "polar", "octagon", "organic", "contour"]
Wrap = Literal["cylinder", "torus"]
Shape = Literal["circle", "hexagon", "triangle", "diamond", "heart", "star"]
Islands = Literal["bridge", "largest"]
Difficulty = Literal["easy", "medium", "hard", "expert"]
Endpoints = Literal["across", "border", "corners", "center", "longest", "random"]
Scan = Literal["rows", "columns"]
SaveStyle = Literal["walls", "inset"]
SaveArt = Literal["color", "gray", "lines"]
SaveSolver = Literal[
    "breadth-first", "depth-first", "a-star", "wall-follower", "tremaux", "dead-end-filling"
]
SaveLanguage = Literal["en", "af", "cs", "de", "es", "fr", "ka"]
BookLayout = Literal["book", "worksheet"]
BookDividers = Literal["right", "next"]
BookCover_Layout = Literal["burst", "card", "band"]
BookPaper = Literal["white", "cream"]
BookTheme = Literal["animals", "space", "sea", "holidays", "farm", "dinosaurs", "vehicles"]
BookShape = Literal["rectangle", "circle", "hexagon", "triangle", "diamond", "heart", "star"]
BookDifficulty = Literal["expert"]
DatasetColumns = Literal["image", "text", "tokens", "moves", "prompt", "answer"]
DatasetUnit = Literal["cells", "tiles"]


class MazeOptions(TypedDict, total=False):
    algorithm: Algorithm | str | Callable[[Any, Random], Iterable[Any]] | None
    grid: Grid | str | None
    weave: float | None
    wrap: Wrap | str | None
    floors: SupportsIndex | None
    seed: SupportsIndex | None
    picture: str | PathLike[str] | Image | bytes | None
    photo: str | PathLike[str] | Image | bytes | None
    shape: Shape | str | None
    text: str | None
    font: str | PathLike[str] | bytes | None
    mask: str | PathLike[str] | Image | ArrayLike | None
    invert: bool | None
    islands: Islands | str | None
    text_lines: SupportsIndex | None
    difficulty: Difficulty | str | None
    reveal: str | None
    reveal_mask: str | PathLike[str] | Image | ArrayLike | None
    keys: SupportsIndex | None
    treasures: SupportsIndex | None
    hazards: SupportsIndex | None
    starts: SupportsIndex | None
    designed_for: str | None
    loops: float | None
    rooms: SupportsIndex | None
    room_size: int | Sequence[int] | str | None
    prune: float | None
    unsolvable: bool | None
    endpoints: Endpoints | str | None
    start: Sequence[int] | SupportsIndex | str | None
    finish: Sequence[int] | SupportsIndex | str | None
    scan: Scan | str | None
    hunt_chance: float | None
    max_walk: SupportsIndex | None
    pick: str | Mapping[str, float] | None


class BatchOptions(MazeOptions, total=False):
    min_solution: SupportsIndex | None
    max_solution: SupportsIndex | None


class GridOptions(TypedDict, total=False):
    grid: Grid | str | None
    weave: float | None
    wrap: Wrap | str | None
    floors: SupportsIndex | None
    picture: str | PathLike[str] | Image | bytes | None
    photo: str | PathLike[str] | Image | bytes | None
    shape: Shape | str | None
    text: str | None
    font: str | PathLike[str] | bytes | None
    mask: str | PathLike[str] | Image | ArrayLike | None
    invert: bool | None
    islands: Islands | str | None
    text_lines: SupportsIndex | None


class SaveOptions(TypedDict, total=False):
    solution: bool | None
    shade: ArrayLike | Mapping[Any, float] | set[Any] | bool | None
    trail: str | Iterable[str | int] | None
    font: str | PathLike[str] | bytes | None
    style: SaveStyle | str | None
    art: SaveArt | str | None
    start_icon: str | PathLike[str] | Image | bytes | None
    finish_icon: str | PathLike[str] | Image | bytes | None
    key_icon: str | PathLike[str] | Image | bytes | None
    lock_icon: str | PathLike[str] | Image | bytes | None
    treasure_icon: str | PathLike[str] | Image | bytes | None
    hazard_icon: str | PathLike[str] | Image | bytes | None
    cell_size: SupportsIndex | None
    wall_width: float | None
    wall_color: str | None
    background: str | None
    floor_color: str | None
    solution_color: str | None
    start_color: str | None
    finish_color: str | None
    route: str | PathLike[str] | ArrayLike | Iterable[Any] | None
    solver: SaveSolver | str | Callable[[Any, Any, Any], Iterable[Any]] | None
    quiz: str | PathLike[str] | bytes | None
    instruction: str | None
    language: SaveLanguage | str | None
    seamless: bool | None
    original: bool | None
    page: str | None
    fold: bool | None
    title: str | None
    frames: SupportsIndex | None
    seconds: float | None
    doors: bool | None
    corridor_tiles: SupportsIndex | None
    wall_tiles: SupportsIndex | None
    tile_size: SupportsIndex | None
    cell_mm: float | None
    width_mm: float | None
    wall_mm: float | None
    ball_mm: float | None
    center_lines: bool | None
    kerf_mm: float | None
    base: bool | None
    height_mm: float | None
    base_mm: float | None
    inner_diameter_mm: float | None
    inner_height_mm: float | None
    clearance_mm: float | None


class BookOptions(TypedDict, total=False):
    title: str | None
    subtitle: str | None
    author: str | None
    copyright: str | None
    rules: str | None
    labels: str | Mapping[str, str] | None
    language: SaveLanguage | str | None
    font: str | PathLike[str] | bytes | None
    page: str | None
    layout: BookLayout | str | None
    answers_per_page: int | str | None
    blank_backs: bool | None
    dividers: BookDividers | str | None
    bookplate: bool | None
    certificate: bool | None
    show_level: bool | None
    front_pages: str | PathLike[str] | bytes | Sequence[str | PathLike[str] | bytes] | None
    back_pages: str | PathLike[str] | bytes | Sequence[str | PathLike[str] | bytes] | None
    fold: bool | None
    color: bool | None
    seed: SupportsIndex | None
    blurb: str | None
    cover_color: str | None
    cover_layout: BookCover_Layout | str | None
    cover_art: str | PathLike[str] | bytes | None
    ages: str | None
    paper: BookPaper | str | None
    count: SupportsIndex | None
    per_page: int | str | None
    level: str | None
    width: SupportsIndex | None
    height: SupportsIndex | None
    theme: BookTheme | str | None
    captions: str | Sequence[str] | None
    grid: Grid | str | Sequence[Grid | str] | None
    algorithm: Algorithm | str | Sequence[Algorithm | str] | None
    shape: BookShape | str | Sequence[BookShape | str] | None
    mask: (
        str
        | PathLike[str]
        | Image
        | ArrayLike
        | Sequence[str | PathLike[str] | Image | ArrayLike]
        | None
    )
    picture: (
        str | PathLike[str] | Image | bytes | Sequence[str | PathLike[str] | Image | bytes] | None
    )
    text: str | Sequence[str] | None
    names: str | PathLike[str] | bytes | None
    reveal: str | Sequence[str] | None
    reveal_mask: (
        str
        | PathLike[str]
        | Image
        | ArrayLike
        | Sequence[str | PathLike[str] | Image | ArrayLike]
        | None
    )
    recipes: str | Sequence[str] | None
    invert: bool | None
    difficulty: BookDifficulty | str | None
    trail: str | Sequence[str] | None
    quiz: str | PathLike[str] | bytes | None
    instruction: str | None
    tint: bool | None
    scan: Scan | str | None
    hunt_chance: float | None
    max_walk: SupportsIndex | None
    pick: str | Mapping[str, float] | None
    loops: float | None
    rooms: SupportsIndex | None
    room_size: int | Sequence[int] | str | None
    weave: float | None
    wrap: Wrap | str | None
    floors: SupportsIndex | None
    keys: SupportsIndex | None
    treasures: SupportsIndex | None
    hazards: SupportsIndex | None
    starts: SupportsIndex | None
    endpoints: Endpoints | str | None
    start: Sequence[int] | SupportsIndex | str | None
    finish: Sequence[int] | SupportsIndex | str | None
    style: SaveStyle | str | None
    start_icon: str | PathLike[str] | Image | bytes | None
    finish_icon: str | PathLike[str] | Image | bytes | None
    key_icon: str | PathLike[str] | Image | bytes | None
    lock_icon: str | PathLike[str] | Image | bytes | None
    treasure_icon: str | PathLike[str] | Image | bytes | None
    hazard_icon: str | PathLike[str] | Image | bytes | None
    shade: bool | None
    wall_width: float | None
    wall_color: str | None
    background: str | None
    floor_color: str | None
    solution_color: str | None
    start_color: str | None
    finish_color: str | None


class DatasetOptions(TypedDict, total=False):
    count: SupportsIndex | None
    split: str | Mapping[str, float] | None
    algorithm: Algorithm | str | Sequence[Algorithm | str] | None
    seed: SupportsIndex | None
    min_solution: SupportsIndex | None
    max_solution: SupportsIndex | None
    unsolvable: float | None
    unique: bool | None
    columns: DatasetColumns | str | Sequence[DatasetColumns | str] | None
    cell_size: SupportsIndex | None
    unit: DatasetUnit | str | None
    exclude: str | PathLike[str] | Sequence[str | PathLike[str]] | None
    shard_size: SupportsIndex | None
    grid: Grid | str | None
    weave: float | None
    wrap: Wrap | str | None
    floors: SupportsIndex | None
    picture: str | PathLike[str] | Image | bytes | None
    photo: str | PathLike[str] | Image | bytes | None
    shape: Shape | str | None
    text: str | None
    font: str | PathLike[str] | bytes | None
    mask: str | PathLike[str] | Image | ArrayLike | None
    invert: bool | None
    islands: Islands | str | None
    text_lines: SupportsIndex | None
    difficulty: Difficulty | str | None
    reveal: str | None
    reveal_mask: str | PathLike[str] | Image | ArrayLike | None
    keys: SupportsIndex | None
    treasures: SupportsIndex | None
    hazards: SupportsIndex | None
    starts: SupportsIndex | None
    designed_for: str | None
    loops: float | None
    rooms: SupportsIndex | None
    room_size: int | Sequence[int] | str | None
    prune: float | None
    endpoints: Endpoints | str | None
    start: Sequence[int] | SupportsIndex | str | None
    finish: Sequence[int] | SupportsIndex | str | None
    scan: Scan | str | None
    hunt_chance: float | None
    max_walk: SupportsIndex | None
    pick: str | Mapping[str, float] | None
