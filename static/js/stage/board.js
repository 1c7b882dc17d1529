/** A renderer in HTML: a function from the frame to elements, whose controls work only when the player may move. */

import { fill, h } from "../dom.js";
import { addBoardStyles } from "./styles.js";

/** @import { Child } from "../dom.js" */
/** @import { Frame } from "../types.js" */
/** @import { Stage } from "./stage.js" */

/** @typedef {(frame: Frame) => Child | (Child | Child[])[]} BoardContent */

/** @param {Stage} stage @param {BoardContent} content */
export function showBoard(stage, content) {
  addBoardStyles();
  const pieces = h("fieldset", { "aria-label": stage.game.title });
  const board = stage.element.appendChild(h("div", { class: "tabletop", tabindex: 0 }, pieces));
  const controls = () => /** @type {HTMLElement[]} */ ([...pieces.querySelectorAll("button, input, select")]);
  let lastFocused = -1;
  pieces.addEventListener("focusin", ({ target }) => {
    lastFocused = controls().indexOf(/** @type {HTMLElement} */ (target));
  });

  const render = () => {
    const { frame, seat, phase } = stage;
    if (!frame) return;
    const mayMove = seat !== null && phase === "playing" && (frame.turn?.seat ?? seat) === seat;
    const resumes = mayMove && pieces.disabled;
    pieces.disabled = !mayMove;
    fill(pieces, ...[content(frame)].flat());
    // A control that is disabled loses the focus, and a keyboard player would have to find their place every turn.
    if (resumes && document.hasFocus() && document.activeElement === document.body) controls()[lastFocused]?.focus();
  };
  stage.on("frame", render);
  stage.on("status", render);
  return board;
}
