// Marks, times and results as they are shown.

import { numberOf } from "./node.js";
/** @import { Results, Side, Solving } from "../api/types.js" */
/** @import { Node } from "./node.js" */
/** @import { Match } from "./stored-game.js" */

/** @type {Record<number, [string, string] | undefined>} Each glyph's sign and meaning. The first six judge a move. */
export const GLYPHS = {
  1: ["!", "good"],
  2: ["?", "mistake"],
  3: ["!!", "brilliant"],
  4: ["??", "blunder"],
  5: ["!?", "interesting"],
  6: ["?!", "inaccuracy"],
  7: ["□", "forced"],
  10: ["=", "equal"],
  13: ["∞", "unclear"],
  14: ["+=", "White is slightly better"],
  15: ["=+", "Red is slightly better"],
  16: ["±", "White is better"],
  17: ["∓", "Red is better"],
  18: ["+−", "White is winning"],
  19: ["−+", "Red is winning"],
  22: ["⊙", "zugzwang"],
  23: ["⊙", "zugzwang"],
  146: ["N", "novelty"],
};

/** @param {number} glyph */
export const isJudgement = (glyph) => glyph >= 1 && glyph <= 6;

const MARK_GLYPHS = { Inaccuracy: 6, Mistake: 2, Blunder: 4 };

/**
 * A move's glyphs, with the review's mark unless a person has judged the move.
 * @param {Node} node
 */
export function glyphsOf({ glyphs = [], review }) {
  return review?.fault && !glyphs.some(isJudgement) ? [MARK_GLYPHS[review.fault.mark], ...glyphs] : glyphs;
}

/** @param {Node} node */
export function judgementOf(node) {
  const known = GLYPHS[glyphsOf(node).find(isJudgement) ?? 0];
  return known && { text: known[0], kind: known[1] };
}

/** @param {Node} node */
export function signsOf(node) {
  const sign = (/** @type {number} */ glyph) => (isJudgement(glyph) ? "" : " ") + (GLYPHS[glyph]?.[0] ?? `$${glyph}`);
  return glyphsOf(node).map(sign).join("");
}

/**
 * A move with its number and its signs, such as `3… Kb2??`.
 * @param {Node} node
 */
export const moveText = (node) => `${numberOf(node)} ${node.san}${signsOf(node)}`;

/**
 * Who won a game that was played on this page: "You won", "You lost" or "Ann won". Empty if nobody can be named.
 * @param {string} result
 * @param {Match} match
 * @param {ReadonlyMap<string, string>} tags
 */
export function winnerText(result, { levels }, tags) {
  if (result !== "1-0" && result !== "0-1") return "";
  /** @type {Side[]} */
  const [winner, loser] = result === "1-0" ? ["w", "b"] : ["b", "w"];
  if (levels[winner] === null && levels[loser] !== null) return "You won";
  if (levels[loser] === null && levels[winner] !== null) return "You lost";
  const name = tags.get(winner === "w" ? "White" : "Black");
  return name ? `${name} won` : "";
}

/** @param {Solving} progress */
export const solvingText = ({ solving, done, total }) => `Solving ${solving}, ${done + 1}\u00a0of\u00a0${total}…`;

/** @param {string} text */
export const results = (text) => text.replace("1/2-1/2", "½–½").replace(/\b([01])-([01])\b/g, "$1–$2");

/** @param {string} text */
export const scoreText = (text) => results(text).replace("-", "−");

/**
 * A clock's face, with tenths when little is left.
 * @param {number} seconds
 */
export function clockText(seconds) {
  const two = (/** @type {number} */ part) => String(Math.floor(part % 60)).padStart(2, "0");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60)];
  const tenths = seconds < 10 ? `.${Math.floor(seconds * 10) % 10}` : "";
  return `${hours > 0 ? `${hours}:${two(minutes)}` : minutes}:${two(seconds)}${tenths}`;
}

/** @param {number} seconds */
export function durationText(seconds) {
  if (seconds < 1) return `${Math.round(seconds * 1000)} ms`;
  return seconds < 60 ? `${seconds.toFixed(1)} s` : clockText(seconds);
}

/**
 * @param {number} number
 * @param {string} noun
 */
export const count = (number, noun) =>
  `${number.toLocaleString("en")} ${number === 1 ? noun : `${noun.replace(/y$/, "ie")}s`}`;

/**
 * A number with a real minus sign.
 * @param {number} number
 * @param {number} digits
 */
export const decimal = (number, digits) => number.toFixed(digits).replace("-", "−");

/**
 * @param {number} share From 0 to 1.
 * @param {number} digits
 */
export const percent = (share, digits) => `${decimal(100 * share, digits)}%`;

/**
 * An estimate with its margin, or with "± n/a", as in `crossroads report`, if the sample is too small or one-sided.
 * @param {number} value
 * @param {number | null} margin
 */
export function estimateText(value, margin) {
  const signed = (value > 0 ? "+" : "") + decimal(value, 2);
  return `${signed} ± ${margin === null ? "n/a" : decimal(margin, 2)}`;
}

/**
 * A player who has won or lost every game has no finite Elo.
 * @param {Results} results
 */
export function eloText({ elo, elo_margin: margin, score }) {
  if (elo === null) return score > 0.5 ? "+∞" : "−∞";
  return estimateText(elo, margin);
}
