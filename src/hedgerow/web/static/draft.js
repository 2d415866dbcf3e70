// A maze under the pen: its walls, what is wrong with them, and what can be undone.

import { flawsOf, loopThrough } from "./flaws.js";
import { Outlines } from "./outlines.js";
import { Walls } from "./walls.js";

const KEPT_STEPS = 500;

export class Draft {
  #kept = { code: "", opened: [] }; // the last finished step
  #opened = []; // the passages that were made by hand, the latest last
  #earlier = [];
  #later = [];
  #flaws = null;

  constructor(board, places, code) {
    this.walls = new Walls(board, places);
    this.outlines = new Outlines(board, this.walls.cells);
    this.#restore({ code, opened: [] });
  }

  get code() {
    return this.#kept.code;
  }

  get canUndo() {
    return this.#earlier.length > 0;
  }

  get canRedo() {
    return this.#later.length > 0;
  }

  /** As `flawsOf` gives them, with the `newLoop`. It is the same object until a wall changes. */
  get flaws() {
    if (!this.#flaws) {
      const flaws = flawsOf(this.walls);
      const latest = this.#opened.findLast((wall) => flaws.onLoops.has(wall));
      const newLoop = latest === undefined ? [] : loopThrough(this.walls, latest);
      this.#flaws = { ...flaws, newLoop };
    }
    return this.#flaws;
  }

  /** Open or close a wall, as part of the present step. It gives false if a bridge forbids that. */
  set(wall, isOpen) {
    if (this.walls.isOpen(wall) === isOpen) return true;
    if (!this.walls.canToggle(wall)) return false;
    this.walls.set(wall, isOpen);
    if (isOpen) this.#opened = [...this.#opened.slice(-KEPT_STEPS), wall];
    this.#flaws = null;
    return true;
  }

  setAll(isOpen) {
    this.walls.setAll(isOpen);
    [this.#opened, this.#flaws] = [[], null];
  }

  finishStep() {
    const { code } = this.walls;
    if (code === this.code) return;
    [this.#earlier, this.#later] = [[...this.#earlier.slice(-KEPT_STEPS), this.#kept], []];
    this.#kept = { code, opened: this.#opened };
  }

  dropStep() {
    this.#restore(this.#kept);
  }

  undo() {
    if (!this.canUndo) return;
    this.#later.push(this.#kept);
    this.#restore(this.#earlier.pop());
  }

  redo() {
    if (!this.canRedo) return;
    this.#earlier.push(this.#kept);
    this.#restore(this.#later.pop());
  }

  #restore(step) {
    this.walls.code = step.code;
    [this.#kept, this.#opened, this.#flaws] = [step, step.opened, null];
  }
}
