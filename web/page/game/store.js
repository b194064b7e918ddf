// The player's games. Each is an item of `storage/items.js`, which never lets one tab overwrite another's moves.
// What a tab has open is in session storage.

import { itemKeys, readItem, whyUnsaved, writeItem } from "../storage/items.js";
import { DELETED, GAME_PREFIX, descendsFrom, holdsGame, isDeleted, nextRevision } from "../storage/merge.js";
import { inform, warn } from "../ui/notice.js";
import { GAME_VERSION, upgradeGame } from "./stored-game.js";
/** @import { StoredGame } from "./stored-game.js" */

/** @typedef {StoredGame & { version: number, revision: string, saved: number }} Entry */

/** The version of a bookmark, and of the mark that a discarded game leaves. */
const VERSION = 1;

const unique = () => Date.now().toString(36) + Math.random().toString(36).slice(2, 8);

/**
 * @param {string} id
 * @returns {Entry | undefined} Nothing for an entry that is missing, damaged or from a later release.
 */
function read(id) {
  try {
    return upgradeGame(JSON.parse(readItem(GAME_PREFIX + id) ?? "null"));
  } catch {
    return undefined;
  }
}

/** Every stored game, the latest first. One that cannot be read has no entry, and is left as it is. */
export function storedGames() {
  const keys = itemKeys().filter((key) => holdsGame(key, readItem(key)));
  const ids = keys.map((key) => key.slice(GAME_PREFIX.length));
  return ids.map((id) => ({ id, entry: read(id) })).sort((a, b) => (b.entry?.saved ?? 0) - (a.entry?.saved ?? 0));
}

/** One game's place in the store. */
export class Slot {
  /** Tells this object's revisions from those of any other that has the same game open. */
  #writer = unique();
  /** Whether the last `save` failed. */
  hasUnsavedChanges = false;

  /** @param {string} [id] Without one, the place is new. */
  constructor(id = unique()) {
    this.id = id;
    /** The game as this object last read or wrote it. */
    this.entry = read(id);
  }

  /** Whether the game has since been changed or deleted elsewhere. */
  get isStale() {
    return read(this.id)?.revision !== this.entry?.revision;
  }

  /** Whether the store has a later state of the game, which was made from all that is here. */
  get isBehind() {
    return !this.hasUnsavedChanges && descendsFrom(read(this.id) ?? {}, this.entry ?? {});
  }

  get isDeleted() {
    return isDeleted(readItem(GAME_PREFIX + this.id));
  }

  /** @param {StoredGame} content */
  save(content) {
    const entry = { ...content, version: GAME_VERSION, ...nextRevision(this.entry, this.#writer), saved: Date.now() };
    try {
      const key = writeItem(GAME_PREFIX + this.id, JSON.stringify(entry));
      if (key !== GAME_PREFIX + this.id) inform("This game was changed elsewhere, so it goes on here as a copy.");
      this.id = key.slice(GAME_PREFIX.length);
      this.entry = entry;
      this.hasUnsavedChanges = false;
      if (this.isDeleted) warn("This game was deleted, so changes to it are not saved. You can still save it as PGN.");
    } catch (error) {
      this.hasUnsavedChanges = true;
      warn(`This game is not saved. ${whyUnsaved(error)} You can also save it as PGN from the analysis board.`);
    }
  }

  /** Deletes the game for good: no other tab and no backup brings it back. */
  remove() {
    writeItem(GAME_PREFIX + this.id, DELETED);
  }

  /** Takes a game that was never begun off the list. Another tab that goes on with it keeps it. */
  discard() {
    const marker = { version: VERSION, ...nextRevision(this.entry, this.#writer), discarded: true };
    writeItem(GAME_PREFIX + this.id, JSON.stringify(marker));
  }
}

/**
 * What a view of this tab needs after a reload. One whose `id` is that of a deleted game is forgotten.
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
      return value?.version === VERSION && !isDeleted(readItem(GAME_PREFIX + value.id)) ? value : undefined;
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
