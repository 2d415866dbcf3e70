// The Download dialog: any format that holds this maze, with its own options.

import { catalogue, Refusal, request } from "./api.js";
import { byId, saveAs } from "./dom.js";
import { createField } from "./fields.js";
import { inPlainWords, showNotice } from "./form.js";
import { getScene, lookQuery, shownQuery } from "./scene.js";
import { cleared, ICONS, pick } from "./state.js";
import { t } from "./words.js";

const choices = Object.fromEntries(
  Object.entries(catalogue.formats).map(([name, format]) => [name, t(format.title)]),
);
const formatField = createField(
  { name: "format", schema: {} },
  { label: t("Format"), choices },
  showOptions,
);
const save = byId("save");
let values = { language: catalogue.language };
let fields = new Map();

byId("format-field").append(formatField.box);

function showOptions() {
  const { options } = catalogue.formats[formatField.input.value];
  fields = new Map(
    options.map((option) => {
      const field = createField(
        option,
        {
          half: option.schema.type !== "boolean" && !option.isFile,
          choices: option.name === "language" ? catalogue.languages : undefined,
        },
        (value) => {
          values[option.name] = value;
          field.show(value);
        },
      );
      field.show(values[option.name] ?? "");
      return [option.name, field];
    }),
  );
  byId("format-fields").replaceChildren(...[...fields.values()].map((field) => field.box));
  byId("format-fields").closest("details").hidden = !fields.size;
  byId("download-error").hidden = true;
}

async function open() {
  const { formats } = await getScene();
  for (const option of formatField.input.options) option.disabled = !formats.includes(option.value);
  if (!formats.includes(formatField.input.value)) formatField.show(formats[0]);
  values = {
    ...values,
    ...cleared(["solution", "shade", "trail", "style", ...ICONS]),
    ...lookQuery(),
  };
  showOptions();
  byId("download-dialog").showModal();
}

async function download() {
  const format = formatField.input.value;
  const name = `maze.${catalogue.formats[format].extension}`;
  const reply = await request(name, {
    ...shownQuery(),
    ...pick(values, [...fields.keys()]),
    format,
  });
  saveAs(name, await reply.blob());
  byId("download-dialog").close();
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
