// A message above the maze. It goes when it is closed, or when the user does something else.

import { byId } from "./dom.js";

export function showMessage(text, kind = "") {
  byId("notice").className = kind;
  byId("notice-text").textContent = text;
  byId("notice").hidden = false;
  byId("retry").hidden = byId("offers").hidden = true;
}

export function hideMessage() {
  byId("notice").hidden = true;
}

// While the stage is stale, the message says why, and stays until that is mended.
addEventListener(
  "click",
  ({ target }) => {
    const isMended = !byId("stage").classList.contains("stale");
    // A click on a menu or a slider comes after its change, which may have brought the message.
    const isElsewhere = !target.closest("#notice, input, select");
    if (target.closest("#dismiss") || (isMended && isElsewhere)) hideMessage();
  },
  true,
);
