/** A canvas with fixed logical coordinates, as large as its holder allows and at the display's pixel density. */

import { h } from "../dom.js";

export class Surface {
  /** @param {HTMLElement} holder @param {number} width @param {number} height @param {AbortSignal} signal */
  constructor(holder, width, height, signal) {
    this.width = width;
    this.height = height;
    this.element = holder.appendChild(h("canvas", { role: "img", "aria-label": "The playing field" }));
    this.context = /** @type {CanvasRenderingContext2D} */ (this.element.getContext("2d", { alpha: false }));
    /** CSS pixels per logical unit, for things such as text that must stay legible. */
    this.scale = 1;
    this.holder = holder;
    this.resized = true;
    const observer = new ResizeObserver(() => {
      this.resized = true;
    });
    observer.observe(holder);
    signal.addEventListener("abort", () => observer.disconnect());
  }

  /** Called before each draw, since resizing a canvas clears it. */
  prepare() {
    const { element, holder, width, height } = this;
    if (this.resized || this.density !== devicePixelRatio) {
      this.resized = false;
      this.density = devicePixelRatio;
      this.scale = Math.min(holder.clientWidth / width, holder.clientHeight / height);
      element.style.width = `${width * this.scale}px`;
      element.style.height = `${height * this.scale}px`;
      element.width = Math.max(1, Math.round(width * this.scale * devicePixelRatio));
      element.height = Math.max(1, Math.round(height * this.scale * devicePixelRatio));
    }
    this.context.setTransform(element.width / width, 0, 0, element.height / height, 0, 0);
  }

  /** A pointer's place in logical coordinates. @param {{clientX: number, clientY: number}} pointer */
  locate({ clientX, clientY }) {
    const { left, top } = this.element.getBoundingClientRect();
    return { x: (clientX - left) / this.scale, y: (clientY - top) / this.scale };
  }

  /**
   * @param {string} text
   * @param {number} x
   * @param {number} y The middle of the line.
   * @param {{size: number, colour?: string, align?: CanvasTextAlign, outline?: boolean}} style
   */
  text(text, x, y, { size, colour = "#f6f2ff", align = "center", outline = false }) {
    const { context } = this;
    // Drawn at a fixed size and scaled, since browsers round or refuse tiny fonts.
    context.save();
    context.translate(x, y);
    context.scale(size / 40, size / 40);
    context.font = '40px "Lilita One", system-ui, sans-serif';
    context.textAlign = align;
    context.textBaseline = "middle";
    if (outline) {
      context.lineJoin = "round";
      context.lineWidth = 9;
      context.strokeStyle = "#120c2b";
      context.strokeText(text, 0, 0);
    }
    context.fillStyle = colour;
    context.fillText(text, 0, 0);
    context.restore();
  }

  /** @param {number} x @param {number} y @param {number} radius @param {string} colour */
  disc(x, y, radius, colour) {
    const { context } = this;
    context.fillStyle = colour;
    context.beginPath();
    context.arc(x, y, radius, 0, 2 * Math.PI);
    context.fill();
  }

  /** A seat's shape. @param {Path2D} path @param {number} x @param {number} y @param {number} size @param {string} colour */
  shape(path, x, y, size, colour) {
    const { context } = this;
    context.save();
    context.translate(x - size / 2, y - size / 2);
    context.scale(size / 24, size / 24);
    context.fillStyle = colour;
    context.fill(path);
    context.restore();
  }
}
