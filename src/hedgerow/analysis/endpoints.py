"""Choosing a start and a finish, and opening their doors."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hedgerow.analysis import routes, rules
from hedgerow.engine.search import FAR, MAY_FINISH, MAY_START, RANDOM
from hedgerow.grids import Grid, LinkKind, Position, journey, pairs, spelled
from hedgerow.grids.grid import remembered
from hedgerow.grids.plan import Door, Plan
from hedgerow.support.arrays import Array, Ints
from hedgerow.support.errors import MazeError, NoPathError
from hedgerow.support.options import Values, choice, position

MODES = ("across", "border", "corners", "center", "longest", "random")
START = position("start", "The start cell, as X,Y from 0,0 at the top left, or X,Y,FLOOR.").shown(
    None, "end", True, "x,y"
)
OPTIONS = (
    choice("endpoints", "Add a start and a finish, chosen in this way.", MODES).shown(
        "Choose them by", "end", none="Clicking or typing"
    ),
    START,
    position("finish", "The finish cell, as X,Y.").shown(None, "end", True, "x,y"),
)


_BOTH_ROLES = MAY_START | MAY_FINISH


class Rule(NamedTuple):
    """What `Search` needs to place endpoints on any maze of a grid."""

    start: int
    finish: int
    candidates: Array
    heading: journey.Heading | None = None  # which way the doors face; by default, outwards


def as_positions(grid: Grid, ends: Values) -> Values:
    """Endpoint options with a position in place of any cell number."""
    return {
        name: grid.position(pairs.number_of(grid, end, name)) if isinstance(end, int) else end
        for name, end in ends.items()
    }


def rule_for(
    grid: Grid,
    endpoints: str | None = None,
    start: Position | None = None,
    finish: Position | None = None,
) -> Rule:
    if start and start == finish and grid.cell_count > 1:
        raise MazeError("the start and the finish are the same cell", "finish")
    mode = endpoints or grid.suggested_endpoints
    if grid.has(LinkKind.STAIR):
        return _up_the_stairs(grid, endpoints, start, finish)
    if mode == "across" and not start and not finish:
        return Rule(FAR, FAR, *journey.across(grid))
    if mode in ("longest", "random") and not start and not finish:
        either = RANDOM if mode == "random" else FAR
        return Rule(either, either, grid.topology.members)
    first = grid.cell(start, "start") if start else FAR
    last = grid.cell(finish, "finish") if finish else FAR
    width, height = grid.geometry.extent
    if mode == "corners":
        first, last = grid.nearest(0, 0), grid.nearest(width, height)
    if mode == "center" and not finish:
        last = grid.nearest(width / 2, height / 2)
    return Rule(first, FAR if last == first else last, grid.topology.exits != 0)


def _up_the_stairs(
    grid: Grid, endpoints: str | None, start: Position | None, finish: Position | None
) -> Rule:
    """One floor's rule, with the start on the first floor and the finish on the last."""
    rule, size = rule_for(grid.storey, endpoints), grid.storey.size
    roles = rule.candidates if rule.candidates.any() else grid.storey.topology.members
    if roles.dtype == bool:
        roles = np.where(roles, np.uint8(_BOTH_ROLES), np.uint8(0))
    candidates = np.zeros(grid.size, np.uint8)
    candidates[:size], candidates[-size:] = roles & MAY_START, roles & MAY_FINISH
    first = grid.cell(start, "start") if start else rule.start
    last = rule.finish + grid.size - size if rule.finish >= 0 else rule.finish
    last = grid.cell(finish, "finish") if finish else last
    return Rule(
        first,
        FAR if last == first >= 0 else last,
        candidates,
        None if start or finish else rule.heading,
    )


def place(plan: Plan, rule: Rule, seed: int = 0) -> Plan:
    """The plan with the endpoints that a rule gives, and doors for those on the outline."""
    start, finish = rule.start, rule.finish
    if min(start, finish) < 0:
        start, finish = _search(plan, rule, seed)
        if start == finish and plan.grid.cell_count > 1:
            sealed = spelled(plan.grid.position(start))
            raise NoPathError("no path leads anywhere from {sealed}: it is sealed", sealed=sealed)
    doors = _doors(plan, start, finish, rule.heading)
    return replace(plan, start=start, finish=finish, doors=doors, route=None, reveals=False)


