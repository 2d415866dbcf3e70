"""From tiles to a maze. Every reader of other people's files ends here."""

import math
from collections.abc import Callable, Iterable
from dataclasses import replace

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.generation.source import Source
from hedgerow.grids import Grid, Square, spelled
from hedgerow.grids.plan import Door, Plan, checked, first_misfit
from hedgerow.grids.sides import MOVES
from hedgerow.grids.tiles import BESIDE, CELLS, FINISH, OUTSIDE, POSTS, START, WALL, arms
from hedgerow.support.arrays import Bools, Bytes, Ints, rim
from hedgerow.support.errors import MazeError, damaged
from hedgerow.support.messages import Message

_MOST_STARTS = 8  # each is searched from, to find the one nearest a finish
_MOST_GAPS = 64  # cells with a gap in the outer wall: with more, the gaps are not doors


def read_tiles(tiles: Bytes) -> Plan:
    """A maze if the tiles fit the lattice of cells, walls and posts; otherwise a tile map."""
    return lattice(tiles) if fits_lattice(tiles) else tile_map(tiles)


def located(plan: Plan, tiles: Bytes, lines: tuple[Ints, Ints] | None = None) -> Source:
    """The place of a plan in its tiles, whose `lines` are the middles of their rows and columns."""
    rows, columns = lines or map(np.arange, tiles.shape)
    is_lattice = plan.grid.shape != tiles.shape
    door_tiles: dict[int, tuple[int, ...]] = {}
    for cell, side in plan.doors if is_lattice else ():
        x, y = (2 * place + 1 for place in plan.grid.position(cell))
        if tiles[y, x] not in (START, FINISH):
            door_tiles[cell] = x + MOVES[side][0], y + MOVES[side][1]
    return Source(columns, rows, is_lattice, door_tiles)


def fits_lattice(tiles: Bytes) -> bool:
    if min(tiles.shape) < 3 or not (tiles.shape[0] % 2 and tiles.shape[1] % 2):
        return False
    walls = tiles == WALL
    posts, sides = walls[POSTS], arms(walls)
    inner = posts[1:-1, 1:-1]
    marks = (tiles == START) | (tiles == FINISH)
    marks[CELLS] = False
    return bool(
        (posts | (sides[POSTS] == 0)).all()
        and all(edge.all() for edge in (posts[0], posts[-1], posts[:, 0], posts[:, -1]))
        and (inner.any() or not inner.size)
        and not marks[1:-1, 1:-1].any()
        and _gaps_at_solid_cells_are_doors(tiles, sides[CELLS])
    )


def _gaps_at_solid_cells_are_doors(tiles: Bytes, walled: Bytes) -> bool:
    """Whether the gaps beside solid cells, which lie outside the maze, are few enough to be doors.

    If not, they are a tile map's nooks.
    """
    gaps = int(np.bitwise_count(15 - walled[tiles[CELLS] == WALL]).sum())
    if not gaps or (tiles[CELLS] == START).any():
        return gaps <= 2
    return gaps + int((rim(tiles) != WALL).sum()) == 2


def lattice(tiles: Bytes) -> Plan:
    """The maze that a lattice's cells, and the tiles between them, make. Posts are ignored."""
    members = (tiles[CELLS] != WALL) & (tiles[CELLS] != OUTSIDE)
    grid = Square(members.shape[1], members.shape[0], members)
    starts, goals = tiles[CELLS] == START, tiles[CELLS] == FINISH
    for beside in BESIDE.values():
        starts |= tiles[beside] == START  # a mark in a door
        goals |= tiles[beside] == FINISH
    opened, sides = (openings(tiles) * members).ravel(), grid.topology.sides
    plan = Plan(grid, checked(grid, opened & sides), doors=doors_in(opened & ~sides))
    return _with_marks(plan, starts & members, goals & members)


def openings(tiles: Bytes) -> Bytes:
    """The sides of each cell of a lattice that have no wall, whatever lies beyond them."""
    opened = np.zeros(tiles[CELLS].shape, np.uint8)
    for side, beside in BESIDE.items():
        opened |= (tiles[beside] != WALL).view(np.uint8) << side
    opened[tiles[CELLS] == WALL] = 0
    return opened


def tile_map(tiles: Bytes, gaps_are_doors: bool = True) -> Plan:
    """The maze with a cell for each floor tile, open to each floor neighbour."""
    grid = Square(tiles.shape[1], tiles.shape[0], tiles != WALL)
    if not grid.cell_count:
        raise MazeError("this maze has no floor: every tile is a wall")
    doors = _rim_doors(grid, (tiles == START) | (tiles == FINISH)) if gaps_are_doors else ()
    plan = Plan(grid, grid.topology.sides.copy(), doors=doors, is_tile_map=True)
    return _with_marks(plan, tiles == START, tiles == FINISH)


