// The Play view: a trail, a timer, a hint and a finish.

import { get, Refusal } from "./api.js";
import { waysOf } from "./board.js";
import { byId } from "./dom.js";
import { describe, getScene, paintDisc, scenePainter, shownQuery } from "./scene.js";
import { viewport } from "./stage.js";
import { themed } from "./theme.js";
import { Walker } from "./walker.js";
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

let walker = null;
let hinted = [];
let began = null;
let ticking = null;

export const play = {
  async show(signal) {
    signal.addEventListener("abort", () => {
      walker = null;
      reset();
    });
    const [scene, board] = await Promise.all([
      getScene(signal),
      get("board", shownQuery(), signal),
    ]);
    walker = new Walker(board);
    byId("stairs-note").hidden = scene.start.length < 3;
    viewport.show(scenePainter(scene, paintWalk));
    viewport.canvas.setAttribute(
      "aria-label",
      `${describe(scene)}. ${t("Move with the arrow keys.")}`,
    );
    if (board.stepsToFinish[board.start] < 0)
      throw new Refusal(t("No path leads from the start to the finish of this maze."));
    reset();
    viewport.keepInView(walker.centre(walker.cell));
    if (!document.activeElement.closest("input, select"))
      viewport.canvas.focus({ preventScroll: true });
  },

  onKey(event) {
    const direction =
      DIRECTIONS[event.key] ??
      DIRECTIONS[`Key${event.key.toUpperCase()}`] ??
      DIRECTIONS[event.code];
    const climbs =
      [" ", "Enter"].includes(event.key) && !event.target.closest("button, summary, a");
    if (event.shiftKey || !(direction || climbs || event.key === "Backspace")) return;
    event.preventDefault();
    move(() => (direction ? walker.head(direction) : climbs ? walker.climb() : walker.retreat()));
    if (walker) viewport.keepInView(walker.centre(walker.cell));
  },

  onSteer: (point, isPress) => move(() => (isPress ? walker.press(point) : walker.approach(point))),
};

function move(action) {
  if (!walker || walker.hasArrived) return;
  const before = walker.moves;
  action();
  if (walker.moves === before) return;
  began ??= performance.now();
  ticking ??= setInterval(showScore, 250);
  hinted = hinted.slice(hinted.includes(walker.cell) ? hinted.indexOf(walker.cell) + 1 : Infinity);
  showScore();
  viewport.repaint();
  if (walker.hasArrived) celebrate();
}

function showScore() {
  const seconds = began === null ? 0 : Math.floor((performance.now() - began) / 1000);
  const moves = counted("{count} step", "{count} steps", walker?.moves ?? 0);
  byId("timer").textContent =
    `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
  if (byId("moves").textContent !== moves) byId("moves").textContent = moves;
}

function celebrate() {
  clearInterval(ticking);
  const shortest = walker.board.stepsToFinish[walker.board.start];
  const verdict =
    walker.moves === shortest
      ? t("That is the shortest way.")
      : t("The shortest way is {steps}.", { steps: shortest });
  const time = byId("timer").textContent;
  const score = counted("{count} step in {time}.", "{count} steps in {time}.", walker.moves, {
    time,
  });
  byId("result").textContent = `${score} ${verdict}`;
  byId("won").hidden = false;
  byId("next").focus({ preventScroll: true });
}

function reset() {
  clearInterval(ticking);
  [hinted, began, ticking] = [[], null, null];
  byId("won").hidden = true;
  showScore();
}

function paintWalk(context, { scale }) {
  if (!walker) return;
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
  const radius = Math.max(0.34, 4 / scale);
  paintDisc(context, walker.centre(walker.cell), radius, themed("walls"));
  paintDisc(context, walker.centre(walker.cell), 0.78 * radius, themed("trail"));
}

function restart() {
  if (!walker) return;
  walker = new Walker(walker.board);
  reset();
  viewport.repaint();
  viewport.keepInView(walker.centre(walker.cell));
  viewport.canvas.focus({ preventScroll: true });
}

byId("hint").addEventListener("click", () => {
  hinted = walker?.hint() ?? [];
  viewport.repaint();
});
byId("restart").addEventListener("click", restart);
byId("again").addEventListener("click", restart);
byId("next").addEventListener("click", () => byId("new").click());
