// The canvas's colours, from the style sheet.

import { byId } from "./dom.js";

export const darkMode = matchMedia("(prefers-color-scheme: dark)");

export const themed = (name) =>
  getComputedStyle(byId("stage")).getPropertyValue(`--${name}`).trim();

/** One of the library's pale fills, dimmed where the ground is dark. */
export function tinted(colour) {
  const strength = Number(themed("tint-strength"));
  const [fill, ground] = [colour, themed("card")].map((hex) =>
    hex.match(/\w\w/g).map((pair) => parseInt(pair, 16)),
  );
  return `rgb(${fill.map((channel, index) => strength * channel + (1 - strength) * ground[index]).join(" ")})`;
}

/** A line's width in cells: a whole number of pixels, and thinner only where cells are tiny. */
export function crisp(width, scale) {
  return Math.max(Math.round(width * scale), Math.min(1, 0.4 * scale)) / scale;
}
