// The rules that a board's items make, and the best way on from anywhere.
//
// What is held is a set of bits, one for each key and treasure, of which the keys have the lowest.

const UNREACHED = -1;

export class Rules {
  #byCell;
  #wanted; // the keys and the treasures, in the order of their bits
  #allKeys;
  #allTreasures;
  #stepMaps = new Map();
  #stepsLeft = null; // from each wanted item, with each set held; 0 until it is worked out

  constructor(board) {
    const ofKind = (kind) => board.items.filter((item) => item.kind === kind);
    this.board = board;
    [this.keys, this.treasures, this.starts] = ["key", "treasure", "start"].map(ofKind);
    this.#byCell = new Map(board.items.map((item) => [item.cell, item]));
    this.#wanted = [...this.keys, ...this.treasures];
    this.#allKeys = 2 ** this.keys.length - 1;
    this.#allTreasures = 2 ** this.#wanted.length - 1 - this.#allKeys;
    this.finish = board.stepsToFinish.indexOf(0);
  }

  /** What is held after entering a cell. */
  afterEntering(cell, held) {
    return held | this.#bitOf(this.#byCell.get(cell));
  }

  isHeld(item, held) {
    return Boolean(held & this.#bitOf(item));
  }

  isOpen(lock, held) {
    return this.keys.some((key) => key.label === lock.label && this.isHeld(key, held));
  }

  hasEveryTreasure(held) {
    return (held & this.#allTreasures) === this.#allTreasures;
  }

  /** The hazard or the shut lock on a cell, or null. */
  obstacleAt(cell, held) {
    const item = this.#byCell.get(cell);
    const bars = item?.kind === "hazard" || (item?.kind === "lock" && !this.isOpen(item, held));
    return bars ? item : null;
  }

  /**
   * Each cell's steps to the next thing that a shortest walk from `cell` fetches, or else to the
   * finish. It is null if no walk from there keeps the rules.
   */
  stepsOnwardFrom(cell, held) {
    if (!this.board.items.length) return this.board.stepsToFinish;
    this.#stepsLeft ??= new Float32Array(this.#wanted.length << this.#wanted.length);
    const { goal } = this.#bestLeg(cell, held);
    return goal === null ? null : this.#stepsTo(goal, held);
  }

  #bitOf(item) {
    const place = this.#wanted.indexOf(item);
    return place < 0 ? 0 : 1 << place;
  }

  /** The `goal` to go to next, and the `steps` of the whole walk, as in Held and Karp's method. */
  #bestLeg(cell, held) {
    let best = { goal: null, steps: Infinity };
    const consider = (goal, stepsBeyond) => {
      const there = this.#stepsTo(goal, held)[cell];
      if (there === UNREACHED) return;
      const steps = there + stepsBeyond();
      // Of two equal walks, the nearer goal is the one that lies on the way to the other.
      if (steps < best.steps || (steps === best.steps && there < best.there))
        best = { goal, steps, there };
    };
    if (this.hasEveryTreasure(held)) consider(this.finish, () => 0);
    this.#wanted.forEach((item, place) => {
      const more = held | (1 << place);
      if (more !== held) consider(item.cell, () => this.#stepsFromItem(place, more));
    });
    return best;
  }

  #stepsFromItem(place, held) {
    const at = held * this.#wanted.length + place;
    this.#stepsLeft[at] ||= this.#bestLeg(this.#wanted[place].cell, held).steps;
    return this.#stepsLeft[at];
  }

  #stepsTo(goal, held) {
    const key = goal * (this.#allKeys + 1) + (held & this.#allKeys);
    if (!this.#stepMaps.has(key)) this.#stepMaps.set(key, this.#searchFrom(goal, held));
    return this.#stepMaps.get(key);
  }

  /** A breadth-first search round all that bars the way. */
  #searchFrom(goal, held) {
    const { open, sides, neighbours, items } = this.board;
    const steps = new Int32Array(open.length).fill(UNREACHED);
    const barred = new Set(items.map(({ cell }) => cell).filter((at) => this.obstacleAt(at, held)));
    const queue = [goal];
    steps[goal] = 0;
    for (const cell of queue) {
      for (let place = 0; place < sides.length; place++) {
        const next = neighbours[cell * sides.length + place];
        const isWalled = !((open[cell] >> sides[place]) & 1);
        if (isWalled || steps[next] !== UNREACHED || barred.has(next)) continue;
        steps[next] = steps[cell] + 1;
        queue.push(next);
      }
    }
    return steps;
  }
}
