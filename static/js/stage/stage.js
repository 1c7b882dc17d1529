/** All that a game's renderer is given. A stage lasts one match, and does not know where its frames come from. */

import { avatar } from "../avatars.js";
import { fill, h, prefersReducedMotion } from "../dom.js";
import { fittedName } from "../fitted.js";
import { figure, ordinal, plural, rich, t } from "../i18n.js";
import { measured } from "../layout.js";
import { callOut, confetti, hop, slide } from "../motion.js";
import { toast } from "../notices.js";
import { PALETTE } from "../palette.js";
import { lookOf } from "../seats.js";
import { minutesAndSeconds } from "../time.js";
import { showBoard } from "./board.js";
import { Surface } from "./canvas.js";
import { Controls } from "./controls.js";
import { Effects } from "./effects.js";
import { guessForm } from "./guess_form.js";
import { Correction, Prediction } from "./prediction.js";
import { StageState } from "./state.js";
import { addStyles } from "./styles.js";
import { secondsLeft, showTimer } from "./timer.js";

/** @import { Frame, GameInfo, Phase, Refusal, Result } from "../types.js" */

/**
 * A game's `renderer.js` exports one of these as its default.
 * @typedef {(stage: Stage) => {
 *   describe?: (result: Result) => string, keepsake?: () => HTMLElement | null, scoreboard?: boolean, timer?: boolean
 * } | void} Renderer
 *
 * @typedef {import("./state.js").StageSeat} StageSeat
 */

/** How often a stage with nothing to draw looks for a gamepad. */
const IDLE_MS = 250;

/** @param {GameInfo} game @returns {Promise<{default: Renderer}>} */
export const loadRenderer = (game) => import(game.renderer);

export class Stage extends StageState {
  reducedMotion = prefersReducedMotion();
  palette = PALETTE;
  h = h;
  fill = fill;
  measured = measured;
  t = t;
  plural = plural;
  rich = rich;
  figure = figure;
  ordinal = ordinal;
  fittedName = fittedName;
  minutesAndSeconds = minutesAndSeconds;
  slide = slide;
  hop = hop;

  /** @type {{surface: Surface, effects: Effects}[]} */
  #canvases = [];
  /** @type {ReturnType<Renderer>} */
  #renderer = undefined;

  /**
   * @param {object} source
   * @param {GameInfo} source.game
   * @param {"player" | "spectator" | "screen"} source.role
   * @param {HTMLElement} source.surface Where touches count.
   * @param {AbortSignal} source.signal Aborted when the stage is taken down.
   * @param {StageState["send"]} source.send
   * @param {boolean} [source.silent] It is only a picture, with no sound and nothing for screen readers.
   */
  constructor({ game, role, surface, signal, send, silent }) {
    super(game, send);
    if (silent) this.play = this.announce = () => undefined;
    this.role = role;
    this.signal = signal;
    this.controls = new Controls(surface, () => role !== "spectator" && !this.result, signal);
  }

  /** A canvas with these logical coordinates, and the effects that are drawn over it. @param {number} width @param {number} height */
  canvas(width, height) {
    const surface = new Surface(this.element, width, height, this.signal);
    const effects = new Effects(surface);
    this.#canvases.push({ surface, effects });
    return { surface, effects, context: surface.context };
  }

  /** For a renderer in HTML: `content` is shown for each frame. @param {import("./board.js").BoardContent} content */
  board(content) {
    return showBoard(this, content);
  }

  /** A form for typed answers. @param {import("./guess_form.js").GuessFormOptions} options */
  guessForm(options) {
    return guessForm(options, this.signal);
  }

  /**
   * For a game that shows a player's inputs before the server has. Call it once, before listening for frames.
   * @param {import("./prediction.js").PredictionOptions} [options]
   */
  predict(options) {
    return new Prediction(this, options);
  }

  /** Smooths over the jumps in one predicted number. */
  correction() {
    return new Correction();
  }

  /** The whole seconds left of the turn or phase, or null if it has no timer. @param {number} now */
  secondsLeft(now) {
    return secondsLeft(this, now);
  }

  /** A seat's colour, or white for nobody. @param {number} seat */
  colourOf(seat) {
    return this.seats[seat]?.colour ?? PALETTE.text;
  }

