// What a game with items shows: the items that are left, and a bar with what is held.

import { byId, element } from "./dom.js";
import { paintLayer } from "./scene.js";
import { t } from "./words.js";

const OPEN_LOCK_OPACITY = 0.4;
const SHACKLE_SWING = 0.85; // of its width

/** Paint a scene's items, less those that were picked up, and with the locks open that can be. */
export function paintItems(context, view, scene, { board, rules, held }) {
  for (const layer of scene.layers.filter(({ item }) => item)) {
    const item = board.items.find(({ cell }) => cell === layer.item.cell);
    if (rules.isHeld(item, held)) continue;
    context.save();
    if (item.kind === "lock" && rules.isOpen(item, held)) {
      const [left, , right] = layer.parts[0].box;
      context.globalAlpha = OPEN_LOCK_OPACITY;
      if (layer.item.part === "metal") context.translate(SHACKLE_SWING * (right - left), 0);
    }
    paintLayer(context, view, layer);
    context.restore();
  }
}

/** Make the bar ready for a game. `onChoose(cell)` hears a start's button. */
export function prepareBar({ board, rules }, onChoose) {
  const buttons = rules.starts.map(({ cell, label }) => {
    const button = element("button", { "aria-label": t("Start {label}", { label }) }, label);
    button.addEventListener("click", () => onChoose(cell));
    return button;
  });
  byId("starts").replaceChildren(...buttons);
  byId("task-bar").hidden = !board.items.length;
  byId("starts").hidden = byId("starts-note").hidden = !buttons.length;
  byId("held").hidden = !rules.keys.length && !rules.treasures.length;
}

export function showHeld({ rules, held, hasBegun, trail }) {
  for (const [place, { cell }] of rules.starts.entries())
    byId("starts").children[place].setAttribute("aria-pressed", hasBegun && cell === trail[0]);
  const isHeld = (item) => rules.isHeld(item, held);
  const parts = [];
  if (rules.keys.length) {
    const letters = rules.keys.filter(isHeld).map(({ label }) => label);
    const chips = rules.keys.map((key) => chipFor(key, isHeld(key)));
    const spoken = element("span", { class: "unseen" }, letters.join(", ") || t("none"));
    parts.push(element("span", {}, `${t("Keys")} `, ...chips, spoken));
  }
  if (rules.treasures.length) {
    const [found, all] = [rules.treasures.filter(isHeld).length, rules.treasures.length];
    const count = element("strong", {}, t("{found} of {all}", { found, all }));
    parts.push(element("span", {}, `${t("Treasures")} `, count));
  }
  // A screen reader reads the bar out whenever it is rebuilt.
  const isSame = (part, place) => part.isEqualNode(byId("held").children[place] ?? null);
  if (!parts.every(isSame) || parts.length !== byId("held").children.length)
    byId("held").replaceChildren(...parts);
}

function chipFor({ label, colour }, isHeld) {
  const chip = element("b", { class: isHeld ? "key held" : "key", "aria-hidden": "true" }, label);
  chip.style.setProperty("--key", colour);
  return chip;
}

/** Why the walker cannot go on or finish, or "". */
export function hindrance(walker) {
  const { obstacle, rules, cell, held } = walker;
  if (!walker.hasBegun) return t("Choose a start.");
  if (obstacle?.kind === "hazard") return t("Danger! Find another way.");
  if (obstacle) return t("Locked. Fetch key {label} first.", { label: obstacle.label });
  const isEarly = cell === rules.finish && !rules.hasEveryTreasure(held);
  return isEarly ? t("Collect every treasure first.") : "";
}

export function say(text) {
  if (byId("hindrance").textContent !== text) byId("hindrance").textContent = text;
}
