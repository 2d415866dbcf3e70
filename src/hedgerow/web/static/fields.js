// Controls built from the server's description of an option. Every value is text; "" is not given.

import { get, post } from "./api.js";
import { element } from "./dom.js";
import { isOn } from "./state.js";
import { choiceOf, t } from "./words.js";

const TYPING_PAUSE_MS = 350;
const PICTURES = "image/*,.heic,.heif"; // not every system knows that these are pictures
const TABLES = [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12];
const TOTALS = [10, 20, 100, 1000];
const SUMS = Object.fromEntries([
  ...TOTALS.map((number) => [`add:${number}`, t("Add up to {number}", { number })]),
  ...TOTALS.map((number) => [`subtract:${number}`, t("Subtract within {number}", { number })]),
  ...TABLES.map((number) => [`times:${number}`, t("Multiply by {number}", { number })]),
  ...TABLES.map((number) => [`divide:${number}`, t("Divide by {number}", { number })]),
]);
let count = 0;

/**
 * `look` may give a `label`, `half` width, `choices` as {value: text}, and the text for `none`.
 * `onEdit(value, typed)` hears the user; `show(value)` follows the state.
 */
export function createField(option, look, onEdit) {
  const id = `field-${count++}`;
  const label = t(look.label ?? option.look.label);
  const error = element("p", { id: `${id}-error`, class: "error", role: "alert", hidden: "" });
  const control = kindOf(option, look)({ ...option, id, label, look, onEdit, refuse });
  const box = element(
    "div",
    {
      class: `field${look.half ? " half" : ""}`,
      title: option.description && t(option.description),
    },
    ...control.parts,
    error,
  );
  const input = box.querySelector("input, select, textarea");
  input.setAttribute("aria-describedby", error.id);

  if (control.take)
    box.addEventListener("drop", (event) => {
      event.preventDefault(); // which tells the page not to open it as a maze
      control.take(event.dataTransfer.files[0]);
    });

  function refuse(message) {
    error.textContent = message;
    error.hidden = !message;
    input.setAttribute("aria-invalid", Boolean(message));
    const fold = box.closest("details");
    if (message && fold) fold.open = true;
  }

  return { box, input, label, refuse, show: control.show };
}

function kindOf({ name, schema, isFile }, look) {
  if (name.endsWith("_icon") || name === "picture") return icon;
  if (name === "quiz") return quiz;
  if (name.endsWith("mask") || isFile) return file;
  if (look.isTyped) return entry;
  if (schema["x-weights"]) return weights;
  if (schema.type === "boolean") return toggle;
  if (schema.enum || look.choices) return menu;
  const isShare = schema.type === "number" && schema.minimum === 0 && schema.maximum === 1;
  return isShare ? share : entry;
}

function entry({ id, label, schema, look, onEdit }) {
  const counts = schema.type === "integer" && schema.maximum <= Number.MAX_SAFE_INTEGER;
  const kind = counts ? { type: "number", min: schema.minimum } : { type: "text" };
  const input = element(look.rows ? "textarea" : "input", {
    id,
    ...(look.rows ? { rows: look.rows } : kind),
    dir: "auto",
    placeholder: look.none ? t(look.none) : schema.default,
    autocomplete: "off",
  });
  let pause = null;
  let known = "";
  const send = () => {
    const [isDue, value] = [Boolean(pause), input.value.trim()];
    clearTimeout(pause);
    pause = null;
    if (!isDue || value === known) return;
    known = value;
    onEdit(value, true);
  };
  input.addEventListener("input", () => {
    clearTimeout(pause);
    pause = setTimeout(send, TYPING_PAUSE_MS);
  });
  input.addEventListener("change", send);
  const show = (value) => {
    known = value;
    if (pause || input.value.trim() === value) return;
    input.value = value;
    if (document.activeElement === input) input.select(); // so that typing goes on over it
  };
  return { parts: [element("label", { for: id }, label), input], show };
}

function menu({ id, label, schema, look, onEdit }) {
  const choices =
    look.choices ?? Object.fromEntries(schema.enum.map((name) => [name, choiceOf(name)]));
  const entries = [...(look.none ? [["", t(look.none)]] : []), ...Object.entries(choices)];
  const select = element(
    "select",
    { id },
    ...entries.map(([value, text]) => element("option", { value }, text)),
  );
  select.addEventListener("change", () => onEdit(select.value));
  const unlisted = element("option"); // for a value from a link or another field, while it lasts
  const show = (value) => {
    const wanted = String(value || (schema.default ?? entries[0][0]));
    unlisted.textContent = unlisted.value = wanted;
    if (entries.some(([listed]) => listed === wanted)) unlisted.remove();
    else select.append(unlisted);
    select.value = wanted;
  };
  return { parts: [element("label", { for: id }, label), select], show };
}

function toggle({ id, label, schema, onEdit }) {
  const input = element("input", { id, type: "checkbox", role: "switch" });
  input.addEventListener("change", () =>
    onEdit(input.checked === Boolean(schema.default) ? "" : String(input.checked)),
  );
  const show = (value) => (input.checked = value ? isOn(value) : Boolean(schema.default));
  return { parts: [element("label", { class: "switch" }, label, input)], show };
}

