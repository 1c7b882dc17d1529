/** Builds elements. Strings always become text nodes, so what people type is never read as markup. */

/** @typedef {Node | string | number | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, unknown>} [attributes] `onclick` and the like are listeners; false and null are left out.
 * @param {...(Child | Child[])} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function h(tag, attributes = {}, ...children) {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name.slice(2), /** @type {EventListener} */ (value));
    else if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {(Child | Child[])[]} children */
function present(children) {
  return /** @type {(Node | string)[]} */ (children.flat().filter((child) => child || child === 0));
}

/**
 * Replace an element's content, unless it would look the same. Keyboard focus stays on the same control.
 * @param {Element} parent
 * @param {...(Child | Child[])} children
 */
export function fill(parent, ...children) {
  const fresh = h("div", {}, ...children);
  if (fresh.innerHTML === parent.innerHTML) return;
  const controls = () => [...parent.querySelectorAll("button, a, input, select")];
  const focused = controls().indexOf(document.activeElement ?? parent);
  parent.replaceChildren(...fresh.childNodes);
  /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus();
}

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {Child | Child[]} label
 * @param {() => unknown} onclick
 * @param {string} [style] Any of: primary, small, quiet.
 * @param {Record<string, unknown>} [attributes]
 */
export function button(label, onclick, style = "", attributes = {}) {
  return h("button", { type: "button", class: `button ${style}`, onclick, ...attributes }, label);
}

/** @param {string} path An SVG path on a 24 × 24 grid. */
export function icon(path) {
  const namespace = "http://www.w3.org/2000/svg";
  const svg = document.createElementNS(namespace, "svg");
  svg.setAttribute("viewBox", "0 0 24 24");
  svg.setAttribute("class", "icon");
  svg.setAttribute("aria-hidden", "true");
  svg.appendChild(document.createElementNS(namespace, "path")).setAttribute("d", path);
  return svg;
}

export const prefersReducedMotion = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
export const usesTouch = () => matchMedia("(pointer: coarse)").matches;
