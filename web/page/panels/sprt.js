// The state of a sequential test (SPRT), with a plot of its log-likelihood ratio (LLR).

import { count, decimal } from "../game/format.js";
import { h, svg } from "../ui/dom.js";
/** @import { Sprt } from "../api/types.js" */

const WIDTH = 340;
const HEIGHT = 150;
/** The room around the plot, for its labels. */
const MARGIN = { top: 6, right: 6, bottom: 20, left: 40 };

/**
 * @param {Sprt} sprt
 * @param {[number, number][]} history Each point is a number of games, and the LLR after them.
 */
function plot({ llr, lower_bound: lower, upper_bound: upper }, history) {
  const games = history.at(-1)?.[0] ?? 1;
  const ratios = history.map(([, ratio]) => ratio);
  // The zones in which the test has decided are always in view.
  const zone = (upper - lower) / 7;
  const top = Math.max(upper + zone, ...ratios);
  const bottom = Math.min(lower - zone, ...ratios);
  const width = WIDTH - MARGIN.left - MARGIN.right;
  const height = HEIGHT - MARGIN.top - MARGIN.bottom;
  /** @param {number} played */
  const x = (played) => MARGIN.left + (width * played) / games;
  /** @param {number} ratio */
  const y = (ratio) => MARGIN.top + (height * (top - ratio)) / (top - bottom);
  /** @type {(name: string, from: number, to: number) => SVGElement} */
  const band = (name, from, to) => svg("rect", { class: name, x: x(0), y: y(from), width, height: y(to) - y(from) });
  /** @param {number} ratio */
  const tick = (ratio) => svg("text", { class: "end", x: x(0) - 5, y: y(ratio) + 4 }, decimal(ratio, 2));
  const hasRoomForTicks = y(lower) - y(upper) > 26;

  const points = [[0, 0], ...history].map(([played, ratio]) => `${x(played)},${y(ratio)}`);
  const label = `The LLR over ${count(games, "game")}, which ends at ${decimal(llr, 2)}`;
  return svg(
    "svg",
    { class: "plot", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label },
    band("ground", top, bottom),
    band("h1", top, upper),
    band("h0", lower, bottom),
    svg("line", { class: "zero", x1: x(0), x2: x(games), y1: y(0), y2: y(0) }),
    ...(hasRoomForTicks ? [upper, 0, lower] : [top, bottom]).map(tick),
    svg("text", { x: x(0) + 5, y: y(top) + 11 }, "H1"),
    svg("text", { x: x(0) + 5, y: y(bottom) - 3 }, "H0"),
    svg("text", { x: x(0), y: HEIGHT - 4 }, "0"),
    svg("text", { class: "end", x: x(games), y: HEIGHT - 4 }, count(games, "game")),
    svg("polyline", { points: points.join(" ") }),
    svg("circle", { cx: x(games), cy: y(llr), r: 3.5 }),
  );
}

/**
 * @param {Sprt} sprt
 * @param {[number, number][]} history
 */
export function sprtCard(sprt, history) {
  const { elo0, elo1, alpha, beta, model, accepted } = sprt;
  const state = h("p", { class: `state ${accepted ?? ""}` }, accepted ? `${accepted} was accepted` : "Undecided");
  const bounds = ` (${decimal(sprt.lower_bound, 2)}, ${decimal(sprt.upper_bound, 2)})`;
  const hypotheses = `H0 is ${elo0} Elo and H1 is ${elo1}`.replaceAll("-", "−");
  const settings = `α = ${alpha}, β = ${beta}, ${model} model, by ${sprt.by_pairs ? "pairs" : "single games"}`;
  return h(
    "section",
    { class: "card sprt" },
    h("div", { class: "row" }, h("h2", {}, "SPRT"), state),
    h("p", {}, "LLR ", h("b", {}, decimal(sprt.llr, 2)), bounds),
    plot(sprt, history),
    h("p", { class: "quiet" }, `${hypotheses}; ${settings}.`),
  );
}
