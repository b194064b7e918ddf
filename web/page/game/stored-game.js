// What a stored game contains, and how one that an earlier release stored is brought up to date.

/** @import { GivenGame, Side } from "../api/types.js" */

/**
 * @typedef {object} Match How a game is being played.
 * @property {Record<Side, number | null>} levels A person has none.
 * @property {{ initial: number, increment: number, left: Record<Side, number> }} [clock] In milliseconds.
 *
 * @typedef {{ game: GivenGame, match?: Match }} StoredGame
 */

export const GAME_VERSION = 1;

/**
 * An entry in today's version, or nothing if it is damaged or from a later release. Its other fields are kept.
 * @template {StoredGame & { version: number }} Entry
 * @param {Entry} entry
 * @returns {Entry | undefined}
 */
export function upgradeGame(entry) {
  try {
    const isWhole = Array.isArray(entry.game.line.plies) && new Map(entry.game.tags);
    return isWhole && entry.version === GAME_VERSION ? entry : undefined;
  } catch {
    return undefined;
  }
}
