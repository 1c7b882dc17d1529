/** Names in tight rows, which get smaller and then take two lines, where others would be cut short. */

import { h } from "./dom.js";

const MEASURED_PIXELS = 100;

/** @type {CanvasRenderingContext2D | undefined} */
let ruler;

/** In the display font. @param {string} text */
function widthInEms(text) {
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (h("canvas").getContext("2d"));
    ruler.font = `${MEASURED_PIXELS}px ${getComputedStyle(document.documentElement).getPropertyValue("--display")}`;
  }
  return Math.ceil(ruler.measureText(text).width) / MEASURED_PIXELS;
}

/** For a flex row in the display font. Given the name's width, `.fitted` in room.css does the rest. @param {string} name @param {string} [classes] */
export function fittedName(name, classes = "") {
  return h("span", { class: `fitted ${classes}`, "--ems": widthInEms(name) }, h("bdi", {}, name));
}
