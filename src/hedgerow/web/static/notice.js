// A message above the maze. It goes when it is closed, or when the user does something else.

import { byId } from "./dom.js";

export function showMessage(text, kind = "") {
  byId("notice").className = kind;
  byId("notice-text").textContent = text;
  byId("notice").hidden = false;
}

export function hideMessage() {
  byId("notice").hidden = true;
}

// While the stage is stale, the message says why, and stays until that is mended.
addEventListener(
  "click",
  ({ target }) => {
    const isMended = !byId("stage").classList.contains("stale");
    if (target.closest("#dismiss") || (isMended && !target.closest("#notice"))) hideMessage();
  },
  true,
);