  /** "You" for the player's own seat, and else its name. @param {number} seat */
  nameOf(seat) {
    return seat === this.seat ? t("You") : (this.seats[seat]?.name ?? t("Somebody"));
  }

  /** A seat's character, as a picture of one em square. @param {number} seat @param {string} [classes] */
  avatar(seat, classes) {
    return avatar(this.seats[seat]?.look ?? seat, classes);
  }

  /** A few words that cross the field, with the seat's character if they are about one. @param {string} text @param {number} [seat] */
  callOut(text, seat) {
    callOut(this.element, text, seat === undefined ? null : this.avatar(seat));
  }

  confetti() {
    confetti(this.element);
  }

  /** What a big screen plays from now on. @param {import("../music/player.js").Mood} mood */
  music(mood) {
    this.mood = mood;
  }

  /** The sound of a point, which is a lesser one for a rival's. @param {number} seat */
  playPoint(seat) {
    this.play(this.seat === null || seat === this.seat ? "point" : "rivalPoint");
  }

  /** The address of a file beside the renderer. @param {string} name */
  asset(name) {
    return new URL(name, new URL(this.game.renderer, location.href)).href;
  }

  /** Add a style sheet from beside the renderer. @param {string} name */
  style(name) {
    addStyles(this.asset(name));
  }

  /** The rest is for whoever feeds the stage. */
  async mount() {
    const { default: renderer } = await loadRenderer(this.game);
    if (this.signal.aborted) return;
    this.#renderer = renderer(this);
    if (this.#renderer?.timer !== false) showTimer(this);
    this.emit("status", undefined);
    if (this.frame) this.emit("frame", this.frame);
    this.emit("mounted", undefined);
    requestAnimationFrame((now) => this.#draw(now));
  }

  /** Known once it is mounted. */
  get wantsScoreboard() {
    return this.#renderer?.scoreboard !== false;
  }

  /** The renderer's own button beside the result, such as one that saves a picture. */
  keepsake() {
    return this.#renderer?.keepsake?.();
  }

  /** The renderer's sentence on how the match was decided. @param {Result} result */
  describe(result) {
    return this.#renderer?.describe?.(result) ?? "";
  }

  /**
   * @param {object} status
   * @param {Phase} status.phase
   * @param {({name: string, connected: boolean, look?: number} | null)[]} status.seats
   * @param {number | null} status.seat
   * @param {Record<string, any>} status.options
   * @param {Result | null} status.result
   * @param {boolean} status.live Whether frames are arriving.
   */
  takeStatus({ phase, seats, seat, options, result, live }) {
    Object.assign(this, { phase, seat, options, result });
    // A result is shown with those who played it, whoever has come or gone since.
    const shown = result ? [] : [...seats];
    for (const each of result?.participants ?? []) shown[each.seat] = { ...each, connected: true };
    this.seats = Array.from(shown, (each, index) => {
      const look = each?.look ?? index;
      const { colour, shape } = lookOf(look);
      return each ? { name: each.name, connected: each.connected, look, colour, shape: new Path2D(shape) } : null;
    });
    this.clock.setRunning(live && phase === "playing");
    if (!live || result) this.controls.release();
    this.emit("status", undefined);
  }

  /** @param {Frame} frame */
  takeFrame(frame) {
    this.frame = frame;
    this.clock.takeFrame(frame.tick);
    for (const event of frame.events ?? []) this.emit("event", event.data);
    this.emit("frame", frame);
  }

  /** @param {Refusal} refusal */
  takeRefusal(refusal) {
    const notice = { ...refusal, handled: refusal.code === "not_playing" };
    this.emit("refusal", notice);
    if (!notice.handled) toast(refusal.message);
  }

  /** @param {number} now */
  #draw(now) {
    if (this.signal.aborted) return;
    const hasGamepad = this.controls.poll();
    // Chromium holds a touch back for the next frame while a page asks for frames, and they cost a phone's battery.
    if (hasGamepad || this.isHeard("draw") || this.#canvases.length) requestAnimationFrame((next) => this.#draw(next));
    else setTimeout(() => this.#draw(performance.now()), IDLE_MS);
    if (!this.frame) return;
    for (const { surface } of this.#canvases) surface.prepare();
    this.emit("draw", now);
    for (const { effects } of this.#canvases) effects.draw(now);
  }
}
