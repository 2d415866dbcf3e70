// A player's walk on the server's board: where they have been, and where a key or a finger leads.

import { centreOf, isWithin, waysOf } from "./board.js";
import { Rules } from "./rules.js";

const ARROWS = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];
const HINT_STEPS = 7;
const MOST_STEPS_AT_ONCE = 60;
const SAMPLES_A_CELL = 4; // of a quick drag

export const gapBetween = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);

export class Walker {
  moves = 0;
  faded = []; // the cells that it went back from, in the order in which it would go on
  held = 0; // as `Rules` keeps it. Going back drops nothing.
  obstacle = null; // the item that barred the latest step
  #lastSeen = new Map();
  #visits = 0;
  #hasJumped = false;

  constructor(board) {
    this.board = board;
    this.rules = new Rules(board);
    Object.assign(this, this.atTheStart());
    this.#lastSeen.set(this.cell, 0);
  }

  /** The snapshot of a new game. With several starts it has not begun until one is chosen. */
  atTheStart() {
    const [first] = this.rules.starts;
    const cell = first?.cell ?? this.board.start;
    const held = this.rules.afterEntering(cell, 0);
    return { trail: [cell], faded: [], moves: 0, held, hasBegun: !first };
  }

  get cell() {
    return this.trail.at(-1);
  }

  get hasArrived() {
    return this.board.stepsToFinish[this.cell] === 0 && this.rules.hasEveryTreasure(this.held);
  }

  snapshot() {
    const { trail, faded, moves, held, hasBegun } = this;
    return { trail: [...trail], faded: [...faded], moves, held, hasBegun };
  }

  /** Go to a snapshot. If that lies back along the way, the rest of the way fades. */
  restore({ trail, faded, moves, held = 0, hasBegun = true }) {
    const isBehind =
      trail.length < this.trail.length && trail.every((cell, place) => cell === this.trail[place]);
    const rest = [...this.trail, ...this.faded].slice(trail.length);
    const agrees = faded.every((cell, place) => cell === rest[place]);
    Object.assign(this, {
      trail: [...trail],
      faded: isBehind && agrees ? rest : [...faded],
      moves,
      held,
      hasBegun,
      obstacle: null,
    });
  }

  /** The cell of the start at a point, unless the walk is from that one already. */
  otherStartAt(point) {
    const isOther = (cell) => !this.hasBegun || cell !== this.trail[0];
    const cells = this.rules.starts.map(({ cell }) => cell);
    return cells.find((cell) => isOther(cell) && isWithin(this.board, cell, point)) ?? null;
  }

  /** Go to one of several starts. The steps taken from another still count. */
  beginAt(cell) {
    if (this.hasBegun && cell === this.trail[0]) return;
    Object.assign(this, { trail: [cell], faded: [], hasBegun: true, obstacle: null });
  }

  isOnTrail(point) {
    return this.trail.some((cell) => isWithin(this.board, cell, point));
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
    const stair = waysOf(this.board, this.cell).find((way) => way.kind === "stair");
    if (stair) this.#enter(stair.cell);
  }

  /**
   * A tap takes the stair underfoot, goes to a place on the trail or its faded part, or else
   * leads on. Within `slack` of the dot, a finger that lands on older trail has only missed the dot.
   */
  tap(point, slack) {
    const isAt = (cell) => isWithin(this.board, cell, point);
    const stair = waysOf(this.board, this.cell).find((way) => way.kind === "stair");
    const behind = this.trail.findLastIndex(isAt);
    const ahead = this.faded.findIndex(isAt);
    const isAMiss =
      behind < this.trail.length - 3 && gapBetween(point, this.centre(this.cell)) < slack;
    const start = this.otherStartAt(point);
    this.#hasJumped = false;
    if (start !== null) this.beginAt(start);
    else if (stair && (isAt(this.cell) || isAt(stair.cell))) this.climb();
    else if (behind < 0 && ahead >= 0) this.#redo(ahead + 1);
    else if (behind < 0 || isAMiss) this.#approach(point);
    else this.#follow(this.trail.slice(behind, -1).reverse());
  }

