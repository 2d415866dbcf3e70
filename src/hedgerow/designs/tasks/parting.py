"""Parts a perfect maze into territories that all come up to a hub round its finish."""

from collections.abc import Iterator

import numpy as np

from hedgerow.analysis import routes, rules
from hedgerow.designs.tasks.growth import UNCLAIMED, Growth
from hedgerow.designs.tasks.placing import Luck, closed, opened, spread
from hedgerow.engine.regions import label_regions
from hedgerow.grids import LinkKind
from hedgerow.grids.plan import Plan
from hedgerow.support.arrays import Bools, Bytes, Ints

_SHARINGS = 12  # that are tried for one finish
# The smallest territory, in hundredths of an even share. The last is for letters and the like,
# whose narrow necks let only one way through.
FAIR_SHARE, SHARE_AT_A_PINCH = 55, 25
_FEWEST_CELLS = 4
_PRICE, _PRICE_RANGE = 100, 30  # of a cell; territories differ in size, so that none stands out
# The false ways stop at a rim round the finish: one of the nearest few that have room for them all.
_RIMS, _FURTHEST_RIM = 3, 8


def sharings(
    plan: Plan, count: int, lucky: int, may_start: Bools, least_share: int, luck: Luck
) -> Iterator[Ints]:
    """A few fair ways to give each cell a territory. The hub's is `count`.

    The `lucky` territory will get the hub too, so it grows by that much less.
    """
    assert plan.finish is not None
    grid, members = plan.grid, plan.grid.topology.members
    usable, welded = grid.usable_sides(plan.open_sides), welded_sides(plan)
    steps = routes.distances(Plan(grid, usable.copy()), plan.finish)
    lumps = label_regions(grid.topology.graph(welded), members)[0]
    growth = Growth(plan.graph(), usable, welded, count)
    rims: list[tuple[Bools, Ints]] = []
    for radius in range(1, _FURTHEST_RIM + 1):
        is_hub = np.isin(lumps, lumps[members & (steps < radius)])
        rim: Ints = np.flatnonzero(beside(plan, usable, is_hub))
        if len(rim) >= count:
            rims.append((is_hub, rim))
        if len(rims) == _RIMS:
            break
    least = max(least_share * grid.cell_count // (100 * count), _FEWEST_CELLS)
    for sharing in range(_SHARINGS if rims else 0):
        is_hub, rim = rims[sharing * len(rims) // _SHARINGS]
        roots = rim[spread(grid, rim, count, [], luck)].astype(np.int32)
        prices = _PRICE + (luck.draws(count) % _PRICE_RANGE).astype(np.int32)
        share = grid.cell_count // count
        prices[lucky] = int(prices[lucky]) * share // max(share - int(is_hub.sum()), share // 2, 1)
        unclaimed = np.where(is_hub, count, UNCLAIMED)
        owners = growth.grow(unclaimed, roots, prices, int(luck.draws(1)[0]))
        owners[members & (owners == UNCLAIMED)] = count  # pockets that only the hub touches
        can_start = np.bincount(owners[may_start], minlength=count)[:count].all()
        if can_start and smallest(owners, count, lucky) > least:
            yield owners


def welded_sides(plan: Plan) -> Bytes:
    """The passages over and under bridges, which cannot be walled up alone."""
    bridges = plan.grid.crossings(plan.open_sides)
    over = plan.open_sides & ~rules.walled_in(plan, bridges.tolist()).open_sides
    return over | plan.open_sides & plan.grid.topology.sides_of(LinkKind.UNDERPASS)


def beside(plan: Plan, sides: Bytes, is_inside: Bools) -> Bools:
    """The other cells that these sides lead to from those inside."""
    topology, inside = plan.grid.topology, np.flatnonzero(is_inside)
    is_beside = np.zeros(len(sides), bool)
    for side in topology.clockwise:
        is_beside[topology.neighbours(inside[sides[inside] >> side & 1 == 1], side)] = True
    return is_beside & ~is_inside


def each_made_perfect(plan: Plan, owners: Ints, luck: Luck) -> Plan:
    """The bare plan with every border walled up, and the pieces within each joined again."""
    grid, topology = plan.grid, plan.grid.topology
    passages = topology.pairs(plan.open_sides)
    crossing = passages[owners[passages[:, 0]] != owners[passages[:, 1]]]
    sides = closed(grid, plan.open_sides, crossing)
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
    return Plan(grid, opened(grid, sides, walls[joining]))


def smallest(owners: Ints, count: int, lucky: int) -> int:
    """The cells of the smallest territory, once the lucky one has the hub."""
    sizes = np.bincount(owners[owners != UNCLAIMED], minlength=count + 1)
    sizes[lucky] += sizes[count]
    return int(sizes[:count].min())
