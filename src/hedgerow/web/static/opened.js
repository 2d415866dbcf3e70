// Opening a file. The server keeps it, and the state names it once it has been read.

import { catalogue, get, post } from "./api.js";
import { byId } from "./dom.js";
import { createField } from "./fields.js";
import { inPlainWords } from "./form.js";
import { hideMessage, showMessage } from "./notice.js";
import { change, cleared, FILE, onChange, state, without, withPrefix } from "./state.js";
import { Refusal } from "./wire.js";
import { t } from "./words.js";

let attempts = 0;
let refusedPicture = null; // it is no maze, but may become one
let withoutLegend = null; // a file that was refused for the lack of one

const legend = createField(
  catalogue.reading[0],
  { none: "wall:x,floor:*,start:s,finish:e" },
  (value) => attempt(withoutLegend ?? state.file, value),
);
byId("legend-field").append(legend.box);
onChange(() => (withoutLegend = null));

/** What the server makes of the state's file. */
export const getReading = (signal) =>
  get("open", { file: state.file, ...withPrefix("file_") }, signal);

export function open(content) {
  legend.show("");
  const token = post("upload", content).then((reply) => reply.token);
  return attempt(token, "", /^image\//.test(content.type) || /\.hei[cf]$/i.test(content.name));
}

/** A file that is refused changes nothing. */
async function attempt(token, typed = "", isPicture = false) {
  const number = ++attempts;
  hideMessage();
  byId("opening").hidden = false;
  let file = null;
  try {
    file = await token;
    const { picture, query, hasItems } = await get("open", without({ file, legend: typed }, []));
    if (number !== attempts) return;
    change({
      ...cleared([...catalogue.parameters, ...FILE, "step", "zoom"]),
      ...cleared(hasItems ? ["trail", "quiz", "instruction"] : []), // a maze has one task
      ...(picture ? {} : query),
      file,
      file_legend: typed,
      view: picture ? "picture" : "",
    });
  } catch (error) {
    if (number !== attempts) return;
    if (!(error instanceof Refusal)) throw error;
    const lacksLegend = error.option === "legend";
    if (lacksLegend) [withoutLegend, byId("legend-field").hidden] = [file, false];
    const fault = inPlainWords(error);
    showMessage(
      lacksLegend
        ? t("{fault}. Type the legend in the box “{label}”.", { fault, label: legend.label })
        : t("That was not opened: {fault}", { fault }),
    );
    [refusedPicture, byId("offers").hidden] = [file, !(isPicture && file)];
  } finally {
    byId("opening").hidden = number === attempts;
  }
}

/** Say what was assumed in reading the state's file, if it has one that the server still keeps. */
export async function showNotes(signal) {
  const reading = state.file && (await getReading(signal).catch(() => null));
  if (signal.aborted) return;
  byId("assumed").textContent = reading?.notes.join(" ") ?? "";
  if (withoutLegend) return;
  byId("legend-field").hidden = !reading?.hasLegend;
  legend.show(state.file_legend ?? "");
}

for (const button of document.querySelectorAll("[data-use-as]")) {
  button.addEventListener("click", () => {
    const file = button.closest("#offers") ? refusedPicture : state.file;
    const fresh = cleared([...catalogue.parameters, ...FILE, "step", "zoom", "view"]);
    change({ ...fresh, [button.dataset.useAs]: file });
  });
}