function slider(attributes, onSettle) {
  const input = element("input", { type: "range", min: 0, max: 100, ...attributes });
  const output = element("output", { "aria-hidden": "true" });
  const show = (percent) => {
    input.value = percent;
    output.value = `${Math.round(percent)}%`;
  };
  input.addEventListener("input", () => show(input.valueAsNumber));
  input.addEventListener("change", onSettle);
  return { input, output, show };
}

function share({ id, label, onEdit }) {
  const { input, output, show } = slider({ id }, () =>
    onEdit(input.valueAsNumber ? String(input.valueAsNumber / 100) : "", true),
  );
  const parts = [
    element("label", { for: id }, label),
    element("div", { class: "row" }, input, output),
  ];
  return { parts, show: (value) => show(100 * Number(value) || 0) };
}

/** Sliders that add up to 100: the others make room for the one that moves. */
function weights({ label, schema, onEdit }) {
  const names = schema["x-weights"];
  const sliders = names.map((_, moved) => slider({}, () => settle(moved)));
  const rows = sliders.map(({ input, output }, index) =>
    element("label", { class: "row" }, element("span", {}, choiceOf(names[index])), input, output),
  );

  function settle(moved) {
    const shares = sliders.map(({ input }) => input.valueAsNumber);
    const others = [...shares.keys()].filter((index) => index !== moved);
    let left = 100 - shares[moved];
    let weight = others.reduce((sum, index) => sum + shares[index], 0);
    others.forEach((index, place) => {
      const part = Math.round(
        left * (weight ? shares[index] / weight : 1 / (others.length - place)),
      );
      weight -= shares[index];
      left -= shares[index] = part;
    });
    onEdit(
      names.flatMap((name, index) => (shares[index] ? [`${name}:${shares[index]}`] : [])).join(),
      true,
    );
  }

  function show(value) {
    const parts = (value || schema.default).split(/\s*[,:~]\s*/);
    const shares = names.map((name) =>
      parts.includes(name) ? Number(parts[parts.indexOf(name) + 1] ?? 1) : 0,
    );
    const total = shares.reduce((sum, one) => sum + one);
    for (const [index, one] of sliders.entries()) one.show((100 * shares[index]) / total || 0);
  }

  return { parts: [element("fieldset", {}, element("legend", {}, label), ...rows)], show };
}

/** A mask comes back as a code. The server keeps any other file, and gives a token for it. */
function chooser({ id, name, label, onEdit, refuse }) {
  const isPicture = /(mask|icon|picture|photo)$/.test(name);
  const accept = isPicture ? PICTURES : undefined;
  const input = element("input", { id, type: "file", accept, hidden: "" });
  const progress = element("progress", { hidden: "", "aria-label": t("Reading the file…") });
  const choose = element("button", {}, isPicture ? t("Choose a picture…") : t("Choose a file…"));
  const remove = element("button", {}, t("Remove"));
  choose.addEventListener("click", () => input.click());
  remove.addEventListener("click", () => onEdit(""));
  async function take(chosen) {
    if (!chosen) return;
    refuse("");
    progress.hidden = false;
    try {
      const reply = await post(name.endsWith("mask") ? "mask" : "upload", chosen);
      if (reply.token) await get("check", { [name]: reply.token });
      onEdit(reply.mask ?? reply.token);
    } catch (error) {
      refuse(error.parts.map((part) => (part.option ? label : part)).join(""));
    }
    [progress.hidden, input.value] = [true, ""];
  }
  input.addEventListener("change", () => take(input.files[0]));
  return { input, choose, remove, progress, take };
}

function file(field) {
  const { input, choose, remove, progress, take } = chooser(field);
  const parts = [
    element("label", { for: field.id }, field.label),
    input,
    element("div", { class: "row" }, choose, remove),
    progress,
  ];
  return { parts, take, show: (value) => (remove.hidden = !value) };
}

/** A menu of sums, or a teacher's own file. */
function quiz(field) {
  const sums = menu({ ...field, look: { none: field.look.none && t("None"), choices: SUMS } });
  const [label, select] = sums.parts;
  const { input, choose, progress, take } = chooser({ ...field, id: undefined });
  const note = element(
    "p",
    { class: "note" },
    t("Your own questions: a CSV file of question, right answer and wrong answers."),
  );
  const show = (value) => {
    sums.show(value);
    if (value.startsWith("upload-")) select.selectedOptions[0].text = t("Your own questions");
  };
  return {
    parts: [
      label,
      element("div", { class: "row quiz-row" }, select, choose),
      input,
      note,
      progress,
    ],
    take,
    show,
  };
}

function icon(field) {
  // An emoji as the placeholder would keep its colours, and pass for a value.
  const typed = entry({ ...field, look: { ...field.look, none: t("Emoji") } });
  const [label, emoji] = typed.parts;
  const { input, choose, remove, progress, take } = chooser({ ...field, id: undefined });
  const show = (value) => {
    const isUpload = value.startsWith("upload-");
    [emoji.hidden, remove.hidden] = [isUpload, !isUpload];
    typed.show(isUpload ? "" : value);
  };
  return {
    parts: [
      label,
      element("div", { class: "row icon-row" }, emoji, choose, remove),
      input,
      progress,
    ],
    take,
    show,
  };
}
