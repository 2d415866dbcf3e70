// The served page: its views, and the controls that they share.

import "./download.js";
import "./gallery.js";
import "./paper.js";
import "./sharing.js";
import { queryOf } from "./address.js";
import { catalogue, post } from "./api.js";
import { book } from "./book.js";
import { noteScene } from "./current.js";
import { byId, element } from "./dom.js";
import { edit } from "./edit.js";
import { labelled, showRefusal, showState } from "./form.js";
import { make } from "./make.js";
import { showMessage } from "./notice.js";
import { showNotes } from "./opened.js";
import { asMaze, picture } from "./picture.js";
import { play } from "./play.js";
import { onSave } from "./reloading.js";
import {
  describeSettings,
  filesTask,
  itemsAskedFor,
  noteItems,
  startingSize,
  whyNoCarving,
} from "./settings.js";
import { viewport } from "./stage.js";
import {
  change,
  cleared,
  EDITED,
  ENDS,
  FILE,
  isOn,
  mazeQuery,
  newSeed,
  onChange,
  remember,
  state,
} from "./state.js";
import { store } from "./storage.js";
import { arrange, start } from "./views.js";
import { compare, watch } from "./watch.js";
import { t } from "./words.js";

const isOnPicture = () => document.body.dataset.showing === "picture";
const openedFile = () => state.maze ?? state.file;
/** The state that leaves an opened file for a maze of one's own. */
const withoutFile = () => ({
  ...cleared(["maze", "zoom", ...ENDS, ...EDITED, ...FILE]),
  ...startingSize(),
});

let shownFile;
let lost = []; // the labels of the uploads that the present state has had to do without

const page = {
  update(view, signal) {
    if (!state.seed && view !== picture && !state.maze) remember({ seed: newSeed() });
    for (const part of document.querySelectorAll("[data-made]"))
      part.hidden ||= Boolean(state.maze);
    for (const dialog of document.querySelectorAll("dialog[open]")) dialog.close();
    byId("opened").hidden = !state.maze || Boolean(state.walls);
    byId("edited").hidden = !state.walls;
    document.body.classList.toggle("editing", view === edit);
    showState();
    describeSettings();
    showNotes(signal);
  },

  shown(view, result) {
    shownFile = openedFile();
    if (![make, edit, play].includes(view)) return;
    noteScene(result);
    noteItems(result);
  },

  async refuse(error, view) {
    if (error.isLost) return doWithout(error.option, view.prefix ?? "");
    if (shownFile !== openedFile()) viewport.clear(); // or it would pass for the file's maze
    await showRefusal(error, error.prefix ?? view.prefix);
    byId("retry").hidden = !error.mayPass;
  },

  leave(name) {
    const hasNothingToWatch = filesTask() || (state.walls && itemsAskedFor());
    if (hasNothingToWatch && ["watch", "compare"].includes(name)) {
      const reasons = [whyNoCarving(), t("Solvers know only walls, so they cannot do this task.")];
      showMessage(reasons.join(" "), "remark");
      return null;
    }
    if (!isOnPicture()) return {};
    if (asMaze() || ["make", "book"].includes(name)) return asMaze() ?? withoutFile();
    showMessage(t("This maze was traced, so it has no cells to watch or play."));
    return null;
  },
};

/** Go on without an upload that the server no longer has, as after a restart. */
function doWithout(option, prefix) {
  const isOpened = option === "file";
  lost.push(isOpened ? t("Open") : labelled({ option }, prefix));
  remember(isOpened ? { ...withoutFile(), view: "" } : { [prefix + option]: "" });
  render();
  const names = lost.join("; ");
  showMessage(
    t("The server no longer has the file for: {names}. Choose it again to bring it back.", {
      names,
    }),
    "remark",
  );
}

onChange(() => (lost = []));
byId("new").addEventListener("click", () => {
  change({
    ...(state.maze || isOnPicture() ? withoutFile() : {}),
    view: isOnPicture() ? "" : state.view,
    recipe: "",
    seed: newSeed(),
    step: "",
  });
});
byId("next").addEventListener("click", () => byId("new").click());

byId("language").append(
  ...Object.entries(catalogue.languages).map(([value, name]) =>
    element("option", { value, lang: value }, name),
  ),
);
byId("language").value = catalogue.language;
byId("language").addEventListener("change", ({ target }) => {
  store("language", target.value);
  location.replace(queryOf({ ...state, language: target.value }));
});

// A recipe in the link is spelled out, so that the controls can change it. A bad one stays, to be refused.
if (state.recipe)
  remember(
    await post("read", state.recipe).then(
      (query) => ({ ...query, recipe: "" }),
      () => ({}),
    ),
  );
arrange("make"); // to measure the stage
if (!Object.keys(mazeQuery()).length && !state.file) remember(startingSize());
const views = {
  get make() {
    return isOn(state.edit) ? edit : make;
  },
  watch,
  compare,
  play,
  book,
  picture,
};
const render = start(views, page);
onSave(render);
byId("retry").addEventListener("click", render);
