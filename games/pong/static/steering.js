/**
 * Keys, gamepad and drag all become "go to this y". Letting go names the place where the player saw the paddle,
 * so it ends there even if the input is late.
 */

import { onCourt, rounded } from "./motion.js";

/** @import { Surface } from "arcade/stage/canvas.js" */
/** @import { Prediction } from "arcade/stage/prediction.js" */
/** @import { Stage } from "arcade/stage/stage.js" */
/** @import { Scene } from "./scene.js" */

/** A finger can report 240 times a second, and the server takes 80 messages. */
const DRAG_INTERVAL_MS = 25;

/**
 * @param {Stage} stage @param {Surface} surface @param {Prediction} prediction @param {Scene} scene
 * @returns {(now: number) => void} To be called at the end of each draw.
 */
export function steer(stage, surface, prediction, scene) {
  let direction = 0;
  /** @type {{id: number, y: number} | null} */
  let finger = null;
  /** @type {number | null} */
  let sent = null;
  let draggedAt = 0;
  /** Until a picture of play has been drawn, there is no instant for an input to name. */
  let steering = false;

  /** @param {number} y */
  function goTo(y) {
    const to = rounded(onCourt(y), 2);
    if (!steering || to === sent) return;
    sent = to;
    prediction.send((early) => ({ to, early }));
  }

  const heldDirection = () => surface.unturn(stage.controls.axes).y || stage.controls.axes.y;
  const followKeys = () => goTo(direction ? direction * Infinity : scene.paddles[stage.seat ?? 0]);

  /** @param {number} now */
  function followFinger(now) {
    if (!finger || now - draggedAt < DRAG_INTERVAL_MS || onCourt(finger.y) === sent) return;
    draggedAt = now;
    goTo(finger.y);
  }

  stage.controls.on("axes", () => {
    if (heldDirection() === direction) return;
    [direction, finger] = [heldDirection(), null];
    followKeys();
  });

  stage.controls.on("pointer", (pointer) => {
    if (pointer.phase !== "down" && pointer.id !== finger?.id) return;
    if (pointer.phase === "up") {
      // Not to where this event is: a cancelled touch has no place.
      if (finger) goTo(finger.y);
      finger = null;
    } else {
      finger = { id: pointer.id, y: Math.round(surface.locate(pointer).y) };
      followFinger(performance.now());
    }
  });

  stage.on("status", () => {
    if (!prediction.active) [steering, sent] = [false, null];
  });

  return (now) => {
    if (!steering && prediction.active) {
      [steering, direction] = [true, heldDirection()];
      // Whatever was held through the countdown counts now. With nothing held, this stops a paddle left running.
      followKeys();
    }
    followFinger(now);
  };
}
