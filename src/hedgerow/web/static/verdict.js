// Says whether a draft is perfect, and why not.

import { byId } from "./dom.js";
import { counted, t } from "./words.js";

/** A `remark` takes the place of the explanation. */
export function showVerdict({ loops, parts, cutOff }, remark = "") {
  const isPerfect = !loops && !parts;
  byId("verdict").classList.toggle("perfect", isPerfect);
  write("verdict-title", isPerfect ? t("Perfect") : t("Not perfect"));
  write("verdict-loops", loops ? counted("{count} loop", "{count} loops", loops) : "");
  write(
    "verdict-parts",
    parts ? counted("{count} part cut off", "{count} parts cut off", parts) : "",
  );
  write("verdict-reason", remark || reasonFor(loops, parts, cutOff.length > parts));
}

function reasonFor(loops, parts, isBlank) {
  if (isBlank) return t("Every cell is walled in. Drag through some to carve a passage.");
  if (loops && parts) return t("Some cells have two paths between them, and some have none.");
  if (loops) return t("A loop gives two paths between its cells. Build a wall across it.");
  if (parts) return t("No path leads into the hatched cells. Open a wall to join them.");
  return t("Exactly one path joins any two cells.");
}

/** A screen reader reads a text out whenever it is replaced. */
function write(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
}
