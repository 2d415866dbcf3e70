// The words that go with a maze, on the stage and on paper: its instruction, and any questions.

import { byId, element } from "./dom.js";

const BETWEEN_ANSWERS = "\u2003";
const BLANK = "__"; // for a letter of a hidden word

export function showInstruction({ instruction, blanks, questions }) {
  const lines = blanks.length
    ? [instruction, blanks.map((one) => one || BLANK).join(" ")]
    : [instruction];
  byId("maze-instruction").textContent = lines.join("\n");
  byId("maze-questions").replaceChildren(...questions.map(asEntry));
}

/** A question and its lettered answers. Each has a span, to keep a letter with its answer. */
function asEntry(text) {
  const parts = text.split(BETWEEN_ANSWERS).flatMap((part) => [element("span", {}, part), " "]);
  return element("li", { dir: "auto" }, ...parts);
}

/** A maze's picture between copies of its words. */
export function asSheet(picture) {
  const [above, below] = ["maze-instruction", "maze-questions"].map((id) => {
    const copy = byId(id).cloneNode(true);
    copy.removeAttribute("id");
    copy.hidden = false;
    return copy;
  });
  return element("div", { class: "sheet" }, above, picture, below);
}
