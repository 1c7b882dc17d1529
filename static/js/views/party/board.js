/** Who plays whom: a knockout's bracket, or the teams or tables of any other game. */

import { h } from "../../dom.js";

/** @import { Contest, Party, Table } from "../../net/party.js" */

const LINES_PER_COLUMN = 16;
const WIDEST_ROUND = 3;
/** @type {Table} */
const UNDECIDED = { members: [0, 0], room: "", ended: false, scores: {}, winners: [], note: "" };

/** @param {Contest} contest @param {number} round @param {number} [tables] */
export function roundName({ format, rounds }, round, tables = rounds[round].length) {
  if (format === "teams") return rounds.length > 1 ? `Team ${round + 1}` : "Everybody";
  if (format === "tables") return "Tables";
  return ["Final", "Semi-finals"][tables - 1] ?? `Round ${round + 1}`;
}

/**
 * As many rounds as fit, around the present one.
 * @param {Party} party
 * @param {Contest} contest
 * @param {{columns: number, watched: string, watch?: (room: string) => void}} how
 */
export function board(party, contest, { columns, watched, watch }) {
  const rounds = [...contest.rounds];
  let last = rounds[rounds.length - 1];
  while (contest.format === "knockout" && last.length > 1) {
    last = Array(Math.ceil(last.length / 2)).fill(UNDECIDED);
    rounds.push(last);
  }
  const lines = rounds.map((tables) => tables.length * tables[0].members.length);
  const widths = lines.map((count, round) =>
    Math.min(Math.ceil(count / LINES_PER_COLUMN), rounds[round].length, WIDEST_ROUND, columns),
  );
  const shown = [contest.round];
  let width = widths[contest.round];
  for (let distance = 1; distance < rounds.length; distance++) {
    for (const round of [contest.round + distance, contest.round - distance]) {
      const adjoins = shown.includes(round - 1) || shown.includes(round + 1);
      if (!adjoins || !(width + widths[round] <= columns)) continue;
      shown.push(round);
      width += widths[round];
    }
  }

  const sections = shown
    .sort((a, b) => a - b)
    .map((round) =>
      h(
        "section",
        { class: round === contest.round && "present", "--columns": widths[round] },
        h("h2", {}, roundName(contest, round, rounds[round].length)),
        h(
          "ul",
          {},
          rounds[round].map((table) => card(party, table, watched, watch)),
        ),
      ),
    );
  const tallest = Math.max(
    ...shown.map((round) => Math.ceil(rounds[round].length / widths[round]) * rounds[round][0].members.length),
  );
  const size = { "--lines": tallest, "--width": width };
  return h("div", { class: "board", role: "group", "aria-label": "Who plays whom", tabindex: 0, ...size }, sections);
}

/** @param {Party} party @param {Table} table @param {string} watched @param {(room: string) => void} [watch] */
function card(party, { members, room, ended, scores, winners, note }, watched, watch) {
  const lines = members.map((number) => {
    const won = winners.includes(number);
    const states = `${won ? "won" : ended && winners.length ? "lost" : ""} ${number === party.own?.number ? "own" : ""}`;
    const mark = won && note && note !== "Replay" ? note : !winners.length && note ? note : scores[number];
    const name = number ? (party.member(number)?.name ?? "(removed)") : "\u00a0";
    return h("span", { class: states }, h("bdi", { class: "clipped" }, name), h("i", {}, String(mark ?? "")));
  });
  const live = Boolean(room) && !ended;
  const content =
    live && watch ? h("button", { type: "button", onclick: () => watch(room) }, lines) : h("div", {}, lines);
  return h("li", { class: `${live ? "live" : ""} ${room && room === watched ? "watched" : ""}` }, content);
}
