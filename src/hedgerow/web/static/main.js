// Shows whichever view the state asks for, and drops the work for the state before.

import "./download.js";
import { catalogue, post, Refusal } from "./api.js";
import { book } from "./book.js";
import { byId, element, isForAControl } from "./dom.js";
import { showNotice, showRefusal, showState } from "./form.js";
import { listenTo } from "./gestures.js";
import { make } from "./make.js";
import { asMaze, forgetFile, hasPicture, isTraced, picture } from "./opened.js";
import { play } from "./play.js";
import { onSave } from "./reloading.js";
import { describeSettings, startingSize } from "./settings.js";
import { prepareToPrint } from "./sharing.js";
import { showZoom, viewports } from "./stage.js";
import { change, cleared, ENDS, mazeQuery, newSeed, onChange, remember, state } from "./state.js";
import { compare, watch } from "./watch.js";
import { t } from "./words.js";

const VIEWS = { make, watch, compare, play, book, picture };
const canShow = (name) => Object.hasOwn(VIEWS, name) && (name !== "picture" || hasPicture());
const viewName = () => (canShow(state.view) ? state.view : "make");
const currentView = () => VIEWS[viewName()];
const isOpened = () => Boolean(state.maze);
let work = new AbortController();

function arrange(name) {
  for (const part of document.querySelectorAll("[data-views]")) {
    part.hidden =
      !part.dataset.views.split(" ").includes(name) || (isOpened() && "made" in part.dataset);
  }
  for (const tab of document.querySelectorAll("[data-view]"))
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  document.body.dataset.showing = name;
  byId("opened").hidden = !isOpened();
  byId("maze").classList.toggle("steered", Boolean(currentView().onSteer));
}

async function render() {
  work.abort();
  work = new AbortController();
  const [{ signal }, view, stage] = [work, currentView(), byId("stage")];
  if (!state.seed && view !== picture && !isOpened()) remember({ seed: newSeed() });
  view.prepare?.();
  arrange(viewName());
  showState();
  describeSettings();
  showZoom();
  stage.ariaBusy = "true";
  try {
    await view.show(signal);
    stage.classList.remove("stale");
    if (view !== picture && view !== book) prepareToPrint(signal).catch(() => {}); // Print reports it
  } catch (error) {
    if (signal.aborted) return;
    stage.classList.add("stale");
    showRefusal(error, error.prefix ?? view.prefix);
  }
  stage.ariaBusy = "false";
}

for (const tab of document.querySelectorAll("[data-view]")) {
  tab.addEventListener("click", () => {
    const { view } = tab.dataset;
    if (viewName() === "picture" && isTraced() && ["watch", "compare", "play"].includes(view))
      return showNotice(
        new Refusal(t("This maze was traced, so it has no cells to watch or play.")),
      );
    change({
      ...(viewName() === "picture" ? asMaze() : {}),
      view: view === "make" ? "" : view,
      step: "",
    });
  });
}
byId("new").addEventListener("click", () => {
  const fresh =
    isOpened() || state.view === "picture"
      ? { ...cleared(["maze", "zoom", ...ENDS]), ...startingSize() }
      : {};
  forgetFile();
  change({
    ...fresh,
    ...(state.view === "picture" ? { view: "" } : {}),
    recipe: "",
    seed: newSeed(),
    step: "",
  });
});
byId("language").append(
  ...Object.entries(catalogue.languages).map(([value, name]) =>
    element("option", { value, lang: value }, name),
  ),
);
byId("language").value = catalogue.language;
byId("language").addEventListener("change", ({ target }) => {
  remember({ language: target.value });
  location.reload();
});
// After a mouse click the keys go on to the maze, so that Space does not press that button again.
addEventListener("click", ({ detail, target }) => {
  if (detail && currentView().onKey && target.closest("nav, #new, .bar button"))
    byId("maze").focus({ preventScroll: true });
});
addEventListener("keydown", (event) => isForAControl(event) || currentView().onKey?.(event));
for (const viewport of viewports) listenTo(viewport, currentView);

onChange(render);
onSave(render);
// A recipe in the link is spelled out, so that the controls can change it. A bad one stays, to be refused.
if (state.recipe)
  remember(
    await post("read", state.recipe).then(
      (query) => ({ ...query, recipe: "" }),
      () => ({}),
    ),
  );
arrange("make"); // to measure the stage
if (!Object.keys(mazeQuery()).length) remember(startingSize());
render();
