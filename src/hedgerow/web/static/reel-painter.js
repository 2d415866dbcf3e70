// Paints a reel's frames. The canvas is cut into patches, and only those that change are redone.

import { boxOf, centreOf, traceOutline, waysOf } from "./board.js";
import { MARKS, NUMBERS, OPENINGS, THREADS, TONES } from "./reel.js";
import { inset, stroke, traceSpokes, walled } from "./reel-corridors.js";
import { paintLayer, sceneAsSvg } from "./scene.js";
import { crisp, themed, tinted } from "./theme.js";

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
  constructor(reel) {
    const { board, scene, isSearch } = reel.film;
    Object.assign(this, { board, reel, extent: board.extent, heavy: reel.size > 2500 });
    [this.margin, this.isOnWhite] = [scene.margin, scene.isOnWhite];
    this.art = scene.layers.filter(({ role }) => role === "art");
    const signs = ["start", "finish", "labels", "label-ground"];
    this.ends = scene.layers.filter(({ role }) => isSearch && signs.includes(role));
    this.ending = isSearch ? null : scene.layers;
  }

  get focus() {
    const { cursor, cell } = this.reel.film.steps;
    const at = Math.max(cursor[this.reel.step], cell[this.reel.step]);
    return at < 0 ? null : centreOf(this.board, at);
  }

  toPrint() {
    return sceneAsSvg(this.reel.film.scene);
  }

  paint(context, view, fresh) {
    const hasEnded = this.ending && this.reel.step === this.reel.last;
    if (hasEnded || !this.shown || fresh) {
      wipe(context, [0, 0, view.width, view.height]);
      this.shown = null;
      const layers = hasEnded ? this.ending : [...this.art, ...this.ends];
      for (const layer of layers) paintLayer(context, view, layer);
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
    if (this.art.length) this.colours[this.reel.film.roles.done] = "transparent";
    [this.wallColour, this.textColour] = ["walls", "text"].map(themed);
    this.patchSize = Math.ceil(Math.max(24, 4 * view.scale));
    this.columns = Math.ceil(view.width / this.patchSize);
    this.patches = new Map();
    this.wallWidth = crisp(this.board.wall, view.scale);
    for (let cell = 0; cell < this.reel.size; cell++) {
      for (const patch of this.#patchesUnder(cell, view)) {
        if (!this.patches.has(patch)) this.patches.set(patch, []);
        this.patches.get(patch).push(cell);
      }
    }
  }

  #patchesUnder(cell, { scale, left, top, width, height }) {
    const box = boxOf(this.board, cell).map(
      (place, index) => (index % 2 ? top : left) + place * scale,
    );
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
    for (const layer of this.art) paintLayer(context, view, layer);
    const corridors = this.board.tube ? inset : walled;
    const look = { ...this, shown: (plane, cell) => this.#shownAt(plane, cell) };
    corridors.paintFloors(context, look, cells);
    this.#paintThreads(context, cells, view.scale);
    this.#paintMark(context, cells, "wall");
    corridors.paintWalls(context, look, cells);
    this.#paintStairs(context, cells);
    this.#paintMark(context, cells, "arrow");
    this.#paintNumbers(context, cells, view);
    context.setTransform(inCells);
    for (const layer of this.ends) paintLayer(context, view, layer);
    context.restore();
  }

  #shownAt(plane, cell) {
    return this.shown[plane * this.reel.size + cell];
  }

  #paintThreads(context, cells, scale) {
    const threaded = cells.filter((cell) => this.#shownAt(THREADS, cell));
    for (const [shift, colour] of threaded.length ? this.reel.film.threads : []) {
      const path = new Path2D();
      for (const cell of threaded) {
        const sides = (this.#shownAt(THREADS, cell) >> shift) & 0xff;
        if (sides) traceSpokes(path, this.board, cell, sides);
      }
      stroke(context, path, colour, Math.max(0.16, 1.5 / scale));
    }
  }

  /** A ring, until the finished maze gives each stair its letter. */
  #paintStairs(context, cells) {
    for (const cell of cells) {
      if (!(this.#shownAt(OPENINGS, cell) & (this.board.links.stair?.[cell] ?? 0))) continue;
      const ring = new Path2D();
      ring.arc(...centreOf(this.board, cell), 0.27, 0, 2 * Math.PI);
      stroke(context, ring, this.wallColour, 0.07);
    }
  }

  #paintMark(context, cells, shape) {
    const cell = cells.find((one) => this.#shownAt(MARKS, one));
    const code = this.#shownAt(MARKS, cell) - 1;
    const mark = cell !== undefined && this.reel.film.marks[code >> 3];
    if (mark?.shape !== shape) return;
    const [path, centre] = [new Path2D(), centreOf(this.board, cell)];
    const [{ side, middle, kind }] = waysOf(this.board, cell, 1 << (code & 7));
    if (kind === "stair") path.arc(...centre, 0.15, 0, 2 * Math.PI);
    else if (shape === "arrow") arrowAt(path, centre, middle);
    else
      traceOutline(
        path,
        this.board,
        cell,
        (one) => one === (kind === "underpass" ? side % 4 : side),
      );
    if (shape === "wall") return stroke(context, path, mark.colour, 0.36);
    stroke(context, path, "#fff", 0.07);
    context.fillStyle = mark.colour;
    context.fill(path);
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
}

function wipe(context, area) {
  context.save();
  context.resetTransform();
  context.clearRect(...area);
  context.restore();
}

/** An arrowhead that points out of a cell, across the middle of a side. */
function arrowAt(path, [fromX, fromY], [x, y]) {
  const [outX, outY] = [x - fromX, y - fromY].map(
    (part) => part / Math.hypot(x - fromX, y - fromY),
  );
  for (const [along, out] of [
    [-0.24, -0.18],
    [0.24, -0.18],
    [0, 0.26],
  ])
    path.lineTo(x + out * outX - along * outY, y + out * outY + along * outX);
  path.closePath();
}
