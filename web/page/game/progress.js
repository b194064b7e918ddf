// Which puzzles the player has solved: `{ version, last, results }`, with a result for each id.

import { recall, remember } from "../ui/settings.js";

/** @typedef {"tried" | "helped" | "solved"} Result */

const VERSION = 1;
/** @type {Result[]} The worst first. A puzzle keeps the best that it has had. */
const RESULTS = ["tried", "helped", "solved"];

/** @typedef {{ version: number, last?: string, results?: Record<string, Result | undefined> }} Stored */

export class Progress {
  /** @type {Stored} */
  #known = { version: VERSION };

  /** The id of the puzzle that was open last. */
  get last() {
    return this.#known.last;
  }

  /** @param {string} id */
  of(id) {
    return RESULTS.find((result) => result === this.#known.results?.[id]);
  }

  /** Takes in what another tab has stored, and says whether this release may change it. */
  read() {
    const stored = recall("puzzles", this.#known);
    if (stored.version === VERSION) this.#known = stored;
    return !(stored.version > VERSION);
  }

  /**
   * @param {string} id The puzzle that is open.
   * @param {Result} [result]
   */
  note(id, result) {
    const isOurs = this.read();
    const best = RESULTS.findLast((other) => other === result || other === this.of(id));
    this.#known = { version: VERSION, last: id, results: { ...this.#known.results, [id]: best } };
    if (isOurs) remember("puzzles", this.#known);
  }
}
