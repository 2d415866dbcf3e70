// The page's whole state is its URL's query. Maze options keep the library's names.
//
// The form shows it, and the maze, the opened file and the book follow from it alone. Only a game
// is kept elsewhere, under a name that its maze gives it.

import { noteAddress, pushAddress } from "./address.js";
import { catalogue } from "./api.js";

const ONE_EDIT_MS = 1200;
const listeners = [];
const rules = [];
let lastEdit = { names: "", time: 0 };

export const ENDS = ["endpoints", "start", "finish"];
export const FILE = ["file", "file_legend", "file_start", "file_finish"];
export const EDITED = ["walls", "ends_chosen_in"];
export const ICONS = catalogue.icons.map(({ name }) => name);
export const ITEM_COUNTS = catalogue.maze
  .filter(({ look }) => look.section === "task")
  .map(({ name }) => name);
export let state = fromUrl();

export const onChange = (listener) => listeners.push(listener);
/** `rule(before, patch)` gives what else to change with a patch that was just applied. */
export const addRule = (rule) => rules.push(rule);
export const newSeed = () => String(Math.floor(Math.random() * 1e6));
export const isOn = (value) => ["true", "1", "yes"].includes(value?.toLowerCase());
export const isSet = (name, values = state) => Boolean(values[name]) && Number(values[name]) !== 0;
/** Whether no algorithm carved the maze as it stands: it was opened, or edited. */
export const isUncarved = () => Boolean(state.maze || state.walls);
export const suggestedEnds = ({ grid = "square", wrap } = state) =>
  wrap === "torus" ? "longest" : (catalogue.grids[grid]?.endpoints ?? "across");

/**
 * Set values; an empty one is removed. With `typed`, a run of edits is one step for Back, and one that
 * `continues` joins the present step.
 * `afterwards()` sees the new state, and may `amend` it before anything is shown.
 */
export function change(patch, { typed = false, continues = false, afterwards = () => {} } = {}) {
  const edit = { names: typed ? Object.keys(patch).join() : "", time: Date.now() };
  const isStillTyping =
    typed && edit.names === lastEdit.names && edit.time - lastEdit.time < ONE_EDIT_MS;
  lastEdit = edit;
  const before = state;
  amend(patch);
  for (const rule of rules) amend(rule(before, patch));
  afterwards();
  (continues || isStillTyping ? noteAddress : pushAddress)(state);
  notify();
}

export function amend(patch) {
  state = without({ ...state, ...patch }, []);
}

/** Note in the URL what is already on screen. */
export function remember(patch) {
  amend(patch);
  noteAddress(state);
}

/** An option that applies only with another keeps its value meanwhile, but is not sent. */
export const isNeeded = ({ needs = [] }, values = state) =>
  !needs.length || needs.some((name) => isSet(name, values));

export function mazeQuery(values = state) {
  const idle = catalogue.maze.filter((one) => !isNeeded(one, values)).map(({ name }) => name);
  return without(
    pick(values, values.maze ? ["maze", ...ENDS, ...EDITED] : catalogue.parameters),
    idle,
  );
}

export function pick(values, names) {
  return Object.fromEntries(
    names.filter((name) => values[name]).map((name) => [name, values[name]]),
  );
}

export function without(values, names) {
  return pick(
    values,
    Object.keys(values).filter((name) => !names.includes(name)),
  );
}

export function withPrefix(prefix) {
  const own = Object.entries(state).filter(([name]) => name.startsWith(prefix));
  return Object.fromEntries(own.map(([name, value]) => [name.slice(prefix.length), value]));
}

export const cleared = (names) => Object.fromEntries(names.map((name) => [name, ""]));

function fromUrl() {
  return without(Object.fromEntries(new URLSearchParams(location.search)), []);
}

function notify() {
  for (const listener of listeners) listener();
}

addEventListener("popstate", () => {
  [state, lastEdit] = [fromUrl(), { names: "", time: 0 }];
  notify();
});
