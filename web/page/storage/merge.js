// The kinds of stored item, and what to keep when two texts meet under one key.
//
// They meet when another tab or another server has written first, when the browser's games move to the disk, and when
// a backup is restored. The rules are the same each time. They lose no move, result or analysis, and applying them
// twice changes nothing.
//
// A game's `revision` is `WRITER.N`, for the Nth save by that writer. Its `ancestors` are the last revision of each
// earlier writer. That tells a later state of a game from a state that has gone another way.

/** @import { GivenGame } from "../api/types.js" */

/**
 * @typedef {{ revision?: string, ancestors?: string[] }} Lineage
 * @typedef {"tried" | "helped" | "solved"} Result
 * @typedef {{ version: number, last?: string, results: Record<string, Result | undefined> }} PuzzleProgress
 * @typedef {{ text: string, copy?: { key: string, text: string } }} Merged The copy is kept under a key of its own.
 */

export const GAME_PREFIX = "game.";
export const PUZZLES_KEY = "puzzles";
export const PUZZLES_VERSION = 1;
/** What stays in a deleted game's place. */
export const DELETED = JSON.stringify({ version: 1, deleted: true });

/** @type {Result[]} The worst first. A puzzle keeps the best that it has had. */
const RESULTS = ["tried", "helped", "solved"];

/**
 * The server accepts the same keys.
 * @param {string} key
 */
export const isItemKey = (key) => key.length <= 80 && /^(game\.|puzzles)[\w-]*$/.test(key);

/**
 * @param {string | undefined} text
 * @returns The text's JSON object, or an empty one if it is missing or damaged.
 */
export function parse(text) {
  try {
    return Object(JSON.parse(text ?? "{}"));
  } catch {
    return {};
  }
}

/** @param {string | undefined} text */
export const isDeleted = (text) => parse(text).deleted === true;

/**
 * Whether an item is a game, even a damaged one, and not only the mark of one that is gone.
 * @param {string} key
 * @param {string | undefined} text
 */
export function holdsGame(key, text) {
  const { deleted, discarded } = parse(text);
  return key.startsWith(GAME_PREFIX) && text !== undefined && !deleted && !discarded;
}

/** @param {unknown} revision One without a number counts as number 0. */
function splitRevision(revision) {
  const [writer, number = 0] = String(revision).split(".");
  return { writer, number: Number(number) };
}

/** @param {Lineage} game */
const ancestorsOf = ({ ancestors }) => (Array.isArray(ancestors) ? ancestors : []);

/**
 * @param {Lineage | undefined} previous The state that is being changed, unless the game is new.
 * @param {string} writer
 */
export function nextRevision(previous, writer) {
  if (!previous?.revision) return { revision: `${writer}.1`, ancestors: [] };
  const last = splitRevision(previous.revision);
  if (last.writer === writer) return { revision: `${writer}.${last.number + 1}`, ancestors: ancestorsOf(previous) };
  return { revision: `${writer}.1`, ancestors: [...ancestorsOf(previous), previous.revision] };
}

/**
 * @param {Lineage} later
 * @param {Lineage} earlier
 */
export function descendsFrom(later, earlier) {
  if (!earlier.revision || later.revision === earlier.revision) return false;
  const wanted = splitRevision(earlier.revision);
  const known = [later.revision, ...ancestorsOf(later)].map(splitRevision);
  return known.some(({ writer, number }) => writer === wanted.writer && number >= wanted.number);
}

/**
 * Whether a state is of a game in play, with no analysis and no move that the other state lacks. Pausing saves the
 * clock, so a game that was paused in one place and played on in another has such a state. It is not worth a copy.
 * @param {{ game?: GivenGame, match?: object }} state
 * @param {{ game?: GivenGame, match?: object }} other
 */
function isBeginningOf({ game, match }, other) {
  const plies = game?.line?.plies;
  const otherPlies = other.game?.line?.plies;
  if (!match || !other.match || !Array.isArray(plies) || !Array.isArray(otherPlies)) return false;
  if (game?.result || game?.start !== other.game?.start || game?.line.comments) return false;
  return plies.every((ply, index) => ply?.uci === otherPlies[index]?.uci && !ply?.comments && !ply?.variations);
}

/**
 * The 64-bit FNV-1a hash. The browser's own hashes are asynchronous, and need HTTPS.
 * @param {string} text
 */
function hash(text) {
  let value = 0xcbf29ce484222325n;
  for (const byte of new TextEncoder().encode(text)) {
    value = BigInt.asUintN(64, (value ^ BigInt(byte)) * 0x100000001b3n);
  }
  return value.toString(36);
}

/**
 * @param {string} key
 * @param {string} stored
 * @param {string} incoming
 * @returns {Merged}
 */
function mergeGames(key, stored, incoming) {
  const storedGame = parse(stored);
  const incomingGame = parse(incoming);
  if (storedGame.deleted) return { text: stored };
  if (incomingGame.deleted || descendsFrom(incomingGame, storedGame)) return { text: incoming };
  if (descendsFrom(storedGame, incomingGame)) return { text: stored };
  if (storedGame.version === incomingGame.version) {
    if (isBeginningOf(incomingGame, storedGame)) return { text: stored };
    if (isBeginningOf(storedGame, incomingGame)) return { text: incoming };
  }
  // All of one writer's saves go to the same copy.
  const source = incomingGame.revision ? splitRevision(incomingGame.revision).writer : incoming;
  return { text: stored, copy: { key: GAME_PREFIX + hash(key + source), text: incoming } };
}

/**
 * @param {string | undefined} text
 * @returns {PuzzleProgress | undefined} Nothing if it is missing, damaged or from a later release.
 */
export function parseProgress(text) {
  const { version, last, results } = parse(text);
  return version === PUZZLES_VERSION ? { version, last, results: Object(results) } : undefined;
}

/**
 * @param {PuzzleProgress} older
 * @param {PuzzleProgress} newer
 * @returns {PuzzleProgress}
 */
export function combineProgress(older, newer) {
  const ids = Object.keys({ ...older.results, ...newer.results });
  /** @param {string} id */
  const best = (id) => RESULTS.findLast((result) => result === older.results[id] || result === newer.results[id]);
  const results = Object.fromEntries(ids.map((id) => [id, best(id)]));
  return { version: PUZZLES_VERSION, last: newer.last ?? older.last, results };
}

/**
 * @param {string} key
 * @param {string} stored
 * @param {string} incoming
 * @returns {Merged}
 */
function mergeProgress(key, stored, incoming) {
  const older = parseProgress(stored);
  const newer = parseProgress(incoming);
  if (older && newer) return { text: JSON.stringify(combineProgress(older, newer)) };
  // Progress from a later release stays where it is. Damaged progress makes way.
  const isReplaced = newer && !(parse(stored).version > PUZZLES_VERSION);
  const [text, aside] = isReplaced ? [incoming, stored] : [stored, incoming];
  return { text, copy: { key: `${PUZZLES_KEY}-${hash(key + aside)}`, text: aside } };
}

/**
 * @param {string} key
 * @param {string | undefined} stored
 * @param {string} incoming
 * @returns {Merged}
 */
export function merge(key, stored, incoming) {
  if (stored === undefined || stored === incoming) return { text: incoming };
  return key.startsWith(GAME_PREFIX) ? mergeGames(key, stored, incoming) : mergeProgress(key, stored, incoming);
}
