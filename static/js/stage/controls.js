/** Keys, touch and gamepad, as intentions. Whatever is held is let go on blur, touch cancel and disconnect. */

import { Emitter } from "../emitter.js";
import { Joystick } from "./joystick.js";

/** @import { JoystickOptions } from "./joystick.js" */

/** @typedef {"up" | "down" | "left" | "right"} Direction */

/** By position on the keyboard, so that WASD is ZQSD on AZERTY. @type {Record<string, Direction | "button">} */
const KEYS = {
  ArrowUp: "up",
  ArrowDown: "down",
  ArrowLeft: "left",
  ArrowRight: "right",
  KeyW: "up",
  KeyS: "down",
  KeyA: "left",
  KeyD: "right",
  Space: "button",
};
/** In the standard gamepad mapping. @type {Record<number, Direction | "button">} */
const PAD_BUTTONS = { 0: "button", 1: "button", 12: "up", 13: "down", 14: "left", 15: "right" };
const STICK_THRESHOLD = 0.5;
const SWIPE_PIXELS = 22;

/**
 * `direction`: one press, swipe or flick of the stick.
 * `axes`: the held directions of keys and gamepad, each -1, 0 or 1, with y downwards.
 * `button`: Space or a gamepad's face button, going down (true) or up.
 * `pointer`: each finger or the mouse, anywhere on the match but its buttons. Every `down` gets its `up`.
 * @typedef {{
 *   direction: Direction,
 *   axes: {x: number, y: number},
 *   button: boolean,
 *   pointer: {phase: "down" | "move" | "up", id: number, clientX: number, clientY: number},
 * }} ControlEvents
 */

/** @extends {Emitter<ControlEvents>} */
export class Controls extends Emitter {
  axes = { x: 0, y: 0 };
  button = false;
  hasJoystick = false;

  /** What is held, by the key or gamepad control that holds it. @type {Map<string, Direction | "button">} */
  #held = new Map();
  /** Where each pointer's present swipe began. @type {Map<number, {clientX: number, clientY: number}>} */
  #pointers = new Map();
  #isActive;
  #signal;

