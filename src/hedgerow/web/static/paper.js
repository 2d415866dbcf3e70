// What the browser prints: whatever is on the stage at that moment, or why there is nothing.

import { byId, element } from "./dom.js";
import { asSheet } from "./instruction.js";
import { viewports } from "./stage.js";
import { t } from "./words.js";

function sheets() {
  const stage = byId("stage");
  if (stage.ariaBusy === "true" || stage.classList.contains("stale"))
    return [element("p", {}, t("There is nothing to print until the page shows it."))];
  const shown = viewports.filter(({ canvas, painter }) => painter && !canvas.closest("[hidden]"));
  const [first, second] = shown.map(({ painter }) => painter.toPrint());
  if (!first) return []; // a book prints its own pages
  const mazes = second && !second.isEqualNode(first) ? [first, second] : [first];
  return mazes.map(asSheet);
}

addEventListener("beforeprint", () => byId("paper").replaceChildren(...sheets()));
addEventListener("afterprint", () => byId("paper").replaceChildren());
