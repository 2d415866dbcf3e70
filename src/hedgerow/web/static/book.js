// The Book view: a form, the pages as they will print, and the files.

import { byName, catalogue, get } from "./api.js";
import { byId, element, saveAs } from "./dom.js";
import { bind, BOOK as PREFIX, showNotice } from "./form.js";
import { ALGORITHM_TITLES } from "./settings.js";
import { change, newSeed, pick, remember, state, without, withPrefix } from "./state.js";
import { bindTask, idlePictures } from "./task.js";
import { whenShown } from "./views.js";
import { bytesOf, Refusal } from "./wire.js";
import { choiceOf, counted, t } from "./words.js";

const PAGES = ["A4", "Letter", "A6", "A5", "A3", "A2", "A1", "A0"];
const TRIMS = ["5x8in", "5.5x8.5in", "6x9in", "7x10in", "8x10in"];
// Worksheets have no cover and no front pages. These keep their values meanwhile, but are not sent.
const FOR_BOOKS = [
  "subtitle",
  "author",
  "copyright",
  "rules",
  "blurb",
  "cover_color",
  "paper",
  "cover_layout",
  "cover_art",
  "ages",
];
const FOR_WORKSHEETS = ["show_level", "fold"];

const options = byName(catalogue.book);
const mazeOptions = byName(catalogue.maze);
const named = (names) => Object.fromEntries(names.map((name) => [name, choiceOf(name)]));
const isWorksheet = () => state.book_layout === "worksheet";
const unused = () => (isWorksheet() ? FOR_BOOKS : FOR_WORKSHEETS);
const levels = options.level.schema["x-levels"];
const ranges = levels.flatMap((low, index) =>
  levels.slice(index + 1).map((high) => [`${low}-${high}`, `${choiceOf(low)} – ${choiceOf(high)}`]),
);
const pages = [
  ...PAGES.map((page) => [page, page]),
  ...PAGES.map((page) => [`${page}-landscape`, t("{page} landscape", { page })]),
  ...TRIMS.map((page) => [page, page.replace("x", " × ").replace("in", " in")]),
];

const FIELDS = {
  "book-fields": {
    layout: {
      label: t("Kind"),
      choices: { book: t("A book with answers"), worksheet: t("Worksheets and a key") },
    },
    title: { none: t("Mazes") },
    count: { label: t("Puzzles"), half: true, none: t("Automatic") },
    page: { half: true, none: t("Automatic"), choices: Object.fromEntries(pages) },
    level: { none: t("Automatic"), choices: { ...named(levels), ...Object.fromEntries(ranges) } },
    theme: { half: true, none: t("None") },
    language: {
      half: true,
      choices: catalogue.languages,
      value: () => state.book_language ?? catalogue.language,
    },
    text: { label: t("Names or words, one on each line"), rows: 3 },
    per_page: { label: t("Puzzles a page"), half: true },
    answers_per_page: { label: t("Answers a page"), half: true },
    seed: {},
  },
  "book-text-fields": {
    subtitle: {},
    author: {},
    copyright: { rows: 2 },
    rules: { rows: 2 },
    blurb: { rows: 3 },
    cover_color: { half: true, none: t("Automatic") },
    paper: { half: true },
    cover_layout: {
      half: true,
      none: t("Automatic"),
      choices: { burst: t("Rays"), card: t("Card"), band: t("Band") },
    },
    ages: { half: true, none: t("Automatic") },
    cover_art: {},
    captions: { label: t("Captions, with | between") },
    font: {},
    color: { label: t("Colour inside") },
    blank_backs: {},
    show_level: {},
    fold: { label: t("Folded card") },
    tint: {},
  },
  "book-extra-fields": {
    grid: {
      label: t("Cells"),
      half: true,
      none: t("Varied"),
      choices: named(mazeOptions.grid.schema.enum),
    },
    shape: {
      label: t("Outline"),
      half: true,
      none: t("Varied"),
      choices: { rectangle: t("Rectangle"), ...named(mazeOptions.shape.schema.enum) },
    },
    weave: {},
    wrap: {},
    floors: {},
    style: {},
    algorithm: { none: t("Varied"), choices: ALGORITHM_TITLES },
    names: {},
    mask: { label: t("Picture") },
    picture: {},
    start_icon: {},
    finish_icon: {},
    difficulty: {
      label: t("Design"),
      none: t("Ordinary mazes"),
      choices: { expert: t("Built to mislead") },
    },
    reveal: { label: t("Words that the solutions draw, with commas between"), none: "I ♥ U" },
    reveal_mask: { label: t("Picture that the solutions draw") },
  },
};

