// Finds the cell, the side and the corner at a point of a board, whatever its cells' shapes.

import { boxOf, centreOf, traceOutline } from "./board.js";
import { gapBetween } from "./walker.js";

const BULGE = 0.5; // cells by which a curved side may leave the box of its corners
const CRACK = 0.02; // cells that rounding may leave between two outlines
const PIECES_AN_ARC = 6;
const CORNER_DIGITS = 3;

export const leastBy = (items, measure) =>
  items.reduce((best, item) => (measure(item) < measure(best) ? item : best), items[0]);
export const cornerName = (point) => point.map((at) => Math.round(at * 10 ** CORNER_DIGITS)).join();

export class Outlines {
  #board;
  #squares = new Map(); // the cells that may reach into each unit square
  #stretches = new Map();

  constructor(board, cells) {
    this.#board = board;
    for (const cell of cells) {
      const [left, top, right, bottom] = boxOf(board, cell);
      for (let x = Math.floor(left - BULGE); x <= right + BULGE; x++) {
        for (let y = Math.floor(top - BULGE); y <= bottom + BULGE; y++) {
          const name = String([x, y]);
          if (!this.#squares.has(name)) this.#squares.set(name, []);
          this.#squares.get(name).push(cell);
        }
      }
    }
  }

  cellsNear(point) {
    return this.#squares.get(String(point.map(Math.floor))) ?? [];
  }

  cellAt(point) {
    const found = this.cellsNear(point).find((cell) => encloses(this.stretchesOf(cell), point));
    if (found !== undefined) return found;
    const [nearest] = this.stretchesNear(point);
    return nearest?.gap < CRACK ? nearest.cell : null;
  }

  /** A cell's outline from corner to corner. Each stretch has its `cell`, `side` and `points`. */
  stretchesOf(cell) {
    if (!this.#stretches.has(cell)) {
      const { firstLines, lineSides } = this.#board;
      const sides = [...new Set(lineSides.subarray(firstLines[cell], firstLines[cell + 1]))];
      const stretches = sides.flatMap((side) =>
        flattened(this.#board, cell, side).map((points) => ({ cell, side, points })),
      );
      this.#stretches.set(cell, stretches);
    }
    return this.#stretches.get(cell);
  }

  /** The stretches round a point, nearest first, each with its `gap` and its `heading` there. */
  stretchesNear(point, cells = this.cellsNear(point)) {
    return cells
      .flatMap((cell) => this.stretchesOf(cell))
      .map((stretch) => ({ ...stretch, ...approach(stretch.points, point) }))
      .sort((one, other) => one.gap - other.gap);
  }

  /** The distance from a cell's centre to its nearest side. */
  radiusOf(cell) {
    return this.stretchesNear(centreOf(this.#board, cell), [cell])[0].gap;
  }
}

/** The lines of one side of a cell, as lists of points. */
function flattened(board, cell, side) {
  const lines = [];
  const pen = {
    moveTo: (...point) => lines.push([point]),
    lineTo: (...point) => lines.at(-1).push(point),
    arc(x, y, radius, from, to, isBackwards) {
      const whole = isBackwards ? -2 * Math.PI : 2 * Math.PI;
      const turn = (((to - from) % whole) + whole) % whole;
      for (let piece = 1; piece <= PIECES_AN_ARC; piece++) {
        const angle = from + (turn * piece) / PIECES_AN_ARC;
        pen.lineTo(x + radius * Math.cos(angle), y + radius * Math.sin(angle));
      }
    },
  };
  traceOutline(pen, board, cell, (one) => one === side);
  return lines;
}

const piecesOf = (points) => points.slice(1).map((head, place) => [points[place], head]);

/** By the even-odd rule. */
function encloses(stretches, [x, y]) {
  const crossed = stretches
    .flatMap(({ points }) => piecesOf(points))
    .filter(
      ([[x0, y0], [x1, y1]]) => y0 > y !== y1 > y && x < x0 + ((x1 - x0) * (y - y0)) / (y1 - y0),
    );
  return crossed.length % 2 === 1;
}

/** How near a line comes to a point, and which way it runs there. */
function approach(points, [x, y]) {
  const found = piecesOf(points).map(([tail, head]) => {
    const length = gapBetween(tail, head) || Number.MIN_VALUE;
    const heading = head.map((at, axis) => (at - tail[axis]) / length);
    const along = (x - tail[0]) * heading[0] + (y - tail[1]) * heading[1];
    const foot = tail.map((at, axis) => at + heading[axis] * Math.min(Math.max(along, 0), length));
    return { gap: gapBetween(foot, [x, y]), heading };
  });
  return leastBy(found, ({ gap }) => gap);
}
