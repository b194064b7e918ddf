// Which puzzles the player has solved: `{ version, last, results }`, with a result for each id.

import { readItem, whyUnsaved, writeItem } from "../storage/items.js";
import { PUZZLES_KEY, PUZZLES_VERSION, combineProgress, parse, parseProgress } from "../storage/merge.js";
import { warn } from "../ui/notice.js";
/** @import { PuzzleProgress } from "../storage/merge.js" */

/** @typedef {import("../storage/merge.js").Result} Result */

export class Progress {
  /** @type {PuzzleProgress} It includes what could not be stored. */
  #known = { version: PUZZLES_VERSION, results: {} };

  /** The id of the puzzle that was open last. */
  get last() {
    return this.#known.last;
  }

  /** @param {string} id */
  of(id) {
    return this.#known.results[id];
  }

  /** Takes in what another tab has stored. */
  read() {
    const stored = parseProgress(readItem(PUZZLES_KEY));
    if (stored) this.#known = combineProgress(this.#known, stored);
  }

  /**
   * @param {string} id The puzzle that is open.
   * @param {Result} [result]
   */
  note(id, result) {
    this.read();
    this.#known = combineProgress(this.#known, { version: PUZZLES_VERSION, last: id, results: { [id]: result } });
    const problem = this.#save();
    // Only opening a puzzle leaves nothing to lose.
    if (problem && result) warn(`Your puzzle progress is not saved. ${problem}`);
  }

  /** @returns {string | undefined} The reason, if it could not be saved. */
  #save() {
    if (parse(readItem(PUZZLES_KEY)).version > PUZZLES_VERSION) return "What is stored is from a later release.";
    try {
      writeItem(PUZZLES_KEY, JSON.stringify(this.#known));
      return undefined;
    } catch (error) {
      return whyUnsaved(error);
    }
  }
}
