import { h } from "../dom.js";

/** @type {Set<string>} */
const added = new Set();

/** Add a style sheet to the page, once. @param {string} href */
export function addStyles(href) {
  if (!added.has(href)) document.head.append(h("link", { rel: "stylesheet", href }));
  added.add(href);
}

/** Only games in HTML and games of turns need them, so they are fetched when one is shown. */
export const addBoardStyles = () => addStyles(new URL("../../css/board.css", import.meta.url).href);
