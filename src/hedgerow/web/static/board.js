// The server's board: where each cell and each of its sides lies.

export const centreOf = ({ centres }, cell) => [centres[2 * cell], centres[2 * cell + 1]];

/**
 * The ways out of a cell among `open`, a bit a side. Each has its `side`, the `cell` beyond, the
 * `middle` of the side, and, if it leads elsewhere, its `kind`: "stair", "seam" or "underpass".
 */
export function waysOf(board, cell, open = board.open[cell]) {
  const { sides, neighbours, middles, links } = board;
  return sides.flatMap((side, place) => {
    if (!((open >> side) & 1)) return [];
    const at = cell * sides.length + place;
    const middle = [middles[2 * at], middles[2 * at + 1]];
    const kind = Object.keys(links).find((name) => (links[name][cell] >> side) & 1);
    return { side, cell: neighbours[at], middle, kind };
  });
}

/** Add to `path` the stretches of a cell's outline whose side `isWanted`. */
export function traceOutline(path, board, cell, isWanted = () => true) {
  const { firstLines, lines, lineSides } = board;
  let [x, y] = [NaN, NaN];
  for (let line = firstLines[cell]; line < firstLines[cell + 1]; line++) {
    if (!isWanted(lineSides[line])) continue;
    const at = 5 * line;
    if (lines[at] !== x || lines[at + 1] !== y) path.moveTo(lines[at], lines[at + 1]);
    [x, y] = [lines[at + 2], lines[at + 3]];
    if (lines[at + 4]) bend(path, lines.subarray(at, at + 5));
    else path.lineTo(x, y);
  }
}

const probe = document.createElement("canvas").getContext("2d");
const FINE = 100; // the probe's pixels a cell
probe.scale(FINE, FINE);

export function isWithin(board, cell, [x, y]) {
  const [left, top, right, bottom] = boxOf(board, cell);
  if (x < left - 1 || x > right + 1 || y < top - 1 || y > bottom + 1) return false;
  const outline = new Path2D();
  traceOutline(outline, board, cell);
  return probe.isPointInPath(outline, x * FINE, y * FINE);
}

export function boxOf({ firstLines, lines }, cell) {
  const box = [Infinity, Infinity, -Infinity, -Infinity];
  for (let at = 5 * firstLines[cell]; at < 5 * firstLines[cell + 1]; at += 5) {
    for (const axis of [0, 1]) {
      box[axis] = Math.min(box[axis], lines[at + axis]);
      box[axis + 2] = Math.max(box[axis + 2], lines[at + axis]);
    }
  }
  return box;
}

function bend(path, [x0, y0, x1, y1, radius]) {
  const rise =
    Math.sign(radius) * Math.sqrt(Math.max((radius / Math.hypot(x1 - x0, y1 - y0)) ** 2 - 0.25, 0));
  const [x, y] = [(x0 + x1) / 2 - (y1 - y0) * rise, (y0 + y1) / 2 + (x1 - x0) * rise];
  const [from, to] = [Math.atan2(y0 - y, x0 - x), Math.atan2(y1 - y, x1 - x)];
  path.arc(x, y, Math.abs(radius), from, to, radius < 0);
}
