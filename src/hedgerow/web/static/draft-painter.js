// Paints a draft. The walls and their flaws are drawn here, at once, and the rest is the scene's.

import { placeOf } from "./aiming.js";
import { centreOf, traceOutline, waysOf } from "./board.js";
import { inset, stroke, traceSpokes } from "./reel-corridors.js";
import { paintLayer, sceneAsSvg } from "./scene.js";
import { crisp, themed } from "./theme.js";

const HEAVY_CELLS = 2500;
const CELLS_A_PART = 250; // small paths draw faster
const GROUND = ["art", "floor"];
const REDRAWN = ["walls", "weights", "tube", "shadow"];
// Lengths are in cells, unless they say otherwise.
const [NEW_LOOP, OLD_LOOP, HINT, GUIDE] = [0.24, 0.11, 0.3, 0.03];
const [BEAD, BEAD_GAP] = [0.1, 0.25];
const [SPOT_RADIUS, SPOT_LINE] = [0.3, 0.06];
const TUBE_LINES = 1.24; // in walls
const HATCH_GAP = 0.25;
const [LEAST_HATCH_PIXELS, MOST_HATCH_PIXELS] = [5, 12];
const LEAST_DETAILED_PIXELS = 12; // of a cell that has guides and beads
const [WASH, HATCH, HINT_OPACITY] = [0.13, 0.6, 0.55];

export class DraftPainter {
  /** The wall that a click or Space would change. */
  aim = null;
  #paths = null;

  /** `scene` is the server's picture of the walls that the draft has now. */
  constructor(draft, scene) {
    const { extent, margin, isOnWhite } = scene;
    Object.assign(this, { draft, scene, extent, margin, isOnWhite });
    this.heavy = scene.cells > HEAVY_CELLS;
    this.flawsOfScene = draft.flaws;
  }

  toPrint() {
    return sceneAsSvg(this.scene);
  }

