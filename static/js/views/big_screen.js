/** Putting a match on a TV or projector, which joins as a spectator. */

import { button, h } from "../dom.js";
import { openDialog } from "../notices.js";
import { linkOrigin, linkRow, roomCode } from "./invitation.js";

/** @param {string} code */
export function bigScreenButton(code) {
  const explain = () => {
    const origin = linkOrigin() ?? location.origin;
    const dialog = openDialog(
      "Show it on a big screen",
      h(
        "div",
        { class: "invitation column" },
        h("p", {}, "On the TV, open ", h("b", {}, new URL(origin).host), ", type this code and choose Watch."),
        roomCode(code),
        linkRow(`${origin}/r/${code}?watch`, "Link for watching"),
      ),
      h(
        "div",
        { class: "row" },
        h("a", { class: "button", href: `/r/${code}?watch`, target: "_blank" }, "Open in a new tab"),
        button("Done", () => dialog.close(), "primary"),
      ),
    );
  };
  return button("Show on a big screen", explain, "small quiet");
}