def complete(plan: Plan, start: Position | None = None, finish: Position | None = None) -> Plan:
    """The plan with the given endpoints, or else its own, or else the suggested ones."""
    if not start and not finish and plan.start is not None and plan.finish is not None:
        return plan
    grid = plan.grid
    if not start and plan.start is not None and grid.position(plan.start) != finish:
        start = grid.position(plan.start)
    if finish:
        plan = replace(plan, goals=())
    elif plan.goals and start:
        first = grid.cell(start, "start")
        return place(plan, Rule(first, nearest_goal(plan, first), grid.topology.members))
    elif plan.goals:
        return complete(
            plan,
            grid.position(_search(plan, rule_for(grid, finish=grid.position(plan.goals[0])), 0)[0]),
        )
    if not finish and plan.finish is not None and grid.position(plan.finish) != start:
        finish = grid.position(plan.finish)
    return place(plan, rule_for(grid, None, start, finish))


def nearest_goal(plan: Plan, start: int) -> int:
    """The goal nearest the start; the first, if none can be reached."""
    steps = routes.distances(plan, start)[list(plan.goals)].astype(np.uint32)  # -1 sorts last
    return plan.goals[int(steps.argmin())]


def solution(plan: Plan) -> Ints:
    """The cells from start to finish."""
    plan = complete(plan)
    assert plan.start is not None and plan.finish is not None
    return rules.shortest_walk(plan, plan.start, plan.finish) if plan.route is None else plan.route


def path_between(plan: Plan, start: Position | None, finish: Position | None) -> Ints:
    """The cells of a shortest path between any two, which may be the same one."""
    if start and finish:
        cells = plan.grid.cell(start, "start"), plan.grid.cell(finish, "finish")
        return rules.shortest_walk(plan, *cells)
    return solution(complete(plan, start, finish))


def _search(plan: Plan, rule: Rule, seed: int) -> tuple[int, int]:
    labels, count = (np.empty(0, int), 1) if plan.is_connected else routes.regions(plan)
    candidates = rule.candidates
    if count > 1 and max(rule.start, rule.finish) < 0:
        largest = labels == np.bincount(labels[labels >= 0]).argmax()
        if candidates.dtype != bool and np.bitwise_or.reduce(candidates[largest]) != _BOTH_ROLES:
            candidates = plan.grid.topology.exits != 0
        if candidates[largest].any():
            candidates = candidates.copy()
            candidates[~largest] = 0
        else:
            candidates = largest
    del labels
    loops = plan.passage_count > plan.grid.cell_count - count
    with routes.room_to_search(plan):
        return routes.search_of(plan, candidates, loops).endpoints(rule.start, rule.finish, seed)


def _doors(
    plan: Plan, start: int, finish: int, heading: journey.Heading | None
) -> tuple[Door, ...]:
    """The doors for new endpoints. One that stays keeps its door, or its lack of one."""
    doors = [door for door in plan.doors if door[0] in (start, finish)]
    settled = {cell for cell, _ in doors} | {plan.start, plan.finish, *plan.goals}
    for cell, is_start in ((start, True), (finish, False)):
        if cell not in settled and plan.grid.topology.exits[cell]:
            side = outward_side(plan.grid, cell, is_start, heading)
            leads_into_rock = plan.is_tile_map and plan.grid.topology.linked[cell] >> side & 1
            if not leads_into_rock:
                doors.append((cell, side))
    return tuple(dict.fromkeys(sorted(doors, key=lambda door: door[0] != start)))


@remembered
def outward_side(grid: Grid, cell: int, is_start: bool, heading: journey.Heading | None) -> int:
    """The exit that lies most in line with the heading, or else faces away from the middle."""
    grid, cell = grid.storey, cell % grid.storey.size
    cells = np.array([cell])
    centre = grid.geometry.centres(cells)[0]
    away = centre - np.divide(grid.geometry.extent, 2) + (0, -0.01 if is_start else 0.01)
    if heading:
        away = np.multiply(heading, -1 if is_start else 1) + 1e-3 * np.sign(away.round(6))

    def outwardness(side: int) -> float:
        middle = grid.geometry.corner_points(
            np.concatenate(grid.geometry.side_corners(cells, side))
        ).mean(axis=0)
        return round(float((middle - centre) @ away), 6)

    return max(
        (side for side in grid.topology.clockwise if grid.topology.exits[cell] >> side & 1),
        key=outwardness,
    )
