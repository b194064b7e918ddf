// The games of a file or a match, and the filter and the order in which they are shown.

import { results } from "./format.js";
/** @import { Row } from "../api/types.js" */

/**
 * An empty string lets every game through.
 * @typedef {object} Filter
 * @property {string} search
 * @property {string} winner A player's name.
 * @property {string} result As PGN writes it.
 * @property {string} ending
 */

/** @typedef {"number" | "white" | "red" | "result" | "ending" | "moves"} Column */
/** @typedef {{ column: Column, descending: boolean }} Sort */

/** @type {Filter} */
export const NO_FILTER = { search: "", winner: "", result: "", ending: "" };
/** Stands for the ending of every game that is not counted. */
export const LEFT_OUT = "left out";

const collator = new Intl.Collator("en", { numeric: true });

/** @param {string} ending */
export const endingText = (ending) => (ending === "unknown" ? "not stated" : ending);

/** @type {Record<Column, (row: Row) => string | number>} What each column shows of a game. */
export const CELLS = {
  number: (row) => row.number,
  white: (row) => row.white,
  red: (row) => row.red,
  result: (row) => (row.result === "1/2-1/2" ? "Draw" : results(row.result)),
  ending: (row) => (row.error ? `Left out: ${row.error}` : endingText(row.ending)),
  moves: (row) => Math.ceil(row.plies / 2),
};

/** @param {Row} row */
export function winnerOf(row) {
  if (row.result === "1-0") return row.white;
  return row.result === "0-1" ? row.red : "";
}

/** @param {Row} row */
export const endingOf = (row) => (row.error ? LEFT_OUT : endingText(row.ending));

/**
 * A game that could not be read has only a number and an error.
 * @param {Row} row
 */
export const canOpen = (row) => row.result !== "";

/** @param {string} text */
const normalize = (text) => text.toLowerCase().replaceAll("–", "-");

/**
 * A number matches the game that has it, and any name or ending in which it stands whole. So `12` finds "level 12",
 * and neither game 120 nor "v112". Any other word may be part of a name, the result or the ending.
 * @param {string} word
 * @returns {(row: Row) => boolean}
 */
function wordMatcher(word) {
  const isNumber = /^#?\d+$/.test(word);
  const number = Number(word.replace("#", ""));
  const wholeWord = isNumber && new RegExp(`(?<!\\d)${word}(?!\\d)`);
  const isDraw = /^(1\/2|½)(-(1\/2|½))?$/.test(word);
  return (row) => {
    const text = normalize(`${row.white} ${row.red} ${CELLS.ending(row)}`);
    if (wholeWord) return row.number === number || wholeWord.test(text);
    if (isDraw && row.result === "1/2-1/2") return true;
    return text.includes(word) || normalize(String(CELLS.result(row))).includes(word);
  };
}

/**
 * @param {Sort} sort
 * @returns {(a: Row, b: Row) => number}
 */
function comparator({ column, descending }) {
  return (a, b) => {
    const first = CELLS[column](descending ? b : a);
    const second = CELLS[column](descending ? a : b);
    return typeof first === "number" ? first - Number(second) : collator.compare(first, String(second));
  };
}

export class GameList {
  /** @type {Row[]} In the order of the file. */
  rows = [];
  filter = NO_FILTER;
  /** @type {Sort | undefined} Without one, the newest game comes first. */
  sort;

  /** The games that pass the filter, in order. */
  matching() {
    const { search, winner, result, ending } = this.filter;
    const words = normalize(search).split(/\s+/).filter(Boolean);
    const matchers = words.map(wordMatcher);
    const rows = this.rows.filter(
      (row) =>
        (!winner || winnerOf(row) === winner) &&
        (!result || row.result === result) &&
        (!ending || endingOf(row) === ending) &&
        matchers.every((matches) => matches(row)),
    );
    rows.reverse();
    if (this.sort) return rows.sort(comparator(this.sort));
    // The game whose number was typed comes first, where Enter opens it.
    const number = Number(search.replace("#", ""));
    return [...rows.filter((row) => row.number === number), ...rows.filter((row) => row.number !== number)];
  }

  /**
   * The game from the same opening with the colours swapped, if there is one yet.
   * @param {Row} row
   */
  partnerOf(row) {
    return this.rows.find((other) => other.id === row.partner || other.partner === row.id);
  }
}
