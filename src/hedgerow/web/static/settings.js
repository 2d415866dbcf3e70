// The controls that choose the maze, and how each change affects the others.

import { byName, catalogue } from "./api.js";
import { losersTo } from "./clashes.js";
import { byId, element } from "./dom.js";
import { bind, labelled, mendWith, RIVAL, showState } from "./form.js";
import { isSwitchedOn } from "./scene.js";
import { isUsersSize, largerThatWorks, noteTyped, SIDES, wasTyped } from "./sizes.js";
import {
  cleared,
  ENDS,
  ICONS,
  ITEM_COUNTS,
  isOn,
  isSet,
  isUncarved,
  pick,
  state,
  suggestedEnds,
} from "./state.js";
import { bindTask, needsCarving, taskOf } from "./task.js";
import { t } from "./words.js";

const options = byName(catalogue.maze);
const SWITCH = { schema: { type: "boolean" } };
const PICTURES = ["reveal", "reveal_mask"];
const ARTS = ["picture", "photo"];
const SIZED_BY = ["shape", "text", "mask", ...ARTS, ...PICTURES];
const DECIDE_THE_CELLS = ["grid", "width", "height", "invert", "islands", ...SIZED_BY];
const NEED_A_LARGER_MAZE = ["trail", "quiz", "rooms", ...ITEM_COUNTS];
const ONE_EMOJI =
  /^(\p{RI}{2}|(\p{ExtPict}\p{EMod}?\uFE0F?)(\u200D\p{ExtPict}\p{EMod}?\uFE0F?)*)$/u;
// How a maze fills the stage: its smallest cell in pixels, and the rest in cells.
const FOR_WALLS = { leastCell: 24, cells: 620, margin: 2, leastSide: 6 };
const FOR_A_QUIZ = { leastCell: 90, cells: 60, margin: 1, leastSide: 4 };
const USUAL_RINGS = 10;
const descriptions = []; // functions that bring a field's note and lock up to date
let shownWidth = null;
let markedFile = null; // an opened maze that has a start and finish of its own
let fileWithItems = {}; // an opened `maze` that has some, and its `task`
let plainSize = null; // to go back to after rings or an outline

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
export const itemsAskedFor = () => ITEM_COUNTS.find((name) => isSet(name));
/** The task of an opened maze, whose items can be neither moved nor taken away. */
export const filesTask = () =>
  (state.maze && state.maze === fileWithItems.maze && fileWithItems.task) || "";
export function whyNoCarving() {
  if (state.walls) return t("An edited maze has no carving to watch.");
  return state.maze && t("An opened file has no carving to watch.");
}
/** A maze that was opened or edited has no carving to watch, and no solver knows the rules of items. */
export function solverOf(prefix) {
  if (itemsAskedFor()) return "";
  const own = state.solver ?? (isUncarved() ? "breadth-first" : "");
  if (!prefix || !own) return own;
  return state[`${prefix}solver`] ?? (own === "a-star" ? "breadth-first" : "a-star");
}
/** The setting, if any, that brings a start and a finish whether or not they are asked for. */
function needOfEnds() {
  if (state.difficulty === "expert") return { option: "difficulty", value: "expert" };
  const option =
    [...ARTS, ...PICTURES, ...ICONS, "trail", "quiz"].find((name) => state[name]) ??
    itemsAskedFor();
  return option && { option };
}
const hasChosenEnds = () => ENDS.some((name) => state[name]);
const hasEnds = () => isOn(state.solution) || Boolean(needOfEnds()) || hasChosenEnds();
const showsFilesMarks = () => state.maze === markedFile && !hasChosenEnds();
const hasFigure = () => SIZED_BY.some((name) => state[name]);
const isTypedIn = (shape) => Boolean(shape) && !options.shape.schema.enum.includes(shape);
const isSlip = (shape) => isTypedIn(shape) && !ONE_EMOJI.test(shape);
const isRound = (grid) => catalogue.grids[grid]?.round ?? false;

/** A size that fills the stage with cells large enough to follow. */
export function startingSize({ leastCell, cells, margin, leastSide } = FOR_WALLS) {
  const { width, height } = byId("panes").getBoundingClientRect();
  const cell = Math.max(leastCell, Math.sqrt((width * height) / cells));
  const across = (length) => String(Math.max(Math.round(length / cell) - margin, leastSide));
  return { width: across(width), height: across(height) };
}

