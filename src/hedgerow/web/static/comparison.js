// The two titles and the table of figures in the Compare view.

import { byName, catalogue } from "./api.js";
import { byId, element } from "./dom.js";
import { RIVAL } from "./form.js";
import { algorithmOf } from "./settings.js";
import { choiceOf, figure, t } from "./words.js";

const CARVING = {
  dead_ends: [t("Dead ends"), t("Cells with one way out.")],
  junctions: [t("Junctions"), t("Cells with three or more ways out.")],
  mean_corridor: [t("Mean corridor"), t("Steps from one junction or dead end to the next.")],
  longest_path: [t("Longest path"), t("Steps between the two cells that are furthest apart.")],
  solution_length: [
    t("Solution"),
    t("Steps from the start to the finish, or else the suggested pair."),
  ],
  difficulty: [t("Difficulty"), t("A simulated solver’s effort. It is not calibrated on people.")],
};
const SOLVING = {
  moves: [t("Moves"), t("Steps of the race: each is one cell entered, left again or filled.")],
  visited: [t("Cells visited"), t("Different cells that the solver stood in or filled.")],
  found: [t("Its path"), t("Steps in the path that it found, if it found one.")],
  solution_length: [t("Shortest path"), t("Steps in the shortest path that there is.")],
};

/** A title names each setting that is not the default, or that tells the two apart. */
export function titlesOf(films, isRace) {
  return ["", RIVAL].map((prefix, index) => {
    const [{ title, tuning }, other] = [films[index], films[1 - index]];
    const options = byName(catalogue.algorithms[algorithmOf(prefix)]?.options ?? []);
    const settings = Object.entries(isRace ? {} : tuning).flatMap(([name, value]) => {
      const { schema, look } = options[name];
      const differs = title === other.title && value !== other.tuning[name];
      if (!differs && value === (schema.default ?? null)) return [];
      const label = schema.type === "string" ? "" : `${t(look.label)} `;
      const shown = String(value ?? look.none).replace(/[a-z ]+/gi, choiceOf);
      const breakable = shown.replace(/[,:]/g, "$& ");
      return [`${label}${breakable}`.toLowerCase()];
    });
    return settings.length ? `${t(title)} (${settings.join("; ")})` : t(title);
  });
}

export function showComparison(films, titles, isRace) {
  const measures = Object.entries(isRace ? SOLVING : CARVING);
  const shown = (value) => (typeof value === "number" ? figure(value) : t("none"));
  const heads = titles.map((title) => element("th", { scope: "col" }, title));
  const figures = films.map(({ stats, beats }) => ({ ...stats, moves: beats.length - 1 }));
  const rows = measures.map(([name, [label, meaning]]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row", title: meaning }, label),
      ...figures.map((one) => element("td", {}, shown(one[name]))),
    ),
  );
  byId("comparison").replaceChildren(element("tr", {}, element("td"), ...heads), ...rows);
  byId("measures").replaceChildren(
    ...measures.flatMap(([, [label, meaning]]) => [
      element("dt", {}, label),
      element("dd", {}, meaning),
    ]),
  );
  byId("pace").textContent = isRace
    ? t("Both solvers make one move a step, in the same maze.")
    : t(
        "Both algorithms carve one cell a step, whatever else they do in between. Recursive division builds as large a share of its walls.",
      );
}
