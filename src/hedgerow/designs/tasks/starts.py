"""Several starts, of which one reaches the finish."""

from dataclasses import replace

import numpy as np

from hedgerow.analysis import endpoints, routes
from hedgerow.designs.tasks.placing import Luck, NoRoomError, free_cells, opened, spread
from hedgerow.designs.tasks.territories import UNCLAIMED, Growth
from hedgerow.engine.regions import label_regions
from hedgerow.engine.search import MAY_START
from hedgerow.grids import LinkKind
from hedgerow.grids.items import START, labelled
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Bytes, Ints

_SHARINGS = 12  # that are tried for one finish
# The smallest territory, in hundredths of an even share. The last is for letters and the like,
# whose narrow necks let only one way through.
_GOOD_SHARE, FAIR_SHARE, SHARE_AT_A_PINCH = 80, 55, 25
_FEWEST_CELLS = 4
# The false ways stop at a rim round the finish: one of the nearest few that have room for them all.
_RIMS, _FURTHEST_RIM = 3, 8


def place(plan: Plan, count: int, rule: endpoints.Rule, least_share: int, luck: Luck) -> Plan:
    """The perfect maze, parted into `count` territories that all come up to a hub at the finish.

    Each has one start. Only when all is settled is one of them drawn and joined to the hub, so
    nothing about the true start differs from the false ones.
    """
    assert plan.finish is not None
    grid, hub = plan.grid, count
    may_start = _places_to_start(replace(plan, start=None), rule)
    owners = _territories(plan, count, may_start[-1], least_share, luck)
    starts = _starts(plan, owners, count, may_start, luck)
    start = luck.one_of(np.array(starts))
    owners[owners == hub] = owners[start]
    parted = Plan(grid, _each_made_perfect(plan, owners, luck))
    if np.isin(starts, grid.stairs(parted.open_sides)).any():
        raise NoRoomError
    placed = endpoints.place(parted, rule._replace(start=start, finish=plan.finish))
    doors = [door for door in placed.doors if door[0] == plan.finish]
    for cell in starts:
        if grid.topology.exits[cell]:
            doors.append((cell, _door_side(plan, cell, rule)))
    return replace(placed, doors=tuple(sorted(doors)), items=tuple(labelled(START, starts)))


def _door_side(plan: Plan, cell: int, rule: endpoints.Rule) -> int:
    return endpoints.outward_side(plan.grid, cell, True, rule.heading)


def _places_to_start(plan: Plan, rule: endpoints.Rule) -> list[Bools]:
    """The cells where the rule would start; and those that will do where it has too few."""
    is_free, has_exit = free_cells(plan), plan.grid.topology.exits != 0
    is_candidate = rule.candidates.astype(np.uint8) & MAY_START != 0
    if not is_candidate.any():
        return [is_free]
    if has_exit[is_candidate].all():
        return [is_free & is_candidate, is_free & has_exit]
    return [is_free & is_candidate, is_free]


