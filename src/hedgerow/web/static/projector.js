// Puts a film in one of the stage's panes, with its title, its line and its legend.

import { element } from "./dom.js";
import { showInstruction } from "./instruction.js";
import { legendOf, listOf } from "./legend.js";
import { Reel } from "./reel.js";
import { ReelPainter } from "./reel-painter.js";
import { loadPictures } from "./scene.js";
import { viewports } from "./stage.js";
import { t } from "./words.js";

export async function load(film) {
  await loadPictures(film.scene);
  return new Reel(film);
}

/** An unseen copy of a line. The longest sets the caption's height, so the maze stays still. */
const roomFor = (line) => element("p", { "data-unseen": t(line) });

/** Returns the function that shows one of its steps. */
export function project(reel, pane, name) {
  const [viewport, { isSearch }] = [viewports[pane], reel.film];
  const [line, list] = [element("p", { class: "line" }), listOf(reel)];
  viewport.canvas.ariaLabel = isSearch
    ? t("{name} solving a maze", { name })
    : t("{name} carving a maze", { name });
  const lines = element("div", { class: "lines" }, line, ...reel.film.lines.map(roomFor));
  showInstruction(reel.film.scene); // for Print
  viewport.show(new ReelPainter(reel)); // first, as it sets the theme that the legend follows
  const parts = [element("strong", {}, name), lines, list?.box ?? "", legendOf(reel.film)];
  viewport.canvas.closest("figure").lastElementChild.replaceChildren(...parts);
  return (step) => {
    if (step === reel.step && line.textContent) return;
    reel.seek(step);
    viewport.repaint(false);
    line.textContent = t(reel.line);
    list?.update(viewport.painter);
  };
}