  #follow(cells) {
    for (const cell of cells) if (!this.#enter(cell)) return;
  }

  /** Go on along the faded trail, as if those steps had never been taken back. */
  #redo(steps) {
    // Among items each step counts, as the way may need a key that was given back since.
    if (this.board.items.length) return this.#follow(this.faded.slice(0, steps));
    this.trail = this.trail.concat(this.faded.splice(0, steps));
    this.moves = Math.max(this.moves - steps, this.trail.length - 1);
  }

  drag(from, to) {
    const samples = Math.ceil(SAMPLES_A_CELL * gapBetween(from, to));
    for (let sample = 1; sample <= samples; sample++)
      this.#approach(from.map((place, axis) => place + ((to[axis] - place) * sample) / samples));
  }

  #isBehindAWall(point) {
    const { board, cell } = this;
    return waysOf(board, cell, ~board.open[cell]).some(
      (way) => way.cell >= 0 && !way.kind && isWithin(board, way.cell, point),
    );
  }

  /**
   * Go towards a point, as far as the walls allow. It goes back only where the finger has gone
   * back, or has cut a corner. Beyond a seam the finger is far away, so the walker waits for it.
   */
  #approach(point) {
    const isAt = (cell) => isWithin(this.board, cell, point);
    const gap = (place) => gapBetween(place, point);
    this.#hasJumped &&= gap(this.centre(this.cell)) > 1;
    for (let step = 0; step < MOST_STEPS_AT_ONCE && !this.hasArrived && !this.#hasJumped; step++) {
      if (isAt(this.cell) || this.#isBehindAWall(point)) return;
      const isBeside = (cell) => waysOf(this.board, cell).some((way) => isAt(way.cell));
      const ways = this.#flatWays();
      const nearer = ways
        .filter(({ towards }) => gap(towards) < gap(this.centre(this.cell)))
        .sort((one, other) => gap(one.towards) - gap(other.towards));
      const way =
        ways.find(({ cell }) => isAt(cell)) ??
        ways.find(({ cell, isSeam }) => !isSeam && isBeside(cell)) ??
        nearer.find(({ cell, isSeam }) => isSeam || cell !== this.trail.at(-2));
      if (!way || !this.#enter(way.cell)) return;
      this.#hasJumped = way.isSeam;
    }
  }

  retreat() {
    if (this.trail.length > 1) this.#enter(this.trail.at(-2));
  }

  /** The next few cells of a shortest walk, up to what it fetches; or null if there is no walk. */
  hint() {
    const steps = this.rules.stepsOnwardFrom(this.cell, this.held);
    if (!steps) return null;
    const cells = [this.cell];
    while (cells.length <= HINT_STEPS && steps[cells.at(-1)] > 0) {
      const here = cells.at(-1);
      cells.push(waysOf(this.board, here).find(({ cell }) => steps[cell] === steps[here] - 1).cell);
    }
    return cells.slice(1);
  }

  /** Each with the point that it leads `towards`, which for a seam lies outside the picture. */
  #flatWays() {
    const here = this.centre(this.cell);
    return waysOf(this.board, this.cell)
      .filter((way) => way.kind !== "stair")
      .map(({ cell, kind, middle }) => {
        const isSeam = kind === "seam";
        const beyond = middle.map((place, axis) => 2 * place - here[axis]);
        return { cell, isSeam, towards: isSeam ? beyond : this.centre(cell) };
      });
  }

  /** Step to a neighbour if the rules allow it, and say whether they did. */
  #enter(cell) {
    if (!this.hasBegun || this.hasArrived) return false;
    this.#lastSeen.set(cell, ++this.#visits); // a barred way too, or it would keep a shared key
    this.obstacle = this.rules.obstacleAt(cell, this.held);
    if (this.obstacle) return false;
    this.moves++;
    this.held = this.rules.afterEntering(cell, this.held);
    if (cell === this.trail.at(-2)) {
      this.faded.unshift(this.trail.pop());
      return true;
    }
    this.faded = cell === this.faded[0] ? this.faded.slice(1) : [];
    this.trail.push(cell);
    return true;
  }
}