  paint(context, view) {
    const { flaws, walls } = this.draft;
    if (this.#paths?.flaws !== flaws) this.#paths = pathsOf(walls, flaws, this.scene.doors);
    const [paths, { board }] = [this.#paths, walls];
    const [ink, wallWidth] = [themed("walls"), crisp(board.wall, view.scale)];
    const isDetailed = view.scale >= LEAST_DETAILED_PIXELS * devicePixelRatio;
    const strokeAll = (parts, ...pen) => {
      for (const part of parts) stroke(context, part, ...pen);
    };
    const paintLayers = (isWanted) => {
      for (const layer of this.scene.layers.filter(isWanted)) paintLayer(context, view, layer);
    };
    const isSolid = ({ role, filled }) => role === "walls" && filled; // as in a portrait
    const isOnFloor = ({ role }) => role === "solution" || role.startsWith("shade");
    const isUpToDate = flaws === this.flawsOfScene;

    paintLayers((layer) => GROUND.includes(layer.role) || (isSolid(layer) && isUpToDate));
    if (board.tube) {
      strokeAll(paths.tubes, ink, board.tube);
      strokeAll(paths.tubes, themed("card"), board.tube - TUBE_LINES * wallWidth);
    }
    paintLayers((layer) => isOnFloor(layer) && (isUpToDate || layer.role !== "solution"));
    if (isDetailed && !board.tube)
      strokeAll(paths.guides, themed("line"), crisp(GUIDE, view.scale));
    paintCutOff(context, view, paths.rising, 1);
    paintCutOff(context, view, paths.falling, -1);
    paintLoops(context, view, paths, isDetailed);
    if (board.tube) paintBridges(context, walls, ink, wallWidth);
    else strokeAll(paths.walls, ink, wallWidth, board.sharp ? "square" : "round");
    paintClosedStairs(context, paths.closedStairs);
    paintLayers((layer) => ![...GROUND, ...REDRAWN].includes(layer.role) && !isOnFloor(layer));
    if (this.aim !== null) paintAim(context, view, walls, this.aim);
  }
}

function pathsOf(walls, flaws, doors) {
  const { board, cells } = walls;
  const openings = walls.open.slice();
  for (const [cell, side] of doors) openings[cell] |= 1 << side;
  const isOpen = (cell, side) => Boolean((openings[cell] >> side) & 1);
  // A line between two cells is drawn from the lower one.
  const isOwn = (cell, side) =>
    !walls.around[cell].some((way) => way.side === side && !way.kind && way.other < cell);
  const sides = (areOpen) =>
    inParts(board.tube ? [] : cells, (path, cell) =>
      traceOutline(
        path,
        board,
        cell,
        (side) => isOpen(cell, side) === areOpen && isOwn(cell, side),
      ),
    );
  const passages = (some) => inParts(some, (path, wall) => tracePassage(path, walls, wall));
  const floors = (parts) => inParts(parts.flat(), (path, cell) => traceOutline(path, board, cell));
  // Parts take turns in the slope of their hatching, which helps to tell neighbours apart.
  const falling = new Set(flaws.cutOff.filter((part) => part.length > 1).filter((_, n) => n % 2));
  const isNew = new Set(flaws.newLoop);
  const stairs = [...walls.all.keys()].filter((wall) => walls.all[wall].kind === "stair");
  return {
    flaws,
    walls: sides(false),
    guides: sides(true),
    tubes: inParts(board.tube ? cells : [], (path, cell) =>
      traceSpokes(path, board, cell, openings[cell] & ~(board.links.stair?.[cell] ?? 0)),
    ),
    rising: floors(flaws.cutOff.filter((part) => !falling.has(part))),
    falling: floors([...falling]),
    newLoop: passages(flaws.newLoop),
    oldLoops: passages([...flaws.onLoops].filter((wall) => !isNew.has(wall))),
    closedStairs: inParts(
      stairs.filter((wall) => !walls.isOpen(wall)).flatMap((wall) => walls.endsOf(wall)),
      (path, cell) => traceRing(path, centreOf(board, cell)),
    ),
  };
}

function inParts(items, trace) {
  const parts = [];
  for (const [place, item] of items.entries()) {
    if (place % CELLS_A_PART === 0) parts.push(new Path2D());
    trace(parts.at(-1), item);
  }
  return parts;
}

/** From centre to centre. It breaks off at a stair, a seam or a bridge. */
function tracePassage(path, { board, all }, wall) {
  const { cell, side, other, back, kind } = all[wall];
  if (kind === "stair") return;
  path.moveTo(...centreOf(board, cell));
  path.lineTo(...waysOf(board, cell, 1 << side)[0].middle);
  if (kind) path.moveTo(...waysOf(board, other, 1 << back)[0].middle);
  path.lineTo(...centreOf(board, other));
}

function traceRing(path, [x, y]) {
  path.moveTo(x + SPOT_RADIUS, y);
  path.arc(x, y, SPOT_RADIUS, 0, 2 * Math.PI);
}

/** Hatched, so that it does not depend on colour. */
function paintCutOff(context, { scale }, parts, slope) {
  if (!parts.length) return;
  const wanted = Math.max((HATCH_GAP * scale) / devicePixelRatio, LEAST_HATCH_PIXELS);
  const size = Math.round(Math.min(wanted, MOST_HATCH_PIXELS) * devicePixelRatio);
  const tile = Object.assign(document.createElement("canvas"), { width: size, height: size });
  const pen = tile.getContext("2d");
  [pen.fillStyle, pen.globalAlpha] = [themed("cut-off"), WASH];
  pen.fillRect(0, 0, size, size);
  const lines = new Path2D();
  for (const shift of [-size, 0, size]) {
    lines.moveTo(shift - 1, size + 1);
    lines.lineTo(shift + size + 1, -1);
  }
  pen.globalAlpha = HATCH;
  stroke(pen, lines, themed("cut-off"), devicePixelRatio);
  const hatching = context.createPattern(tile, "repeat");
  hatching.setTransform(new DOMMatrix().scale(slope / scale, 1 / scale));
  context.fillStyle = hatching;
  for (const part of parts) context.fill(part);
}

/** The new loop is a string of beads, and the others are dotted, unlike the solution's line. */
function paintLoops(context, { scale }, { newLoop, oldLoops }, isDetailed) {
  const [colour, pixel] = [themed("loop"), devicePixelRatio / scale];
  const dots = isDetailed ? [0, BEAD_GAP] : [];
  for (const part of newLoop) stroke(context, part, colour, Math.max(NEW_LOOP, 3 * pixel));
  context.setLineDash(dots);
  for (const part of oldLoops) stroke(context, part, colour, Math.max(OLD_LOOP, pixel));
  for (const part of isDetailed ? newLoop : []) stroke(context, part, themed("card"), BEAD);
  context.setLineDash([]);
}

function paintBridges(context, walls, wallColour, wallWidth) {
  const look = { board: walls.board, shown: (_, cell) => walls.open[cell], wallColour, wallWidth };
  const bridges = walls.cells.filter((cell) => walls.isBridge(cell));
  inset.paintWalls(context, look, bridges);
}

function paintClosedStairs(context, parts) {
  context.setLineDash([SPOT_LINE, 2 * SPOT_LINE]);
  for (const part of parts) stroke(context, part, themed("edge"), SPOT_LINE);
  context.setLineDash([]);
}

/** A seam's wall and a stair show at both of their ends. */
function paintAim(context, { scale }, walls, wall) {
  const [{ board }, { cell, side, other, back, kind }] = [walls, walls.all[wall]];
  const path = new Path2D();
  if (kind === "stair" || kind === "underpass") traceRing(path, placeOf(walls, wall));
  else traceOutline(path, board, cell, (one) => one === side);
  if (kind === "stair") traceRing(path, centreOf(board, other));
  if (kind === "seam") traceOutline(path, board, other, (one) => one === back);
  context.globalAlpha = HINT_OPACITY;
  const colour = themed(walls.canToggle(wall) ? "trail" : "edge");
  stroke(context, path, colour, Math.max(HINT, (4 * devicePixelRatio) / scale));
  context.globalAlpha = 1;
}
