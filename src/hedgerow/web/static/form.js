// Fields bound to the page's state, and where a refusal is shown.

import { Refusal } from "./api.js";
import { byId } from "./dom.js";
import { createField } from "./fields.js";
import { change, isSet, state } from "./state.js";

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
  bound.push({ ...field, key, look, needs: option.needs ?? [] });
  return field;
}

export function showState() {
  for (const field of bound) {
    const { key, needs } = field;
    const isNeeded = !needs.length || needs.some((one) => isSet(one)) || Boolean(state[key]);
    field.box.hidden = !(isNeeded && (field.look.when?.() ?? true));
    field.show(field.look.value?.() ?? state[key] ?? "");
    field.refuse("");
  }
  byId("notice").hidden = true;
}

/** Beside the control at fault and, if that is out of sight, above the maze. */
export function showRefusal(error, prefix = "") {
  const field = fieldFor(prefix + error.option) ?? fieldFor(error.option);
  const isShown = field && !field.box.closest("[hidden]");
  if (isShown) field.refuse(inPlainWords(error, prefix));
  const { top, bottom } = field?.box.getBoundingClientRect() ?? {};
  if (!isShown || top < 0 || bottom > innerHeight) showNotice(error, prefix);
}

export function showNotice(error, prefix = "") {
  if (error.name === "AbortError") return;
  if (!(error instanceof Refusal)) throw error;
  byId("notice").textContent = inPlainWords(error, prefix);
  byId("notice").hidden = false;
}

/** Two algorithms may each have a field for one name. */
function fieldFor(key) {
  const fields = bound.filter((field) => field.key === key);
  return fields.find((field) => !field.box.hidden) ?? fields[0];
}

/** The library names options, where the page has labels. */
export function inPlainWords({ parts }, prefix = "") {
  let text = parts[0];
  for (let place = 1; place < parts.length; place += 3) {
    const [name, value, rest] = parts.slice(place, place + 3);
    text += `${fieldFor(prefix + name)?.label ?? name}${value ? `: ${value}` : ""}${rest}`;
  }
  return text;
}
