// Which wall a pointer or an arrow key means.

import { centreOf } from "./board.js";
import { leastBy } from "./outlines.js";
import { gapBetween } from "./walker.js";

const SPOT = 0.55; // of a cell's radius: its middle, which stands for a stair or an underpass
const REACH_OUTSIDE = 0.4; // cells
const WIDEST_ANGLE = 0.55; // the cosine, for an arrow key
const SIDEWAYS_COST = 1.2;

/** The `wall` at a point, which is null for one that never opens. Far from the maze, nothing. */
export function aimAt({ walls, outlines }, point) {
  const cell = outlines.cellAt(point);
  if (cell === null) {
    const [nearest] = outlines.stretchesNear(point);
    return nearest?.gap < REACH_OUTSIDE ? { wall: walls.at(nearest.cell, nearest.side) } : null;
  }
  const spot = spotOf(walls, cell);
  const offCentre = gapBetween(point, centreOf(walls.board, cell));
  if (spot !== undefined && offCentre < SPOT * outlines.radiusOf(cell)) return { wall: spot };
  const [{ side }] = outlines.stretchesNear(point, [cell]);
  return { wall: walls.at(cell, side) };
}

function spotOf(walls, cell) {
  const stair = walls.around[cell].find(({ kind }) => kind === "stair");
  return stair?.wall ?? walls.beneath(cell).find((wall) => walls.canToggle(wall));
}

/** Where a wall is shown. */
export function placeOf({ all, board }, wall) {
  const { kind, cell, bridge, middle } = all[wall];
  if (kind === "stair") return centreOf(board, cell);
  return kind === "underpass" ? centreOf(board, bridge) : middle;
}

/** The next wall from a point in a direction; with none, the nearest. */
export function wallTowards(walls, [x, y], direction = null) {
  const costs = [...walls.all.keys()].flatMap((wall) => {
    if (walls.all[wall].kind === "underpass" && !walls.canToggle(wall)) return [];
    const place = placeOf(walls, wall);
    const gap = gapBetween(place, [x, y]);
    if (!direction) return { wall, cost: gap };
    const ahead = (place[0] - x) * direction[0] + (place[1] - y) * direction[1];
    // A wall half a step aside comes before the one straight on, or half would be out of reach.
    return ahead > WIDEST_ANGLE * gap ? { wall, cost: gap + SIDEWAYS_COST * (gap - ahead) } : [];
  });
  return leastBy(costs, ({ cost }) => cost)?.wall;
}
