// The controls that choose the maze, and how each change affects the others.

import { byName, catalogue } from "./api.js";
import { byId, element } from "./dom.js";
import { bind } from "./form.js";
import { cleared, ENDS, isOn, state, suggestedEnds } from "./state.js";

const options = byName(catalogue.maze);
const SWITCH = { schema: { type: "boolean" } };
const OUTLINES = ["shape", "text", "mask", "invert"];
const LABELS = {
  scan: "Hunt by",
  hunt_chance: "Chance of hunting early",
  max_walk: "Longest walk",
  pick: "Which cell grows next",
};
const textures = new Map();
let plainSize = null; // to go back to after rings or an outline

export const RIVAL = "vs_";
export const ALGORITHM_OPTIONS = [
  ...new Set(Object.values(catalogue.algorithms).flatMap((one) => one.options)),
];
export const ALGORITHM_TITLES = Object.fromEntries(
  Object.entries(catalogue.algorithms).map(([name, one]) => [name, one.title]),
);

export const algorithmOf = (prefix) =>
  state[`${prefix}algorithm`] ?? (prefix ? "growing-tree" : options.algorithm.schema.default);
const hasEnds = () => isOn(state.solution) || ENDS.some((name) => state[name]);
const hasColumns = (grid) => catalogue.grids[grid ?? "square"]?.columns ?? true;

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
  const usual = state.start || state.finish || state.endpoints === suggestedEnds(state.grid);
  const ends = usual
    ? { ...cleared(ENDS), endpoints: suggestedEnds(patch.grid ?? state.grid) }
    : {};
  return { ...ends, zoom: "", ...patch };
}

function regridded(grid) {
  const rings = hasColumns(grid) ? {} : cleared(["shape", "scan", `${RIVAL}scan`]);
  const next = { ...state, grid, ...rings };
  const keepsSize =
    hasColumns(grid) && hasColumns(state.grid) && !OUTLINES.some((name) => state[name]);
  return reshaped({ grid, ...rings, ...(keepsSize ? {} : sizeFor(next)) });
}

function outlined(name, value) {
  const outline = { ...cleared(OUTLINES), [name]: value };
  return reshaped({ ...outline, ...sizeFor({ ...state, ...outline }) });
}

/** Outlines and words choose their own size. A mask's code would take a cell a pixel. */
function sizeFor({ grid = "square", shape, text, mask }) {
  if (shape || text) return cleared(["width", "height"]);
  if (!hasColumns(grid)) return { width: mask ? "24" : "10", height: "" };
  return mask
    ? { width: String(40 * catalogue.grids[grid].across), height: "" }
    : (plainSize ?? startingSize());
}

function bindAlgorithm(containerId, prefix, label) {
  const own = ALGORITHM_OPTIONS.map((name) => prefix + name);
  const key = `${prefix}algorithm`;
  const edit = (value) => ({ ...cleared(own), [key]: value });
  bind(containerId, options.algorithm, {
    key,
    label,
    edit,
    choices: ALGORITHM_TITLES,
    value: () => algorithmOf(prefix),
  });
  textures.set(prefix, byId(containerId).appendChild(element("p", { class: "note" })));
  const halfFirst = (name) => (["scan", "max_walk"].includes(name) ? 0 : 1);
  for (const name of ALGORITHM_OPTIONS.toSorted(
    (one, other) => halfFirst(one) - halfFirst(other),
  )) {
    const when = () => Boolean(catalogue.algorithms[algorithmOf(prefix)]?.options.includes(name));
    const none = options[name].schema.default === undefined ? "No limit" : undefined;
    bind(containerId, options[name], {
      key: prefix + name,
      label: LABELS[name],
      half: !halfFirst(name),
      when,
      none,
    });
  }
}

const marks = bind(
  "switches",
  { name: "marks", ...SWITCH },
  {
    label: "Start and finish",
    value: () => String(hasEnds()),
    edit: (on) => (on ? { endpoints: suggestedEnds(state.grid) } : cleared([...ENDS, "solution"])),
  },
);
bind(
  "switches",
  { name: "solution", ...SWITCH },
  {
    edit: (solution) => ({
      solution,
      ...(hasEnds() || state.maze ? {} : { endpoints: suggestedEnds(state.grid) }),
    }),
  },
);
bind("switches", { name: "shade", ...SWITCH }, { label: "Shade by distance" });

bindAlgorithm("algorithm-fields", "", "Algorithm");
bindAlgorithm("rival-fields", RIVAL, "Compared with");

const width = bind("size-fields", options.width, {
  half: true,
  edit: (value) => reshaped({ width: value }),
});
const height = bind("size-fields", options.height, {
  half: true,
  when: () => hasColumns(state.grid) || Boolean(state.height),
  edit: (value) => reshaped({ height: value }),
});
bind("size-fields", options.grid, { label: "Cells", half: true, edit: regridded });
bind("size-fields", options.seed, { half: true });

bind("shape-fields", options.shape, {
  label: "Outline",
  none: "None",
  when: () => hasColumns(state.grid),
  edit: (value) => outlined("shape", value),
});
bind("shape-fields", options.text, {
  label: "Words",
  none: "Such as a name",
  edit: (value) => (state.text && value ? reshaped({ text: value }) : outlined("text", value)),
});
bind("shape-fields", options.mask, {
  label: "Picture (its figure becomes the maze)",
  edit: (value) => outlined("mask", value),
});
bind("shape-fields", options.invert, {
  label: "Fill the background instead",
  when: () => Boolean(state.mask),
  edit: (invert) => reshaped({ invert }),
});

bind("extra-fields", options.difficulty, { none: "Any" });
bind("extra-fields", options.loops, { label: "Dead ends opened into loops" });
bind("extra-fields", options.rooms, {
  half: true,
  edit: (rooms) => ({ rooms, ...(Number(rooms) ? {} : { room_size: "" }) }),
});
bind("extra-fields", options.room_size, {
  half: true,
  none: "3-5",
  when: () => Number(state.rooms) > 0,
});

bind("end-fields", options.endpoints, {
  label: "Choose them by",
  none: "Clicking or typing",
  edit: (endpoints) => ({ ...cleared(ENDS), endpoints }),
});
for (const name of ["start", "finish"]) {
  bind("end-fields", options[name], {
    half: true,
    none: "x,y",
    edit: (value) => ({ endpoints: "", [name]: value }),
  });
}

export function describeSettings() {
  for (const [prefix, note] of textures)
    note.textContent = catalogue.algorithms[algorithmOf(prefix)]?.texture ?? "";
  width.input.labels[0].textContent = hasColumns(state.grid) ? "Width" : "Rings";
  marks.input.disabled = false;
}

export function describeScene(scene) {
  if (hasColumns(scene.grid) && ![...OUTLINES, "maze"].some((name) => state[name])) {
    plainSize = { width: String(scene.width), height: String(scene.height) };
  }
  width.input.placeholder = scene.width;
  height.input.placeholder = scene.height;
  if (state.maze && scene.start && !ENDS.some((name) => state[name])) {
    marks.input.checked = true;
    marks.input.disabled = !isOn(state.solution); // the file's own marks stay
  }
}
