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

/**
 * `page` has `refuse(error, view)`. It may have `update(view)` for its controls, `shown(view,
 * signal)`, and `leave(name)`, which gives more to change on the way to that tab, or null to stay.
 */
export function start(views, page) {
  const canShow = (name) => Object.hasOwn(views, name) && (views[name].isReady?.() ?? true);
  const viewName = () => (canShow(state.view) ? state.view : "make");
  const currentView = () => views[viewName()];
  const stage = byId("stage");
  let work = new AbortController();

  async function render() {
    work.abort();
    work = new AbortController();
    const [{ signal }, view] = [work, currentView()];
    arrange(viewName());
    hideMessage();
    view.prepare?.();
    page.update?.(view);
    byId("maze").classList.toggle("steered", Boolean(view.onSteer));
    showZoom();
    stage.ariaBusy = "true";
    try {
      await view.show(signal);
      stage.classList.remove("stale");
      page.shown?.(view, signal);
    } catch (error) {
      if (signal.aborted) return;
      stage.classList.add("stale");
      byId("status").textContent = "";
      page.refuse(error, view);
    }
    stage.ariaBusy = "false";
  }

  for (const tab of document.querySelectorAll("[data-view]")) {
    tab.addEventListener("click", () => {
      const { view } = tab.dataset;
      const more = view === viewName() ? null : page.leave ? page.leave(view) : {};
      if (more) change({ ...more, view: view === "make" ? "" : view, step: "" });
    });
  }
  returnKeysTo(byId("maze"));
  addEventListener("keydown", (event) => isForAControl(event) || currentView().onKey?.(event));
  for (const viewport of viewports) listenTo(viewport, currentView);
  onChange(render);
  render();
  return render;
}