/** A quiz needs large cells, and an algorithm that gives many forks to ask at. */
function suitedTo(task) {
  const isQuiz = task === "quiz";
  if (isUncarved() || isQuiz === isSet("quiz")) return {};
  const isUntuned = !["algorithm", ...ALGORITHM_OPTIONS].some((name) => state[name]);
  const algorithm = isQuiz && isUntuned ? { algorithm: catalogue.quizAlgorithm } : {};
  if (isUsersSize() || hasFigure()) return algorithm;
  const size = isRound(state.grid)
    ? { width: String(isQuiz ? FOR_A_QUIZ.leastSide : USUAL_RINGS), height: "" }
    : startingSize(isQuiz ? FOR_A_QUIZ : FOR_WALLS);
  return { ...algorithm, ...resized(size) };
}

/** On another layout the old zoom means nothing, and a chosen start or finish may be gone. */
function reshaped(patch) {
  const next = { ...state, ...patch };
  const [start, finish] = [placeOn(next, state.start), placeOn(next, state.finish)];
  const hadPlaces = state.start || state.finish;
  const takesUsual = hadPlaces ? !start && !finish : state.endpoints === suggestedEnds();
  const usual = takesUsual ? { endpoints: suggestedEnds(next) } : {};
  return { start, finish, ...usual, designed_for: "", zoom: "", ...patch };
}

/** A position as the `next` layout spells it, or "" if that may have no such cell. */
function placeOn(next, position = "") {
  const [x, y, floor = 0] = position.match(/-?\d+/g)?.map(Number) ?? [];
  const floors = Number(next.floors || 1);
  const hasSameCells = DECIDE_THE_CELLS.every((name) => (next[name] ?? "") === (state[name] ?? ""));
  if (y === undefined || floor >= floors || !(hasSameCells || isInRectangle(next, x, y))) return "";
  return String(floors > 1 ? [x, y, floor] : [x, y]);
}

/** Whether a layout is a full rectangle of a known size, with this column and row. */
function isInRectangle(layout, x, y) {
  const { grid, width, height } = layout;
  const hasColumns = catalogue.grids[grid || options.grid.schema.default]?.columns;
  if (!hasColumns || SIZED_BY.some((name) => layout[name])) return false;
  return x < Number(width || height) && y < Number(height || width);
}

/** A new layout whose size is ours to choose. Hexagons meet round a torus only in pairs of rows. */
function resized(patch) {
  const { wrap, height } = { ...state, ...patch };
  const isOdd = wrap === "torus" && height % 2;
  return reshaped(isOdd ? { ...patch, height: String(Number(height) + 1) } : patch);
}

function regridded(grid) {
  const keepsSize = !isRound(grid) && !isRound(state.grid) && !hasFigure();
  return resized({ grid, ...(keepsSize ? {} : sizeFor({ ...state, grid })) });
}

/** Round a figure, the side that the user did not type follows the one that they did. */
function sized(side, value) {
  const other = SIDES.find((one) => one !== side);
  const follows = isRound(state.grid) ? other === "height" : hasFigure() && !wasTyped(other);
  noteTyped(side, value);
  return reshaped({ [side]: value, ...(follows && value ? { [other]: "" } : {}) });
}

/** One figure in place of another keeps a size that the user typed for it. */
function keepsSizeWith(name, value) {
  const { text, reveal } = { ...state, [name]: value };
  const isReplaced = Boolean(state[name] && value);
  // Words hidden within words choose no size of their own.
  return text && reveal ? isReplaced || isUsersSize() : isReplaced && isUsersSize();
}

function outlined(name, value) {
  const ofTheOldMask = name === "mask" ? cleared(["invert", "text_lines"]) : {};
  const size = keepsSizeWith(name, value) ? {} : sizeFor({ ...state, [name]: value });
  return resized({ [name]: value, ...ofTheOldMask, ...size });
}

/** In place of the suggested ends, a hidden picture chooses those that suit it. */
function hiding(name, value) {
  if (state[name] && keepsSizeWith(name, value)) return { [name]: value };
  const patch = outlined(name, value);
  return value && patch.endpoints ? { ...patch, endpoints: "" } : patch;
}

/** Outlines and words choose their own size. A mask's code would take a cell a pixel. */
function sizeFor({ grid, shape, text, reveal, reveal_mask, mask, ...others }) {
  if (shape || text || reveal || ARTS.some((name) => others[name]))
    return cleared(["width", "height"]);
  const hasPicture = Boolean(mask || reveal_mask);
  if (isRound(grid)) return { width: hasPicture ? "24" : String(USUAL_RINGS), height: "" };
  if (!hasPicture) return plainSize ?? startingSize();
  const { fitted, across } = catalogue.grids[grid] ?? catalogue.grids[options.grid.schema.default];
  return { width: String((fitted ? 20 : 40) * across), height: "" };
}

