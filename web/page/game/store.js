// The games that the browser keeps.
//
// Each has a key of its own in local storage, and a revision. A tab that finds another revision there than the one it
// read saves its game under a new key, so no tab overwrites another's moves. What a tab has open is in session storage.

import { inform, warn } from "../ui/notice.js";
import { GAME_VERSION, upgradeGame } from "./stored-game.js";
/** @import { StoredGame } from "./stored-game.js" */

/** @typedef {StoredGame & { version: number, revision: string, saved: number }} Entry */

const VERSION = 1;
const PREFIX = "crossroads.game.";

const unique = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/** @param {unknown} error */
function warnUnsaved(error) {
  const full = error instanceof DOMException && error.name === "QuotaExceededError";
  const cause = full ? "The browser’s storage is full. Delete some under Games" : "The browser allows no storage";
  warn(`This game is not saved. ${cause}, or save it as PGN from the analysis board.`);
}

/**
 * @param {string} id
 * @returns {Entry | undefined} Nothing for an entry that is missing, damaged or from a later release.
 */
function read(id) {
  try {
    return upgradeGame(JSON.parse(localStorage.getItem(PREFIX + id) ?? "null"));
  } catch {
    return undefined;
  }
}

/** Every stored game, the latest first. One that cannot be read has no entry, and is left as it is. */
export function storedGames() {
  try {
    const ids = Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? [key.slice(PREFIX.length)] : []));
    return ids.map((id) => ({ id, entry: read(id) })).sort((a, b) => (b.entry?.saved ?? 0) - (a.entry?.saved ?? 0));
  } catch {
    return [];
  }
}

/** One game's place in the store. */
export class Slot {
  #revision;

  /** @param {string} [id] Without one, the place is new. */
  constructor(id = unique()) {
    this.id = id;
    this.entry = read(id);
    this.#revision = this.entry?.revision;
  }

  get isStale() {
    return read(this.id)?.revision !== this.#revision;
  }

  /** @param {StoredGame} content */
  save(content) {
    if (this.isStale) {
      if (read(this.id)) inform("This game was changed elsewhere, so it goes on here as a copy.");
      this.id = unique();
    }
    const entry = { version: GAME_VERSION, revision: unique(), saved: Date.now(), ...content };
    try {
      localStorage.setItem(PREFIX + this.id, JSON.stringify(entry));
      [this.entry, this.#revision] = [entry, entry.revision];
    } catch (error) {
      this.#revision = read(this.id)?.revision;
      warnUnsaved(error);
    }
  }

  remove() {
    localStorage.removeItem(PREFIX + this.id);
  }
}

/**
 * What a view of this tab needs after a reload.
 * @template {object} T
 */
export class Bookmark {
  #key;

  /** @param {string} name */
  constructor(name) {
    this.#key = `crossroads.${name}`;
  }

  /** @returns {T | undefined} */
  get() {
    try {
      const value = JSON.parse(sessionStorage.getItem(this.#key) ?? "null");
      return value?.version === VERSION ? value : undefined;
    } catch {
      return undefined;
    }
  }

  /** @param {T} value */
  set(value) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify({ ...value, version: VERSION }));
    } catch {
      // Saving a game says what is wrong with the storage.
    }
  }
}
