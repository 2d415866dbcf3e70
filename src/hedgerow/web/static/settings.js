// The controls that choose the maze, and how each change affects the others.

import { byName, catalogue } from "./api.js";
import { byId, element } from "./dom.js";
import { bind } from "./form.js";
import { cleared, ENDS, ICONS, isOn, isSet, state, suggestedEnds } from "./state.js";
import { t } from "./words.js";

const options = byName(catalogue.maze);
const SWITCH = { schema: { type: "boolean" } };
const OUTLINES = ["shape", "text", "mask", "invert", "text_lines"];
const PICTURES = ["reveal", "reveal_mask"];
const SIZED_BY = [...OUTLINES, ...PICTURES];
const notes = new Map();
let plainSize = null; // to go back to after rings or an outline

export const RIVAL = "vs_";
export const ALGORITHM_OPTIONS = [
  ...new Set(
    Object.values(catalogue.algorithms).flatMap((one) => one.options.map(({ name }) => name)),
  ),
];
export const ALGORITHM_TITLES = Object.fromEntries(
  Object.entries(catalogue.algorithms).map(([name, one]) => [name, t(one.title)]),
);

export const algorithmOf = (prefix) =>
  state[`${prefix}algorithm`] ?? (prefix ? "growing-tree" : options.algorithm.schema.default);
/** A maze from a file has no carving to watch. */
export function solverOf(prefix) {
  const own = state.solver ?? (state.maze ? "breadth-first" : "");
  if (!prefix || !own) return own;
  return state[`${prefix}solver`] ?? (own === "a-star" ? "breadth-first" : "a-star");
}
/** Those that have a start and a finish whether or not they are asked for. */
const needsEnds = () =>
  state.difficulty === "expert" || [...PICTURES, ...ICONS, "trail"].some((name) => state[name]);
const hasEnds = () => isOn(state.solution) || needsEnds() || ENDS.some((name) => state[name]);
const can = (ability, grid) => catalogue.grids[grid ?? "square"]?.[ability] ?? true;
const takesShape = (grid) => can("columns", grid) || can("fitted", grid);
const isEmoji = (shape) => Boolean(shape) && !options.shape.schema.enum.includes(shape);
const isRound = (grid) => catalogue.grids[grid]?.round ?? false;

/** A size that fills the stage with cells large enough to follow. */
export function startingSize() {
  const { width, height } = byId("panes").getBoundingClientRect();
  const cell = Math.max(24, Math.sqrt((width * height) / 620));
  return {
    width: String(Math.max(Math.round(width / cell) - 2, 6)),
    height: String(Math.max(Math.round(height / cell) - 2, 6)),
  };
}

/** On another layout the old zoom and a chosen pair of cells mean nothing. */
function reshaped(patch) {
  const usual = state.start || state.finish || state.endpoints === suggestedEnds();
  const ends = usual ? { ...cleared(ENDS), endpoints: suggestedEnds({ ...state, ...patch }) } : {};
  return { ...ends, designed_for: "", zoom: "", ...patch };
}

function regridded(grid) {
  const lacking = cleared([
    ...(can("columns", grid) ? [] : ["scan", `${RIVAL}scan`]),
    ...(takesShape(grid) ? [] : ["shape"]),
    ...(can("wraps", grid) ? [] : ["wrap"]),
    ...(can("weaves", grid) ? [] : ["weave"]),
  ]);
  const next = { ...state, grid, ...lacking };
  const keepsSize = !isRound(grid) && !isRound(state.grid) && !SIZED_BY.some((name) => state[name]);
  return reshaped({ grid, ...lacking, ...(keepsSize ? {} : sizeFor(next)) });
}

function outlined(name, value) {
  const outline = { ...cleared(OUTLINES), [name]: value };
  return reshaped({ ...outline, ...sizeFor({ ...state, ...outline }) });
}

/** A hidden picture lays the solution itself, which rules out the other ways to shape that. */
function hiding(name, value) {
  const patch = {
    ...cleared([...PICTURES, "difficulty", "loops", "rooms", "prune", ...ENDS]),
    [name]: value,
  };
  return { ...patch, ...sizeFor({ ...state, ...patch }), zoom: "" };
}

/** Outlines and words choose their own size. A mask's code would take a cell a pixel. */
function sizeFor({ grid = "square", shape, text, reveal, reveal_mask, mask = reveal_mask }) {
  if (shape || text || reveal) return cleared(["width", "height"]);
  if (isRound(grid)) return { width: mask ? "24" : "10", height: "" };
  return mask
    ? { width: String((can("fitted", grid) ? 20 : 40) * catalogue.grids[grid].across), height: "" }
    : (plainSize ?? startingSize());
}

/** Put a line under a field, whose words `text()` gives. */
function annotate(field, text) {
  notes.set(field.box.appendChild(element("p", { class: "note" })), text);
}

function bindSolver(containerId, prefix, look) {
  const choices = Object.fromEntries(
    Object.entries(catalogue.solvers).map(([name, { title }]) => [
      name,
      t("Solver: {name}", { name: t(title) }),
    ]),
  );
  const value = () => solverOf(prefix);
  const field = bind(containerId, catalogue.solver, {
    key: `${prefix}solver`,
    choices,
    value,
    ...look,
  });
  annotate(field, () => catalogue.solvers[value()]?.about);
  return field;
}

