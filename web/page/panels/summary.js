// The cards beside a list of games: how a match of two stands, its SPRT, and how the games ended.

import { count, eloText, estimateText, percent } from "../game/format.js";
import { endingText } from "../game/game-list.js";
import { card, fill, h, table } from "../ui/dom.js";
import { sprtCard } from "./sprt.js";
/** @import { Duel, Report } from "../api/types.js" */

const PAIR_POINTS = ["0", "½", "1", "1½", "2"];

/** @param {string | false} text */
const note = (text) => text && h("p", { class: "quiet" }, text);

/**
 * @param {string} label
 * @param {string} value
 */
const figure = (label, value) => h("div", {}, h("dt", {}, label), h("dd", {}, value));

/** @param {number[]} pairs How many pairs gave each number of points. */
function pairsTable(pairs) {
  const most = Math.max(1, ...pairs);
  const cells = pairs.map((number) => {
    const bar = h("span", { class: "bar" });
    bar.style.setProperty("--share", String(number / most));
    return h("td", {}, String(number), bar);
  });
  const element = table("Pairs of games, by the points scored", PAIR_POINTS, [h("tr", {}, ...cells)]);
  element.classList.add("pairs");
  return element;
}

/** @param {Duel} duel */
function duelCard(duel) {
  const { first, second, wins, draws, losses, pentanomial, unpaired_games: unpaired } = duel;
  const figures = h(
    "dl",
    { class: "figures" },
    figure("Elo", eloText(duel)),
    figure("LOS", duel.los === null ? "–" : percent(duel.los, 2)),
    figure("Normalized Elo", duel.nelo === null ? "–" : estimateText(duel.nelo, duel.nelo_margin)),
    figure("Score", percent(duel.score, 1)),
  );
  const leftOut = unpaired > 0 ? ` Unpaired: ${count(unpaired, "game")}.` : "";
  const element = card(
    `${first} vs ${second}`,
    figures,
    h("p", {}, `${first} won ${wins}, lost ${losses} and drew ${draws}.`),
    pentanomial && pairsTable(pentanomial),
    note(pentanomial ? `Pairs, by points scored.${leftOut}` : "The games are not in pairs, so each counts alone."),
  );
  element.classList.add("duel");
  return element;
}

/** @param {Report} report */
function endingsCard(report) {
  const { games, white_wins: white, red_wins: red, draws, runs } = report;
  const { bad, unfinished, copies } = report.left_out;
  const endings = Object.entries(report.endings).sort(([, a], [, b]) => b - a);
  const rows = endings.map(([ending, number]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, endingText(ending)),
      h("td", {}, String(number)),
      h("td", {}, percent(number / games, 0)),
    ),
  );
  const element = card(
    "Endings",
    table("Endings", ["Ending", "Games", "Share"], rows),
    note(`White won ${white}, Red won ${red}, and ${draws} ${draws === 1 ? "was" : "were"} drawn.`),
    note(copies > 0 && `Left out: ${count(copies, "copy")} of earlier games, move for move.`),
    note(bad + unfinished > 0 && `Left out: ${bad} bad, ${unfinished} unfinished.`),
    note(runs > 1 && `${runs} runs are pooled, and their engines are told apart by name alone.`),
    note(report.sprts_differ && !report.sprt && "The games name different SPRTs. Choose one with “report -sprt”."),
  );
  element.classList.add("endings");
  return element;
}

export class Summary {
  element = h("div", { class: "column summary" });

  /** @param {Report} [report] */
  show(report) {
    if (!report?.games) return fill(this.element, []);
    const { duel, sprt, llr_history: history } = report;
    return fill(this.element, [duel && duelCard(duel), sprt && sprtCard(sprt, history), endingsCard(report)]);
  }
}
