/** The arcade's colours, for canvases, which cannot read the variables of base.css. Append two hex digits for opacity. */
export const PALETTE = Object.freeze({
  ink: "#120c2b",
  text: "#f6f2ff",
  muted: "#bdb3ea",
  gold: "#ffd23f",
  good: "#5df28b",
});
