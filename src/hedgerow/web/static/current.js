// The current maze, and what goes and stays with it when the state changes.
//
// The maze is replaced only when one of its settings is. Its start and finish are not among those:
// a puzzle that was designed for some ends keeps its walls for others. An opened file belongs to
// its maze, and goes with it.

import { catalogue } from "./api.js";
import { addRule, cleared, ENDS, FILE, mazeQuery, state } from "./state.js";

const SETTINGS = catalogue.parameters.filter((name) => ![...ENDS, "designed_for"].includes(name));

let shown = {}; // the query of the last maze that was drawn, and its design

/** Take note of the scene that the present state gave. */
export function noteScene({ design }) {
  shown = { query: JSON.stringify(mazeQuery()), design };
}

addRule((before, patch) => {
  const differ = (names) => names.some((name) => before[name] !== state[name]);
  if (differ(SETTINGS)) return { ...cleared(["designed_for", ...FILE]), ...patch };
  const design = shown.query === JSON.stringify(mazeQuery(before)) && shown.design;
  if (!design || !differ(ENDS)) return {};
  // A way to choose a hidden picture's ends asks for a solution that draws it between them.
  const isRedesigned = design.reveals && Boolean(patch.endpoints);
  return { designed_for: isRedesigned || design.ends === state.endpoints ? "" : design.ends };
});
