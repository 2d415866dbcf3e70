// The Task menu, and the few fields of the task that is chosen. The maze and the book each have one.
//
// The menu has no place in the state: it shows which of the tasks' own options are there.

import { bind } from "./form.js";
import { cleared, isSet, state } from "./state.js";
import { t } from "./words.js";

// Each task's title, and the options that choosing it sets.
const TASKS = {
  both: [t("Keys and treasures"), { keys: "2", treasures: "4" }],
  keys: [t("Keys and locks"), { keys: "3" }],
  treasures: [t("Treasures"), { treasures: "5" }],
  hazards: [t("Hazards"), { hazards: "4" }],
  starts: [t("False starts"), { starts: "4" }],
  trail: [t("Trail"), { trail: "2,4,6,8,10,12,14,16,18,20" }],
  quiz: [t("Quiz"), { quiz: "times:7" }],
};
const MENU = ["keys", "treasures", "both", "hazards", "starts", "trail", "quiz"];
const COUNTS = { keys: [1, 6], treasures: [1, 10], hazards: [1, 20], starts: [2, 6] };
const PICTURES = {
  keys: ["key_icon", "lock_icon"],
  treasures: ["treasure_icon"],
  hazards: ["hazard_icon"],
};
const OPTIONS = [...Object.keys(COUNTS), "trail", "quiz"];

const optionsOf = (task) => Object.keys(TASKS[task]?.[1] ?? {});

/** The task that some options make, where `has(name)` tells which are given. */
export const taskOf = (has) => Object.keys(TASKS).find((task) => optionsOf(task).every(has)) ?? "";

/** The pictures for items that a form's `values` do not ask for. They are kept, but not sent. */
export const idlePictures = (values) =>
  Object.entries(PICTURES).flatMap(([name, pictures]) => (isSet(name, values) ? [] : pictures));

export const needsCarving = (task) => optionsOf(task).some((name) => name in COUNTS);

function countsFrom([least, most]) {
  const counts = Array.from({ length: most - least + 1 }, (_, place) => String(least + place));
  return Object.fromEntries(counts.map((count) => [count, count]));
}

/**
 * Bind the menu and its fields, and return the menu's. `options` are the form's, by name, and
 * `looks` has its own looks for any of them. `fixedTask()` may give a task that is not in the state,
 * and `alsoFor(task)` what else changes with a choice.
 */
export function bindTask(
  containerId,
  options,
  { prefix = "", looks = {}, fixedTask, alsoFor } = {},
) {
  const fields = {};
  // A trail that was emptied, to type another, keeps its field.
  const isInUse = (name) =>
    name === "trail"
      ? Boolean(state[prefix + name]) || document.activeElement === fields.trail?.input
      : isSet(prefix + name);
  const offered = MENU.filter((task) => optionsOf(task).every((name) => options[name]));

  function chosen(task) {
    const usual = Object.entries(TASKS[task]?.[1] ?? {});
    const kept = usual.map(([name, value]) => [
      prefix + name,
      isSet(prefix + name) ? state[prefix + name] : value,
    ]);
    const dropped = [...OPTIONS, "instruction"].map((name) => prefix + name);
    return { ...cleared(dropped), ...Object.fromEntries(kept), ...alsoFor?.(task) };
  }

  function bindField(name, when, look = {}) {
    const own = { key: prefix + name, when, ...look, ...looks[name] };
    if (options[name]) fields[name] = bind(containerId, options[name], own);
  }

  const menu = bind(
    containerId,
    { name: "task", schema: {} },
    {
      key: `${prefix}task`,
      label: t("Task"),
      none: t("None"),
      choices: Object.fromEntries(offered.map((task) => [task, TASKS[task][0]])),
      value: () => fixedTask?.() || taskOf(isInUse),
      edit: chosen,
      chooses: optionsOf,
    },
  );
  for (const [name, range] of Object.entries(COUNTS))
    bindField(name, () => isInUse(name), { choices: countsFrom(range), half: true, none: null });
  for (const [name, pictures] of Object.entries(PICTURES)) {
    for (const picture of pictures) bindField(picture, () => isInUse(name));
  }
  bindField("trail", () => isInUse("trail"));
  bindField("quiz", () => isInUse("quiz"), { none: null });
  bindField("instruction", () => Boolean(menu.input.value || state[`${prefix}instruction`]));
  return menu;
}