def _territories(plan: Plan, count: int, may_start: Bools, least_share: int, luck: Luck) -> Ints:
    """The territory of each cell, in the fairest of a few sharings. The hub's is `count`."""
    assert plan.finish is not None
    grid, members = plan.grid, plan.grid.topology.members
    usable, welded = grid.usable_sides(plan.open_sides), _welded(plan)
    steps = routes.distances(Plan(grid, usable.copy()), plan.finish)
    lumps = label_regions(grid.topology.graph(welded), members)[0]
    growth = Growth(plan.graph(), usable, welded, count)
    rims: list[tuple[Bools, Ints]] = []
    for radius in range(1, _FURTHEST_RIM + 1):
        is_hub = np.isin(lumps, lumps[members & (steps < radius)])
        rim = np.flatnonzero(_beside(plan, usable, is_hub))
        if len(rim) >= count and len(rims) < _RIMS:
            rims.append((is_hub, rim))
    best, least = None, max(least_share * grid.cell_count // (100 * count), _FEWEST_CELLS)
    for sharing in range(_SHARINGS if rims else 0):
        is_hub, rim = rims[sharing * len(rims) // _SHARINGS]
        roots = rim[spread(grid, rim, count, [], luck)].astype(np.int32)
        owners = growth.grow(np.where(is_hub, count, UNCLAIMED), roots, int(luck.draws(1)[0]))
        owners[members & (owners == UNCLAIMED)] = count  # pockets that only the hub touches
        smallest = np.bincount(owners[members], minlength=count)[:count].min()
        can_start = np.bincount(owners[may_start], minlength=count)[:count].all()
        if can_start and smallest > least:
            best, least = owners, smallest
            if 100 * count * smallest >= _GOOD_SHARE * grid.cell_count:
                break
    if best is None:
        raise NoRoomError
    return best


def _welded(plan: Plan) -> Bytes:
    """The passages over and under bridges, which cannot be walled up alone."""
    topology, bridges = plan.grid.topology, plan.grid.crossings(plan.open_sides)
    over = np.zeros(plan.grid.size, np.uint8)
    over[bridges] = plan.open_sides[bridges]
    table = topology.neighbour_table(over)[bridges]
    pairs = np.column_stack((bridges[np.nonzero(table >= 0)[0]], table[table >= 0]))
    return opened(plan.grid, plan.open_sides & topology.sides_of(LinkKind.UNDERPASS), pairs)


def _beside(plan: Plan, sides: Bytes, is_inside: Bools) -> Bools:
    """The other cells that these sides lead to from those inside."""
    topology, inside = plan.grid.topology, np.flatnonzero(is_inside)
    is_beside = np.zeros(len(sides), bool)
    for side in topology.clockwise:
        is_beside[topology.neighbours(inside[sides[inside] >> side & 1 == 1], side)] = True
    return is_beside & ~is_inside


def _starts(plan: Plan, owners: Ints, count: int, may_start: list[Bools], luck: Luck) -> list[int]:
    """A start in each territory, far from the finish and from the others, from left to right."""
    assert plan.finish is not None
    starts: list[int] = []
    for owner in range(count):
        choices = [np.flatnonzero(cells & (owners == owner)) for cells in may_start]
        cells = next(cells for cells in choices if len(cells))
        starts.append(int(cells[spread(plan.grid, cells, 1, [plan.finish, *starts], luck)[0]]))
    points = plan.grid.geometry.whole_centres(np.array(starts)).tolist()
    return [cell for _, cell in sorted(zip(points, starts, strict=True))]


def _each_made_perfect(plan: Plan, owners: Ints, luck: Luck) -> Bytes:
    """The open sides with every border walled up, and the pieces within each joined again."""
    grid, topology = plan.grid, plan.grid.topology
    passages = topology.pairs(plan.open_sides)
    crossing = passages[owners[passages[:, 0]] != owners[passages[:, 1]]]
    sides = plan.open_sides & ~opened(grid, np.zeros(grid.size, np.uint8), crossing)
    pieces, piece_count = label_regions(topology.graph(sides), topology.members)
    walls = topology.pairs(grid.usable_sides(plan.open_sides) & ~plan.open_sides)
    one, other = walls.T
    walls = walls[(owners[one] == owners[other]) & (pieces[one] != pieces[other])]
    walls = walls[luck.draws(len(walls)).argsort()]
    leaders, joining = list(range(piece_count)), []

    def leader_of(piece: int) -> int:
        while leaders[piece] != piece:
            leaders[piece] = leaders[leaders[piece]]
            piece = leaders[piece]
        return piece

    _, firsts = np.unique(np.sort(pieces[walls]) @ (piece_count, 1), return_index=True)
    for wall in np.sort(firsts).tolist():
        first, second = map(leader_of, pieces[walls[wall]].tolist())
        if first != second:
            leaders[first] = second
            joining.append(wall)
    return opened(grid, sides, walls[joining])
