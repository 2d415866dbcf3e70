// The walls of a maze that is being edited. A wall is the number of a place where one can stand.

import { waysOf } from "./board.js";
import { bytesOf } from "./wire.js";

const UNDER = 4; // side 4 + n runs under the cell beyond side n
const ACROSS = [0b1010, 0b0101]; // a bridge's open sides, over an upright way and a level one
const COLUMNS = 4; // of the server's places

export class Walls {
  /** For each cell, its `side`s that have a cell beyond them, with that `other` and the `wall`. */
  around;
  /** A bit for each open side of each cell. */
  open;
  #under = new Map(); // the underpasses that could run beneath a cell

  /** `board` has the maze as it was before any edit. */
  constructor(board, places) {
    this.board = board;
    this.open = board.open.slice();
    this.around = Array.from(board.open, () => []);
    this.cells = [...board.open.keys()].filter(
      (cell) => board.firstLines[cell] < board.firstLines[cell + 1],
    );
    this.all = Array.from({ length: places.length / COLUMNS }, (_, wall) => {
      const [cell, side, other, back] = places.subarray(COLUMNS * wall, COLUMNS * (wall + 1));
      const [{ kind, middle }] = waysOf(board, cell, 1 << side);
      this.around[cell].push({ wall, side, other, kind });
      this.around[other].push({ wall, side: back, other: cell, kind });
      const bridge = kind === "underpass" ? waysOf(board, cell, 1 << (side - UNDER))[0].cell : null;
      if (bridge !== null) this.#under.set(bridge, [...this.beneath(bridge), wall]);
      return { cell, side, other, back, kind, middle, bridge };
    });
    this.unedited = this.#packed();
  }

  isOpen(wall) {
    const { cell, side } = this.all[wall];
    return Boolean((this.open[cell] >> side) & 1);
  }

  /** The wall that a side of a cell shows: an underpass, if one leaves or enters there. */
  at(cell, side) {
    const plain = this.around[cell].find((way) => way.side === side);
    if (!plain) return null;
    const passes = [cell, plain.other].flatMap((one) => this.beneath(one));
    const endsHere = (wall) => this.endsOf(wall).some((end) => [cell, plain.other].includes(end));
    return passes.find((wall) => this.isOpen(wall) && endsHere(wall)) ?? plain.wall;
  }

  endsOf(wall) {
    return [this.all[wall].cell, this.all[wall].other];
  }

  beneath(cell) {
    return this.#under.get(cell) ?? [];
  }

  /** Whether a wall can change. A bridge must stay a straight passage, across the one under it. */
  canToggle(wall) {
    const { cell, other, side, bridge } = this.all[wall];
    if (this.isBridge(cell) || this.isBridge(other)) return false;
    return bridge === null || this.open[bridge] === ACROSS[side % 2];
  }

  isBridge(cell) {
    return this.beneath(cell).some((wall) => this.isOpen(wall));
  }

  set(wall, isOpen) {
    if (this.isOpen(wall) === isOpen) return;
    const { cell, side, other, back } = this.all[wall];
    this.open[cell] ^= 1 << side;
    this.open[other] ^= 1 << back;
  }

  /** Every wall, or none. Nothing can run under an open floor. */
  setAll(isOpen) {
    for (const [wall, { kind }] of this.all.entries())
      this.set(wall, isOpen && kind !== "underpass");
  }

  /** The `walls` parameter, which is empty while the maze is as it was. */
  get code() {
    const code = this.#packed();
    return code === this.unedited ? "" : code;
  }

  set code(code) {
    const bytes = bytesOf((code || this.unedited).replaceAll("-", "+").replaceAll("_", "/"));
    for (const wall of this.all.keys()) this.set(wall, Boolean(bytes[wall >> 3] & bitOf(wall)));
  }

  #packed() {
    const bytes = new Uint8Array(Math.ceil(this.all.length / 8));
    for (const wall of this.all.keys()) if (this.isOpen(wall)) bytes[wall >> 3] |= bitOf(wall);
    const text = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
    return btoa(text).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
  }
}

const bitOf = (wall) => 0x80 >> (wall % 8);
