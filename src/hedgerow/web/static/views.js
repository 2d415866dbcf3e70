// Shows whichever view the state asks for, and drops the work for the state before.
//
// A view has `show(signal)`. It may have `isReady()`, `prepare()`, `onKey(event)` and the handlers
// that gestures.js calls.

import { byId } from "./dom.js";
import { listenTo } from "./gestures.js";
import { isForAControl, returnKeysTo } from "./keys.js";
import { hideMessage } from "./notice.js";
import { showZoom, viewports } from "./stage.js";
import { change, onChange, state } from "./state.js";

export function arrange(name) {
  for (const part of document.querySelectorAll("[data-views]"))
    part.hidden = !part.dataset.views.split(" ").includes(name);
  for (const tab of document.querySelectorAll("[data-view]"))
    tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
  document.body.dataset.showing = name;
}

let render = null;
let showing = null; // settles with what the latest `show` gave, or with its error

/** Wait until the present state is on screen, and try again if that failed. It gives `show`'s result. */
export async function whenShown() {
  const stage = byId("stage");
  if (stage.classList.contains("stale") && stage.ariaBusy !== "true") render();
  for (;;) {
    const awaited = showing;
    const { result, error } = await awaited;
    if (awaited !== showing) continue;
    if (error) throw error;
    return result;
  }
}

/**
 * `page` has `refuse(error, view)`. It may have `update(view, signal)` for its controls,
 * `shown(view, result)`, and `leave(name)`, which gives more to change on the way to that tab, or null to stay.
 */
export function start(views, page) {
  const canShow = (name) => Object.hasOwn(views, name) && (views[name].isReady?.() ?? true);
  const viewName = () => (canShow(state.view) ? state.view : "make");
  const currentView = () => views[viewName()];
  const stage = byId("stage");
  let work = new AbortController();

  render = () => {
    work.abort();
    work = new AbortController();
    const [{ signal }, view] = [work, currentView()];
    arrange(viewName());
    hideMessage();
    view.prepare?.();
    page.update?.(view, signal);
    byId("maze").classList.toggle("steered", Boolean(view.onSteer));
    showZoom();
    stage.ariaBusy = "true";
    showing = show(view, signal);
  };

  async function show(view, signal) {
    const outcome = await view.show(signal).then(
      (result) => ({ result }),
      (error) => ({ error }),
    );
    if (signal.aborted) return outcome;
    if (outcome.error) {
      byId("status").textContent = "";
      await page.refuse(outcome.error, view); // which may mend the state, and show that
      if (signal.aborted) return outcome;
    } else page.shown?.(view, outcome.result);
    stage.classList.toggle("stale", Boolean(outcome.error));
    stage.ariaBusy = "false";
    return outcome;
  }

  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.addEventListener("click", () => {
      const { view } = tab.dataset;
      const more = view === viewName() ? null : page.leave ? page.leave(view) : {};
      if (more) change({ ...more, view: view === "make" ? "" : view, step: "" });
    });
  }
  returnKeysTo(byId("maze"), () => Boolean(currentView().onKey));
  addEventListener("keydown", (event) => isForAControl(event) || currentView().onKey?.(event));
  for (const viewport of viewports) listenTo(viewport, currentView);
  onChange(render);
  render();
  return render;
}
