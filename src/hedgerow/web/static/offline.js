// A saved page: one maze, to look at, to watch and to play.

import "./paper.js";
import { catalogue, get, hasFilm, hasItems, isSolvable } from "./api.js";
import { byId } from "./dom.js";
import { showInstruction } from "./instruction.js";
import { showMessage } from "./notice.js";
import { play } from "./play.js";
import { load, project } from "./projector.js";
import { describe, getScene, scenePainter } from "./scene.js";
import { viewport } from "./stage.js";
import { change, isOn, remember, state } from "./state.js";
import * as transport from "./transport.js";
import { start } from "./views.js";
import { t } from "./words.js";

const make = {
  async show(signal) {
    const scene = await getScene(signal);
    showInstruction(scene);
    viewport.show(scenePainter(scene));
    viewport.canvas.ariaLabel = describe(scene);
    byId("status").textContent = describe(scene);
    byId("solution").checked = isOn(state.solution);
    byId("marks").checked = Boolean(scene.start);
  },
};

const watch = {
  onKey: transport.onKey,
  isReady: () => hasFilm,

  async show(signal) {
    const reel = await load(await get("film", {}, signal));
    const showStep = project(reel, 0, t(reel.film.title));
    transport.load(reel.last, (place) => showStep(Math.floor(place)), signal);
  },
};

byId("next").hidden = true;
byId("solution").disabled = !isSolvable;
byId("marks").closest(".field").hidden = hasItems;
document.querySelector("[data-view=watch]").hidden = !hasFilm;
byId("marks").addEventListener("change", ({ target }) =>
  change({ endpoints: target.checked ? "own" : "", solution: "", opened: "true" }),
);
byId("solution").addEventListener("change", ({ target }) =>
  change({ endpoints: "own", solution: target.checked ? "true" : "", opened: "true" }),
);
if (!state.opened && catalogue.first !== "plain")
  remember({ endpoints: "own", solution: catalogue.first === "solved" ? "true" : "" });

start({ make, watch, play }, { refuse: (error) => showMessage(error.message) });
