// The player's games and puzzle progress, as texts under keys. The static site keeps them in local storage, and
// `crossroads gui` keeps them on disk.

import { sentence, warn } from "../ui/notice.js";
import { DiskStorage } from "./disk.js";
import * as local from "./local.js";
import { isItemKey, merge } from "./merge.js";

/** @type {DiskStorage | undefined} */
let disk;
let hasAskedToPersist = false;
/** @type {(() => void)[]} */
const listeners = [];

const storage = () => disk ?? local;

export function announceChange() {
  for (const listener of listeners) listener();
}

/** @param {() => void} listener It hears of changes that did not come from this tab's own play. */
export function onItemsChanged(listener) {
  listeners.push(listener);
  local.onSetElsewhere((key) => isItemKey(key) && listener());
}

/** Loads the server's items, and keeps all items there from now on. */
export async function useDisk() {
  disk = new DiskStorage(announceChange);
  await disk.refresh().catch((error) => warn(`Your games cannot be loaded. ${sentence(error)}`));
  // The player may come back from the page of another server.
  window.addEventListener("focus", synchronise);
}

/** Brings this tab and the disk up to date with each other if it can, and says whether the disk has every change. */
export async function synchronise() {
  await disk?.refresh().catch(() => {});
  return !disk?.hasUnsent;
}

/** The folder on disk, unless the items are kept in the browser. */
export const dataFolder = () => disk?.folder;

export const itemKeys = () => storage().keys().filter(isItemKey);

/** @param {string} key */
export const readItem = (key) => storage().get(key);

/**
 * Merges a text with what its key already has. It throws if the browser has no room for it.
 * @param {string} key
 * @param {string} incoming
 * @returns {string} The key, or that of the copy if one had to be made.
 */
export function writeItem(key, incoming) {
  const stored = readItem(key);
  const { text, copy } = merge(key, stored, incoming);
  const finalKey = copy ? writeItem(copy.key, copy.text) : key;
  if (text !== stored) storage().set(key, text);
  if (!disk) askToPersist();
  return finalKey;
}

/** Asks the browser not to empty the site's storage. Firefox asks the player, so it waits until there is a reason. */
function askToPersist() {
  if (!hasAskedToPersist) navigator.storage?.persist?.().catch(() => {});
  hasAskedToPersist = true;
}

/** @param {unknown} error What `writeItem` threw. */
export function whyUnsaved(error) {
  const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
  if (!isFull) return "The browser allows no storage.";
  return "The browser’s storage is full. Under Games, save a backup and delete some games.";
}
