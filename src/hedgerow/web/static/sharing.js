// Ways in and out for a maze: opening a file, copying its link or code, and printing.

import { queryOf } from "./address.js";
import { catalogue } from "./api.js";
import { pagesReady } from "./book.js";
import { byId, element } from "./dom.js";
import { labelled, showNotice } from "./form.js";
import { isTypedIn } from "./keys.js";
import { open } from "./opened.js";
import { getScene } from "./scene.js";
import { FILE, state, without } from "./state.js";
import { whenShown } from "./views.js";
import { t } from "./words.js";

const SNIPPETS = {
  link: [t("Link"), t("Copy the link"), 2],
  command: [t("Command"), t("Copy the command"), 2],
  python: ["Python", t("Copy the Python"), 5],
  recipe: [t("Recipe"), t("Copy the recipe"), 2],
};

byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await open(target.files[0]);
  target.value = "";
});
addEventListener("dragover", (event) => {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault();
  document.body.classList.add("dropping");
});
addEventListener("dragleave", () => document.body.classList.remove("dropping"));
addEventListener("drop", (event) => {
  document.body.classList.remove("dropping");
  if (event.defaultPrevented || !event.dataTransfer.files.length) return;
  event.preventDefault();
  open(event.dataTransfer.files[0]);
});
addEventListener("paste", ({ target, clipboardData }) => {
  const content = clipboardData.files[0] ?? clipboardData.getData("text");
  if (content && !isTypedIn(target)) open(content);
});

function snippet(name, text) {
  const [label, action, rows] = SNIPPETS[name];
  const area = element("textarea", { id: `${name}-text`, readonly: "", rows }, text);
  const button = element("button", { "aria-label": action }, t("Copy"));
  button.addEventListener("click", async () => {
    area.select();
    // A page on a classroom's network is not trusted with the clipboard's newer interface.
    await (navigator.clipboard?.writeText(text) ?? document.execCommand("copy"));
    button.textContent = t("Copied");
  });
  return element(
    "div",
    { class: "field" },
    element("label", { for: area.id }, label),
    element("div", { class: "row" }, area, button),
  );
}

/** The page's link. The server's `parameters`, if any, give its maze without an upload. */
function linkTo({ parameters }) {
  const own = parameters ? { ...without(state, catalogue.parameters), ...parameters } : state;
  return new URL(queryOf(without(own, [...FILE, "edit"])), location.href).href;
}

function whatStays({ leftOut }) {
  const names = leftOut.map((option) => labelled({ option })).join("; ");
  return [
    state.walls
      ? t("FILE stands for this maze, once you have downloaded it as JSON.")
      : state.maze && t("FILE stands for the file that you opened."),
    names &&
      t(
        "These files do not travel with a copy, and the link has them only until the server stops: {names}.",
        { names },
      ),
  ];
}

async function share() {
  await whenShown();
  const scene = await getScene();
  const texts = { ...scene, link: linkTo(scene) };
  byId("snippets").replaceChildren(
    ...Object.keys(SNIPPETS)
      .filter((name) => texts[name])
      .map((name) => snippet(name, texts[name])),
  );
  byId("share-note").textContent = whatStays(scene).filter(Boolean).join(" ");
  byId("share-dialog").showModal();
}

byId("share").addEventListener("click", () => share().catch(showNotice));
byId("print").addEventListener("click", () =>
  (state.view === "book" ? pagesReady() : whenShown()).then(() => print(), showNotice),
);
