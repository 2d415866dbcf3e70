// The Book view: a form, some of the puzzles, and the PDF.

import { byName, bytesOf, catalogue, get } from "./api.js";
import { byId, capitalised, counted, element } from "./dom.js";
import { bind } from "./form.js";
import { ALGORITHM_TITLES } from "./settings.js";
import { change, newSeed, remember, state, withPrefix } from "./state.js";

const PREFIX = "book_";
const PAGES = [
  "A4",
  "Letter",
  "A5",
  "A4-landscape",
  "Letter-landscape",
  "5x8in",
  "5.5x8.5in",
  "6x9in",
  "7x10in",
  "8x10in",
];
const options = byName(catalogue.book);
const mazeOptions = byName(catalogue.maze);
const named = (names) => Object.fromEntries(names.map((name) => [name, capitalised(name)]));
const levels = options.level.schema["x-levels"];
const ranges = levels.flatMap((low, index) =>
  levels.slice(index + 1).map((high) => [`${low}-${high}`, `${capitalised(low)} to ${high}`]),
);

const FIELDS = {
  "book-fields": {
    layout: {
      label: "Kind",
      choices: { book: "A book with answers", worksheet: "Worksheets and a key" },
    },
    title: { none: "Mazes" },
    count: { label: "Puzzles", half: true },
    page: {
      half: true,
      choices: Object.fromEntries(
        PAGES.map((page) => [
          page,
          page.replace("x", " × ").replace("in", " in").replace("-", " "),
        ]),
      ),
    },
    level: {
      none: "Rising from easy",
      choices: { ...named(levels), ...Object.fromEntries(ranges) },
    },
    per_page: { label: "Puzzles a page", half: true },
    answers_per_page: { label: "Answers a page", half: true },
    seed: {},
  },
  "book-extra-fields": {
    grid: {
      label: "Cells",
      half: true,
      none: "Varied",
      choices: named(mazeOptions.grid.schema.enum),
    },
    shape: {
      label: "Outline",
      half: true,
      none: "Varied",
      choices: named(["rectangle", ...mazeOptions.shape.schema.enum]),
    },
    weave: {},
    wrap: {},
    floors: {},
    style: {},
    algorithm: { none: "Varied", choices: ALGORITHM_TITLES },
    text: { label: "Words, with commas between", none: "Such as names" },
    mask: { label: "Picture" },
    difficulty: {
      label: "Design",
      none: "Ordinary mazes",
      choices: { expert: "Built to mislead" },
    },
    reveal: { label: "Words that the solutions draw, with commas between", none: "Such as I ♥ U" },
    reveal_mask: { label: "Picture that the solutions draw" },
    trail: { label: "Trails, with | between", none: "CAT|DOG, or 2,4,6,8" },
  },
};

for (const [containerId, looks] of Object.entries(FIELDS)) {
  for (const [name, look] of Object.entries(looks))
    bind(containerId, options[name], { key: PREFIX + name, ...look });
}
byId("new-book").addEventListener("click", () => change({ book_seed: newSeed() }));

export const book = {
  prefix: PREFIX,

  prepare() {
    if (!state.book_seed) remember({ book_seed: newSeed() });
  },

  async show(signal) {
    byId("book-files").replaceChildren(
      element("button", { class: "primary wide", disabled: "" }, "Download the PDF"),
    );
    byId("book-summary").textContent = "Making the puzzles…";
    const { pdf, key, manifest, samples } = await get("book", withPrefix(PREFIX), signal).catch(
      (error) => {
        if (!signal.aborted)
          byId("book-summary").textContent = "Change the marked setting to go on.";
        throw error;
      },
    );

    const address = (data, type) => {
      const url = URL.createObjectURL(new Blob([data], { type }));
      signal.addEventListener("abort", () => URL.revokeObjectURL(url));
      return url;
    };
    const link = (text, download, data, kind) =>
      element(
        "a",
        { class: `button wide ${kind}`, download, href: address(bytesOf(data), "application/pdf") },
        text,
      );
    byId("book-files").replaceChildren(
      link("Download the PDF", key ? "worksheets.pdf" : "book.pdf", pdf, "primary"),
      ...(key ? [link("Download the key", "worksheets-key.pdf", key, "")] : []),
    );
    byId("book-summary").textContent =
      `${counted(manifest.puzzles.length, "puzzle")} on ${counted(manifest.pages, "page")}, ready to print in black and white.`;
    byId("samples").replaceChildren(
      ...samples.map(({ svg, number, level }) =>
        element(
          "figure",
          {},
          element("img", { src: address(svg, "image/svg+xml"), alt: "" }),
          element("figcaption", {}, `Maze ${number} · ${level}`),
        ),
      ),
    );
  },
};
