// Paints a reel's frames. The canvas is cut into patches, and only those that change are redone.

import { MARKS, NUMBERS, OPENINGS, THREADS, TONES } from "./reel.js";
import { paintLayer } from "./scene.js";
import { crisp, themed, tinted } from "./theme.js";

const NUMBERS_A_SIDE = 7; // from x, y; to x, y; radius; the middle's x, y
const SMALLEST_NUMBER = 7; // CSS pixels

export function toneColours({ tones, roles }) {
  const colours = tones.map(tinted);
  colours[roles.unvisited] = themed("unvisited");
  colours[roles.done] = themed("card");
  colours[roles.cursor] = tones[roles.cursor];
  return colours;
}

export class ReelPainter {
  /** A search shows its start and finish throughout. A carving ends as Make would show it. */
  constructor(reel, isSearch) {
    const { board, scene } = reel.film;
    Object.assign(this, { board, reel, extent: board.extent, heavy: reel.size > 2500 });
    this.ends = scene.layers.filter(({ name }) => isSearch && ["start", "finish"].includes(name));
    this.ending = isSearch ? null : scene.layers;
  }

  get focus() {
    const { cursor, cell } = this.reel.film.steps;
    const at = Math.max(cursor[this.reel.step], cell[this.reel.step]);
    return at < 0 ? null : [...this.board.centres.subarray(2 * at, 2 * at + 2)];
  }

  paint(context, view, fresh) {
    const hasEnded = this.ending && this.reel.step === this.reel.last;
    if (hasEnded || !this.shown || fresh) {
      wipe(context, [0, 0, view.width, view.height]);
      this.shown = null;
      for (const layer of hasEnded ? this.ending : this.ends) paintLayer(context, view, layer);
      if (hasEnded) return;
      this.#layOut(view);
    }
    const frame = this.reel.frame();
    const changed = new Set(this.shown ? [] : this.patches.keys());
    for (let index = 0; this.shown && index < frame.length; index++) {
      if (frame[index] !== this.shown[index]) {
        for (const patch of this.#patchesUnder(index % this.reel.size, view)) changed.add(patch);
      }
    }
    this.shown = frame;
    for (const patch of changed) this.#paintPatch(context, view, patch);
  }

  #layOut(view) {
    this.colours = toneColours(this.reel.film);
    [this.wallColour, this.textColour] = ["walls", "text"].map(themed);
    this.patchSize = Math.ceil(Math.max(24, 4 * view.scale));
    this.columns = Math.ceil(view.width / this.patchSize);
    this.patches = new Map();
    this.board.faces.forEach((faces, cell) => {
      for (const patch of faces ? this.#patchesUnder(cell, view) : []) {
        if (!this.patches.has(patch)) this.patches.set(patch, []);
        this.patches.get(patch).push(cell);
      }
    });
  }

