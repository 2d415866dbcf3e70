// The served page: its views, and the controls that they share.

import "./download.js";
import "./gallery.js";
import { catalogue, post } from "./api.js";
import { book } from "./book.js";
import { byId, element } from "./dom.js";
import { showRefusal, showState } from "./form.js";
import { make } from "./make.js";
import { showMessage } from "./notice.js";
import { asMaze, forgetFile, isTraced, picture } from "./opened.js";
import { play } from "./play.js";
import { onSave } from "./reloading.js";
import { describeSettings, startingSize } from "./settings.js";
import { prepareToPrint } from "./sharing.js";
import { viewport } from "./stage.js";
import { change, cleared, ENDS, mazeQuery, newSeed, remember, state } from "./state.js";
import { arrange, start } from "./views.js";
import { compare, watch } from "./watch.js";
import { t } from "./words.js";

const isOnPicture = () => document.body.dataset.showing === "picture";
let shownFile;

const page = {
  update(view) {
    if (!state.seed && view !== picture && !state.maze) remember({ seed: newSeed() });
    for (const part of document.querySelectorAll("[data-made]"))
      part.hidden ||= Boolean(state.maze);
    byId("opened").hidden = !state.maze;
    showState();
    describeSettings();
  },

  shown(view, signal) {
    shownFile = state.maze;
    if (view !== picture && view !== book) prepareToPrint(signal).catch(() => {}); // Print reports it
  },

  refuse(error, view) {
    if (shownFile !== state.maze) viewport.clear(); // or it would pass for the file's maze
    showRefusal(error, error.prefix ?? view.prefix);
  },

  leave(name) {
    if (!isOnPicture()) return {};
    if (!isTraced() || ["make", "book"].includes(name)) return asMaze();
    showMessage(t("This maze was traced, so it has no cells to watch or play."));
    return null;
  },
};

byId("new").addEventListener("click", () => {
  const isOwn = !state.maze && !isOnPicture();
  const fresh = isOwn ? {} : { ...cleared(["maze", "zoom", ...ENDS]), ...startingSize() };
  forgetFile();
  change({
    ...fresh,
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
  remember({ language: target.value });
  location.reload();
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
if (!Object.keys(mazeQuery()).length) remember(startingSize());
onSave(start({ make, watch, compare, play, book, picture }, page));
