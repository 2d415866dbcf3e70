// A film from the server, wound forwards and back. Its state is four planes of a number a cell.

export const [TONES, OPENINGS, THREADS, NUMBERS, MARKS] = [0, 1, 2, 3, 4];

export class Reel {
  step = 0;

  constructor(film) {
    this.film = film;
    this.last = film.steps.changes.length - 1;
    this.size = film.beginning.length / 4;
    this.state = film.beginning.slice();
    this.overwritten = new Int32Array(film.values.length);
  }

  seek(wanted) {
    const { targets, values } = this.film;
    const { changes } = this.film.steps;
    const step = Math.min(wanted, this.last);
    for (let change = changes[this.step]; change < changes[step]; change++) {
      this.overwritten[change] = this.state[targets[change]];
      this.state[targets[change]] = values[change];
    }
    for (let change = changes[this.step] - 1; change >= changes[step]; change--) {
      this.state[targets[change]] = this.overwritten[change];
    }
    this.step = step;
  }

  /** The step at a time in a race. The steps between two beats share the time between them. */
  stepAt(time) {
    const { beats } = this.film;
    const beat = Math.floor(time);
    if (beat >= beats.length - 1) return this.last;
    return beats[beat] + Math.floor((time - beat) * (beats[beat + 1] - beats[beat]));
  }

  get line() {
    return this.film.lines[this.film.steps.line[this.step]];
  }

  /** The planes as they show, and a fifth: 0, or 1 + 8 × the mark + its side. */
  frame() {
    const { steps, roles, scanOrder, scanTones } = this.film;
    const { size, step } = this;
    const frame = new Int32Array(5 * size);
    frame.set(this.state);
    this.#shadeByAge(frame);
    for (const cell of scanOrder.subarray(0, steps.scanned[step]))
      frame[cell] = scanTones[frame[cell]] ?? frame[cell];
    if (steps.cursor[step] >= 0) frame[steps.cursor[step]] = roles.cursor;
    if (steps.mark[step] >= 0)
      frame[MARKS * size + steps.cell[step]] = 1 + 8 * steps.mark[step] + steps.side[step];
    return frame;
  }

  /** The cells that have a number, as [number, cell]. */
  numbered() {
    const found = [];
    this.state.subarray(NUMBERS * this.size).forEach((number, cell) => {
      if (number >= 0) found.push([number, cell]);
    });
    return found;
  }

  #shadeByAge(frame) {
    const { ages } = this.film;
    if (!ages.length) return;
    const listed = this.numbered();
    const [oldest, newest] = [Math.min, Math.max].map((most) =>
      listed.reduce((best, [number]) => most(best, number), listed[0]?.[0]),
    );
    for (const [number, cell] of listed) {
      const place = ((number - oldest) * (ages.length - 1)) / Math.max(newest - oldest, 1);
      if (frame[cell] === ages[0]) frame[cell] = ages[Math.floor(place)];
    }
  }
}
