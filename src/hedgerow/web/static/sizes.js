// Whose the maze's size is. One that the user typed stays; any other gives way to their choices.

import { get } from "./api.js";
import { lookQuery, shownQuery } from "./scene.js";
import { state, without } from "./state.js";
import { store, stored } from "./storage.js";
import { Refusal } from "./wire.js";

export const SIDES = ["width", "height"];
const GROWTHS = [1.25, 1.5, 2, 3, 5]; // times the size that was too small

const typed = stored("typed-size") ?? {}; // a link does not say who chose its size

export function noteTyped(side, value) {
  typed[side] = value;
  store("typed-size", typed);
}

export const wasTyped = (side) => Boolean(state[side]) && state[side] === typed[side];
export const isUsersSize = () => SIDES.some(wasTyped);

/**
 * The first change to a larger size with which the maze can be made, or null.
 * `resized(size)` gives all that changes with a size.
 */
export async function largerThatWorks(size, resized) {
  const query = { ...shownQuery(), ...lookQuery() };
  const grown = (growth) =>
    Object.entries(size).map(([side, cells]) => [side, String(Math.ceil(cells * growth))]);
  for (const patch of GROWTHS.map((growth) => resized(Object.fromEntries(grown(growth))))) {
    try {
      await get("scene", without({ ...query, ...patch }, []));
      return patch;
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  }
  return null;
}
