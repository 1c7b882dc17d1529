import { controller } from "./controller.js";
import { screen } from "./screen.js";

/** @import { Stage } from "arcade/stage/stage.js" */
/** @import { Result } from "arcade/types.js" */

/** The rules' FULL_TILT. */
const FULL_TILT = 10;

/** @param {Stage} stage */
export default function haze(stage) {
  if (stage.role === "player") controller(stage);
  else screen(stage);

  // On the screen too, whose keyboard can have a seat.
  if (stage.role !== "spectator") {
    stage.controls.joystick({
      holder: stage.role === "player" ? stage.element : null,
      label: stage.t("Spin"),
      steps: FULL_TILT,
      send: ({ x, y, pressed }) => stage.send({ x, y, spin: pressed }),
    });
  }
  return {
    scoreboard: false,
    timer: false,
    describe: (/** @type {Result} */ { details }) =>
      stage.plural("It took %(count)s cloud to stop you.", "It took %(count)s clouds to stop you.", details.clouds),
  };
}
