/** Keeps the live view's tables up to date. The server renders them, and so escapes every name. */

const EVERY_MS = 2000;

const tables = /** @type {HTMLElement} */ (document.getElementById("live"));
const lost = /** @type {HTMLElement} */ (document.getElementById("live-lost"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("q"));
let shown = "";
let timer = 0;
let latest = 0;

async function refresh() {
  const number = ++latest;
  const html = document.hidden ? shown : await load().catch(() => null);
  if (number !== latest) return;
  lost.hidden = html !== null;
  if (html !== null && html !== shown) show(html);
  refreshIn(EVERY_MS);
}

async function load() {
  const response = await fetch(`${tables.dataset.url}?${new URLSearchParams({ q: search.value })}`);
  return response.ok && !response.redirected ? response.text() : null;
}

/** @param {string} html */
function show(html) {
  const focused = tables.querySelector("a:focus")?.getAttribute("href");
  tables.innerHTML = shown = html;
  [...tables.querySelectorAll("a")].find((link) => link.getAttribute("href") === focused)?.focus();
}

/** @param {number} wait */
function refreshIn(wait) {
  clearTimeout(timer);
  timer = setTimeout(refresh, wait);
}

search.addEventListener("input", () => refreshIn(200));
refreshIn(EVERY_MS);
