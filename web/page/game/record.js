// A game as it was played. A record never changes: a move, a result or a new name makes another one.

/** @import { Snapshot, Step, Verdict } from "../api/types.js" */

/**
 * @typedef {Step & { clock?: number, data?: string[] }} PlayedMove With the seconds left after it, and PGN's text for
 *   that and for whatever else was noted as it was played.
 * @typedef {readonly (readonly [string, string])[]} Tags
 */

export class GameRecord {
  /** @param {{ start: Snapshot, tags: Tags, moves: readonly PlayedMove[], verdict?: Verdict }} parts */
  constructor({ start, tags, moves, verdict }) {
    this.start = Object.freeze({ ...start });
    /** @type {Tags} */
    this.tags = Object.freeze(tags.map((tag) => Object.freeze(tag)));
    this.moves = Object.freeze(moves.map((move) => Object.freeze(move)));
    /** How the game ended, unless it is unfinished. */
    this.verdict = Object.freeze(verdict);
    Object.freeze(this);
  }

  /** @param {PlayedMove} move */
  withMove(move) {
    return new GameRecord({ ...this, moves: [...this.moves, move], verdict: move.outcome });
  }

  /** @param {number} count The number of moves that stay. */
  withFirstMoves(count) {
    return new GameRecord({ ...this, moves: this.moves.slice(0, count) });
  }

  /** @param {Verdict} verdict */
  withVerdict(verdict) {
    return new GameRecord({ ...this, verdict });
  }

  /** @param {Record<string, string>} changes An empty value removes its tag. */
  withTags(changes) {
    const tags = new Map(this.tags);
    for (const [name, value] of Object.entries(changes)) {
      if (value) tags.set(name, value);
      else tags.delete(name);
    }
    return new GameRecord({ ...this, tags: [...tags] });
  }
}
