/** A field for typed answers, which keeps a phone's keyboard up and gives no hints. */

import { h } from "../dom.js";

/**
 * @typedef {object} GuessFormOptions
 * @property {string} label For screen readers.
 * @property {string} placeholder
 * @property {string} button
 * @property {number} longest
 * @property {() => boolean} isOpen Whether there is anything to answer.
 * @property {(text: string) => boolean} send Says whether it was sent, which empties the field.
 */

/** @param {GuessFormOptions} options @param {AbortSignal} signal */
export function guessForm({ label, placeholder, button, longest, isOpen, send }, signal) {
  // Never disabled, even between rounds: that would put a phone's keyboard away, and only a tap brings it back.
  const input = h("input", {
    "aria-label": label,
    placeholder,
    maxlength: longest,
    dir: "auto",
    enterkeyhint: "send",
    autocomplete: "off",
    autocorrect: "off",
    autocapitalize: "none",
    spellcheck: "false",
    writingsuggestions: "false",
  });

  /** @param {Event} event */
  const onsubmit = (event) => {
    event.preventDefault();
    const text = input.value.trim();
    if (text && isOpen() && send(text)) input.value = "";
  };
  const keepKeyboard = (/** @type {Event} */ event) => event.preventDefault();
  const submit = h("button", { class: "button primary", onmousedown: keepKeyboard }, button);

  /** @param {KeyboardEvent} event */
  const catchTyping = ({ key, target, ctrlKey, metaKey }) => {
    const elsewhere = target instanceof Element && target.closest("input, select, textarea, dialog");
    if (isOpen() && /^\S$/u.test(key) && !(elsewhere || ctrlKey || metaKey)) input.focus({ preventScroll: true });
  };
  addEventListener("keydown", catchTyping, { signal });

  /** Selected, so that it can be mended, sent again or typed over. @param {string} text */
  const putBack = (text) => {
    if (input.value) return;
    input.value = text;
    input.select();
  };
  return { form: h("form", { onsubmit }, input, submit), input, putBack };
}
