// Fields bound to the page's state, and where a refusal is shown.

import { catalogue } from "./api.js";
import { losersTo, turnedOff } from "./clashes.js";
import { byId } from "./dom.js";
import { createField } from "./fields.js";
import { showMessage } from "./notice.js";
import { amend, change, isNeeded, remember, state, without } from "./state.js";
import { Refusal } from "./wire.js";
import { t } from "./words.js";

export const RIVAL = "vs_";
export const BOOK = "book_";
const RIVALS_OWN = ["algorithm", "scan"];
const PLACES = ["start", "finish"]; // a new layout may have no such cells

const bound = [];
let mending = null;
let lastEdit = null; // its field's `label`, its `remarks`, and the `address` that it led to
// Each form has a table of clashes, and says under which key of the state it keeps an option.
const FORMS = [
  { table: "maze", prefix: "", keyOf: (name) => name },
  {
    table: "maze",
    prefix: RIVAL,
    keyOf: (name) => (RIVALS_OWN.includes(name) ? RIVAL : "") + name,
  },
  { table: "book", prefix: BOOK, keyOf: (name) => BOOK + name },
];

/**
 * Besides a field's own, `look` may give its state `key`, `when` it applies, the `value` to show,
 * and the `edit` that a new value makes to the state, with the keys that it is meant to `clear`.
 * A field that sets other options gives their names with `chooses(value)`.
 * Of two fields for one key, `holdsValue()` marks the one that the value was entered in.
 */
export function bind(containerId, option, own = {}) {
  const look = { ...option.look, ...own };
  const key = look.key ?? option.name;
  const edit = look.edit ?? ((value) => ({ [key]: value }));
  const field = createField(option, look, (value, typed) => {
    const meant = [key, ...(look.clear ?? [])];
    const places = PLACES.filter((name) => state[name] && !meant.includes(name));
    const labels = [];
    const prefix = key.slice(0, key.length - option.name.length);
    const afterwards = () => {
      for (const name of look.chooses?.(value) ?? [option.name])
        labels.push(...turnOffClashes(name, prefix + name));
    };
    change({ ...edit(value), step: "" }, { typed, afterwards });
    labels.push(...places.filter((name) => !state[name]).map((name) => fieldFor(name).label));
    const remarks = labels.length ? [turnedOff(field.label, [...new Set(labels)])] : [];
    if (remarks.length) showMessage(remarks[0], "remark");
    lastEdit = { label: field.label, remarks, address: addressOfState() };
  });
  byId(containerId).append(field.box);
  const applies = () => key !== option.name || isNeeded(option);
  bound.push({ ...field, key, look, edit, applies });
  return field;
}

/** Turn off whatever clashes with an option that was just chosen, and return their labels. */
function turnOffClashes(name, key) {
  const labels = [];
  for (const { table, prefix, keyOf } of FORMS.filter((form) => form.keyOf(name) === key)) {
    for (const loser of losersTo(name, table, (option) => state[keyOf(option)])) {
      const loserKey = keyOf(loser.option);
      const { label, choice } = wordsFor(loser, prefix);
      labels.push(choice === null ? label : `${label} (${choice})`);
      amend({ ...fieldFor(loserKey)?.edit(""), [loserKey]: "" });
    }
  }
  return labels;
}

export function showState() {
  for (const field of bound) {
    field.box.hidden = !(field.applies() && (field.look.when?.() ?? true));
    field.show(field.look.value?.() ?? state[field.key] ?? "");
    field.refuse("");
  }
}

const addressOfState = () => String(new URLSearchParams(without(state, ["zoom", "step"])));

/**
 * Mend what an edit runs into. `patchFor(refusal)` gives null, or a promise of a change that does
 * away with the refusal, or of null. `remarkOn(label)` tells the user of that change.
 */
export function mendWith(patchFor, remarkOn) {
  mending = { patchFor, remarkOn };
}

/** Show a refusal, unless it comes of the latest edit and can be mended. That gives a promise. */
export function showRefusal(error, prefix = "") {
  const edit = lastEdit;
  const isLatest = () => edit?.address === addressOfState();
  const search = error instanceof Refusal && !prefix && isLatest() && mending?.patchFor(error);
  if (!search) return placeRefusal(error, prefix);
  return search.then((patch) => {
    if (!isLatest()) return;
    if (!patch) return placeRefusal(error, prefix);
    lastEdit = null;
    remember(patch); // so that Back undoes the edit and its mending together
    change({});
    showMessage([...edit.remarks, mending.remarkOn(edit.label)].join(" "), "remark");
  });
}

/** Beside the control at fault and, if that is out of sight, above the maze. */
function placeRefusal(error, prefix) {
  const field =
    bound.find(({ key, look }) => key === prefix + error.option && look.holdsValue?.()) ??
    fieldFor(prefix + error.option) ??
    fieldFor(error.option);
  const isShown = field && !field.box.closest("[hidden]");
  if (isShown) field.refuse(inPlainWords(error, prefix));
  if (field?.input === document.activeElement) field.box.scrollIntoView({ block: "nearest" });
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
export function labelled(mention, prefix = "") {
  const { label, choice } = wordsFor(mention, prefix);
  return choice === null ? label : `${label}: ${choice}`;
}

/** The label of an option's control, and that control's text for the value, or null. */
function wordsFor({ option, value }, prefix) {
  const field = fieldFor(prefix + option) ?? fieldFor(option);
  const label = field?.label ?? t(catalogue.labels[option] ?? option);
  const choice = [...(field?.input.options ?? [])].find((one) => one.value === String(value));
  return { label, choice: choice?.text ?? value ?? null };
}
