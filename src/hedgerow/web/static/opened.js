// A file that was opened: its legend, and the view that draws the route on its picture.

import { catalogue, post } from "./api.js";
import { badgeAt, marginFor, paintBadges } from "./badges.js";
import { byId, element, saveAs } from "./dom.js";
import { createField } from "./fields.js";
import { showNotice } from "./form.js";
import { isForAControl } from "./keys.js";
import { hideMessage } from "./notice.js";
import { paintDisc } from "./scene.js";
import { viewport } from "./stage.js";
import { change, cleared, state } from "./state.js";
import { themed } from "./theme.js";
import { bytesOf } from "./wire.js";
import { t } from "./words.js";

let file = null;
let reading = null; // the server's, with the picture as a bitmap
let chosenStart = null; // a badge's number, or a pixel

const legend = createField(
  catalogue.reading[0],
  { none: "wall:x,floor:*,start:s,finish:e" },
  (value) => read(value ? { legend: value } : {}).catch(showNotice),
);
byId("legend-field").append(legend.box);

export const isTraced = () => !reading.query;

export const asMaze = () => ({ ...reading.query, zoom: "" });

export function open(content) {
  file = content;
  legend.show("");
  return read({});
}

async function read(query) {
  const asked = file;
  hideMessage();
  byId("opening").hidden = false;
  const reply = await post("open", asked, query)
    .catch((error) => {
      if (error.option === "legend") byId("legend-field").hidden = false;
      throw error;
    })
    .finally(() => (byId("opening").hidden = true));
  if (reply.picture) {
    reply.bitmap = await createImageBitmap(new Blob([bytesOf(reply.picture.link.split(",")[1])]));
  }
  if (asked !== file) return;
  reading = reply;
  byId("legend-field").hidden = !reply.hasLegend;
  byId("assumed").textContent = reply.notes.join(" ");
  byId("as-maze").hidden = !reply.query;
  const zoom = query.start ? state.zoom : "";
  change({
    ...cleared([...catalogue.parameters, "step"]),
    ...(reply.picture ? {} : reply.query),
    view: reply.picture ? "picture" : "",
    zoom,
  });
}

export function forgetFile() {
  [file, reading] = [null, null];
  byId("legend-field").hidden = true;
  byId("assumed").textContent = "";
}

export const picture = {
  isReady: () => Boolean(reading?.bitmap),

  async show() {
    const { bitmap, status } = reading;
    const { corridor, badges } = reading.picture;
    chosenStart = null;
    viewport.show({
      extent: [bitmap.width / corridor, bitmap.height / corridor],
      margin: badges && marginFor(badges) / corridor,
      paint(context, { scale }) {
        context.scale(1 / corridor, 1 / corridor);
        paint(context, corridor / scale);
        if (badges) paintBadges(context, badges, cssPixel(), chosenStart);
      },
    });
    viewport.canvas.setAttribute("aria-label", `${t("The picture of a maze.")} ${status}`);
    byId("save-picture").disabled = !reading.picture.route;
    const hint = badges
      ? t("click or type two numbers, or pick any two points")
      : t("pick two points to set a start and finish");
    byId("status").textContent = `${status} · ${hint}`;
  },

  onTap(point) {
    const { corridor, badges } = reading.picture;
    const pixel = point.map((length) => length * corridor);
    choose((badges && badgeAt(badges, pixel, cssPixel())) || pixel.map(Math.floor));
  },
};

/** The length of a CSS pixel, in the picture's pixels. */
const cssPixel = () => reading.picture.corridor / viewport.cellSize;

function choose(place) {
  if (!chosenStart) {
    chosenStart = place;
    byId("status").textContent = t("Start at {place}. Now pick the finish.", { place });
    viewport.repaint();
  } else if (place === chosenStart) {
    change({}); // the same badge again takes the choice back
  } else {
    byId("status").textContent = t("Solving…");
    read({ start: String(chosenStart), finish: String(place) }).catch(showNotice);
    chosenStart = null;
  }
}

// Not the view's `onKey`, which would take the arrow keys from panning.
addEventListener("keydown", (event) => {
  if (document.body.dataset.showing !== "picture" || isForAControl(event) || event.repeat) return;
  const number = Number(event.key);
  if (reading?.picture.badges?.pins[number - 1]) choose(number);
  else if (event.key === "Escape" && chosenStart) change({});
});

/** In the picture's pixels, of which `screenPixel` fit in one of the canvas's. */
function paint(context, screenPixel) {
  const { route, width = reading.picture.corridor / 3 } = reading.picture;
  const radius = Math.max(width, 4 * screenPixel);
  context.imageSmoothingEnabled = screenPixel > 0.25;
  context.drawImage(reading.bitmap, 0, 0);
  if (Array.isArray(chosenStart)) paintDisc(context, chosenStart, radius, themed("start"));
  if (chosenStart || !route) return;
  context.beginPath();
  for (const point of route) context.lineTo(...point);
  context.lineWidth = Math.max(width, 1.5 * screenPixel);
  context.lineJoin = "round";
  context.strokeStyle = themed("solution");
  context.stroke();
  paintDisc(context, route[0], radius, themed("start"));
  paintDisc(context, route.at(-1), radius, themed("finish"));
}

byId("as-maze").addEventListener("click", () => change({ ...asMaze(), view: "" }));
byId("save-picture").addEventListener("click", () => {
  const { width, height } = reading.bitmap;
  const canvas = element("canvas", { width, height });
  paint(canvas.getContext("2d"), 0.25);
  canvas.toBlob((blob) => saveAs("solved.png", blob));
});
