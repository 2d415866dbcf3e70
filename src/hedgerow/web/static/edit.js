// Make with its Edit switch on: clicks, drags and keys change the walls, which the state keeps.

import { aimAt, placeOf, wallTowards } from "./aiming.js";
import { get } from "./api.js";
import { wasShownWithEnds } from "./current.js";
import { byId } from "./dom.js";
import { Draft } from "./draft.js";
import { DraftPainter } from "./draft-painter.js";
import { showRefusal } from "./form.js";
import { showInstruction } from "./instruction.js";
import { isTypedIn } from "./keys.js";
import { make, stepsOf } from "./make.js";
import { showMessage } from "./notice.js";
import { describe, getScene } from "./scene.js";
import { describeScene } from "./settings.js";
import { viewport } from "./stage.js";
import { change, EDITED, ENDS, ICONS, mazeQuery, pick, state, without } from "./state.js";
import { beginStroke } from "./strokes.js";
import { showVerdict } from "./verdict.js";
import { Refusal } from "./wire.js";
import { figure, t } from "./words.js";

const MOST_CELLS = 10_000;
const KEPT_DRAFTS = 5; // so that Undo still works after Back
const FUSSY_LOOKS = ["trail", "quiz", "shade", ...ICONS]; // which need a path, or more
const ARROWS = { ArrowUp: [0, -1], ArrowRight: [1, 0], ArrowDown: [0, 1], ArrowLeft: [-1, 0] };

let drafts = [];
let painter = null; // of the draft on screen; null while another maze may be on its way
let stroke = null; // of the drag under way: true until it has a direction
let isKeeping = false;
let remark = "";
let isFrameDue = false;

export const edit = {
  async show(signal) {
    signal.addEventListener("abort", () => isKeeping || putDown());
    const scene = await sceneToEdit(signal);
    document.body.classList.toggle("too-large", scene.cells > MOST_CELLS);
    if (scene.cells > MOST_CELLS) {
      const most = figure(MOST_CELLS);
      showMessage(t("Only a maze of up to {most} cells can be edited here.", { most }), "remark");
      return make.show(signal);
    }
    const query = without({ ...mazeQuery(), ...pick(state, ["style"]) }, EDITED);
    const draft = draftOf(await get("walls", query, signal));
    // What an edit does to a quiz must not move the maze under the pointer.
    const held = painter && { aim: painter.aim, margin: painter.margin };
    painter = Object.assign(new DraftPainter(draft, scene), held);
    if (stroke) painter.flawsOfScene = null;
    showInstruction(scene);
    describeScene(scene);
    const { stair, underpass } = draft.walls.board.links;
    [byId("edit-stairs").hidden, byId("edit-bridges").hidden] = [!stair, !underpass];
    viewport.canvas.ariaLabel = describe(scene);
    showWords();
    viewport.show(painter);
    byId("stage").classList.add("in-hand"); // so it is not dimmed while the server catches up
    showSteps(scene, signal).catch(showRefusal);
    return scene;
  },

  onHover(point) {
    if (painter) aim((point && aimAt(painter.draft, point)?.wall) ?? null);
  },

  onTap(point) {
    edit.onCancel(); // a shaky tap may have begun as a drag
    const target = painter && aimAt(painter.draft, point);
    if (target) toggle(target.wall);
  },

  /** A drag with Shift, or from far outside the maze, pans. */
  grabs(point, _, withShift) {
    stroke = painter && !withShift && aimAt(painter.draft, point) ? true : null;
    return Boolean(stroke);
  },

  onSteer(from, to) {
    if (!stroke) return;
    if (stroke === true) {
      [stroke, remark] = [beginStroke(painter.draft, from, to, set), ""];
      aim(null);
    }
    stroke(to);
    showSoon();
  },

  onRelease() {
    if (!stroke) return;
    stroke = null;
    painter.draft.finishStep();
    keep();
  },

  onCancel() {
    if (!stroke) return;
    stroke = null;
    painter.draft.dropStep();
    painter.flawsOfScene = painter.draft.flaws;
    showSoon();
  },

  onKey(event) {
    if (!painter || event.shiftKey || event.target !== viewport.canvas) return;
    const { walls } = painter.draft;
    if (event.key in ARROWS) {
      event.preventDefault();
      const { x, y } = viewport.zoom;
      const wall =
        painter.aim === null
          ? wallTowards(walls, [x * painter.extent[0], y * painter.extent[1]])
          : wallTowards(walls, placeOf(walls, painter.aim), ARROWS[event.key]);
      if (wall === undefined) return;
      aim(wall);
      viewport.keepInView(placeOf(walls, wall));
    } else if ([" ", "Enter"].includes(event.key) && painter.aim !== null) {
      event.preventDefault();
      toggle(painter.aim);
    }
  },
};

