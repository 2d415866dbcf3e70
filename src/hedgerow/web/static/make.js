// The Make view: the maze, and choosing its start and finish by clicking.

import { get } from "./api.js";
import { byId } from "./dom.js";
import { showRefusal } from "./form.js";
import { showInstruction } from "./instruction.js";
import { describe, getScene, paintDisc, scenePainter } from "./scene.js";
import { describeScene, filesTask } from "./settings.js";
import { viewport } from "./stage.js";
import { change, isOn, isSet, mazeQuery, state } from "./state.js";
import { themed } from "./theme.js";
import { counted, t } from "./words.js";

const OF_THE_PAIR = ["start", "finish", "solution"];

let chosenStart = null;
let clicks = Promise.resolve();
let current;

export const make = {
  async show(signal) {
    [current, chosenStart] = [signal, null];
    const scene = await getScene(signal);
    showInstruction(scene);
    viewport.show(
      scenePainter(
        scene,
        paintChosenStart,
        ({ role }) => !(chosenStart && OF_THE_PAIR.includes(role)),
      ),
    );
    viewport.canvas.setAttribute("aria-label", describe(scene));
    describeScene(scene);
    showStats(scene, signal).catch(showRefusal);
    signal.addEventListener("abort", () => (chosenStart = null));
    return scene;
  },

  onTap(point) {
    const signal = current;
    if (filesTask()) return;
    clicks = clicks.then(() => choose(point, signal)).catch(showRefusal); // in the order made
  },
};

async function showStats(scene, signal) {
  const facts = [counted("{count} cell", "{count} cells", scene.cells)];
  byId("status").textContent = facts[0];
  const stats = await get("stats", mazeQuery(), signal);
  facts.push(counted("{count} dead end", "{count} dead ends", stats.dead_ends));
  if (!stats.perfect && !scene.itemKinds.length)
    facts.push(t("not perfect: {reason}", { reason: stats.why_not_perfect }));
  if (!scene.start) facts.push(t("pick two cells to set a start and finish"));
  else facts.push(stepsOf(scene, stats));
  if (scene.start && stats.solution_length !== null)
    facts.push(t("difficulty {rating}", { rating: Math.round(stats.difficulty) }));
  if (scene.design?.reveals && state.designed_for)
    facts.push(t("the hidden picture lies between other ends"));
  if (!chosenStart) byId("status").textContent = facts.filter(Boolean).join(" · ");
}

export function stepsOf(scene, { solution_length: steps }) {
  if (steps === null) return t("no path from start to finish");
  // Among several starts, the number of steps would tell which is the true one.
  if (scene.itemKinds.includes("start") && !isOn(state.solution)) return "";
  return counted("{count} step from start to finish", "{count} steps from start to finish", steps);
}

async function choose([x, y], signal) {
  const cell = await get("cell", { ...mazeQuery(), x, y }, signal);
  if (!cell) return;
  if (isSet("starts")) {
    change({ endpoints: "", finish: String(cell.position) }); // the starts are drawn by lot
  } else if (!chosenStart) {
    chosenStart = cell;
    byId("status").textContent = t("Start at {place}. Now pick the finish.", {
      place: cell.position,
    });
    viewport.repaint();
  } else if (String(cell.position) !== String(chosenStart.position)) {
    change({ endpoints: "", start: String(chosenStart.position), finish: String(cell.position) });
  } else {
    change({});
  }
}

addEventListener("keydown", ({ key }) => key === "Escape" && chosenStart && change({}));

function paintChosenStart(context, { scale }) {
  if (chosenStart)
    paintDisc(
      context,
      chosenStart.centre,
      Math.max(0.3, (6 * devicePixelRatio) / scale),
      themed("start"),
    );
}
