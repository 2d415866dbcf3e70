// The words that go with a maze: above it on the stage, and on paper.

import { byId } from "./dom.js";

export function showInstruction({ instruction }) {
  byId("instruction").textContent = instruction;
}

/** A copy of the words, to print with the maze. */
export function wordsToPrint() {
  const copy = byId("instruction").cloneNode(true);
  copy.removeAttribute("id");
  copy.hidden = false;
  return copy;
}
