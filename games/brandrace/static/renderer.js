import { crowdPhone } from "./crowd-phone.js";
import { crowdScreen } from "./crowd-screen.js";
import { brandRace } from "./duel.js";

/** What is typed at the big screen would be read by the whole room. */
export const keyboardSeat = false;

/** @type {import("arcade/stage/stage.js").Renderer} */
export default function render(stage) {
  if (stage.game.name === "brandrace") return brandRace(stage);
  return stage.role === "player" ? crowdPhone(stage) : crowdScreen(stage);
}