def _rim_doors(grid: Square, marks: Bools) -> tuple[Door, ...]:
    """A door for each gap in the rim, however wide it is, and even if it turns a corner.

    It lies at a mark, or else beside one, or else in a corner.
    """
    gaps = (grid.topology.faces() & ~grid.topology.linked) * grid.topology.members
    if not 0 < np.count_nonzero(gaps) <= _MOST_GAPS:
        return ()
    corners = {0, grid.width - 1, grid.size - grid.width, grid.size - 1}
    groups: list[list[Door]] = []
    for door in doors_in(gaps):
        cell = door[0]
        touching = {cell, cell - grid.width}
        if cell % grid.width:
            touching.add(cell - 1)
        joined = [group for group in groups if any(other in touching for other, _ in group)]
        groups = [group for group in groups if group not in joined]
        groups.append(sorted(sum(joined, [door])))
    if min(grid.shape) == 1 or any(
        len({cell for cell, _ in group} & corners) > 1 for group in groups
    ):
        return ()  # a side with no wall at all
    marked = set(np.flatnonzero(marks).tolist())

    def preference(door: Door) -> tuple[bool, ...]:
        return door[0] in marked, _is_beside(grid, door[0], marked), door[0] in corners

    return tuple(sorted(max(group, key=preference) for group in groups))


def _is_beside(grid: Grid, tile: int, others: Iterable[int]) -> bool:
    return any(math.dist(grid.position(tile), grid.position(other)) == 1 for other in others)


def other_doors(plan: Plan, ends: list[int]) -> list[int]:
    """The cells of the doors that are not those of some ends. A mark may be just inside its own."""
    doors = [cell for cell, _ in plan.doors if cell not in ends]
    if not plan.is_tile_map:
        return doors
    with_doors = {cell for cell, _ in plan.doors}
    inside = [end for end in ends if end not in with_doors]
    return [cell for cell in doors if not _is_beside(plan.grid, cell, inside)]


def from_walls(walls: Bytes, place_in_file: Callable[[int, int], tuple[int, int]]) -> Plan:
    """A plan from each cell's own account of its walls: N=1, E=2, S=4, W=8."""
    grid = Square(walls.shape[1], walls.shape[0])
    opened = 15 - walls.reshape(-1)
    misfit = first_misfit(grid, opened & grid.topology.sides)
    gaps = np.flatnonzero(opened & ~grid.topology.sides)
    if misfit is not None:
        fault = Message("this cell is open on a side where its neighbour has a wall")
        raise damaged(*place_in_file(*grid.position(misfit)), fault)
    if len(gaps) > 2:
        fault = Message("the outer wall is full of gaps; is a row missing?")
        raise damaged(*place_in_file(*grid.position(int(gaps[-1]))), fault)
    tiles = np.zeros((2 * grid.height + 1, 2 * grid.width + 1), np.uint8)
    for side, beside in BESIDE.items():
        tiles[beside] = walls >> side & 1
    return lattice(tiles)


def from_listed_cells(x: Ints, y: Ints, walls: Ints, lines: list[int]) -> Plan:
    """A plan from a file with a line for each cell, in any order. See `from_walls`."""
    width, height = int(x.max()) + 1, int(y.max()) + 1
    cells, order = np.unique(y * width + x, return_index=True)
    if min(x.min(), y.min()) < 0 or not len(cells) == len(lines) == width * height:
        fault = Message(
            "a {width}x{height} maze must list each of its cells once, and this lists {count}",
            width=width,
            height=height,
            count=len(lines),
        )
        raise damaged(lines[-1], 1, fault)
    in_order = walls[order].astype(np.uint8).reshape(height, width)
    return from_walls(in_order, lambda x, y: (lines[order[y * width + x]], 1))


def doors_in(gaps: Bytes) -> tuple[Door, ...]:
    """A door for each side that `gaps` has open, of a byte a cell."""
    cells = np.flatnonzero(gaps)
    if len(cells) > _MOST_GAPS:
        raise MazeError(
            "the outer wall has {count:,} gaps; the maze may be cut short", count=len(cells)
        )
    return tuple(
        (cell, side) for cell in cells.tolist() for side in BESIDE if gaps[cell] >> side & 1
    )


def _nearest_start(plan: Plan, starts: list[int], goals: list[int]) -> int:
    if not goals or len(starts) > _MOST_STARTS:
        one, other = (spelled(plan.grid.position(cell)) for cell in starts[:2])
        raise MazeError(
            "this maze has more than one start: {one} and {other}", one=one, other=other
        )
    # -1, for no way, becomes the greatest.
    return min(starts, key=lambda cell: routes.distances(plan, cell)[goals].astype("u4").min())


def _with_marks(plan: Plan, start_marks: Bools, goal_marks: Bools) -> Plan:
    """The plan with its ends: from the marks, and then from the doors if those are unambiguous."""
    starts, goals = np.flatnonzero(start_marks).tolist(), np.flatnonzero(goal_marks).tolist()
    if len(starts) > 1:
        starts = [_nearest_start(plan, starts, goals)]
    spare = other_doors(plan, starts + goals)
    unmarked_ends = [starts, goals].count([])
    if len(spare) == unmarked_ends:
        starts, goals = starts or spare[:1], goals or spare[-1:]
    if plan.grid.cell_count == 1:
        goals = goals or starts
    plan = replace(plan, start=starts[0] if starts else None, finish=goals[0] if goals else None)
    if len(goals) > 1:
        plan = replace(plan, goals=tuple(goals))
        if starts:
            plan = replace(plan, finish=endpoints.nearest_goal(plan, starts[0]))
    return plan
