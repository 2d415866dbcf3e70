// The current maze, and what goes and stays with it when the state changes.
//
// The maze is replaced only when one of its settings is. Its start and finish are not among those:
// a puzzle that was designed for some ends keeps its walls for others. An opened file belongs to
// its maze, and goes with it. So do walls that were edited.

import { catalogue } from "./api.js";
import {
  addRule,
  cleared,
  EDITED,
  ENDS,
  FILE,
  ITEM_COUNTS,
  isSet,
  mazeQuery,
  state,
} from "./state.js";

const SETTINGS = catalogue.parameters.filter(
  (name) => ![...ENDS, ...EDITED, "designed_for"].includes(name),
);

let shown = {}; // the query of the last maze that was drawn, and its design
let shownWithEnds = null; // the query of the last one that was drawn with a start and finish

/** Take note of the scene that the present state gave. */
export function noteScene({ design, start }) {
  shown = { query: JSON.stringify(mazeQuery()), design };
  if (start) shownWithEnds = shown.query;
}

/** Whether the maze has been seen with a start and finish, which Play lends one that has none. */
export const wasShownWithEnds = () => shownWithEnds === JSON.stringify(mazeQuery());

const differ = (before, names) => names.some((name) => before[name] !== state[name]);

addRule((before, patch) => {
  if (differ(before, SETTINGS))
    return { ...cleared(["designed_for", "unsolvable", ...FILE, ...EDITED]), ...patch };
  const design = shown.query === JSON.stringify(mazeQuery(before)) && shown.design;
  if (!design || !differ(before, ENDS)) return {};
  // A way to choose a hidden picture's ends asks for a solution that draws it between them.
  const isRedesigned = design.reveals && Boolean(patch.endpoints);
  return { designed_for: isRedesigned || design.ends === state.endpoints ? "" : design.ends };
});

// Ends are chosen in the walls as they stand, and then stay where they are while those are edited.
addRule((before) => {
  if (!state.walls) return cleared(EDITED);
  if (!differ(before, ENDS)) return {};
  if (ITEM_COUNTS.some((name) => isSet(name))) return cleared(EDITED); // that is another maze
  const isChosenForUs = state.endpoints || Boolean(state.start) !== Boolean(state.finish);
  return { ends_chosen_in: isChosenForUs ? before.walls : "" };
});
