// What stands under an animation: its legend, and its list if it has one.

import { element } from "./dom.js";
import { toneColours } from "./reel-painter.js";

const AT_EACH_END = 5;

function swatch(colour, ...content) {
  const made = element("span", {}, ...content);
  made.style.background = colour;
  return made;
}

export function legendOf(film) {
  const colours = toneColours(film);
  const entries = film.legend.map(({ meaning, tones, line, number }) => {
    const parts = tones?.map((tone) => swatch(colours[tone])) ?? [line ? swatch(line) : number];
    const sign = element("span", { class: line ? "sign thin" : "sign" }, ...parts);
    return element("li", {}, sign, meaning);
  });
  return element("ul", { class: "legend", "aria-label": "Colours" }, ...entries);
}

/** The listed cells in order of age, each in the colour that it has in the maze. */
export function listOf(reel) {
  if (!reel.film.ages.length) return null;
  const box = element("p", { class: "list" });

  function update(frame) {
    const colours = toneColours(reel.film);
    const listed = frame ? reel.numbered().sort(([one], [other]) => one - other) : [];
    const isPicked = (cell) => frame[cell] === reel.film.roles.cursor;
    const isShown = (place) =>
      place < AT_EACH_END || place >= listed.length - AT_EACH_END || isPicked(listed[place][1]);
    const chips = listed.flatMap(([number, cell], place) => {
      if (!isShown(place)) return isShown(place - 1) ? ["…"] : [];
      const chip = swatch(colours[frame[cell]], number);
      chip.classList.toggle("picked", isPicked(cell));
      return [chip];
    });
    box.replaceChildren(
      ...(chips.length ? ["Oldest", ...chips, "Newest"] : ["The list is empty."]),
    );
  }

  return { box, update };
}
