/** A phone: energy, warning and lost. It is never sent the field. */

/** @import { Stage } from "arcade/stage/stage.js" */

const MOST_ENERGY = 200;
/** @type {Record<string, {title: string, advice: string, buzz?: number[]}>} */
const STATUSES = {
  safe: { title: "", advice: "" },
  warning: { title: "Get out!", advice: "You are inside two clouds.", buzz: [80, 60, 80, 60, 80] },
  lost: { title: "Lost in the fog", advice: "Shout! A teammate who stands by you brings you back.", buzz: [400] },
  rescuing: { title: "Hold on…", advice: "A teammate is bringing you back." },
};

/** @param {Stage} stage */
export function controller(stage) {
  const { h } = stage;
  const amount = h("b");
  const meter = h("meter", { max: MOST_ENERGY, value: 0 });
  const title = h("h2");
  const advice = h("p");
  const readout = h(
    "div",
    { class: "readout" },
    h("label", { class: "gauge" }, "Energy", meter, amount),
    h("div", { class: "readout-news" }, title, advice),
  );
  stage.element.append(readout);
  let before = { energy: 0, status: "safe" };

  stage.on("frame", ({ own }) => {
    if (!own) return;
    const status = STATUSES[own.status];
    meter.value = own.energy;
    amount.textContent = String(own.energy);
    title.textContent = status.title;
    advice.textContent = status.advice || (own.energy ? "" : "Pick up a gold stone for energy.");
    readout.dataset.tone = own.status === "safe" ? "calm" : own.status === "warning" ? "alarm" : "out";
    stage.element.classList.toggle("button-spent", !own.energy || readout.dataset.tone === "out");
    if (own.status !== before.status) {
      stage.announce(status.title || "You are safe.");
      if (status.buzz) stage.controls.buzz(status.buzz);
    }
    if (own.energy > before.energy) stage.controls.buzz([25]);
    before = own;
  });
}
