/** Showing a player's inputs before the server has seen them. docs/netcode.md tells how the parts fit. */

import { TICK_MS } from "./clock.js";

/** @import { StageState } from "./state.js" */

/**
 * @typedef {object} PendingInput
 * @property {number} n
 * @property {number} at The fractional tick at which it takes effect.
 * @property {any} input
 * @property {number} sentAt
 */

/** Instants are whole hundredths of a tick, so that both ends have the same number and it is short on the wire. */
const INSTANTS_PER_TICK = 100;
/** In ticks, the age of a picture that the clock's margin allows for. */
const AGE_COVERED = 0.25;
const CORRECTION_MS = 90;

/**
 * @typedef {object} PredictionOptions
 * @property {(state: any, seat: number) => number} [appliedAt] Reads from a frame's state the instant at which the
 *   seat's last input took effect. With it, an input that arrives in time brings its sender no frame.
 */

/** The game must send a frame on the tick of each input, or the input may read as late. */
export class Prediction {
  /** The inputs that no frame reflects yet, oldest first. @type {PendingInput[]} */
  pending = [];
  /** The instant that the player is looking at. */
  tick = 0;

  #stage;
  #drawnAt = 0;
  #needsEveryFrame;

  /** @param {StageState} stage @param {PredictionOptions} [options] */
  constructor(stage, { appliedAt } = {}) {
    this.#stage = stage;
    this.#needsEveryFrame = !appliedAt;
    stage.on("frame", ({ acks, tick, state }) => {
      const { seat } = stage;
      if (seat !== null) this.#acknowledge(acks[seat], appliedAt ? Math.ceil(appliedAt(state, seat)) : tick);
    });
    stage.on("status", () => {
      if (!this.active) this.pending = [];
    });
  }

  get active() {
    return this.#stage.seat !== null && this.#stage.clock.running;
  }

  /**
   * Call it first in each draw. What the player steers is drawn at `ahead`, and what others steer at `known`.
   * For a spectator, who may be watching a replay at any speed, both are the clock's `tick`.
   * @param {number} now
   */
  advance(now) {
    const { clock } = this.#stage;
    const known = this.active ? clock.smoothTick(now) : clock.tick(now);
    this.tick = this.active ? clock.inputTick(now) : known;
    this.#drawnAt = now;
    return { known: Math.min(known, this.tick), ahead: this.tick };
  }

  /**
   * Send an input that takes effect at the instant last drawn, so that the very next picture shows it.
   * @param {(early: number) => unknown} make Given how long before the tick that it names that instant is, below 1.
   */
  send(make) {
    if (!this.active) return;
    // The picture's own tick may have gone out of reach while it stood. The input then starts the first that has not.
    const sentAt = performance.now();
    const age = (sentAt - this.#drawnAt) / TICK_MS;
    const lastMissed = Math.ceil(this.tick + age - AGE_COVERED) - 1;
    const instant = Math.max(Math.ceil(this.tick * INSTANTS_PER_TICK), lastMissed * INSTANTS_PER_TICK + 1);
    const at = instant / INSTANTS_PER_TICK;
    const tick = Math.ceil(at);
    const input = make((tick * INSTANTS_PER_TICK - instant) / INSTANTS_PER_TICK);
    const n = this.#stage.send(input, tick, !this.#needsEveryFrame);
    if (n !== null) this.pending.push({ n, at, input, sentAt });
  }

  /** @param {number} ack @param {number} tick */
  #acknowledge(ack, tick) {
    const newest = this.pending.filter(({ n }) => n <= ack).at(-1);
    if (!newest) return;
    const { clock } = this.#stage;
    const lateness = tick - Math.ceil(newest.at);
    // An input that was late by an error which the clock has since put right is no reason for more margin.
    const isMadeUpFor = lateness > 0 && tick <= Math.ceil(clock.aimedTick(newest.sentAt) - AGE_COVERED);
    if (!isMadeUpFor) clock.takeLateness(lateness);
    this.pending = this.pending.filter(({ n }) => n > ack);
  }
}

/** When a frame shows that a prediction was wrong, this takes up the difference and lets it fade. */
export class Correction {
  #offset = 0;
  #since = 0;

  /** @param {number} error The old prediction minus the new. @param {number} now When the old one was drawn. */
  add(error, now) {
    this.#offset = this.at(now) + error;
    this.#since = now;
  }

  /** What to add to the prediction. @param {number} now */
  at(now) {
    return this.#offset * Math.exp(-Math.max(0, now - this.#since) / CORRECTION_MS);
  }

  clear() {
    this.#offset = 0;
  }
}
