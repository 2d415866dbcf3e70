// The Watch and Compare views: one or two algorithms, or solvers, at work.

import { get, Refusal } from "./api.js";
import { showComparison, titlesOf } from "./comparison.js";
import { byId, element } from "./dom.js";
import { legendOf, listOf } from "./legend.js";
import { Reel } from "./reel.js";
import { ReelPainter } from "./reel-painter.js";
import { loadPictures, lookQuery } from "./scene.js";
import { ALGORITHM_OPTIONS, algorithmOf, RIVAL, solverOf } from "./settings.js";
import { viewports } from "./stage.js";
import { mazeQuery, state, without, withPrefix } from "./state.js";
import * as transport from "./transport.js";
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
    const [reel] = await load([ownQuery()], signal);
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
    const reels = await load([ownQuery(), rivalQuery()], signal);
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

async function load(queries, signal) {
  const reels = [];
  for (const [index, query] of queries.entries()) {
    const film = await get("film", query, signal).catch((error) => {
      if (error instanceof Refusal) error.prefix = index ? RIVAL : ""; // whose controls are at fault
      throw error;
    });
    await loadPictures(film.scene);
    signal.throwIfAborted();
    reels.push(new Reel(film));
  }
  return reels;
}

/** Put a reel in a pane, and return the function that shows one of its steps. */
function project(reel, pane, title) {
  const viewport = viewports[pane];
  const isSearch = Boolean(solverOf(""));
  const [line, list] = [element("p", { class: "line" }), listOf(reel)];
  viewport.canvas.ariaLabel = isSearch
    ? t("{name} solving a maze", { name: title })
    : t("{name} carving a maze", { name: title });
  viewport.canvas
    .closest("figure")
    .lastElementChild.replaceChildren(
      element("strong", {}, title),
      line,
      ...(list ? [list.box] : []),
      legendOf(reel.film),
    );
  viewport.show(new ReelPainter(reel, isSearch));
  return (step) => {
    if (step === reel.step && line.textContent) return;
    reel.seek(step);
    viewport.repaint(false);
    line.textContent = t(reel.line);
    list?.update(viewport.painter.shown);
  };
}