/** The larger size that mends a refusal, unless the user typed the size. */
function roomFor({ option }) {
  if (isUncarved() || isUsersSize()) return null;
  const size = pick(state, SIDES);
  const hasSize = Object.keys(size).length > 0;
  // Without a size, the library has already tried wider mazes for a figure.
  const isTooFine = hasSize && [...SIZED_BY, "width"].includes(option);
  if (!isTooFine && !NEED_A_LARGER_MAZE.includes(option)) return null;
  if (!hasSize && !shownWidth) return null;
  return largerThatWorks(hasSize ? size : { width: shownWidth }, resized);
}
mendWith(roomFor, (label) => t("The maze is now larger, to make way for “{label}”.", { label }));

/** Put a line under a field, whose words `text()` gives. */
function annotate(field, text) {
  const note = field.box.appendChild(element("p", { class: "note" }));
  descriptions.push(() => (note.textContent = text() || ""));
}

/** Lock a field whenever `reason()` gives one, and say it underneath. */
function lock(field, reason) {
  annotate(field, reason);
  descriptions.push(() => (field.input.disabled = Boolean(reason())));
}

const staysOnFor = (cause) => t("Stays on for “{cause}”.", { cause: labelled(cause) });
const notWith = (cause) => t("Not with “{cause}”.", { cause: labelled(cause) });

/** An algorithm's option is too slight to turn others off, so its menu bars what would clash. */
function barClashes(field, name) {
  descriptions.push(() => {
    for (const choice of field.input.options) {
      const valueIfChosen = (option) => (option === name ? choice.value : state[option]);
      const [cause] = losersTo(name, "maze", valueIfChosen);
      choice.disabled = Boolean(cause);
      choice.label = cause ? `${choice.text} – ${notWith(cause)}` : choice.text;
    }
  });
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
  annotate(field, () => t(catalogue.solvers[value()]?.about ?? ""));
  return field;
}

function bindAlgorithm(containerId, prefix, label) {
  const own = ALGORITHM_OPTIONS.map((name) => prefix + name);
  const key = `${prefix}algorithm`;
  const edit = (value) => ({ ...cleared(own), [key]: value });
  const applies = () => !(prefix && solverOf(""));
  const value = () => algorithmOf(prefix);
  const look = { key, label, edit, value, choices: ALGORITHM_TITLES, when: applies };
  annotate(bind(containerId, options.algorithm, look), () =>
    t(catalogue.algorithms[value()]?.texture ?? ""),
  );
  for (const [name, algorithm] of Object.entries(catalogue.algorithms)) {
    const when = () => applies() && algorithmOf(prefix) === name;
    const halvesFirst = [...algorithm.options].sort(
      (one, other) => other.look.half - one.look.half,
    );
    for (const option of halvesFirst) {
      const field = bind(containerId, option, { key: prefix + option.name, when });
      if (field.input.options) barClashes(field, option.name);
    }
  }
}

const marks = bind(
  "switches",
  { name: "marks", ...SWITCH },
  {
    label: t("Start and finish"),
    value: () => String(hasEnds() || showsFilesMarks() || Boolean(filesTask())),
    edit: (on) => (on ? { endpoints: suggestedEnds() } : cleared([...ENDS, "solution"])),
    clear: ENDS,
  },
);
lock(marks, () => {
  if (filesTask()) return staysOnFor({ option: "task", value: filesTask() });
  if (showsFilesMarks() && isOn(state.edit)) return t("To move them, turn Edit off first.");
  if (showsFilesMarks()) return t("The opened file has its own. Pick two cells to move them.");
  return needOfEnds() && staysOnFor(needOfEnds());
});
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
const shade = bind(
  "switches",
  { name: "shade", ...SWITCH },
  { label: t("Shade by distance"), value: () => String(isSwitchedOn("shade")) },
);
lock(shade, () => isSet("starts") && notWith({ option: "task", value: "starts" }));
const rounded = bind(
  "switches",
  { name: "style", ...SWITCH },
  {
    label: t("Rounded corridors"),
    value: () => String(state.style === "inset" || isSet("weave")),
    edit: (on) => ({ style: on ? "inset" : "" }),
  },
);
lock(rounded, () => isSet("weave") && staysOnFor({ option: "weave" }));
bind("switches", { name: "edit", ...SWITCH }, { label: t("Edit") });

