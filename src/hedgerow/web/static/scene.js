// Paints the library's drawing of a maze: on a canvas in the page's colours, or as SVG to print.

import { catalogue, get } from "./api.js";
import { ICONS, isNeeded, isOn, isSet, mazeQuery, pick, state, without } from "./state.js";
import { crisp, lifted, themed, tinted } from "./theme.js";
import { bytesOf } from "./wire.js";
import { choiceOf, counted, t } from "./words.js";

const HEAVY_CELLS = 15_000;
const LEAST_MARKED_CELL = 17; // CSS pixels: marks are never smaller than in a cell of this size

const joinFor = (cap) => (cap === "square" ? "miter" : "round");
const placeOf = ([left, top, right, bottom]) => [left, top, right - left, bottom - top];
const isPlaying = () => state.view === "play";

/** The maze on screen, which in Play always has a start and finish. */
export const shownQuery = () => ({ ...mazeQuery(), ...(isPlaying() ? { playable: "true" } : {}) });

const SWITCHES = ["solution", "shade"];
const VALUES = ["style", "art", ...ICONS, ...catalogue.taskLooks.map(({ name }) => name)];
export const LOOKS = [...SWITCHES, ...VALUES];

/** Shading spreads from the true start, so it stays off where there are several. */
export const isSwitchedOn = (name) => isOn(state[name]) && !(name === "shade" && isSet("starts"));

export function lookQuery() {
  const names = isPlaying() ? [] : SWITCHES.filter(isSwitchedOn);
  const idle = catalogue.taskLooks.filter((one) => !isNeeded(one)).map(({ name }) => name);
  return {
    ...Object.fromEntries(names.map((name) => [name, "true"])),
    ...without(pick(state, VALUES), state.picture ? idle : [...idle, "art"]),
  };
}

export const sceneQuery = () => ({ ...shownQuery(), ...lookQuery() });

export async function getScene(signal, leftOut = []) {
  const scene = await get("scene", without(sceneQuery(), leftOut), signal);
  await loadPictures(scene);
  signal?.throwIfAborted();
  return scene;
}

export async function loadPictures({ layers }) {
  for (const layer of layers.filter((one) => one.picture))
    layer.bitmap ??= await createImageBitmap(new Blob([bytesOf(layer.picture)]));
}

export function describe({ cells, grid, start, finish, layers }) {
  const facts = [
    counted("A maze of {count} cell", "A maze of {count} cells", cells),
    choiceOf(grid),
  ];
  if (start && finish) facts.push(t("from {start} to {finish}", { start, finish }));
  if (layers.some((layer) => layer.role === "solution")) facts.push(t("solved"));
  return facts.join(", ");
}

/** `over(context, view)` paints on top, and `isShown(layer)` may leave some out. */
export function scenePainter(scene, over = () => {}, isShown = () => true) {
  return {
    extent: scene.extent,
    margin: scene.margin,
    isOnWhite: scene.isOnWhite,
    heavy: scene.cells > HEAVY_CELLS,
    paint(context, view) {
      for (const layer of scene.layers.filter(isShown)) paintLayer(context, view, layer);
      over(context, view);
    },
    toPrint: () => sceneAsSvg(scene),
  };
}

export function paintLayer(context, view, layer) {
  const growth = (LEAST_MARKED_CELL * devicePixelRatio) / view.scale;
  if (!layer.anchor || growth <= 1) return paintParts(context, view, layer);
  const [x, y] = layer.anchor.map((place) => place * (1 - growth));
  context.save();
  context.transform(growth, 0, 0, growth, x, y);
  paintParts(context, view, layer);
  context.restore();
}

function colourOf({ role, colour, item }) {
  if (!item) return themed(role) || tinted(colour);
  if (item.part === "letter") return themed("card");
  return item.kind === "start" ? themed("start") : lifted(colour);
}

function paintParts(context, { scale, left, top, width, height }, layer) {
  const [x0, y0, x1, y1] = [
    -left / scale - 1,
    -top / scale - 1,
    (width - left) / scale + 1,
    (height - top) / scale + 1,
  ];
  context.fillStyle = context.strokeStyle = colourOf(layer);
  context.lineWidth =
    layer.role === "solution" && !layer.filled
      ? Math.max(layer.width, 1.5 / scale)
      : crisp(layer.width, scale);
  [context.lineCap, context.lineJoin] = [layer.cap, joinFor(layer.cap)];
  context.imageSmoothingQuality = "high"; // an icon is shown far smaller than its picture
  for (const part of layer.parts) {
    const { box } = part;
    if (box[0] > x1 || box[1] > y1 || box[2] < x0 || box[3] < y0) continue;
    part.path ??= new Path2D(part.data);
    if (layer.bitmap) context.drawImage(layer.bitmap, ...placeOf(box));
    else if (layer.filled) context.fill(part.path, layer.rule);
    if (layer.width) context.stroke(part.path);
  }
}

export function sceneAsSvg(scene) {
  const [margin, [wide, high]] = [scene.margin + 0.1, scene.extent];
  const viewBox = placeOf([-margin, -margin, wide + margin, high + margin]).join(" ");
  const svg = svgElement("svg", { viewBox });
  for (const { parts, colour, width, filled, cap, rule, picture } of scene.layers) {
    if (picture) {
      const [x, y, width, height] = placeOf(parts[0].box);
      const href = `data:image/png;base64,${picture}`;
      svg.append(svgElement("image", { x, y, width, height, href }));
      continue;
    }
    const pen = {
      stroke: colour,
      "stroke-width": width,
      "stroke-linecap": cap,
      "stroke-linejoin": joinFor(cap),
    };
    svg.append(
      ...parts.map((part) =>
        svgElement("path", {
          d: part.data,
          fill: filled ? colour : "none",
          "fill-rule": rule,
          ...pen,
        }),
      ),
    );
  }
  return svg;
}

function svgElement(tag, attributes) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}

export function paintDisc(context, [x, y], radius, colour) {
  context.beginPath();
  context.arc(x, y, radius, 0, 2 * Math.PI);
  context.fillStyle = colour;
  context.fill();
}