function bindAlgorithm(containerId, prefix, label) {
  const own = ALGORITHM_OPTIONS.map((name) => prefix + name);
  const key = `${prefix}algorithm`;
  const edit = (value) => ({ ...cleared(own), [key]: value });
  const applies = () => !(prefix && solverOf(""));
  const value = () => algorithmOf(prefix);
  const look = { key, label, edit, value, choices: ALGORITHM_TITLES, when: applies };
  annotate(
    bind(containerId, options.algorithm, look),
    () => catalogue.algorithms[value()]?.texture,
  );
  for (const [name, algorithm] of Object.entries(catalogue.algorithms)) {
    const when = () => applies() && algorithmOf(prefix) === name;
    for (const option of algorithm.options.toSorted(
      (one, other) => other.look.half - one.look.half,
    ))
      bind(containerId, option, { key: prefix + option.name, when });
  }
}

const marks = bind(
  "switches",
  { name: "marks", ...SWITCH },
  {
    label: t("Start and finish"),
    value: () => String(hasEnds()),
    edit: (on) => (on ? { endpoints: suggestedEnds() } : cleared([...ENDS, "solution"])),
  },
);
bind(
  "switches",
  { name: "solution", ...SWITCH },
  {
    label: t("Solution"),
    edit: (solution) => ({
      solution,
      ...(hasEnds() || state.maze ? {} : { endpoints: suggestedEnds() }),
    }),
  },
);
bind("trail-fields", catalogue.trail);
bind("switches", { name: "shade", ...SWITCH }, { label: t("Shade by distance") });
bind(
  "switches",
  { name: "style", ...SWITCH },
  {
    label: t("Rounded corridors"),
    value: () => String(state.style === "inset"),
    edit: (on) => ({ style: on ? "inset" : "" }),
    when: () => !isSet("weave"),
  },
);

const subject = bindSolver("solver-fields", "", {});
bindSolver("solver-fields", RIVAL, {
  label: t("Raced against"),
  none: null,
  when: () => state.view === "compare" && Boolean(solverOf("")),
});
bindAlgorithm("algorithm-fields", "", t("Algorithm"));
bindAlgorithm("rival-fields", RIVAL, t("Compared with"));

// Every general option gets a control from its declaration. These are what some also do to others.
const resizing = (name) => (value) => reshaped({ [name]: value });
const placing = (name) => (value) => ({ endpoints: "", [name]: value });
const evenHeightFor = (wrap) =>
  wrap === "torus" && state.height % 2 ? { height: String(Number(state.height) + 1) } : {};
const EDITS = {
  width: resizing("width"),
  height: resizing("height"),
  invert: resizing("invert"),
  islands: resizing("islands"),
  grid: regridded,
  weave: (weave) => reshaped({ weave, ...cleared(["wrap", "floors", "rooms", "style"]) }),
  wrap: (wrap) => reshaped({ wrap, weave: "", ...evenHeightFor(wrap) }),
  floors: (floors) => reshaped({ floors, weave: "" }),
  shape: (value) => outlined("shape", value),
  mask: (value) => outlined("mask", value),
  text: (value) => (state.text && value ? reshaped({ text: value }) : outlined("text", value)),
  reveal: (value) => (state.reveal && value ? { reveal: value } : hiding("reveal", value)),
  reveal_mask: (value) => hiding("reveal_mask", value),
  endpoints: (endpoints) => ({ ...cleared(ENDS), endpoints }),
  start: placing("start"),
  finish: placing("finish"),
};
const WHEN = {
  height: () => !isRound(state.grid) || Boolean(state.height),
  shape: () => takesShape(state.grid),
  weave: () => can("weaves", state.grid) || Boolean(state.weave),
  wrap: () => can("wraps", state.grid) || Boolean(state.wrap),
};

const { width, height } = Object.fromEntries(
  catalogue.maze
    .filter((option) => option !== options.algorithm && option.look.section)
    .map((option) => {
      const { name, look } = option;
      return [
        name,
        bind(`${look.section}-fields`, option, { edit: EDITS[name], when: WHEN[name] }),
      ];
    }),
);

for (const option of catalogue.icons) bind("end-fields", option);
const emoji = bind("shape-fields", options.shape, {
  label: t("Or an emoji as the outline"),
  none: "🦕",
  isTyped: true,
  value: () => (isEmoji(state.shape) ? state.shape : ""),
  edit: EDITS.shape,
  when: WHEN.shape,
});
byId("shape-fields").firstChild.after(emoji.box);

export function describeSettings() {
  for (const [note, text] of notes) note.textContent = t(text() ?? "");
  subject.input.options[0].disabled = Boolean(state.maze);
  byId("rival-fields").parentElement.hidden ||= Boolean(solverOf(""));
  width.input.labels[0].textContent = isRound(state.grid) ? t("Rings") : t("Width");
  marks.input.disabled = needsEnds();
}

export function describeScene(scene) {
  if (!isRound(scene.grid) && ![...SIZED_BY, "maze"].some((name) => state[name])) {
    plainSize = { width: String(scene.width), height: String(scene.height) };
  }
  width.input.placeholder = scene.width;
  height.input.placeholder = scene.height;
  if (state.maze && scene.start && !ENDS.some((name) => state[name])) {
    marks.input.checked = true;
    marks.input.disabled = !isOn(state.solution); // the file's own marks stay
  }
}
