// Ways in and out for a maze: opening a file, copying its link or code, and printing.

import { pagesReady } from "./book.js";
import { byId, element } from "./dom.js";
import { showNotice } from "./form.js";
import { isTypedIn } from "./keys.js";
import { open } from "./opened.js";
import { getScene, sceneAsSvg } from "./scene.js";
import { state } from "./state.js";
import { t } from "./words.js";

const SNIPPETS = {
  link: [t("Link"), t("Copy the link"), 2],
  command: [t("Command"), t("Copy the command"), 2],
  python: ["Python", t("Copy the Python"), 5],
  recipe: [t("Recipe"), t("Copy the recipe"), 2],
};

byId("open").addEventListener("click", () => byId("file").click());
byId("file").addEventListener("change", async ({ target }) => {
  if (target.files.length) await open(target.files[0]).catch(showNotice);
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
  open(event.dataTransfer.files[0]).catch(showNotice);
});
addEventListener("paste", ({ target, clipboardData }) => {
  const content = clipboardData.files[0] ?? clipboardData.getData("text");
  if (content && !isTypedIn(target)) open(content).catch(showNotice);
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

async function share() {
  const texts = { ...(await getScene()), link: location.href };
  byId("snippets").replaceChildren(
    ...Object.keys(SNIPPETS)
      .filter((name) => texts[name])
      .map((name) => snippet(name, texts[name])),
  );
  byId("share-dialog").showModal();
}

byId("share").addEventListener("click", () => share().catch(showNotice));

let printable = null;

/** The browser's own Print cannot wait for the server, so keep the maze at hand. */
export async function prepareToPrint(signal) {
  printable = await getScene(signal);
}

addEventListener("beforeprint", () =>
  byId("paper").replaceChildren(printable ? sceneAsSvg(printable) : ""),
);
addEventListener("afterprint", () => byId("paper").replaceChildren());
byId("print").addEventListener("click", () =>
  (state.view === "book" ? pagesReady() : prepareToPrint()).then(print, showNotice),
);
