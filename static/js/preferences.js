/** Small things remembered on this device. A browser that blocks storage simply forgets them. */

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`arcade.${name}`);
  } catch {
    return null;
  }
}

/** @param {string} name @param {string} value */
export function remember(name, value) {
  try {
    localStorage.setItem(`arcade.${name}`, value);
  } catch {}
}
