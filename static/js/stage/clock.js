/** The match's tick as a smooth, fractional number, worked out from when frames arrive. */

import { Slew } from "./slew.js";

export const TICKS_PER_SECOND = 30;
export const TICK_MS = 1000 / TICKS_PER_SECOND;
/** Frames that are this much later than expected, for this long, mean that the server itself lost time. */
const RESYNC_MS = 250;
const DRIFT = 0.02;

const PINGS_KEPT = 8;
const PINGS_TO_JUDGE_JITTER = 4;
/** An input is timed for a trip slower than this share of the recent ones. */
const TRIPS_COVERED = 0.8;
/** In ticks, as are the next three. It covers a picture's first moments on screen, and the way to the worker. */
const MARGIN = 0.5;
/** For the rest of the jitter. A link whose pings differ by less gets only that much. */
const MOST_JITTER_MARGIN = 0.75;
/** The server lets an input wait a quarter of a second, so more margin than this buys nothing. */
const MOST_ADDED_MARGIN = 4;
const LONGEST_LEAD = 15;
/** For each input that comes in time, this share of the margin added by late ones is kept. */
const ADDED_MARGIN_KEPT = 0.98;

export class Clock {
  /** In milliseconds. */
  roundTrip = 0;
  running = false;

  #lastTick = 0;
  /** When tick 0 would have arrived, over the quickest path seen. @type {number | null} */
  #origin = null;
  /** When the first of the present run of very late frames arrived. @type {number | null} */
  #lateSince = null;
  /** @type {number[]} */
  #pings = [];
  #slowTrip = 0;
  #jitterMargin = MOST_JITTER_MARGIN;
  #addedMargin = 0;
  #known = new Slew();
  #ahead = new Slew();

  /** The tick of the newest frame that could have arrived by now. @param {number} [now] */
  tick(now = performance.now()) {
    return this.running && this.#origin !== null ? (now - this.#origin) / TICK_MS : this.#lastTick;
  }

  /** `tick`, without the small jumps by which frames correct it. @param {number} [now] */
  smoothTick(now = performance.now()) {
    return this.running ? this.#known.follow(this.tick(now), now / TICK_MS) : this.#lastTick;
  }

  /**
   * The tick that the server will not yet have played when an input sent now gets there: `tick` and a round trip more.
   * It is as smooth as `smoothTick`.
   * @param {number} [now]
   */
  inputTick(now = performance.now()) {
    return this.running ? this.#ahead.follow(this.aimedTick(now), now / TICK_MS) : this.#lastTick;
  }

  /** What `inputTick` should be at that time, by all that is known now. @param {number} time */
  aimedTick(time) {
    const lead = this.#slowTrip / TICK_MS + MARGIN + this.#jitterMargin + this.#addedMargin;
    return this.tick(time) + Math.min(LONGEST_LEAD, lead);
  }

  /** @param {boolean} running */
  setRunning(running) {
    if (running === this.running) return;
    this.#origin = running ? performance.now() - this.#lastTick * TICK_MS : null;
    this.#lateSince = null;
    this.#known.reset();
    this.#ahead.reset();
    this.running = running;
  }

  /** @param {number} tick */
  takeFrame(tick) {
    this.#lastTick = tick;
    const now = performance.now();
    const origin = now - tick * TICK_MS;
    const lateness = origin - (this.#origin ?? origin);
    if (lateness > RESYNC_MS) {
      // One alone may have waited for a save, or on the way. The clock would leap back, and forward at the next.
      this.#lateSince ??= now;
      if (now - this.#lateSince < RESYNC_MS) return;
    }
    this.#lateSince = null;
    this.#origin = lateness <= 0 || lateness > RESYNC_MS ? origin : origin - lateness * (1 - DRIFT);
  }

  /** @param {number} roundTrip */
  takePing(roundTrip) {
    this.roundTrip = this.roundTrip ? 0.7 * this.roundTrip + 0.3 * roundTrip : roundTrip;
    this.#pings = [...this.#pings, roundTrip].slice(-PINGS_KEPT);
    const sorted = [...this.#pings].sort((a, b) => a - b);
    this.#slowTrip = sorted[Math.floor(TRIPS_COVERED * (sorted.length - 1))];
    const spread = sorted.length < PINGS_TO_JUDGE_JITTER ? Infinity : this.#slowTrip - sorted[0];
    this.#jitterMargin = Math.min(MOST_JITTER_MARGIN, spread / TICK_MS);
  }

  /**
   * A ping turns round at the web process. Only inputs show how long the whole way to the worker takes.
   * @param {number} ticks How long after the tick that it named an input was applied.
   */
  takeLateness(ticks) {
    this.#addedMargin =
      ticks > 0 ? Math.min(MOST_ADDED_MARGIN, this.#addedMargin + 0.5) : this.#addedMargin * ADDED_MARGIN_KEPT;
  }
}
