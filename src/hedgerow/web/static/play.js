// The Play view: a trail, a timer, a hint, an undo and a finish.

import { get } from "./api.js";
import { waysOf } from "./board.js";
import { byId } from "./dom.js";
import { Game, nameOf } from "./game.js";
import { hindrance, paintItems, prepareBar, say, showHeld } from "./holdings.js";
import { showInstruction } from "./instruction.js";
import { isTypedIn } from "./keys.js";
import { showMessage } from "./notice.js";
import {
  describe,
  loadPictures,
  paintDisc,
  paintLayer,
  scenePainter,
  sceneQuery,
} from "./scene.js";
import { viewport } from "./stage.js";
import { themed } from "./theme.js";
import { gapBetween } from "./walker.js";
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
const MISS_CELLS = 1.8; // a tap this near the dot meant the next cell, and not the trail beside it
const MISS_PIXELS = 44;
const [HINT, HINT_UNDER_A_SIGN] = [0.14, 0.25]; // radii, in cells
const FADED = 0.3;
const TICK_MS = 250;
const CARD_DELAY_MS = 350;

let game = null; // replaced only by one in another maze
let isOn = false;
let drag = { isHeld: false, hasMoved: false, start: null }; // `start`: another that it began on
let hinted = [];
let ticking = null;

export const play = {
  async show(signal) {
    signal.addEventListener("abort", pause);
    const { scene, board } = await get("game", sceneQuery(), signal);
    await loadPictures(scene);
    signal.throwIfAborted();
    if (game?.name !== nameOf(board)) [game, hinted] = [new Game(board), []];
    const { walker } = game;
    byId("stairs-note").hidden = !board.links.stair;
    showInstruction(scene);
    prepareBar(walker, beginAt);
    const paintOver = (context, view) => paintGame(context, view, scene, walker);
    viewport.show({
      ...scenePainter(scene, paintOver, (layer) => !layer.item && !isOfAQuiz(layer)),
      get focus() {
        return walker.centre(walker.cell);
      },
    });
    viewport.canvas.ariaLabel = `${describe(scene)}. ${t("Move with the arrow keys.")}`;
    isOn = board.fewestSteps !== null;
    if (!isOn) showMessage(t("No path leads from the start to the finish of this maze."));
    if (!document.activeElement.closest("input, select"))
      viewport.canvas.focus({ preventScroll: true });
    showGame();
    viewport.keepInView(dot());
    return scene;
  },

  onKey(event) {
    const { key, code, target } = event;
    const direction = DIRECTIONS[key] ?? DIRECTIONS[`Key${key.toUpperCase()}`] ?? DIRECTIONS[code];
    const climbs = [" ", "Enter"].includes(key) && !target.closest("button, summary, a");
    const start = isOn && game.walker.rules.starts[Number(key) - 1];
    if (key === "Escape") closeCard();
    if (start) beginAt(start.cell);
    if (event.shiftKey || !(direction || climbs || key === "Backspace")) return;
    event.preventDefault();
    move((walker) => {
      if (direction) walker.head(direction);
      else if (climbs) walker.climb();
      else walker.retreat();
    });
    play.onRelease();
  },

  onTap(point, hasRested) {
    if (hasRested) return;
    move((walker) => walker.tap(point, Math.max(MISS_CELLS, MISS_PIXELS / viewport.cellSize)));
    play.onRelease();
  },

  /**
   * A drag leads the dot once it has come near. One that begins far from it pans a zoomed view, and
   * a finger that begins off the trail scrolls the page.
   */
  grabs(point, isFinger) {
    const start = isOn ? game.walker.otherStartAt(point) : null;
    drag = { isHeld: start !== null || (isOn && isNearTheDot(point)), hasMoved: false, start };
    if (drag.isHeld) return true;
    return isOn && viewport.zoom.times === 1 && (!isFinger || game.walker.isOnTrail(point));
  },

  onSteer(from, to) {
    drag.isHeld ||= isOn && isNearTheDot(from);
    if (!drag.isHeld) return;
    if (drag.start !== null && move((walker) => walker.beginAt(drag.start), drag.hasMoved))
      drag.hasMoved = true;
    if (move((walker) => walker.drag(from, to), drag.hasMoved)) drag.hasMoved = true;
    // Gently, as panning moves the maze under the finger.
    if (isOn) viewport.keepInView(dot(), 0.2, 1.5 * gapBetween(from, to) * viewport.cellSize);
  },

  onRelease() {
    if (!isOn) return;
    game.save();
    viewport.keepInView(dot());
  },
};