  #patchesUnder(cell, { scale, left, top, width, height }) {
    const box = [Infinity, Infinity, -Infinity, -Infinity];
    this.#eachSide(cell, (at) => {
      const [x, y] = [left + this.board.lines[at] * scale, top + this.board.lines[at + 1] * scale];
      box.splice(
        0,
        4,
        Math.min(box[0], x),
        Math.min(box[1], y),
        Math.max(box[2], x),
        Math.max(box[3], y),
      );
    });
    const spill = 0.45 * scale + 2; // of arcs, walls and marks
    const span = (low, high, length) =>
      [Math.max(low - spill, 0), Math.min(high + spill, length - 1)].map((place) =>
        Math.floor(place / this.patchSize),
      );
    const [[firstColumn, lastColumn], [firstRow, lastRow]] = [
      span(box[0], box[2], width),
      span(box[1], box[3], height),
    ];
    const found = [];
    for (let row = firstRow; row <= lastRow; row++) {
      for (let column = firstColumn; column <= lastColumn; column++)
        found.push(row * this.columns + column);
    }
    return found;
  }

  #paintPatch(context, view, patch) {
    const { patchSize, columns } = this;
    const cells = this.patches.get(patch) ?? [];
    const [left, top] = [patch % columns, Math.floor(patch / columns)].map((n) => n * patchSize);
    const inCells = context.getTransform();
    wipe(context, [left, top, patchSize, patchSize]);
    context.save();
    context.resetTransform();
    context.beginPath();
    context.rect(left, top, patchSize, patchSize);
    context.clip();
    context.setTransform(inCells);
    context.lineCap = context.lineJoin = "round";
    const walls = this.#paintFloors(context, cells);
    this.#paintThreads(context, cells, view.scale);
    this.#paintMark(context, cells, "wall");
    context.strokeStyle = this.wallColour;
    context.lineWidth = crisp(this.board.wall, view.scale);
    context.lineCap = this.board.sharp ? "square" : "round";
    context.stroke(walls);
    this.#paintMark(context, cells, "arrow");
    this.#paintNumbers(context, cells, view);
    context.setTransform(inCells);
    for (const layer of this.ends) paintLayer(context, view, layer);
    context.restore();
  }

  #shownAt(plane, cell) {
    return this.shown[plane * this.reel.size + cell];
  }

  /** Returns the walls, to be painted later. */
  #paintFloors(context, cells) {
    const [floors, walls] = [new Map(), new Path2D()];
    for (const cell of cells) {
      const tone = this.#shownAt(TONES, cell);
      if (!floors.has(tone)) floors.set(tone, new Path2D());
      let begun = false;
      this.#eachSide(cell, (at, side, neighbour) => {
        trace(floors.get(tone), this.board.lines, at, !begun);
        begun = true;
        const isOpen = (this.#shownAt(OPENINGS, cell) >> side) & 1;
        if (!isOpen && (neighbour < 0 || neighbour > cell))
          trace(walls, this.board.lines, at, true);
      });
    }
    for (const [tone, floor] of floors) {
      context.fillStyle = this.colours[tone];
      context.fill(floor);
    }
    return walls;
  }

  #paintThreads(context, cells, scale) {
    const { centres, lines } = this.board;
    const threaded = cells.filter((cell) => this.#shownAt(THREADS, cell));
    for (const [shift, colour] of threaded.length ? this.reel.film.threads : []) {
      context.beginPath();
      for (const cell of threaded) {
        this.#eachSide(cell, (at, side) => {
          if (!((this.#shownAt(THREADS, cell) >> (shift + side)) & 1)) return;
          context.moveTo(centres[2 * cell], centres[2 * cell + 1]);
          context.lineTo(lines[at + 5], lines[at + 6]);
        });
      }
      context.strokeStyle = colour;
      context.lineWidth = Math.max(0.16, 1.5 / scale);
      context.stroke();
    }
  }

  #paintMark(context, cells, shape) {
    const cell = cells.find((one) => this.#shownAt(MARKS, one));
    const code = this.#shownAt(MARKS, cell) - 1;
    const mark = cell !== undefined && this.reel.film.marks[code >> 3];
    if (mark?.shape !== shape) return;
    const path = new Path2D();
    this.#eachSide(cell, (at, side) => {
      if (side !== (code & 7)) return;
      if (shape === "wall") trace(path, this.board.lines, at, true);
      else arrowAcross(path, this.board.lines.subarray(at));
    });
    context.strokeStyle = shape === "wall" ? mark.colour : "#fff";
    context.lineWidth = shape === "wall" ? 0.36 : 0.07;
    context.lineJoin = "round";
    context.stroke(path);
    context.fillStyle = mark.colour;
    if (shape === "arrow") context.fill(path);
  }

  #paintNumbers(context, cells, { scale, left, top }) {
    const { centres } = this.board;
    context.resetTransform();
    [context.textAlign, context.textBaseline] = ["center", "middle"];
    for (const cell of cells) {
      const number = this.#shownAt(NUMBERS, cell);
      const size = scale * Math.min(0.38, 0.95 / String(number).length);
      if (number < 0 || size < SMALLEST_NUMBER * devicePixelRatio) continue;
      const isCursor = this.#shownAt(TONES, cell) === this.reel.film.roles.cursor;
      context.fillStyle = isCursor ? "#000" : this.textColour;
      context.font = `${size}px system-ui, sans-serif`;
      context.fillText(
        number,
        left + centres[2 * cell] * scale,
        top + centres[2 * cell + 1] * scale,
      );
    }
  }

  #eachSide(cell, visit) {
    const { sides, faces, neighbours } = this.board;
    for (let place = 0; place < sides.length; place++) {
      const index = cell * sides.length + place;
      if ((faces[cell] >> sides[place]) & 1)
        visit(index * NUMBERS_A_SIDE, sides[place], neighbours[index]);
    }
  }
}

function wipe(context, area) {
  context.save();
  context.resetTransform();
  context.clearRect(...area);
  context.restore();
}

/** An arrowhead that points out of a cell, across the middle of a side. */
function arrowAcross(path, [x0, y0, x1, y1, , x, y]) {
  const [alongX, alongY] = [x1 - x0, y1 - y0].map((part) => part / Math.hypot(x1 - x0, y1 - y0));
  for (const [along, out] of [
    [-0.24, -0.18],
    [0.24, -0.18],
    [0, 0.26],
  ])
    path.lineTo(x + along * alongX + out * alongY, y + along * alongY - out * alongX);
  path.closePath();
}

function trace(path, lines, at, begins) {
  const [x0, y0, x1, y1, radius] = [
    lines[at],
    lines[at + 1],
    lines[at + 2],
    lines[at + 3],
    lines[at + 4],
  ];
  if (begins) path.moveTo(x0, y0);
  if (!radius) return path.lineTo(x1, y1);
  const rise =
    Math.sign(radius) * Math.sqrt(Math.max((radius / Math.hypot(x1 - x0, y1 - y0)) ** 2 - 0.25, 0));
  const [x, y] = [(x0 + x1) / 2 - (y1 - y0) * rise, (y0 + y1) / 2 + (x1 - x0) * rise];
  path.arc(
    x,
    y,
    Math.abs(radius),
    Math.atan2(y0 - y, x0 - x),
    Math.atan2(y1 - y, x1 - x),
    radius < 0,
  );
}
