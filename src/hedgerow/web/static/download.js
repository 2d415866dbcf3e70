// The Download dialog: any format that holds this maze, with its own options.

import { byName, catalogue, request } from "./api.js";
import { losersTo, turnedOff } from "./clashes.js";
import { byId, saveAs } from "./dom.js";
import { createField } from "./fields.js";
import { inPlainWords, showNotice } from "./form.js";
import { showMessage } from "./notice.js";
import { getScene, LOOKS, lookQuery, shownQuery } from "./scene.js";
import { solverOf } from "./settings.js";
import { cleared, isUncarved, without } from "./state.js";
import { idlePictures } from "./task.js";
import { whenShown } from "./views.js";
import { Refusal } from "./wire.js";
import { t } from "./words.js";

function labelOf(name, title = catalogue.formats[name].title) {
  const format = t(title);
  return catalogue.formats[name].install ? t("{format} (not installed)", { format }) : format;
}

const choices = Object.fromEntries(
  Object.keys(catalogue.formats).map((name) => [name, labelOf(name)]),
);
const formatField = createField(
  { name: "format", schema: {} },
  { label: t("Format"), choices },
  showOptions,
);
const save = byId("save");
let values = { language: catalogue.language };
let fields = new Map();
let idle = []; // the options that this maze would refuse
let variants = {}; // by format: its title for this maze, and more options that it would refuse

byId("format-field").append(formatField.box);
// The longest command installs all that the others do.
const [install] = Object.values(catalogue.formats)
  .flatMap((format) => format.install ?? [])
  .sort((one, other) => other.length - one.length);
[byId("install").hidden, byId("install-command").textContent] = [!install, install];

/** Formats share a value, unless they measure it in different units. */
const keyOf = ({ key, name, look }) => key ?? (/\(.*\)/.test(look.label) ? look.label : name);

function chosenOptions() {
  const { options } = catalogue.formats[formatField.input.value];
  const isStill = options.some(({ name }) => name === "route");
  const refused = [...idle, ...(variants[formatField.input.value]?.idle ?? [])];
  return options
    .filter(({ name }) => !refused.includes(name))
    .map((one) => (isStill && one.name === "solver" ? asStill(one) : one));
}

/** A still picture has a solver of its own, so that the one being watched does not spoil a puzzle. */
const asStill = (solver) => ({
  ...solver,
  key: "stillSolver",
  look: { ...solver.look, label: t("Cells that a solver visits"), none: t("None") },
});

function fieldFor(option) {
  const look = { ...option.look, half: option.schema.type !== "boolean" && !option.isFile };
  if (option.name === "language") look.choices = catalogue.languages;
  if (keyOf(option) === "solver" && isUncarved()) look.none = undefined; // there is no carving to show
  const field = createField(option, look, (value) => {
    values[keyOf(option)] = value;
    field.show(value);
    turnOffClashes(option, field.label);
  });
  field.show(values[keyOf(option)] ?? "");
  return field;
}

function turnOffClashes({ name }, label) {
  const options = byName(chosenOptions());
  const currentValue = (other) => options[other] && values[keyOf(options[other])];
  const losers = losersTo(name, "file", currentValue).map(({ option }) => option);
  for (const loser of losers) {
    values[keyOf(options[loser])] = "";
    fields.get(loser).show("");
  }
  const labels = losers.map((loser) => fields.get(loser).label);
  byId("download-note").textContent = losers.length ? turnedOff(label, labels) : "";
}

function showOptions() {
  byId("download-note").textContent = "";
  fields = new Map(chosenOptions().map((option) => [option.name, fieldFor(option)]));
  byId("format-fields").replaceChildren(...[...fields.values()].map((field) => field.box));
  byId("format-fields").closest("details").hidden = !fields.size;
  byId("download-error").hidden = true;
}

async function open() {
  await whenShown();
  const scene = await getScene();
  const { formats, itemKinds } = scene;
  variants = scene.variants;
  idle = idlePictures(Object.fromEntries(itemKinds.map((kind) => [`${kind}s`, "1"])));
  if (itemKinds.length) idle.push("solver");
  for (const option of formatField.input.options) {
    const format = labelOf(option.value, variants[option.value]?.title);
    const isHeld = formats.includes(option.value);
    option.disabled = !isHeld || catalogue.formats[option.value].install;
    option.text = isHeld ? format : t("{format} (not for this kind of maze)", { format });
  }
  if (!formats.includes(formatField.input.value)) formatField.show(formats[0]);
  values.solver = solverOf("");
  values = {
    ...values,
    ...cleared(LOOKS),
    ...lookQuery(),
  };
  showOptions();
  byId("download-dialog").showModal();
}

async function download() {
  const format = formatField.input.value;
  const name = `maze.${catalogue.formats[format].extension}`;
  const chosen = Object.fromEntries(chosenOptions().map((one) => [one.name, values[keyOf(one)]]));
  const query = { ...shownQuery(), ...without(chosen, []), format };
  const reply = await request(name, query, { as: "blob" });
  saveAs(name, reply.content);
  byId("download-dialog").close();
  const remark = reply.headers.get("X-Maze-Remark");
  if (remark) showMessage(decodeURIComponent(remark), "remark");
}

function refuse(error) {
  if (!(error instanceof Refusal)) throw error;
  if (fields.has(error.option)) return fields.get(error.option).refuse(inPlainWords(error));
  byId("download-error").textContent = inPlainWords(error);
  byId("download-error").hidden = false;
}

byId("download").addEventListener("click", () => open().catch(showNotice));
save.addEventListener("click", async () => {
  const label = save.textContent;
  if (save.ariaBusy) return;
  showOptions();
  [save.textContent, save.ariaBusy] = [t("Making the file…"), "true"];
  await download().catch(refuse);
  [save.textContent, save.ariaBusy] = [label, null];
});
