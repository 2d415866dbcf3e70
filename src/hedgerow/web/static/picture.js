// The Picture view: an opened picture with its route, and choosing other ends on it.

import { badgeAt, marginFor, paintBadges } from "./badges.js";
import { byId, element, saveAs } from "./dom.js";
import { showNotice } from "./form.js";
import { isForAControl } from "./keys.js";
import { getReading } from "./opened.js";
import { paintDisc } from "./scene.js";
import { viewport } from "./stage.js";
import { change, FILE, pick, state } from "./state.js";
import { themed } from "./theme.js";
import { whenShown } from "./views.js";
import { gapBetween } from "./walker.js";
import { bytesOf } from "./wire.js";
import { t } from "./words.js";

const FINE_PIXEL = 0.25; // of the picture's, from where they are drawn as squares

let shown = null; // the reading on screen, until the state changes
let chosenStart = null; // a badge's number, or a pixel

/** The state that shows the picture's maze redrawn, or null if it has no cells. */
export const asMaze = () =>
  shown?.query ? { ...shown.query, ...pick(state, FILE), zoom: "" } : null;

export const picture = {
  isReady: () => Boolean(state.file),

  async show(signal) {
    chosenStart = null;
    signal.addEventListener("abort", () => (shown = null));
    byId("status").textContent = t("Solving…");
    const reading = await getReading(signal);
    if (!reading.picture) return change({ ...reading.query, ...pick(state, FILE), view: "" });
    const { corridor, badges, link, route } = reading.picture;
    reading.bitmap ??= await createImageBitmap(new Blob([bytesOf(link.split(",")[1])]));
    signal.throwIfAborted();
    shown = reading;
    viewport.show({
      extent: [reading.bitmap.width / corridor, reading.bitmap.height / corridor],
      margin: badges && marginFor(badges) / corridor,
      paint(context, { scale }) {
        context.scale(1 / corridor, 1 / corridor);
        paint(context, reading, corridor / scale, chosenStart);
        if (badges) paintBadges(context, badges, corridor / viewport.cellSize, chosenStart);
      },
      toPrint: () => solved(reading),
    });
    viewport.canvas.ariaLabel = `${t("The picture of a maze.")} ${reading.status}`;
    [byId("save-picture").disabled, byId("as-maze").hidden] = [!route, !reading.query];
    const hint = badges
      ? t("click or type two numbers, or pick any two points")
      : t("pick two points to set a start and finish");
    byId("status").textContent = `${reading.status} · ${hint}`;
  },

  onTap(point) {
    if (!shown) return;
    const { corridor, badges } = shown.picture;
    const pixel = point.map((length) => length * corridor);
    const badge = badges && badgeAt(badges, pixel, corridor / viewport.cellSize);
    choose(badge || pixel.map(Math.floor));
  },
};

function isSamePlace(one, other) {
  if (![one, other].every(Array.isArray)) return one === other;
  return gapBetween(one, other) < shown.picture.corridor / 2;
}

function choose(place) {
  if (!chosenStart) {
    chosenStart = place;
    byId("status").textContent = t("Start at {place}. Now pick the finish.", { place });
    viewport.repaint();
  } else if (isSamePlace(place, chosenStart)) {
    change({}); // the same place again takes the choice back
  } else {
    change({ file_start: String(chosenStart), file_finish: String(place) });
  }
}

// Not the view's `onKey`, which would take the arrow keys from panning.
addEventListener("keydown", (event) => {
  if (!shown || event.repeat) return;
  if (event.key === "Escape" && chosenStart) return change({});
  const number = Number(event.key);
  if (!isForAControl(event) && shown.picture.badges?.pins[number - 1]) choose(number);
});

/** In the picture's pixels, of which `screenPixel` fit in one of the canvas's. */
function paint(context, { bitmap, picture }, screenPixel, newStart) {
  const { route, width = picture.corridor / 3 } = picture;
  const radius = Math.max(width, 4 * screenPixel);
  context.imageSmoothingEnabled = screenPixel > FINE_PIXEL;
  context.drawImage(bitmap, 0, 0);
  if (Array.isArray(newStart)) paintDisc(context, newStart, radius, themed("start"));
  if (newStart || !route) return;
  context.beginPath();
  for (const point of route) context.lineTo(...point);
  context.lineWidth = Math.max(width, 1.5 * screenPixel);
  context.lineJoin = "round";
  context.strokeStyle = themed("solution");
  context.stroke();
  paintDisc(context, route[0], radius, themed("start"));
  paintDisc(context, route.at(-1), radius, themed("finish"));
}

/** A canvas of the picture's own size, with its route. */
function solved(reading) {
  const { width, height } = reading.bitmap;
  const canvas = element("canvas", { width, height });
  paint(canvas.getContext("2d"), reading, FINE_PIXEL, null);
  return canvas;
}

async function redraw() {
  await whenShown();
  if (asMaze()) change({ ...asMaze(), view: "" });
}

async function save() {
  await whenShown();
  if (shown?.picture.route) solved(shown).toBlob((blob) => saveAs("solved.png", blob));
}

byId("as-maze").addEventListener("click", () => redraw().catch(showNotice));
byId("save-picture").addEventListener("click", () => save().catch(showNotice));