/** A maze that is half built may have no room for its trail or quiz. It is then shown without. */
async function sceneToEdit(signal) {
  try {
    return await getScene(signal);
  } catch (error) {
    if (!(error instanceof Refusal) || !state.walls) throw error;
    const scene = await getScene(signal, FUSSY_LOOKS);
    if (state.trail || state.quiz)
      remark = t("The trail or quiz is left out until the maze suits it again.");
    return scene;
  }
}

function putDown() {
  edit.onCancel();
  [painter, remark] = [null, ""];
  byId("stage").classList.remove("in-hand");
}

/** The draft that has the state's walls: an earlier one, if it was left with them. */
function draftOf({ board, places }) {
  const code = state.walls ?? "";
  const isSame = (one, other) =>
    one.length === other.length && one.every((value, at) => value === other[at]);
  const isIts = ({ walls }) => ["open", "centres"].every((n) => isSame(walls.board[n], board[n]));
  const draft =
    drafts.find((one) => one.code === code && isIts(one)) ?? new Draft(board, places, code);
  draft.walls.board = board; // whose style may be another
  drafts = [draft, ...drafts.filter((one) => one !== draft)].slice(0, KEPT_DRAFTS);
  return draft;
}

function aim(wall) {
  if (painter.aim === wall) return;
  painter.aim = wall;
  showSoon();
}

function set(wall, isOpen) {
  if (!painter.draft.set(wall, isOpen))
    remark = t("A bridge must stay straight. Close the passage under it first.");
}

function toggle(wall) {
  act((draft) => {
    if (wall === null) remark = t("This wall is part of the outline, so it stays.");
    else set(wall, !draft.walls.isOpen(wall));
  });
}

/** One step for Undo, or an undoing. */
function act(action, isStepForBack = false) {
  if (!painter || stroke) return;
  remark = "";
  action(painter.draft);
  painter.draft.finishStep();
  keep(isStepForBack);
}

/** Put the draft's walls in the state. Back undoes a whole run of edits. */
function keep(isStepForBack = false) {
  const { code } = painter.draft;
  showWords();
  showSoon();
  if (code === (state.walls ?? "")) return;
  isKeeping = true;
  change({ walls: code, ...impliedEnds() }, { continues: Boolean(state.walls) && !isStepForBack });
  isKeeping = false;
}

/** Ends that only Play, a trail, a quiz or an icon brought would move with the walls, so name them. */
function impliedEnds() {
  const { hasOwnEnds, suggestedEnds } = painter.scene;
  if (hasOwnEnds || ENDS.some((name) => state[name])) return {};
  return painter.scene.start || wasShownWithEnds() ? { endpoints: suggestedEnds } : {};
}

function showWords() {
  const { flaws, canUndo, canRedo } = painter.draft;
  showVerdict(flaws, remark);
  [byId("edit-undo").disabled, byId("edit-redo").disabled] = [!canUndo, !canRedo];
}

/** Once a frame, however many moves a pointer makes. */
function showSoon() {
  if (isFrameDue) return;
  isFrameDue = true;
  requestAnimationFrame(() => {
    isFrameDue = false;
    if (!painter) return;
    showWords();
    viewport.repaint();
  });
}

async function showSteps(scene, signal) {
  const stats = scene.start && (await get("stats", mazeQuery(), signal));
  byId("status").textContent = stats ? stepsOf(scene, stats) : "";
}

const undo = () => act((draft) => draft.undo());
const redo = () => act((draft) => draft.redo());

addEventListener("keydown", (event) => {
  const key = (event.ctrlKey || event.metaKey) && event.key.toLowerCase();
  if (!painter || !["z", "y"].includes(key)) return;
  if (isTypedIn(event.target) || event.target.closest("dialog")) return;
  event.preventDefault();
  (key === "y" || event.shiftKey ? redo : undo)();
});
byId("edit-undo").addEventListener("click", undo);
byId("edit-redo").addEventListener("click", redo);
byId("all-walls").addEventListener("click", () => act((draft) => draft.setAll(false), true));
byId("no-walls").addEventListener("click", () => act((draft) => draft.setAll(true), true));
