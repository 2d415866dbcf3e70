// Stands in for api.js in a saved page, which carries its replies with it.

import { unpacked } from "./wire.js";

const { options, scenes, board, film } = unpacked(globalThis.replies);

export const catalogue = {
  ...options,
  maze: [],
  icons: [],
  taskLooks: [],
  parameters: ["endpoints"],
};
export const isSolvable = "solved" in scenes;
export const hasFilm = Boolean(film);
export const hasItems = board.items.length > 0;

export async function get(path, { solution, endpoints }, signal) {
  signal?.throwIfAborted();
  if (path === "game") return { board, scene: scenes.marked };
  if (path === "film")
    return { board, ...film, scene: film.isSearch || hasItems ? scenes.marked : scenes.plain };
  return scenes[solution ? "solved" : endpoints ? "marked" : "plain"] ?? scenes.marked;
}