for (const [containerId, looks] of Object.entries(FIELDS)) {
  for (const [name, look] of Object.entries(looks)) {
    const when = () => !unused().includes(name);
    bind(containerId, options[name], { key: PREFIX + name, when, ...look });
  }
}

bindTask("book-task-fields", options, {
  prefix: PREFIX,
  looks: { trail: { label: t("Trails, with | between"), none: t("CAT|DOG, or 2,4,6,8") } },
});

export const book = {
  prefix: PREFIX,

  prepare() {
    if (!state.book_seed) remember({ book_seed: newSeed() });
    [byId("book-key").hidden, byId("book-cover").hidden] = [!isWorksheet(), isWorksheet()];
    byId("for-books").hidden = !isWorksheet();
  },

  show: make,
};

/** Say who will get a puzzle, and what of the list was left out, while the book is being made. */
async function showNames(query, signal) {
  byId("book-names").replaceChildren();
  const given = pick(query, ["text", "names"]);
  const lists = Object.keys(given).length ? await get("names", given, signal) : [];
  const shown = ({ names, notes }) => [
    element("p", {}, notes.join(" ")),
    element("ol", {}, ...names.map((name) => element("li", { dir: "auto" }, name))),
  ];
  byId("book-names").replaceChildren(...lists.flatMap(shown));
}

async function requestBook(signal) {
  const values = withPrefix(PREFIX);
  const idle = [...idlePictures(values), ...unused()];
  const query = { language: catalogue.language, ...without(values, idle) };
  try {
    await showNames(query, signal);
    return await get("book", query, signal);
  } catch (error) {
    if (!signal.aborted)
      byId("book-summary").textContent = error.option
        ? t("Change the marked setting to go on.")
        : "";
    throw error;
  }
}

async function make(signal) {
  byId("book-summary").textContent = t("Making the puzzles…");
  const made = await requestBook(signal);
  const { manifest, size, cover, isWhole } = made;
  const picture = (svg, alt, kind) => {
    const src = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
    signal.addEventListener("abort", () => URL.revokeObjectURL(src));
    return element("img", { src, alt, class: kind });
  };
  byId("samples").replaceChildren(
    ...(cover ? [picture(cover, t("Cover"), "cover")] : []),
    ...made.pages.map((svg, index) => picture(svg, t("Page {number}", { number: index + 1 }))),
    ...made.keyPages.map((svg) => picture(svg, t("Answers"), "key")),
  );
  byId("samples").classList.toggle("partial", !isWhole);
  byId("samples").dataset.tooLong = t(
    "This book is too long to print from here. Download the PDF.",
  );
  usePaper(size, signal);
  byId("book-summary").textContent = [
    counted("{count} puzzle", "{count} puzzles", manifest.puzzles.length),
    counted("{count} page", "{count} pages", manifest.pages),
    `${size.map((points) => Math.round((points * 25.4) / 72)).join(" × ")} mm`,
  ].join(" · ");
  return made;
}

/** Print on paper of this size, in points, until `signal` is aborted. */
function usePaper([width, height], signal) {
  const [sheet] = document.styleSheets;
  const rule = `@page { size: ${width}pt ${height}pt; margin: 0; }`;
  const place = sheet.insertRule(rule, sheet.cssRules.length);
  signal.addEventListener("abort", () => sheet.deleteRule(place));
}

export async function pagesReady() {
  if (!(await whenShown()).isWhole) throw new Refusal(byId("samples").dataset.tooLong);
  await Promise.allSettled([...byId("samples").children].map((picture) => picture.decode()));
}

for (const part of ["pdf", "key", "cover"]) {
  const save = ({ files }) => {
    const name = `${files.key ? "worksheets" : "book"}${part === "pdf" ? "" : `-${part}`}.pdf`;
    saveAs(name, new Blob([bytesOf(files[part])], { type: "application/pdf" }));
  };
  byId(`book-${part}`).addEventListener("click", () =>
    whenShown().then(save, (error) => showNotice(error, PREFIX)),
  );
}
byId("new-book").addEventListener("click", () => change({ book_seed: newSeed() }));
