// The Watch and Compare views: one or two algorithms, or solvers, at work.

import { get } from "./api.js";
import { showComparison, titlesOf } from "./comparison.js";
import { byId, element } from "./dom.js";
import { RIVAL } from "./form.js";
import { load, project } from "./projector.js";
import { lookQuery } from "./scene.js";
import { ALGORITHM_OPTIONS, algorithmOf, solverOf } from "./settings.js";
import { viewports } from "./stage.js";
import { mazeQuery, state, without, withPrefix } from "./state.js";
import * as transport from "./transport.js";
import { Refusal } from "./wire.js";
import { t } from "./words.js";

const ownQuery = () => without({ ...mazeQuery(), ...lookQuery(), solver: solverOf("") }, []);

function rivalQuery() {
  if (solverOf("")) return { ...ownQuery(), solver: solverOf(RIVAL) };
  return {
    ...without(ownQuery(), ALGORITHM_OPTIONS),
    ...without(withPrefix(RIVAL), ["solver"]),
    algorithm: algorithmOf(RIVAL),
  };
}

export const watch = {
  onKey: transport.onKey,

  async show(signal) {
    byId("steps").replaceChildren();
    byId("perfect").hidden = Boolean(solverOf(""));
    byId("shaped").hidden = !(Number(state.loops) || Number(state.rooms));
    const [reel] = await reelsOf([ownQuery()], signal);
    const items = reel.film.listed.map(([line, number]) => [
      line,
      element("li", { "data-number": number && `${number}.` }, number ? t(line) : t("Finished.")),
    ]);
    byId("steps").replaceChildren(...items.map(([, item]) => item));
    byId(solverOf("") ? "solver-fields" : "algorithm-fields").firstChild.after(byId("steps"));
    const showStep = project(reel, 0, t(reel.film.title));
    const onStep = (place) => {
      showStep(Math.floor(place));
      for (const [line, item] of items) item.ariaCurrent = line === reel.line ? "step" : null;
      if (Number.isInteger(place)) follow();
    };
    transport.load(reel.last, onStep, signal);
  },
};

export const compare = {
  onKey: transport.onKey,

  async show(signal) {
    byId("comparison").replaceChildren();
    const reels = await reelsOf([ownQuery(), rivalQuery()], signal);
    const films = reels.map((reel) => reel.film);
    const titles = titlesOf(films, Boolean(solverOf("")));
    showComparison(films, titles, Boolean(solverOf("")));
    const showSteps = reels.map((reel, index) => project(reel, index, titles[index]));
    const onStep = (time) => {
      for (const [index, reel] of reels.entries()) showSteps[index](reel.stepAt(time));
    };
    transport.load(Math.max(...films.map((film) => film.beats.length - 1)), onStep, signal);
  },
};

/** Bring a paused step into sight. While it runs, the view and the panel are the user's. */
function follow() {
  const [viewport] = viewports;
  if (viewport.painter.focus) viewport.keepInView(viewport.painter.focus);
  const [panel, lit] = [byId("panel"), byId("steps").querySelector("[aria-current]")];
  if (panel.scrollHeight > panel.clientHeight) lit?.scrollIntoView({ block: "nearest" });
}

async function reelsOf(queries, signal) {
  const reels = [];
  for (const [index, query] of queries.entries()) {
    const film = await get("film", query, signal).catch((error) => {
      if (error instanceof Refusal) error.prefix = index ? RIVAL : ""; // whose controls are at fault
      throw error;
    });
    reels.push(await load(film));
    signal.throwIfAborted();
  }
  return reels;
}
