// A player's walk on the server's board: where they have been, and where a key or a finger leads.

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
    return this.board.centres.subarray(2 * cell, 2 * cell + 2);
  }

  /** Each way out answers to the arrow nearest its direction. Where two share one, they take turns. */
  head(direction) {
    const ways = this.#ways(this.cell).map((cell) => {
      const [x, y] = this.centre(cell).map((place, axis) => place - this.centre(this.cell)[axis]);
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

  /** Go straight towards a point, as far as the walls allow. A point on the trail goes back there. */
  approach([x, y]) {
    const gap = (cell) => Math.hypot(this.centre(cell)[0] - x, this.centre(cell)[1] - y);
    for (let step = 0; step < MOST_STEPS_A_DRAG && !this.hasArrived; step++) {
      const [nearest] = this.#ways(this.cell).sort((one, other) => gap(one) - gap(other));
      if (nearest === undefined || gap(nearest) >= gap(this.cell)) break;
      this.#enter(nearest);
    }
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
      cells.push(this.#ways(here).find((cell) => stepsToFinish[cell] < stepsToFinish[here]));
    }
    return cells.slice(1);
  }

  #ways(cell) {
    const { sides, open, neighbours } = this.board;
    return sides.flatMap((side, place) =>
      (open[cell] >> side) & 1 ? [neighbours[cell * sides.length + place]] : [],
    );
  }

  #enter(cell) {
    this.#lastSeen.set(cell, ++this.moves);
    if (cell === this.trail.at(-2)) this.trail.pop();
    else this.trail.push(cell);
  }
}
