/** Where a player types, and what everybody has guessed. */

/** @import { Stage } from "arcade/stage/stage.js" */
/** @import { Frame } from "arcade/types.js" */

const LONGEST_GUESS = 60;
const GUESSES_SHOWN = 9;
/** Of the display's height. A browser's own bars take less. */
const KEYBOARD_LEAVES_UNDER = 0.8;

/** @param {Stage} stage @param {(text: string) => void} tell Shows a line to this player alone. */
export function guessForm(stage, tell) {
  const { t } = stage;
  let last = "";
  const { form, input, putBack } = stage.guessForm({
    label: t("Your guess"),
    placeholder: t("Type your guess"),
    button: t("Guess"),
    longest: LONGEST_GUESS,
    isOpen: () => stage.phase === "playing" && stage.frame?.phase?.name === "drawing" && !stage.frame.done,
    send: (text) => {
      if (stage.send({ type: "guess", text }) === null) return false;
      last = text;
      tell("");
      return true;
    },
  });
  form.className = "doodle-form";

  stage.on("refusal", ({ code }) => {
    if (["close_guess", "too_many_guesses"].includes(code)) putBack(last);
  });
  stage.on("event", (event) => {
    if (event.phase === "drawing") input.value = "";
  });
  return form;
}

/**
 * With a phone's keyboard up, the game takes all that is left of the display.
 * Safari lays its keyboard over the page and may slide the page up, where other browsers shrink the page.
 * @param {Stage} stage @param {HTMLElement} game
 */
export function makeRoomForKeyboard({ signal }, game) {
  /** By the display's width, which changes when a phone is turned. */
  const tallest = new Map([[innerWidth, innerHeight]]);
  const fit = () => {
    const { offsetTop = 0, height = innerHeight } = window.visualViewport ?? {};
    const isTyping = Boolean(game.querySelector("input:focus")) && matchMedia("(pointer: coarse)").matches;
    const whole = Math.max(innerHeight, tallest.get(innerWidth) ?? 0);
    tallest.set(innerWidth, whole);
    game.classList.toggle("typing", isTyping && height < KEYBOARD_LEAVES_UNDER * whole);
    game.style.setProperty("--visible-top", `${offsetTop}px`);
    game.style.setProperty("--visible-height", `${height}px`);
  };
  for (const change of ["resize", "scroll"]) window.visualViewport?.addEventListener(change, fit, { signal });
  for (const change of ["focusin", "focusout"]) game.addEventListener(change, fit);
}

/** The newest first. @param {Stage} stage @param {Frame} frame */
export function guessRows(stage, { feeds, state }) {
  const { h, t } = stage;
  const rows = feeds.guesses.slice(-GUESSES_SHOWN).map(({ seat, text, points }, index, shown) => {
    const key = `${state.turn} ${feeds.guesses.length - shown.length + index}`;
    const said = points ? t("Got it! +%(points)s", { points }) : text;
    const name = h("bdi", { class: "doodle-name" }, stage.nameOf(seat));
    return h("li", { key, class: points && "right" }, stage.avatar(seat), h("p", {}, name, " ", h("bdi", {}, said)));
  });
  return rows.reverse();
}
