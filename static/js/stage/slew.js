/** How much faster or slower than real time it may run, to make up an error. */
const SLEW = 0.1;
/** In ticks. A larger error is put right at once. */
const LONGEST_SLEW = 8;

/** Follows a clock that is corrected in jumps by running a little fast or slow, so what is drawn by it glides. */
export class Slew {
  /** @type {{realTime: number, tick: number} | null} */
  #last = null;

  /** @param {number} wanted @param {number} realTime In ticks, from any origin. */
  follow(wanted, realTime) {
    const last = this.#last ?? { realTime, tick: wanted };
    const passed = realTime - last.realTime;
    if (passed < 0) return last.tick;
    const error = wanted - (last.tick + passed);
    const slewed = last.tick + passed + Math.sign(error) * Math.min(Math.abs(error), SLEW * passed);
    this.#last = { realTime, tick: Math.abs(error) > LONGEST_SLEW ? wanted : slewed };
    return this.#last.tick;
  }

  reset() {
    this.#last = null;
  }
}
