// What a stored game contains, and how one that an earlier release stored is brought up to date.

import { ask } from "../api/ask.js";
import { Tree } from "./tree.js";
/** @import { GivenGame, GivenVariation, Side } from "../api/types.js" */

/**
 * @typedef {object} Match How a game is being played.
 * @property {Record<Side, number | null>} levels A person has none.
 * @property {{ initial: number, increment: number, left: Record<Side, number> }} [clock] In milliseconds.
 *
 * @typedef {object} StoredGame
 * @property {GivenGame} game
 * @property {Match} [match] Only a game that was played on this page has one.
 * @property {string} [ending] How the game ended, such as `race`. Version 1 does not say.
 */

export const GAME_VERSION = 2;

/**
 * @param {Tree} tree
 * @param {Match} [match]
 * @returns {StoredGame}
 */
export const toStoredGame = (tree, match) => ({ game: tree.given(), match, ending: tree.verdict?.ending });

/** @param {GivenGame} game */
export const loadTree = async (game) => new Tree(await ask("replay", { game }), game.played);

/**
 * An entry in today's version, or nothing if it is damaged or from a later release. Its other fields are kept.
 * @template {StoredGame & { version: number }} Entry
 * @param {Entry} entry
 * @returns {Entry | undefined}
 */
export function upgradeGame(entry) {
  try {
    const { tags, line } = entry.game;
    const isWhole = Array.isArray(line.plies) && tags.every(Array.isArray);
    if (!isWhole) return undefined;
    if (entry.version === 1) return { ...entry, version: GAME_VERSION, game: fromVersion1(entry) };
    return entry.version === GAME_VERSION ? entry : undefined;
  } catch {
    return undefined;
  }
}

const COMMAND = /\[%[^\]]*\]/g;
const FINDING = /(?:Inaccuracy|Mistake|Blunder)\. \S+ was better \(#?-?[\d.]+\)\./g;

/**
 * Takes what matches a pattern out of some comments.
 * @param {string[] | undefined} comments
 * @param {RegExp} pattern
 */
function extract(comments = [], pattern) {
  return {
    found: comments.flatMap((text) => text.match(pattern) ?? []),
    rest: comments.map((text) => text.replace(pattern, "").trim()).filter(Boolean),
  };
}

/**
 * Version 1 did not say whether a game was played, and kept some of what programs wrote among people's words.
 * @param {StoredGame} stored
 * @returns {GivenGame}
 */
function fromVersion1({ game, match }) {
  const hasPlayers = game.tags.some(([name, value]) => ["White", "Black"].includes(name) && value !== "?");
  const { found, rest } = extract(game.line.comments, COMMAND);
  return {
    ...game,
    played: Boolean(match || (game.result && hasPlayers)),
    data: found,
    line: { ...moveFindingsToData(game.line), comments: rest },
  };
}

/**
 * @param {GivenVariation} variation
 * @returns {GivenVariation}
 */
function moveFindingsToData({ comments, plies }) {
  const moved = plies.map((ply) => {
    const { found, rest } = extract(ply.comments, FINDING);
    const variations = ply.variations?.map(moveFindingsToData);
    return { ...ply, data: [...(ply.data ?? []), ...found], comments: rest, variations };
  });
  return { comments, plies: moved };
}
