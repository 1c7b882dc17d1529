/** Keeps the list of matches to watch up to date. */

import { byId, fill } from "./dom.js";

const REFRESH_MS = 4000;

async function refresh() {
  const response = await fetch(location.href);
  const fresh = new DOMParser().parseFromString(await response.text(), "text/html").getElementById("watch");
  if (fresh) fill(byId("watch"), [...fresh.childNodes]);
}

// While the server is away, the list stays as it was.
setInterval(() => document.hidden || refresh().catch(() => {}), REFRESH_MS);
