// What stands under an animation: its legend, and its list if it has one.

import { element } from "./dom.js";
import { toneColours } from "./reel-painter.js";
import { t } from "./words.js";

const ROOM_FOR_A_PAIR = 115; // CSS pixels, for one more cell at each end of the list

function swatch(colour, ...content) {
  const made = element("span", {}, ...content);
  made.style.background = colour;
  return made;
}

export function legendOf(film) {
  const colours = toneColours(film);
  const entries = film.legend.map(({ meaning, tones, line, text }) => {
    const parts = tones?.map((tone) => swatch(colours[tone])) ?? [text ?? swatch(line)];
    const sign = element("span", { class: line ? "sign thin" : "sign" }, ...parts);
    if (line) sign.style.color = line;
    return element("li", {}, sign, t(meaning));
  });
  return element("ul", { class: "legend", "aria-label": t("Colours") }, ...entries);
}

/** The listed cells in order of age, each in the colour that it has in the maze. */
export function listOf(reel) {
  if (!reel.film.ages.length) return null;
  const box = element("p", { class: "list" });

  function update({ shown: frame, colours }) {
    const listed = frame ? reel.numbered().sort(([one], [other]) => one - other) : [];
    const isPicked = (cell) => frame[cell] === reel.film.roles.cursor;
    const few = Math.max(Math.floor(box.clientWidth / ROOM_FOR_A_PAIR), 1);
    const isShown = (place) =>
      place < few || place >= listed.length - few || isPicked(listed[place][1]);
    const chips = listed.flatMap(([number, cell], place) => {
      if (!isShown(place)) return isShown(place - 1) ? ["…"] : [];
      const chip = swatch(colours[frame[cell]], number);
      chip.classList.toggle("picked", isPicked(cell));
      return [chip];
    });
    box.replaceChildren(
      ...(chips.length ? [t("Oldest"), ...chips, t("Newest")] : [t("The list is empty.")]),
    );
  }

  return { box, update };
}
