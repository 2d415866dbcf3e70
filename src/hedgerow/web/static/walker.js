// A player's walk on the server's board: where they have been, and where a key or a finger leads.

import { centreOf, waysOf } from "./board.js";

const ARROWS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const HINT_STEPS = 7;
const MOST_STEPS_A_DRAG = 60;

export class Walker {
  moves = 0;
  #lastSeen = new Map();
  #hasJumped = false;

  constructor(board) {
    this.board = board;
    this.trail = [board.start];
    this.#lastSeen.set(board.start, 0);
  }

  get cell() {
    return this.trail.at(-1);
  }

  get hasArrived() {
    return this.board.stepsToFinish[this.cell] === 0;
  }

  centre(cell) {
    return centreOf(this.board, cell);
  }

  /** Each way out answers to the arrow nearest its direction. Where two share one, they take turns. */
  head(direction) {
    const ways = this.#flatWays().map(({ cell, towards }) => {
      const [x, y] = towards.map((place, axis) => place - this.centre(this.cell)[axis]);
      const agreement = ([across, down]) =>
        (x * across + y * down) / Math.hypot(x, y) / Math.hypot(across, down);
      const hasOwnKey = Math.abs(Math.abs(x) - Math.abs(y)) < 0.001; // exactly diagonal
      const bestFit = hasOwnKey ? 1 : Math.max(...ARROWS.map(agreement));
      return { cell, fit: agreement(direction), bestFit };
    });
    const own = ways.filter(({ fit, bestFit }) => fit > bestFit - 0.01);
    const choices = own.length ? own : ways.filter(({ fit }) => fit > 0.45);
    const seen = ({ cell }) => this.#lastSeen.get(cell) ?? -1;
    const [chosen] = choices.sort((one, other) => seen(one) - seen(other) || other.fit - one.fit);
    if (chosen) this.#enter(chosen.cell);
  }

  climb() {
    const stair = waysOf(this.board, this.cell).find((way) => way.isStair);
    if (stair) this.#enter(stair.cell);
  }

  /** A press on either end of the stair that the walker stands on takes it. */
  press([x, y]) {
    const isAt = (cell) => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y) < 0.6;
    const stair = waysOf(this.board, this.cell).find((way) => way.isStair);
    this.#hasJumped = Boolean(stair) && (isAt(this.cell) || isAt(stair.cell));
    if (this.#hasJumped) this.climb();
    else this.approach([x, y]);
  }

  /**
   * Go straight towards a point, as far as the walls allow. A point on the trail goes back there.
   * Beyond a seam or a stair the finger is far away, so the walker waits for it.
   */
  approach([x, y]) {
    const from = ([pointX, pointY]) => Math.hypot(pointX - x, pointY - y);
    const gap = (cell) => from(this.centre(cell));
    this.#hasJumped &&= gap(this.cell) > 1;
    for (let step = 0; step < MOST_STEPS_A_DRAG && !this.hasArrived && !this.#hasJumped; step++) {
      const [nearest] = this.#flatWays().sort(
        (one, other) => from(one.towards) - from(other.towards),
      );
      if (!nearest || from(nearest.towards) >= gap(this.cell)) break;
      this.#enter(nearest.cell);
      this.#hasJumped = nearest.isSeam;
    }
    if (this.#hasJumped) return;
    const behind = this.trail.findIndex((cell) => gap(cell) < 0.3);
    while (behind >= 0 && this.trail.length > behind + 1 && !this.hasArrived) this.retreat();
  }

  retreat() {
    if (this.trail.length > 1) this.#enter(this.trail.at(-2));
  }

  /** The next few cells by the library's distances. */
  hint() {
    const { stepsToFinish } = this.board;
    const cells = [this.cell];
    while (cells.length <= HINT_STEPS && stepsToFinish[cells.at(-1)] > 0) {
      const here = cells.at(-1);
      cells.push(
        waysOf(this.board, here).find(({ cell }) => stepsToFinish[cell] < stepsToFinish[here]).cell,
      );
    }
    return cells.slice(1);
  }

  /** Each with the point that it leads `towards`, which for a seam lies outside the picture. */
  #flatWays() {
    const here = this.centre(this.cell);
    return waysOf(this.board, this.cell)
      .filter((way) => !way.isStair)
      .map(({ cell, jumps, middle }) => {
        const isSeam = Boolean(jumps) && !this.board.isWoven;
        const beyond = middle.map((place, axis) => 2 * place - here[axis]);
        return { cell, isSeam, towards: isSeam ? beyond : this.centre(cell) };
      });
  }

  #enter(cell) {
    this.#lastSeen.set(cell, ++this.moves);
    if (cell === this.trail.at(-2)) this.trail.pop();
    else this.trail.push(cell);
  }
}