const subject = bindSolver("solver-fields", "", {});
annotate(subject, whyNoCarving);
lock(subject, () => itemsAskedFor() && t("Solvers know only walls, so they cannot do this task."));
bindSolver("solver-fields", RIVAL, {
  label: t("Raced against"),
  none: null,
  when: () => state.view === "compare" && Boolean(solverOf("")),
});
bindAlgorithm("algorithm-fields", "", t("Algorithm"));
bindAlgorithm("rival-fields", RIVAL, t("Compared with"));

// Every general option gets a control from its declaration. Some change the size or the ends too.
const reshaping = (name) => (value) => reshaped({ [name]: value });
const EDITS = {
  width: (value) => sized("width", value),
  height: (value) => sized("height", value),
  invert: reshaping("invert"),
  islands: reshaping("islands"),
  weave: reshaping("weave"),
  floors: reshaping("floors"),
  grid: regridded,
  wrap: (wrap) => resized({ wrap }),
  shape: (value) => outlined("shape", value),
  mask: (value) => outlined("mask", value),
  text: (value) => outlined("text", value),
  ...Object.fromEntries(ARTS.map((name) => [name, (value) => outlined(name, value)])),
  reveal: (value) => hiding("reveal", value),
  reveal_mask: (value) => hiding("reveal_mask", value),
};
const VALUES = {
  shape: () => (isSlip(state.shape) ? "" : state.shape),
  grid: () => state.grid ?? (ARTS.some((name) => state[name]) ? catalogue.artGrid : ""),
};

const controls = Object.fromEntries(
  catalogue.maze
    .filter((option) => option !== options.algorithm && option.look.section)
    .filter(({ name }) => !ITEM_COUNTS.includes(name))
    .map((option) => {
      const { name, look } = option;
      const own = { edit: EDITS[name], value: VALUES[name] };
      if (ENDS.includes(name)) own.when = () => !filesTask();
      return [name, bind(`${look.section}-fields`, option, own)];
    }),
);
const { width, height } = controls;
lock(height, () => {
  const isIdle = isRound(state.grid) && [undefined, state.width].includes(state.height);
  return isIdle && notWith({ option: "grid", value: state.grid });
});

const task = bindTask(
  "task-fields",
  { ...options, ...byName(catalogue.taskLooks) },
  { fixedTask: filesTask, alsoFor: suitedTo },
);
lock(task, () => filesTask() && t("The opened file has its own."));
descriptions.push(() => {
  for (const choice of task.input.options)
    choice.disabled = Boolean(state.maze) && needsCarving(choice.value);
});

for (const option of catalogue.icons) bind("end-fields", option);
const emoji = bind("shape-fields", options.shape, {
  label: t("Or an emoji as the outline"),
  none: t("Type or paste one"),
  isTyped: true,
  value: () => (isTypedIn(state.shape) ? state.shape : ""),
  holdsValue: () => isTypedIn(state.shape),
  edit: EDITS.shape,
});
controls.shape.box.after(emoji.box);
const art = bind("shape-fields", catalogue.art, {
  when: () => Boolean(state.picture),
});
controls.picture.box.after(art.box);

export function describeSettings() {
  for (const describe of descriptions) describe();
  subject.input.options[0].disabled = isUncarved();
  byId("rival-fields").parentElement.hidden ||= Boolean(solverOf(""));
  width.input.labels[0].textContent = isRound(state.grid) ? t("Rings") : t("Width");
}

/** Take note of an opened maze's items, which only its scene tells of. */
export function noteItems({ itemKinds }) {
  if (!state.maze || !itemKinds.length || filesTask()) return;
  const has = (name) => itemKinds.some((kind) => name === `${kind}s`);
  fileWithItems = { maze: state.maze, task: taskOf(has) };
  showState();
  describeSettings();
}

export function describeScene(scene) {
  if (!isRound(scene.grid) && ![...SIZED_BY, "maze"].some((name) => state[name])) {
    plainSize = { width: String(scene.width), height: String(scene.height) };
  }
  shownWidth = scene.width;
  width.input.placeholder = scene.width;
  height.input.placeholder = scene.height;
  if (state.maze && scene.start && !hasEnds()) {
    markedFile = state.maze;
    marks.show("true");
    describeSettings();
  }
}
