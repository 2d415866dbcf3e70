"""The solution that draws a picture: where it begins and ends, and its way through the parts."""

from itertools import combinations

import numpy as np

from hedgerow.analysis import endpoints
from hedgerow.designs.hidden.picture import too_fine_for
from hedgerow.designs.hidden.winding import OBSTACLE, Winding
from hedgerow.engine.regions import label_regions, sides_within
from hedgerow.engine.search import MAY_FINISH, MAY_START
from hedgerow.engine.sequence import derive_seeds
from hedgerow.grids import Grid, journey
from hedgerow.support.arrays import Array, Bools, Ints
from hedgerow.support.messages import later
from hedgerow.support.options import Values

_SMALLEST_PART, _MOST_PARTS = 4, 150  # specks are left out
# What a cell is worth to the path. Those that it has to miss then lie on the picture's rim.
_OUTSIDE, _ON_THE_RIM, _INSIDE = -4, 2, 3
_BESIDE_A_LIMB = -1
_TRIES, _RESCUES = 6, 2


def usual_ends(grid: Grid, picture: Bools) -> Values:
    """Endpoints across the maze; or within the picture, if lines to the doors would spoil it."""
    way, cells = journey.across(grid), np.flatnonzero(picture)
    points = grid.geometry.whole_centres(cells)
    lead_in = sum(_nearest(grid, way.ends & role, picture)[1] for role in (MAY_START, MAY_FINISH))
    if len(cells) < 2 or lead_in // 8 <= max(len(cells) // 16, min(len(cells) // 10, 6)):
        return {"endpoints": "across"}
    order = np.argsort(points @ journey.longest_way(points), kind="stable")
    return {"start": grid.position(cells[order[0]]), "finish": grid.position(cells[order[-1]])}


def rule_for(grid: Grid, picture: Bools, ends: Values) -> endpoints.Rule:
    """The endpoints' rule. An open end goes to the cell of its edge nearest the picture."""
    rule, way = endpoints.rule_for(grid, **ends), journey.across(grid)
    placed = [rule.start, rule.finish]
    for end, role in enumerate((MAY_START, MAY_FINISH)):
        if placed[end] < 0:
            is_free = np.arange(grid.size) != placed[1 - end]
            choices = np.where(is_free, way.ends & role, 0)
            placed[end] = _nearest(grid, choices if choices.any() else is_free, picture)[0]
    return rule._replace(start=placed[0], finish=placed[1])


def solution(grid: Grid, picture: Bools, rule: endpoints.Rule, seed: int) -> Ints:
    parts = label_regions(grid.topology.graph(), picture)[0]
    sizes = np.bincount(parts[picture])
    kept = np.argsort(-sizes, kind="stable")[:_MOST_PARTS]
    kept = kept[sizes[kept] >= min(_SMALLEST_PART, sizes.max())]
    picture = np.isin(parts, kept)
    groups = [np.flatnonzero(parts == part) for part in kept]
    is_inside = sides_within(grid.topology.graph(), picture) == grid.topology.faces()
    worth = np.select([is_inside, picture], [_INSIDE, _ON_THE_RIM], _OUTSIDE).astype(np.int32)
    order = _tour(grid, [np.array([rule.start]), *groups, np.array([rule.finish])])[1:-1]
    cores = [group[worth[group] == worth[group].max()] for group in groups]
    for attempt, draw in enumerate(derive_seeds(seed, 0, _TRIES).tolist()):
        # A dead straight line between two parts would show. The last tries need all the room.
        is_barred = (derive_seeds(draw, 0, grid.size) % 7 == 0) & ~picture & (attempt < _TRIES - 2)
        winding = Winding(grid, own := np.where(is_barred, OBSTACLE, worth), rule.start, draw)
        for core in (cores[stop - 1] for stop in order):
            winding.lead_to(core[draw % len(core)], rule.finish)
        if not winding.lead_to(rule.finish, rule.finish):
            continue
        path = winding.fill()
        most_strays = np.count_nonzero(~picture[path]) + picture.sum() // 4
        for _ in range(_RESCUES if attempt else 0):
            if not (lost := _lost_limbs(grid, picture, path)).any():
                break
            # A limb with no room for a way in and a way out may grow a little thicker.
            own[_widened(grid, _widened(grid, lost)) & ~picture] = _BESIDE_A_LIMB
            path = winding.fill()
        is_blurred = np.count_nonzero(~picture[path]) > most_strays
        if not is_blurred and not _lost_limbs(grid, picture, path).any():
            return path
    advice = later("one path must go into every part and out again, so make the maze larger")
    raise too_fine_for(grid, "reveal_mask", advice=advice)


def _lost_limbs(grid: Grid, picture: Bools, path: Ints) -> Bools:
    missed = picture.copy()
    missed[path] = False
    pieces = label_regions(grid.topology.graph(), missed)[0] + 1
    is_limb = np.bincount(pieces) >= _SMALLEST_PART * grid.cells_across + picture.sum() // 400
    lost: Bools = missed & is_limb[pieces]
    return lost


def _widened(grid: Grid, cells: Bools) -> Bools:
    wider = np.append(cells, False)
    wider[grid.topology.neighbour_table()[cells]] = True
    return wider[:-1]


def _gaps(grid: Grid, cells: Ints, others: Ints) -> Ints:
    """The gap from each cell to the nearest of the others, in whole eighths of a cell."""
    from scipy.spatial import KDTree

    here, there = (grid.geometry.whole_centres(one).astype(np.int64) for one in (cells, others))
    squares = ((here - there[KDTree(there).query(here)[1]]) ** 2).sum(axis=1)
    gaps: Ints = np.sqrt(squares).astype(np.int64)
    return gaps


def _nearest(grid: Grid, choices: Array, picture: Bools) -> tuple[int, int]:
    """The middle one of the choices that are nearest the picture, and how far it is."""
    cells = np.flatnonzero(choices) if choices.any() else np.flatnonzero(picture)
    gaps = _gaps(grid, cells, np.flatnonzero(picture))
    nearest = cells[gaps == gaps.min()]
    return int(nearest[len(nearest) // 2]), int(gaps.min())


def _tour(grid: Grid, stops: list[Ints]) -> list[int]:
    """An order with short gaps, from the first stop to the last: turn any stretch that gains."""
    gap = np.zeros((len(stops),) * 2, np.int64)
    samples = [stop[:: len(stop) // 400 + 1] for stop in stops]
    firsts = np.cumsum([0, *map(len, samples[:-1])])
    for index, stop in enumerate(samples):
        gap[index] = np.minimum.reduceat(_gaps(grid, np.concatenate(samples), stop), firsts)
    gaps = np.minimum(gap, gap.T).tolist()
    order = [0, *sorted(range(1, len(stops) - 1), key=gaps[0].__getitem__), len(stops) - 1]
    is_improved = True
    while is_improved:
        is_improved = False
        for first, last in combinations(range(1, len(stops) - 1), 2):
            a, b, c, d = order[first - 1], order[first], order[last], order[last + 1]
            if gaps[a][c] + gaps[b][d] < gaps[a][b] + gaps[c][d]:
                order[first : last + 1], is_improved = order[last : first - 1 : -1], True
    return order
