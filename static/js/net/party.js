/** The page's presence in a party, on a socket of its own, so that the usual one is free to go from room to room. */

import { Emitter } from "../emitter.js";
import { Connection } from "./connection.js";

/** @import { Refusal, Said } from "../types.js" */

/**
 * As in lobby/party/status.py.
 * @typedef {{number: number, player: number, name: string, here: boolean, left: boolean}} Member
 * @typedef {{player: number, member: number}} Claim
 * @typedef {{member: number, place: number, total: number, wins: number, points: (number | null)[]}} Standing
 * @typedef {{
 *   members: number[], room: string, ended: boolean, scores: Record<number, number>, winners: number[], note: string
 * }} Table
 * @typedef {{game: string, format: "knockout" | "teams" | "tables", round: number, rounds: Table[][]}} Contest
 * @typedef {{
 *   code: string, screen: number, hosts: number[], members: Member[], claims: Claim[], locked: boolean, chat: boolean,
 *   generated_names: boolean, contest: Contest | null, played: string[], standings: Standing[], podium: boolean,
 *   winners: number[], notice: string
 * }} PartyStatus
 * @typedef {{code: string, locked: boolean, generated_names: boolean, absent: [number, string][], claims: Claim[]}} Door
 * @typedef {{status: PartyStatus, door: Door, said: Said, error: Refusal, shut: Refusal}} PartyEvents
 */

const RETRY_MS = 1000;
const ERRORS_THAT_SHUT = ["party_closed", "unknown_party"];

/** @type {Connection | undefined} */
let link;

/** @extends {Emitter<PartyEvents>} */
export class Party extends Emitter {
  /** @type {PartyStatus} Views are made only once there is one. */
  status = /** @type {any} */ (null);
  player = 0;
  #code;
  #watch;
  #link;
  #answered = false;

  /** @param {string} code Empty to open a new party. @param {boolean} watch @param {AbortSignal} signal */
  constructor(code, watch, signal) {
    super();
    this.#code = code;
    this.#watch = watch;
    link ??= new Connection("/ws/party/");
    this.#link = link;
    /** @type {Record<string, (message: any) => void>} */
    const handlers = {
      welcome: ({ player }) => {
        this.player = player;
        this.#enter();
      },
      party: (status) => {
        [this.status, this.#code, this.#answered] = [status, status.code, true];
        this.emit("status", status);
      },
      door: (door) => {
        this.#answered = true;
        this.emit("door", door);
      },
      said: (said) => this.emit("said", said),
      error: (refusal) => this.#takeError(refusal, signal),
    };
    for (const [type, handler] of Object.entries(handlers)) link.on(type, handler, signal);
    signal.addEventListener("abort", () => this.#link.close());
    link.open();
  }

  get isHost() {
    return this.status.hosts.includes(this.player);
  }

  /** Undefined on a screen. */
  get own() {
    return this.status.members.find((member) => member.player === this.player && !member.left);
  }

  /** @param {number} number */
  member(number) {
    return this.status.members.find((member) => member.number === number);
  }

  /** Which of the seats' colours and shapes a player has outside matches. @param {number} player */
  seatOf(player) {
    return (this.status.members.find((member) => member.player === player)?.number ?? 0) - 1;
  }

  /** @param {string} type @param {Record<string, unknown>} [fields] */
  ask(type, fields) {
    const sent = this.#link.send({ type, ...fields });
    if (!sent) this.emit("error", { code: "offline", message: "You are not connected just now. Try again." });
    return sent;
  }

  #enter() {
    this.#answered = false;
    this.#link.send(this.#code ? { type: "enter", code: this.#code, watch: this.#watch } : { type: "open" });
  }

  /** @param {Refusal} refusal @param {AbortSignal} signal */
  #takeError(refusal, signal) {
    if (refusal.code === "unavailable" && !this.#answered) {
      setTimeout(() => signal.aborted || this.#link.open(), RETRY_MS);
    } else if (ERRORS_THAT_SHUT.includes(refusal.code) || !this.#answered) this.emit("shut", refusal);
    else this.emit("error", refusal);
  }
}
