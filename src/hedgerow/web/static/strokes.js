// What a drag does to the walls. Along a line between cells it builds, and otherwise it carves.

import { cornerName, leastBy } from "./outlines.js";
import { gapBetween } from "./walker.js";

const STEP = 0.08; // cells between the points that are looked at, however fast the drag
const ON_A_LINE = 0.42; // of a cell's radius
const ALONG = 0.75; // the cosine of the widest angle to that line
const WELL_INSIDE = 0.3; // of a cell's radius, so that brushing a cell does not carve into it
const NEARER = 0.6; // how much nearer the next corner must be than the last
const LOOK_BACK = 0.25; // cells, so that a drag from the middle of a wall builds that one too
const LONGEST_DETOUR = 4; // steps round a corner that a drag cut

/**
 * The stroke that begins by moving `from` one point `to` another. It is a function of the next
 * point, and calls `set(wall, isOpen)` for each wall on the way there.
 */
export function beginStroke(sheet, from, to, set) {
  const heading = to.map((at, axis) => (at - from[axis]) / gapBetween(from, to));
  const behind = from.map((at, axis) => at - LOOK_BACK * heading[axis]);
  const isBuilding = followsALine(sheet.outlines, from, heading);
  const visit = isBuilding ? builder(sheet, behind, set) : carver(sheet, from, set);
  let last = from;
  return (next) => {
    const steps = Math.ceil(gapBetween(last, next) / STEP);
    for (let step = 1; step <= steps; step++)
      visit(last.map((at, axis) => at + ((next[axis] - at) * step) / steps));
    last = next;
  };
}

function followsALine(outlines, point, [across, down]) {
  const stretches = outlines.stretchesNear(point);
  const reach = ON_A_LINE * outlines.radiusOf(outlines.cellAt(point) ?? stretches[0].cell);
  return stretches.some(
    ({ gap, heading }) => gap < reach && Math.abs(heading[0] * across + heading[1] * down) > ALONG,
  );
}

/** Opens the walls between the cells that the points pass through. */
function carver({ walls, outlines }, first, set) {
  let passed = [outlines.cellAt(first)].filter((cell) => cell !== null); // since the last one carved
  const waysFrom = (cell) =>
    walls.around[cell]
      .filter(({ kind }) => !kind)
      .map(({ side, other }) => ({ wall: walls.at(cell, side), next: other }));

  function leaveTheMaze(point) {
    const [{ cell, side }] = outlines.stretchesNear(point, [passed.at(-1)]);
    const way = walls.around[cell].find((one) => one.side === side);
    if (way?.kind === "seam" && passed.length === 1) set(way.wall, true);
    passed = [];
  }

  return (point) => {
    const cell = outlines.cellAt(point);
    if (cell === null) return passed.length && leaveTheMaze(point);
    passed = passed.includes(cell) ? passed.slice(0, passed.indexOf(cell) + 1) : [...passed, cell];
    const [{ gap }] = outlines.stretchesNear(point, [cell]);
    if (gap < WELL_INSIDE * outlines.radiusOf(cell)) return;
    for (const [place, next] of passed.slice(1).entries())
      for (const wall of wallsBetween(passed[place], next, waysFrom)) set(wall, true);
    passed = [cell];
  };
}

/** Closes the walls between the corners that the points pass by. */
function builder({ walls, outlines }, first, set) {
  const points = new Map();
  function named(point) {
    points.set(cornerName(point), point);
    return cornerName(point);
  }
  const stretchesBy = (point) => outlines.cellsNear(point).flatMap((c) => outlines.stretchesOf(c));
  const endsOf = (stretch) => [stretch.points[0], stretch.points.at(-1)];
  const cornerBy = (point) =>
    leastBy(stretchesBy(point).flatMap(endsOf), (corner) => gapBetween(corner, point));
  const waysFrom = (name) =>
    stretchesBy(points.get(name)).flatMap((stretch) => {
      const ends = endsOf(stretch).map(named);
      if (!ends.includes(name)) return [];
      return { wall: walls.at(stretch.cell, stretch.side), next: ends[1 - ends.indexOf(name)] };
    });

  let last = cornerBy(first);
  return (point) => {
    const corner = cornerBy(point);
    if (corner && last) {
      if (gapBetween(corner, point) >= NEARER * gapBetween(last, point)) return;
      for (const wall of wallsBetween(named(last), named(corner), waysFrom))
        if (wall !== null) set(wall, false);
    }
    last = corner;
  };
}

/** The walls on a shortest way between two cells, or two corners; none, if they are far apart. */
function wallsBetween(first, last, waysFrom) {
  const found = new Map([[first, []]]);
  for (const [place, taken] of found) {
    if (place === last) return taken;
    if (taken.length === LONGEST_DETOUR) continue;
    for (const { wall, next } of waysFrom(place))
      if (!found.has(next)) found.set(next, [...taken, wall]);
  }
  return [];
}
