/** The sweep between frames. It must give the angles that barrel.py gives. */

/** @typedef {{seat: number, swept: number, moves_at: number, shots: number, angle: number, lag: number}} Barrel */

export const STILL_MS = 120;
const LOWEST = 10;
const SPAN = 160;
const DEGREES_PER_MS = 0.09;

/** @param {Barrel} barrel @param {number} moment */
const sweptBy = ({ swept, moves_at }, moment) => swept + Math.max(0, moment - moves_at);

/** @param {Barrel} barrel @param {number} moment */
export function angleAt(barrel, moment) {
  const travel = (SPAN / 2 + sweptBy(barrel, moment) * DEGREES_PER_MS) % (2 * SPAN);
  const angle = LOWEST + Math.min(travel, 2 * SPAN - travel);
  return barrel.seat ? angle : 180 - angle;
}

/** The barrel as it will be once the server has this shot. @param {Barrel} barrel @param {number} moment @returns {Barrel} */
export function firedAt(barrel, moment) {
  const [angle, swept] = [angleAt(barrel, moment), sweptBy(barrel, moment)];
  return { ...barrel, angle, swept, moves_at: moment + STILL_MS, shots: barrel.shots + 1 };
}
