/** A phone in the quiz for everybody: the box to type in, and the player's own points. It is never sent the picture. */

import { crowdQuiz, figure } from "./crowd.js";
import { guessBox } from "./guess-box.js";
import { write } from "./quiz.js";

/** @type {Record<string, string>} */
const ENDINGS = { one: "st", two: "nd", few: "rd", other: "th" };
const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });

/** @param {{score: number, place: number | null}} own */
function standing({ score, place }) {
  return `${figure(score)} points${score && place ? `, in ${place}${ENDINGS[ORDINALS.select(place)]} place` : ""}`;
}

/** @param {import("arcade/stage/stage.js").Stage} stage */
export function crowdPhone(stage) {
  const { h } = stage;
  const box = guessBox(stage);
  const news = h("p", { class: "crowd-news", role: "status" });
  const total = h("p", { class: "crowd-total" });
  const quiz = crowdQuiz(stage, "phone", h("div", { class: "crowd-own" }, news, total), box.element);

  /** @type {number | undefined} */
  let pointsBefore;
  stage.on("frame", ({ own }) => {
    if (own?.points && pointsBefore === 0) stage.controls.buzz([40]);
    pointsBefore = own?.points;
  });

  stage.on("draw", (now) => {
    const own = stage.frame?.own;
    if (!own) return;
    const step = quiz.show(own, now);
    const otherwise = { waiting: "Get ready", asking: "Look at the screen", answer: "Not this time", paused: "Paused" };
    write(news, own.points ? `Right! +${own.points}` : otherwise[step]);
    write(total, own.points && !own.answer ? `${figure(own.score + own.points)} points` : standing(own));
    write(quiz.outcome, own.points && !own.answer ? "Keep it to yourself until the round ends." : "");
    quiz.element.classList.toggle("right", own.points > 0);
    box.setOpen(step === "asking" && !own.points);
  });

  return { describe: () => (stage.frame?.own ? `You have ${standing(stage.frame.own)}.` : "") };
}
