/** What the page shows when the arcade's host ends its connection. */

import { button, h } from "./dom.js";
import { openDialog } from "./notices.js";

/** @type {HTMLDialogElement | null} */
let shown = null;

/** The page stays as it is until the player asks to go on. @param {string} message */
export function showRemoved(message) {
  show("You were disconnected", message, "Go to the games")?.addEventListener("close", () => location.assign("/"));
}

/** @param {string} message @returns {() => void} Takes the notice away. */
export function showOffline(message) {
  const dialog = show("The arcade is offline", `${message} This page carries on when it is back.`, "OK");
  return () => dialog?.close();
}

/** A page may have several sockets, and each is told. @param {string} title @param {string} text @param {string} label */
function show(title, text, label) {
  if (shown?.open) return null;
  const acknowledge = button(label, () => shown?.close(), "primary");
  shown = openDialog(title, h("p", {}, text), acknowledge);
  return shown;
}
