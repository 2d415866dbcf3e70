// A game in one maze: the walk, its time, and what can be undone. The browser keeps it.

import { store, stored } from "./storage.js";
import { Walker } from "./walker.js";

const KEPT_GAMES = 20;
const KEPT_MOVES = 200;
const FNV_PRIME = 16777619;

/** A name that two boards share only if they have the same cells, walls, ends and items. */
export function nameOf({ open, start, stepsToFinish, extent, items }) {
  const mix = (hash, number) => Math.imul(hash ^ number, FNV_PRIME);
  const placed = items.map(({ kind, label, cell }) => `${kind} ${label} ${cell}`);
  return [...extent, start, stepsToFinish.reduce(mix, open.reduce(mix, 1)), ...placed].join();
}

export class Game {
  seconds = 0;
  #earlier = [];

  /** It goes on from where this board was last left unfinished. */
  constructor(board) {
    [this.name, this.walker] = [nameOf(board), new Walker(board)];
    const kept = keptGames().find(({ name }) => name === this.name);
    if (kept) this.#restore(kept);
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  /** Whether `action(walker)` moved. With `continues`, Undo takes it back with the move before. */
  move(action, continues = false) {
    const before = this.#snapshot();
    action(this.walker);
    const [{ moves, cell, hasBegun }, { walk }] = [this.walker, before];
    if (moves === walk.moves && cell === walk.trail.at(-1) && hasBegun === walk.hasBegun)
      return false;
    if (!continues) this.#earlier = [...this.#earlier.slice(-KEPT_MOVES), before];
    return true;
  }

  restart() {
    const { walker } = this;
    if (walker.moves) this.#earlier.push(this.#snapshot());
    this.#restore({ walk: walker.atTheStart(), seconds: 0 });
    if (this.#earlier.at(-1)?.hasArrived) this.walker.faded = []; // it would show the way
  }

  undo() {
    const before = this.#earlier.pop();
    this.#restore({ ...before, seconds: Math.max(before.seconds, this.seconds) });
  }

  save() {
    const others = keptGames().filter(({ name }) => name !== this.name);
    const own = this.walker.hasArrived ? [] : [this.#snapshot()];
    store("games", [...own, ...others].slice(0, KEPT_GAMES));
  }

  #snapshot() {
    const { name, seconds, walker } = this;
    return { name, seconds, walk: walker.snapshot(), hasArrived: walker.hasArrived };
  }

  #restore({ walk, seconds }) {
    this.walker.restore(walk);
    this.seconds = seconds;
  }
}

const keptGames = () => stored("games") ?? [];