  /** @param {HTMLElement} surface @param {() => boolean} isActive @param {AbortSignal} signal */
  constructor(surface, isActive, signal) {
    super();
    this.#isActive = isActive;
    this.#signal = signal;
    const options = { signal };
    addEventListener("keydown", (event) => this.#keyDown(event), options);
    addEventListener("keyup", (event) => this.#keyUp(event), options);
    addEventListener("blur", () => this.release(), options);
    document.addEventListener("visibilitychange", () => this.release(), options);
    surface.addEventListener("pointerdown", (event) => this.#pointerDown(event), options);
    addEventListener("pointermove", (event) => this.#pointerMove(event), options);
    addEventListener("pointerup", (event) => this.#pointerUp(event.pointerId, event), options);
    addEventListener("pointercancel", (event) => this.#pointerUp(event.pointerId, event), options);
    // Safari zooms on a double tap or a pinch, and shows a magnifier on a long press, whatever the CSS says.
    for (const gesture of ["touchstart", "gesturestart", "contextmenu"]) {
      surface.addEventListener(gesture, (event) => isControl(event) || event.preventDefault(), {
        signal,
        passive: false,
      });
    }
  }

  /** A controller's joystick and button. @param {JoystickOptions} options */
  joystick(options) {
    this.hasJoystick = true;
    return new Joystick(this, options, this.#signal);
  }

  /** Vibrate, on a phone that can. @param {number[]} pattern Milliseconds on, off, on… */
  buzz(pattern) {
    if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(pattern);
  }

  release() {
    this.#held.clear();
    this.#report();
    for (const [id, place] of this.#pointers) this.#pointerUp(id, place);
  }

  /** Gamepads send no events, so the stage calls this before each draw. @returns {boolean} Whether there is one. */
  poll() {
    const pads = [...(navigator.getGamepads?.() ?? [])].filter((pad) => pad !== null);
    if (!document.hasFocus()) return pads.length > 0;
    /** @type {Map<string, Direction | "button">} */
    const pressed = new Map();
    for (const pad of this.#isActive() ? pads : []) {
      for (const [index, meaning] of Object.entries(PAD_BUTTONS)) {
        if (pad.buttons[Number(index)]?.pressed) pressed.set(`pad ${meaning}`, meaning);
      }
      const [x = 0, y = 0] = pad.axes;
      if (Math.abs(x) > STICK_THRESHOLD) pressed.set(`pad ${x < 0 ? "left" : "right"}`, x < 0 ? "left" : "right");
      if (Math.abs(y) > STICK_THRESHOLD) pressed.set(`pad ${y < 0 ? "up" : "down"}`, y < 0 ? "up" : "down");
    }
    for (const source of this.#held.keys()) {
      if (source.startsWith("pad ") && !pressed.has(source)) this.#held.delete(source);
    }
    for (const [source, meaning] of pressed) this.#press(source, meaning);
    this.#report();
    return pads.length > 0;
  }

  /** @param {KeyboardEvent} event */
  #keyDown(event) {
    const meaning = KEYS[event.code];
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    const isTyping =
      event.target instanceof Element && event.target.closest("input, select, textarea, dialog, .stage button");
    if (!meaning || isShortcut || isTyping || !this.#isActive()) return;
    event.preventDefault();
    this.#press(event.code, meaning);
    this.#report();
  }

  /** @param {KeyboardEvent} event */
  #keyUp(event) {
    if (!this.#held.delete(event.code)) return;
    // Space would otherwise click whichever button has the focus.
    event.preventDefault();
    this.#report();
  }

  /** @param {string} source @param {Direction | "button"} meaning */
  #press(source, meaning) {
    if (this.#held.has(source)) return;
    this.#held.set(source, meaning);
    if (meaning !== "button") this.emit("direction", meaning);
  }

  #report() {
    const held = new Set(this.#held.values());
    const x = Number(held.has("right")) - Number(held.has("left"));
    const y = Number(held.has("down")) - Number(held.has("up"));
    if (x !== this.axes.x || y !== this.axes.y) {
      this.axes = { x, y };
      this.emit("axes", this.axes);
    }
    if (held.has("button") !== this.button) {
      this.button = !this.button;
      this.emit("button", this.button);
    }
  }

  /** @param {PointerEvent} event */
  #pointerDown(event) {
    if (isControl(event) || event.button !== 0 || !this.#isActive()) return;
    const { pointerId: id, clientX, clientY } = event;
    this.#pointers.set(id, { clientX, clientY });
    this.emit("pointer", { phase: "down", id, clientX, clientY });
  }

  /** @param {PointerEvent} event */
  #pointerMove({ pointerId: id, clientX, clientY }) {
    const start = this.#pointers.get(id);
    if (!start) return;
    this.emit("pointer", { phase: "move", id, clientX, clientY });
    const [across, down] = [clientX - start.clientX, clientY - start.clientY];
    if (Math.hypot(across, down) < SWIPE_PIXELS) return;
    // The next swipe starts here, so one stroke can turn several corners.
    this.#pointers.set(id, { clientX, clientY });
    if (Math.abs(across) > Math.abs(down)) this.emit("direction", across < 0 ? "left" : "right");
    else this.emit("direction", down < 0 ? "up" : "down");
  }

  /** @param {number} id @param {{clientX: number, clientY: number}} place */
  #pointerUp(id, { clientX, clientY }) {
    if (this.#pointers.delete(id)) this.emit("pointer", { phase: "up", id, clientX, clientY });
  }
}

/** @param {Event} event */
function isControl({ target }) {
  return (
    target instanceof Element && Boolean(target.closest("button, a, input, select, label, summary, .panel, .lesson"))
  );
}
