/** The big screen of the quiz for everybody, and what spectators and replays show. */

import { crowdQuiz } from "./crowd.js";
import { isolated, pictureCard, write } from "./quiz.js";
import { standings } from "./standings.js";

/** @typedef {{name: string, picture: string, right: number, fastest: number | null, seconds: number}} PastRound */

/** @param {import("arcade/stage/stage.js").Stage} stage */
export function crowdScreen(stage) {
  const card = pictureCard(stage);
  const quiz = crowdQuiz(stage, "screen", card.element, standings(stage));

  /** @param {PastRound} round */
  const whoGotIt = ({ right, fastest, seconds }) => {
    if (fastest === null) return "Nobody got it.";
    const name = isolated(stage.seats[fastest]?.name ?? "Somebody");
    const time = `in ${seconds.toFixed(1)} s`;
    return right === 1 ? `Only ${name} got it, ${time}.` : `${right} got it. ${name} was first, ${time}.`;
  };

  stage.on("event", ({ began, right, ended }) => {
    if (stage.result) return;
    if (began > 1) stage.play("go");
    if (right) stage.play("chat");
    if (ended) stage.play(stage.frame?.state.right.length ? "point" : "draw");
  });

  stage.on("draw", (now) => {
    const view = stage.frame?.state;
    const { round, answer, right, number } = view;
    const step = quiz.show(view, now);
    card.show({
      address: (answer ?? round)?.picture,
      name: answer?.name,
      covered: !answer && step !== "asking",
      coverText: step === "paused" ? "Paused" : stage.phase === "playing" ? `Round ${number}` : "",
    });
    const count = right.length ? `${right.length} of ${stage.seats.filter(Boolean).length} got it so far` : "";
    const hint = step === "paused" ? "This round goes on with a new picture." : count || "Type the name on your phone.";
    write(quiz.outcome, answer ? whoGotIt(answer) : hint);
  });

  return {
    describe: (/** @type {import("arcade/types.js").Result} */ { details }) => {
      const last = details.rounds?.at(-1);
      return last ? `The last one was ${isolated(last.name)}.` : "";
    },
  };
}
