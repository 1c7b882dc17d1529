/** Sparks and rising words, for hits and points. Sizes are in the canvas's logical units. */

import { prefersReducedMotion } from "../dom.js";

/** @import { Surface } from "./canvas.js" */

const LIFE_MS = 650;
const SPARKS = 14;

export class Effects {
  #surface;
  /** @type {{born: number, draw: (age: number) => void}[]} */
  #live = [];

  /** @param {Surface} surface */
  constructor(surface) {
    this.#surface = surface;
  }

  /** @param {number} x @param {number} y @param {string} colour @param {number} reach */
  burst(x, y, colour, reach) {
    if (prefersReducedMotion()) return;
    const sparks = Array.from({ length: SPARKS }, () => [Math.random() * 2 * Math.PI, 0.4 + 0.6 * Math.random()]);
    this.#add((age) => {
      const spread = reach * (1 - (1 - age) ** 3);
      for (const [angle, speed] of sparks) {
        const distance = spread * speed;
        this.#surface.disc(
          x + Math.cos(angle) * distance,
          y + Math.sin(angle) * distance,
          reach * 0.09 * (1 - age),
          colour,
        );
      }
    });
  }

  /** @param {string} text @param {number} x @param {number} y @param {string} colour @param {number} size */
  float(text, x, y, colour, size) {
    const rise = prefersReducedMotion() ? 0 : size * 1.5;
    this.#add((age) => {
      const { context } = this.#surface;
      context.globalAlpha = Math.min(1, 3 * (1 - age));
      const risen = this.#surface.unturn({ x: 0, y: -rise * age });
      this.#surface.text(text, x + risen.x, y + risen.y, { size, colour, outline: true });
      context.globalAlpha = 1;
    });
  }

  /** @param {number} now */
  draw(now) {
    this.#live = this.#live.filter(({ born }) => now - born < LIFE_MS);
    for (const { born, draw } of this.#live) draw(Math.max(0, now - born) / LIFE_MS);
  }

  /** @param {(age: number) => void} draw */
  #add(draw) {
    if (!document.hidden) this.#live.push({ born: performance.now(), draw });
  }
}
