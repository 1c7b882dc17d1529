/** Where a player types, and is told of a wrong guess. */

/** @import { Stage } from "arcade/stage/stage.js" */

const LONGEST_GUESS = 100;
const SHAKE = { transform: [0, -0.5, 0.5, -0.3, 0].map((rem) => `translateX(${rem}rem)`) };

/**
 * @param {Stage} stage
 * @param {{field: string, button: string}} [labels]
 * @param {() => object} [more] What else an input holds.
 */
export function guessBox(stage, labels, more = () => ({})) {
  const { h, rich, t } = stage;
  const verdict = h("p", { class: "quiz-verdict clipped", role: "status" });
  /** What was sent in this round, by input number. @type {Map<number | undefined, string>} */
  const sent = new Map();
  let open = false;

  const { form, input, putBack } = stage.guessForm({
    label: labels?.field ?? t("Your guess"),
    placeholder: t("Type the name"),
    button: labels?.button ?? t("Guess"),
    longest: LONGEST_GUESS,
    isOpen: () => open,
    send: (guess) => {
      const number = stage.send({ guess, ...more() });
      if (number !== null) sent.set(number, guess);
      return number !== null;
    },
  });

  stage.on("refusal", (refusal) => {
    const guess = sent.get(refusal.input);
    refusal.handled = refusal.code !== "bad_input";
    if (guess === undefined || !open) return;
    const wrong = refusal.code === "wrong_guess";
    verdict.dataset.code = refusal.code;
    verdict.replaceChildren(
      ...(wrong ? rich("Not “%(guess)s”. Try again.", { guess: h("bdi", {}, guess) }) : [refusal.message]),
    );
    stage.play(wrong ? "wrong" : "hit");
    if (!stage.reducedMotion) form.animate(SHAKE, 250);
    if (!wrong) putBack(guess);
  });

  /** @param {boolean} nowOpen Whether there is anything to answer. */
  const setOpen = (nowOpen) => {
    if (nowOpen === open) return;
    open = nowOpen;
    sent.clear();
    input.value = "";
    verdict.replaceChildren();
  };
  const element = h("div", { class: "quiz-guess" }, form, verdict);
  const showIfPlaying = () => {
    element.hidden = stage.seat === null;
    element.classList.toggle("over", Boolean(stage.result));
    if (stage.result) input.blur();
  };
  stage.on("status", showIfPlaying);
  return { element, input, setOpen };
}
