// The items that `crossroads gui` keeps on disk, with a copy in memory so that reading and writing never wait.
//
// A change is put in local storage at once, and is taken out when the server has it. So it outlives a reload, a server
// that is away and a full disk, and the other tabs hear of it. Any item that is found in local storage is sent in the
// same way, which also moves the games of earlier releases to the disk.

import { Refusal } from "../api/ask.js";
import { loadItems, saveItem } from "../api/server.js";
import { currentWarning, inform, sentence, warn } from "../ui/notice.js";
import * as local from "./local.js";
import { GAME_PREFIX, isItemKey, merge } from "./merge.js";

const RETRY_MILLISECONDS = 2000;

export class DiskStorage {
  /** Where the server keeps the files. */
  folder = "";
  /** @type {Map<string, string>} What the disk has, as far as this tab knows. */
  #known = new Map();
  /** @type {Map<string, string>} */
  #unsent = new Map();
  /** @type {Promise<void> | undefined} */
  #sending;
  #retryTimer = 0;
  /** Whether the player knows that the latest change is not on the disk. */
  #hasWarned = false;
  /** @type {Element | null} */
  #warning = null;
  #onChange;

  /** @param {() => void} onChange Called when the disk turns out to have something new. */
  constructor(onChange) {
    this.#onChange = onChange;
    local.onSetElsewhere((key, text) => {
      if (!isItemKey(key)) return;
      this.#known.set(key, text);
      if (this.#unsent.has(key)) this.#unsent.set(key, merge(key, this.#unsent.get(key), text).text);
    });
  }

  get hasUnsent() {
    return this.#unsent.size > 0;
  }

  keys() {
    return [...new Set([...this.#known.keys(), ...this.#unsent.keys()])];
  }

  /** @param {string} key */
  get(key) {
    return this.#unsent.get(key) ?? this.#known.get(key);
  }

  /**
   * @param {string} key
   * @param {string} text
   */
  set(key, text) {
    this.#unsent.set(key, text);
    this.#hasWarned = false;
    try {
      local.set(key, text);
    } catch {
      // The disk may still take it, and the player is warned if it does not.
    }
    this.send();
  }

  /** Reads the disk again, where another server may have written, and sends what was left in local storage. */
  async refresh() {
    for (const key of local.keys().filter(isItemKey)) {
      if (!this.#unsent.has(key)) this.#unsent.set(key, local.get(key) ?? "");
    }
    try {
      await this.#load();
    } finally {
      await this.send();
    }
  }

  /** Sends every unsent change. What fails is tried again later. */
  send() {
    this.#sending ??= Promise.resolve().then(() => this.#sendAll());
    return this.#sending;
  }

  async #load() {
    const before = new Map(this.#known);
    const { folder, items } = await loadItems();
    const loaded = new Map(Object.entries(items));
    // What was saved while the answer was on its way is newer than the answer.
    for (const [key, text] of this.#known) if (text !== before.get(key)) loaded.set(key, text);
    const isSame =
      loaded.size === this.#known.size && [...loaded].every(([key, text]) => this.#known.get(key) === text);
    this.folder = folder;
    this.#known = loaded;
    if (!isSame) this.#onChange();
  }

  async #sendAll() {
    clearTimeout(this.#retryTimer);
    let failure;
    // This also visits the keys that are added meanwhile.
    for (const key of this.#unsent.keys()) {
      try {
        await this.#sendLatest(key);
      } catch (error) {
        failure = error;
        // One file that cannot be written does not hold up the others, but a missing server does.
        if (!(error instanceof Refusal)) break;
      }
    }
    this.#sending = undefined;
    if (failure) this.#retryAfter(failure);
    else if (this.#warning?.isConnected) inform("Your changes are now saved.");
  }

  /** @param {string} key */
  async #sendLatest(key) {
    for (let text = this.#unsent.get(key); text !== undefined; text = this.#unsent.get(key)) {
      await this.#mergeIntoDisk(key, text);
      if (local.get(key) === text) local.remove(key);
      if (this.#unsent.get(key) === text) this.#unsent.delete(key);
      if (this.#known.get(key) !== text) this.#onChange();
    }
  }

  /**
   * @param {string} key
   * @param {string} incoming
   */
  async #mergeIntoDisk(key, incoming) {
    let expected = this.#known.get(key);
    for (;;) {
      const { text, copy } = merge(key, expected, incoming);
      if (copy) await this.#mergeIntoDisk(copy.key, copy.text);
      const knownBefore = this.#known.get(key);
      const reply = await saveItem({ key, expected, text });
      if (reply.outcome === "conflict") {
        expected = reply.found ?? undefined;
        continue;
      }
      // Another tab may have made a later change meanwhile.
      if (this.#known.get(key) === knownBefore) this.#known.set(key, text);
      if (copy && key.startsWith(GAME_PREFIX)) inform("A game was also changed elsewhere, so both versions are kept.");
      return;
    }
  }

  /** @param {unknown} error */
  #retryAfter(error) {
    this.#retryTimer = window.setTimeout(() => this.send(), RETRY_MILLISECONDS);
    // A missing server may already be on the screen, with a button that must stay.
    if (this.#hasWarned || (currentWarning() && !(error instanceof Refusal))) return;
    const isInBrowser = [...this.#unsent].every(([key, text]) => local.get(key) === text);
    const advice = isInBrowser
      ? "They wait in this browser, under this port."
      : "Keep this tab open, or save a backup.";
    warn(`Your latest changes are not saved on disk yet. ${sentence(error)} ${advice}`);
    this.#warning = currentWarning();
    this.#hasWarned = true;
  }
}
