// The Play view: a trail, a timer, a hint and a finish.

import { get } from "./api.js";
import { waysOf } from "./board.js";
import { byId } from "./dom.js";
import { describe, getScene, paintDisc, scenePainter, shownQuery } from "./scene.js";
import { viewport } from "./stage.js";
import { themed } from "./theme.js";
import { gapBetween, Walker } from "./walker.js";
import { Refusal } from "./wire.js";
import { counted, t } from "./words.js";

const DIRECTIONS = {
  ArrowUp: [0, -1],
  ArrowRight: [1, 0],
  ArrowDown: [0, 1],
  ArrowLeft: [-1, 0],
  KeyW: [0, -1],
  KeyD: [1, 0],
  KeyS: [0, 1],
  KeyA: [-1, 0],
  KeyQ: [-1, -1],
  KeyE: [1, -1],
  KeyZ: [-1, 1],
  KeyC: [1, 1],
};

const GRAB_CELLS = 2.5;
const GRAB_PIXELS = 40;
const MISS_PIXELS = 18;
const CARD_DELAY_MS = 350;

let walker = null;
let game = ""; // the maze that the walker is in, which it keeps while other views are shown
let isOn = false;
let isHeld = false;
let hinted = [];
let seconds = 0;
let ticking = null;

export const play = {
  async show(signal) {
    signal.addEventListener("abort", pause);
    const [scene, board] = await Promise.all([
      getScene(signal),
      get("board", shownQuery(), signal),
    ]);
    const isSame = game === JSON.stringify(shownQuery()) && !walker.hasArrived;
    game = JSON.stringify(shownQuery());
    if (!isSame) begin(board);
    if (byId("stairs-note")) byId("stairs-note").hidden = !board.links.stair;
    viewport.show({
      ...scenePainter(scene, paintWalk),
      get focus() {
        return dot();
      },
    });
    viewport.canvas.ariaLabel = `${describe(scene)}. ${t("Move with the arrow keys.")}`;
    if (board.stepsToFinish[board.start] < 0)
      throw new Refusal(t("No path leads from the start to the finish of this maze."));
    isOn = true;
    viewport.keepInView(dot());
    if (!document.activeElement.closest("input, select"))
      viewport.canvas.focus({ preventScroll: true });
  },

  onKey(event) {
    const { key, code, target } = event;
    const direction = DIRECTIONS[key] ?? DIRECTIONS[`Key${key.toUpperCase()}`] ?? DIRECTIONS[code];
    const climbs = [" ", "Enter"].includes(key) && !target.closest("button, summary, a");
    if (key === "Escape") closeCard();
    if (event.shiftKey || !(direction || climbs || key === "Backspace")) return;
    event.preventDefault();
    move(() => (direction ? walker.head(direction) : climbs ? walker.climb() : walker.retreat()));
    play.onRelease();
  },

  onTap(point) {
    move(() => walker.tap(point, Math.max(0.75, MISS_PIXELS / viewport.cellSize)));
    play.onRelease();
  },

  /** A drag leads the dot once it has come near. Zoomed in, one that begins far from it pans. */
  grabs(point) {
    isHeld = isOn && isNearTheDot(point);
    return isHeld || viewport.zoom.times === 1;
  },

  onSteer(from, to) {
    isHeld ||= isOn && isNearTheDot(from);
    if (!isHeld) return;
    move(() => walker.drag(from, to));
    // Gently, as panning moves the maze under the finger.
    if (isOn) viewport.keepInView(dot(), 0.2, 1.5 * gapBetween(from, to) * viewport.cellSize);
  },

  onRelease: () => isOn && viewport.keepInView(dot()),
};

const dot = () => walker.centre(walker.cell);
const isNearTheDot = (point) =>
  gapBetween(point, dot()) < Math.max(GRAB_CELLS, GRAB_PIXELS / viewport.cellSize);

function begin(board) {
  clearInterval(ticking);
  [walker, hinted, seconds, ticking] = [new Walker(board), [], 0, null];
  showScore();
}

function pause() {
  clearInterval(ticking);
  [isOn, ticking, byId("won").hidden] = [false, null, true];
}

function move(action) {
  if (!isOn || walker.hasArrived) return;
  const before = walker.moves;
  action();
  if (walker.moves === before) return;
  const began = performance.now() - 1000 * seconds;
  ticking ??= setInterval(() => {
    seconds = (performance.now() - began) / 1000;
    showScore();
  }, 250);
  hinted = hinted.slice(hinted.includes(walker.cell) ? hinted.indexOf(walker.cell) + 1 : Infinity);
  showScore();
  viewport.repaint();
  if (walker.hasArrived) celebrate();
}

function showScore() {
  const moves = counted("{count} step", "{count} steps", walker.moves);
  byId("timer").textContent =
    `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  if (byId("moves").textContent !== moves) byId("moves").textContent = moves;
}

function celebrate() {
  clearInterval(ticking);
  const [{ moves, board }, time, card] = [walker, byId("timer").textContent, byId("won")];
  const steps = board.stepsToFinish[board.start];
  byId("result").textContent = [
    counted("{count} step in {time}.", "{count} steps in {time}.", moves, { time }),
    moves === steps ? t("That is the shortest way.") : t("The shortest way is {steps}.", { steps }),
  ].join(" ");
  // The tap that won must not also press a button that appears under it.
  [card.hidden, card.style.pointerEvents] = [false, "none"];
  setTimeout(() => (card.style.pointerEvents = ""), CARD_DELAY_MS);
  card.focus({ preventScroll: true });
}

function closeCard() {
  byId("won").hidden = true;
  viewport.canvas.focus({ preventScroll: true });
}

function paintWalk(context, { scale }) {
  context.beginPath();
  const sideOf = (cell, other) => waysOf(walker.board, cell).find((way) => way.cell === other);
  walker.trail.forEach((cell, index) => {
    const before = walker.trail[index - 1];
    if (index) {
      context.lineTo(...sideOf(before, cell).middle);
      context.moveTo(...sideOf(cell, before).middle);
    }
    context.lineTo(...walker.centre(cell));
  });
  context.strokeStyle = themed("trail");
  context.lineWidth = Math.max(0.26, 1.5 / scale);
  context.lineCap = context.lineJoin = "round";
  context.stroke();
  for (const cell of hinted)
    paintDisc(context, walker.centre(cell), Math.max(0.14, 1.5 / scale), themed("solution"));
  const radius = Math.max(0.34, (6 * devicePixelRatio) / scale);
  paintDisc(context, walker.centre(walker.cell), radius, themed("walls"));
  paintDisc(context, walker.centre(walker.cell), 0.78 * radius, themed("trail"));
}

function restart() {
  if (!isOn) return;
  begin(walker.board);
  closeCard();
  viewport.repaint();
  viewport.keepInView(dot());
}

byId("hint").addEventListener("click", () => {
  hinted = isOn ? walker.hint() : [];
  viewport.repaint();
});
byId("restart").addEventListener("click", restart);
byId("again").addEventListener("click", restart);
byId("close-won").addEventListener("click", closeCard);
