// The canvas's colours, from the style sheet.

import { byId } from "./dom.js";

export const darkMode = matchMedia("(prefers-color-scheme: dark)");

export const themed = (name) =>
  getComputedStyle(byId("stage")).getPropertyValue(`--${name}`).trim();

/** One of the library's pale fills, dimmed where the ground is dark. */
export const tinted = (colour) => mixed(colour, themed("card"), Number(themed("tint-strength")));

/** One of the library's deep colours, lightened where the ground is dark. */
export const lifted = (colour) => mixed(colour, "#ffffff", Number(themed("tint-strength")));

function mixed(colour, other, strength) {
  const [fill, ground] = [colour, other].map((hex) =>
    hex.match(/\w\w/g).map((pair) => parseInt(pair, 16)),
  );
  return `rgb(${fill.map((channel, index) => strength * channel + (1 - strength) * ground[index]).join(" ")})`;
}

/** A line's width in cells: a whole number of pixels, and thinner only where cells are tiny. */
export function crisp(width, scale) {
  return Math.max(Math.round(width * scale), Math.min(1, 0.4 * scale)) / scale;
}
