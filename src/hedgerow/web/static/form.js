// Fields bound to the page's state, and where a refusal is shown.

import { catalogue } from "./api.js";
import { byId } from "./dom.js";
import { createField } from "./fields.js";
import { showMessage } from "./notice.js";
import { change, isNeeded, state } from "./state.js";
import { Refusal } from "./wire.js";
import { t } from "./words.js";

const bound = [];

/**
 * Besides a field's own, `look` may give its state `key`, `when` it applies, the `value` to show,
 * and the `edit` that a new value makes to the state.
 */
export function bind(containerId, option, own = {}) {
  const look = { ...option.look, ...own };
  const key = look.key ?? option.name;
  const edit = look.edit ?? ((value) => ({ [key]: value }));
  const field = createField(option, look, (value, typed) =>
    change({ ...edit(value), step: "" }, { typed }),
  );
  byId(containerId).append(field.box);
  bound.push({ ...field, key, look, applies: () => key !== option.name || isNeeded(option) });
  return field;
}

export function showState() {
  for (const field of bound) {
    field.box.hidden = !(field.applies() && (field.look.when?.() ?? true));
    field.show(field.look.value?.() ?? state[field.key] ?? "");
    field.refuse("");
  }
}

/** Beside the control at fault and, if that is out of sight, above the maze. */
export function showRefusal(error, prefix = "") {
  const field = fieldFor(prefix + error.option) ?? fieldFor(error.option);
  const isShown = field && !field.box.closest("[hidden]");
  if (isShown) field.refuse(inPlainWords(error, prefix));
  const { top, bottom } = field?.box.getBoundingClientRect() ?? {};
  const stage = byId("stage");
  const isPinned = getComputedStyle(stage).position === "sticky";
  const covered = isPinned ? stage.getBoundingClientRect().bottom : 0;
  if (!isShown || top < covered || bottom > innerHeight) showNotice(error, prefix);
}

export function showNotice(error, prefix = "") {
  if (error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  showMessage(inPlainWords(error, prefix));
}

/** Two algorithms may each have a field for one name. */
function fieldFor(key) {
  const fields = bound.filter((field) => field.key === key);
  return fields.find((field) => !field.box.hidden) ?? fields[0];
}

/** A refusal or a notice as text. The library names options, where the page has labels. */
export function inPlainWords({ parts }, prefix = "") {
  return parts.map((part) => (part.option ? labelled(part, prefix) : part)).join("");
}

/** An option as its control shows it, with its value if it has one. */
export function labelled({ option, value }, prefix = "") {
  const field = fieldFor(prefix + option) ?? fieldFor(option);
  const label = field?.label ?? t(catalogue.labels[option] ?? option);
  const choice = [...(field?.input.options ?? [])].find((one) => one.value === String(value));
  return (value ?? null) === null ? label : `${label}: ${choice?.text ?? value}`;
}
