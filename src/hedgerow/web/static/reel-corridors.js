// The floors and walls of an animation's cells, in either style. `shown(plane, cell)` is the frame.

import { centreOf, traceOutline, waysOf } from "./board.js";
import { OPENINGS, TONES } from "./reel.js";

const STRAIGHT = [0b0101, 0b1010];

/** One path a tone. */
function byTone(cells, shown, add) {
  const paths = new Map();
  for (const cell of cells) {
    const tone = shown(TONES, cell);
    if (!paths.has(tone)) paths.set(tone, new Path2D());
    add(paths.get(tone), cell);
  }
  return paths;
}

export function stroke(context, path, colour, width, cap = "round") {
  Object.assign(context, {
    strokeStyle: colour,
    lineWidth: width,
    lineCap: cap,
    lineJoin: "round",
  });
  context.stroke(path);
}

/** Lines from a cell's centre to the middles of some sides; a dot, if there are none. */
export function traceSpokes(path, board, cell, sides) {
  const centre = centreOf(board, cell);
  const ways = waysOf(board, cell, sides);
  for (const end of ways.length ? ways.map((way) => way.middle) : [centre]) {
    path.moveTo(...centre);
    path.lineTo(end[0] + 1e-3, end[1]);
  }
}

export const walled = {
  paintFloors(context, { board, shown, colours }, cells) {
    for (const [tone, path] of byTone(cells, shown, (one, cell) =>
      traceOutline(one, board, cell),
    )) {
      context.fillStyle = colours[tone];
      context.fill(path);
    }
  },

  paintWalls(context, { board, shown, wallColour, wallWidth }, cells) {
    const walls = new Path2D();
    for (const cell of cells)
      traceOutline(walls, board, cell, (side) => !((shown(OPENINGS, cell) >> side) & 1));
    stroke(context, walls, wallColour, wallWidth, board.sharp ? "square" : "round");
  },
};

export const inset = {
  paintFloors(context, { board, shown, colours, wallColour, wallWidth }, cells) {
    const trace = (path, cell) => traceSpokes(path, board, cell, shown(OPENINGS, cell));
    const tubes = byTone(cells, shown, trace);
    for (const path of tubes.values()) stroke(context, path, wallColour, board.tube);
    for (const [tone, path] of tubes)
      stroke(context, path, colours[tone], board.tube - 1.24 * wallWidth);
  },

  /** Straight stretches get their rails again, over the end of any passage that runs under. */
  paintWalls(context, { board, shown, wallColour, wallWidth }, cells) {
    const rails = new Path2D();
    const off = board.tube / 2 - 0.31 * wallWidth;
    for (const cell of board.links.underpass ? cells : []) {
      const isUpright = STRAIGHT.indexOf(shown(OPENINGS, cell)) === 0;
      if (!STRAIGHT.includes(shown(OPENINGS, cell))) continue;
      const [x, y] = centreOf(board, cell);
      for (const side of [-off, off]) {
        rails.moveTo(...(isUpright ? [x + side, y - 0.5] : [x - 0.5, y + side]));
        rails.lineTo(...(isUpright ? [x + side, y + 0.5] : [x + 0.5, y + side]));
      }
    }
    stroke(context, rails, wallColour, 0.62 * wallWidth, "butt");
  },
};
