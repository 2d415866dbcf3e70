// Paints the library's drawing of a maze: on a canvas in the page's colours, or as SVG to print.

import { get } from "./api.js";
import { counted } from "./dom.js";
import { isOn, mazeQuery, pick, state } from "./state.js";
import { crisp, themed, tinted } from "./theme.js";

const HEAVY_CELLS = 15_000;

const joinFor = (cap) => (cap === "square" ? "miter" : "round");
const isPlaying = () => state.view === "play";

/** The maze on screen, which in Play always has a start and finish. */
export const shownQuery = () => ({ ...mazeQuery(), ...(isPlaying() ? { playable: "true" } : {}) });

export function lookQuery() {
  const names = isPlaying() ? [] : ["solution", "shade"].filter((name) => isOn(state[name]));
  return {
    ...Object.fromEntries(names.map((name) => [name, "true"])),
    ...pick(state, ["trail", "style"]),
  };
}

export const getScene = (signal) => get("scene", { ...shownQuery(), ...lookQuery() }, signal);

export function describe(scene) {
  const ends = scene.start && scene.finish ? `, from ${scene.start} to ${scene.finish}` : "";
  const solved = scene.layers.some((layer) => layer.role === "solution") ? ", solved" : "";
  return `A maze of ${counted(scene.cells, `${scene.grid} cell`)}${ends}${solved}`;
}

/** `over(context, view)` paints on top. */
export function scenePainter(scene, over) {
  return {
    extent: scene.extent,
    heavy: scene.cells > HEAVY_CELLS,
    paint(context, view) {
      for (const layer of scene.layers) paintLayer(context, view, layer);
      over(context, view);
    },
  };
}

export function paintLayer(context, { scale, left, top, width, height }, layer) {
  const [x0, y0, x1, y1] = [
    -left / scale - 1,
    -top / scale - 1,
    (width - left) / scale + 1,
    (height - top) / scale + 1,
  ];
  context.fillStyle = context.strokeStyle = themed(layer.role) || tinted(layer.colour);
  context.lineWidth =
    layer.role === "solution" && !layer.filled
      ? Math.max(layer.width, 1.5 / scale)
      : crisp(layer.width, scale);
  [context.lineCap, context.lineJoin] = [layer.cap, joinFor(layer.cap)];
  for (const part of layer.parts) {
    const { box } = part;
    if (box[0] > x1 || box[1] > y1 || box[2] < x0 || box[3] < y0) continue;
    part.path ??= new Path2D(part.data);
    if (layer.filled) context.fill(part.path, "evenodd");
    if (layer.width) context.stroke(part.path);
  }
}

export function sceneAsSvg(scene) {
  const svg = svgElement("svg", {
    viewBox: `-1.1 -1.1 ${scene.extent[0] + 2.2} ${scene.extent[1] + 2.2}`,
  });
  for (const { parts, colour, width, filled, cap } of scene.layers) {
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
          "fill-rule": "evenodd",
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
