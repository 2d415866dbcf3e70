// Starting points: each is a link's settings, with a picture of what they give.

import { catalogue } from "./api.js";
import { byId, element } from "./dom.js";
import { LOOKS } from "./scene.js";
import { change, cleared } from "./state.js";
import { t } from "./words.js";

const EXAMPLES = [
  [t("Puppy"), { picture: "🐶" }],
  [t("Dinosaur"), { picture: "🦕", finish_icon: "🥚" }],
  [t("Rings"), { shape: "star", grid: "contour", width: 16, endpoints: "across" }],
  [t("Round"), { grid: "polar", width: 7, endpoints: "center" }],
  [t("Heart"), { shape: "heart", grid: "hex", width: 15, endpoints: "across" }],
  [t("A name"), { text: "Mia", grid: "organic", endpoints: "across" }],
  [t("Over and under"), { weave: 1, width: 9, height: 9, endpoints: "across" }],
  [t("Hidden picture"), { reveal: "♥", width: 23, height: 21, solution: true }],
  [t("Two floors"), { floors: 2, width: 7, height: 11, endpoints: "across" }],
  [t("Counting"), { trail: "1,2,3,4,5,6", width: 6, height: 6 }],
  [t("Keys and locks"), { keys: 3, width: 9, height: 9 }],
  [t("Expert"), { difficulty: "expert", width: 21, height: 21 }],
];
const SHOWN = [...LOOKS, "zoom", "step"];

for (const [name, settings] of EXAMPLES) {
  const query = new URLSearchParams({ ...settings, seed: 1 });
  const src = `api/maze.svg?${query}&instruction=none`;
  const picture = element("img", { loading: "lazy", alt: "", src });
  const button = element("button", {}, picture, name);
  button.addEventListener("click", () =>
    change({ ...cleared([...catalogue.parameters, ...SHOWN]), ...Object.fromEntries(query) }),
  );
  byId("gallery").append(button);
}
