/** The match's tick as a smooth, fractional number, worked out from when frames arrive. */

export const TICKS_PER_SECOND = 30;
const TICK_MS = 1000 / TICKS_PER_SECOND;
/** A frame this much later than expected means that the server itself lost time. */
const RESYNC_MS = 250;
const DRIFT = 0.02;

export class Clock {
  /** In milliseconds. */
  roundTrip = 0;
  running = false;

  #lastTick = 0;
  /** When tick 0 would have arrived, over the quickest path seen. @type {number | null} */
  #origin = null;

  /** The tick of the newest frame that could have arrived by now. @param {number} [now] */
  tick(now = performance.now()) {
    return this.running && this.#origin !== null ? (now - this.#origin) / TICK_MS : this.#lastTick;
  }

  /** @param {boolean} running */
  setRunning(running) {
    if (running !== this.running) this.#origin = running ? performance.now() - this.#lastTick * TICK_MS : null;
    this.running = running;
  }

  /** @param {number} tick */
  takeFrame(tick) {
    this.#lastTick = tick;
    const origin = performance.now() - tick * TICK_MS;
    const lateness = origin - (this.#origin ?? origin);
    this.#origin = lateness <= 0 || lateness > RESYNC_MS ? origin : origin - lateness * (1 - DRIFT);
  }

  /** @param {number} roundTrip */
  takePing(roundTrip) {
    this.roundTrip = this.roundTrip ? 0.7 * this.roundTrip + 0.3 * roundTrip : roundTrip;
  }
}
