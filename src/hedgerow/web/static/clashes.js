// Options that cannot go together, from the library's table. The latest choice wins.

import { catalogue } from "./api.js";
import { t } from "./words.js";

function holds({ values, off }, value = "") {
  if (values.length) return values.includes(value.toLowerCase());
  return Boolean(value) && value !== off && Number(value) !== off;
}

/**
 * The options that must go off now that `chosen` has its value. `table` is "maze", "book" or
 * "file", and `currentValue(option)` gives any option's value as text.
 */
export function losersTo(chosen, table, currentValue) {
  const losers = new Map();
  for (const { sides, unless } of catalogue.clashes[table]) {
    const other = sides[1 - sides.findIndex(({ option }) => option === chosen)];
    if (!other || (unless && currentValue(unless))) continue;
    if (!sides.every((side) => holds(side, currentValue(side.option)))) continue;
    const value = other.values.length ? currentValue(other.option) : null;
    losers.set(other.option, { option: other.option, value });
  }
  return [...losers.values()];
}

/** The notice for a choice that turned others off, from their labels, which may have commas. */
export const turnedOff = (winner, losers) =>
  t("Turned off to make way for “{winner}”: {losers}.", { winner, losers: losers.join("; ") });
