/** The arcade shows the scores, whose turn it is, the timer and the result. This is the rest. */
export default function (stage) {
  const { h } = stage;
  const button = (label, action, style, disabled) =>
    h("button", { class: `button ${style}`, disabled, onclick: () => stage.send({ action }) }, label);

  stage.board(({ state }) => [
    h("p", { class: "muted" }, `First to ${state.goal} points wins.`),
    h("img", { src: stage.asset(`die.svg#face-${state.die}`), alt: `The die shows ${state.die}` }),
    h("h2", {}, state.die === 1 ? "A one! The pot is lost." : `${state.pot} in the pot`),
    h("div", { class: "row" }, button("Roll", "roll", "primary"), button("Bank", "bank", "", !state.pot)),
  ]);

  stage.on("event", (event) => {
    if (event.banked) stage.play("point");
    if (!event.rolled) return;
    stage.play(event.rolled === 1 ? "wrong" : stage.asset("roll.wav"));
    // An event comes just before the frame that shows it.
    const spin = () => stage.element.querySelector("img")?.animate({ rotate: ["-90deg", "0deg"] }, 150);
    if (!stage.reducedMotion) requestAnimationFrame(spin);
  });
}