const isOfAQuiz = ({ role }) => role === "quiz";
const dot = () => game.walker.centre(game.walker.cell);
const isNearTheDot = (point) =>
  game.walker.hasBegun &&
  gapBetween(point, dot()) < Math.max(GRAB_CELLS, GRAB_PIXELS / viewport.cellSize);

function beginAt(cell) {
  move((walker) => walker.beginAt(cell));
  play.onRelease();
}

function stopTheClock() {
  clearInterval(ticking);
  ticking = null;
  if (isOn) game.save();
}

function pause() {
  stopTheClock();
  [isOn, byId("won").hidden] = [false, true];
}

function move(action, continues) {
  if (!isOn || game.walker.hasArrived) return false;
  if (!game.move(action, continues)) {
    if (game.walker.obstacle) say(hindrance(game.walker));
    return false;
  }
  const began = performance.now() - 1000 * game.seconds;
  ticking ??= setInterval(() => {
    game.seconds = (performance.now() - began) / 1000;
    showScore();
  }, TICK_MS);
  const { cell } = game.walker;
  hinted = hinted.includes(cell) ? hinted.slice(hinted.indexOf(cell) + 1) : [];
  showGame();
  return true;
}

function showGame() {
  showHeld(game.walker);
  say(hindrance(game.walker));
  showScore();
  viewport.repaint();
  if (game.walker.hasArrived) celebrate();
}

function showScore() {
  const { seconds, walker, canUndo } = game;
  const moves = counted("{count} step", "{count} steps", walker.moves);
  byId("timer").textContent =
    `${Math.floor(seconds / 60)}:${String(Math.floor(seconds % 60)).padStart(2, "0")}`;
  if (byId("moves").textContent !== moves) byId("moves").textContent = moves;
  byId("undo").disabled = !canUndo;
  byId("hint").disabled = !walker.hasBegun;
}

function celebrate() {
  stopTheClock();
  const [{ moves, board }, time, card] = [game.walker, byId("timer").textContent, byId("won")];
  const steps = board.fewestSteps;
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

function strokeAlong(context, walker, cells) {
  const sideOf = (cell, other) => waysOf(walker.board, cell).find((way) => way.cell === other);
  context.beginPath();
  cells.forEach((cell, index) => {
    const before = cells[index - 1];
    if (index) {
      context.lineTo(...sideOf(before, cell).middle);
      context.moveTo(...sideOf(cell, before).middle);
    }
    context.lineTo(...walker.centre(cell));
  });
  context.stroke();
}

function paintGame(context, view, scene, walker) {
  if (walker.hasBegun) paintTrail(context, view, walker);
  paintItems(context, view, scene, walker);
  const signs = scene.layers.filter(isOfAQuiz);
  if (walker.hasBegun) paintDots(context, view, walker, signs.length ? HINT_UNDER_A_SIGN : HINT);
  for (const layer of signs) paintLayer(context, view, layer); // or the dot would hide its question
}

function paintTrail(context, { scale }, walker) {
  context.strokeStyle = themed("trail");
  context.lineWidth = Math.max(0.26, 1.5 / scale);
  context.lineCap = context.lineJoin = "round";
  context.globalAlpha = FADED;
  strokeAlong(context, walker, [walker.cell, ...walker.faded]);
  context.globalAlpha = 1;
  strokeAlong(context, walker, walker.trail);
}

function paintDots(context, { scale }, walker, hintRadius) {
  for (const cell of hinted)
    paintDisc(context, walker.centre(cell), Math.max(hintRadius, 1.5 / scale), themed("solution"));
  const radius = Math.max(0.34, (6 * devicePixelRatio) / scale);
  paintDisc(context, walker.centre(walker.cell), radius, themed("walls"));
  paintDisc(context, walker.centre(walker.cell), 0.78 * radius, themed("trail"));
}

/** Put the game back to an earlier state, with `goBack()`. */
function rewind(goBack) {
  if (!isOn) return;
  stopTheClock();
  goBack();
  hinted = [];
  closeCard();
  showGame();
  play.onRelease();
}

const restart = () => rewind(() => game.restart());
const undo = () => game?.canUndo && rewind(() => game.undo());

addEventListener("keydown", (event) => {
  const isUndo = (event.ctrlKey || event.metaKey) && event.key === "z";
  if (isUndo && !isTypedIn(event.target)) undo();
});
document.addEventListener("visibilitychange", stopTheClock);
byId("hint").addEventListener("click", () => {
  if (!isOn) return;
  const cells = game.walker.hint();
  if (!cells) say(t("This start leads nowhere. Try another."));
  hinted = cells ?? [];
  viewport.repaint();
});
byId("undo").addEventListener("click", undo);
byId("restart").addEventListener("click", restart);
byId("again").addEventListener("click", restart);
byId("close-won").addEventListener("click", closeCard);
