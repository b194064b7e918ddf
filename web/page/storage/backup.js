// Everything that the player has stored, as one JSON file. Items and settings are in it as the texts that were stored,
// so even one that this release cannot read is carried over whole.

import { itemKeys, readItem, whyUnsaved, writeItem } from "./items.js";
import * as local from "./local.js";
import { holdsGame, isDeleted, isItemKey, parse } from "./merge.js";

const FORMAT = "crossroads-backup";
const VERSION = 1;

/** @param {string} key */
const isSetting = (key) => /^[a-z]+$/i.test(key) && !isItemKey(key) && key !== "token";

/** @param {unknown} value */
function isTextsByKey(value) {
  return value instanceof Object && Object.values(value).every((text) => typeof text === "string");
}

export function makeBackup() {
  const items = Object.fromEntries(itemKeys().map((key) => [key, readItem(key)]));
  const settingKeys = local.keys().filter(isSetting);
  const settings = Object.fromEntries(settingKeys.map((key) => [key, local.get(key)]));
  return JSON.stringify({ format: FORMAT, version: VERSION, items, settings }, null, 2);
}

/**
 * @param {string} text
 * @returns {{ items: Record<string, string>, settings: Record<string, string> }}
 */
function parseBackup(text) {
  const { format, version, items, settings } = parse(text);
  if (format === FORMAT && version > VERSION) throw new Error("it is from a later release");
  const isWhole = isTextsByKey(items) && isTextsByKey(settings) && Object.keys(items).every(isItemKey);
  if (format !== FORMAT || version !== VERSION || !isWhole) throw new Error("it is not a backup, or it is damaged");
  return { items, settings };
}

/**
 * A choice that was made here stays. Lists, such as that of the finished lessons, are joined.
 * @param {string} key
 * @param {string} text
 */
function restoreSetting(key, text) {
  const stored = local.get(key);
  const lists = [parse(stored), parse(text)];
  if (stored === undefined) local.set(key, text);
  else if (lists.every(Array.isArray)) local.set(key, JSON.stringify([...new Set(lists.flat())]));
}

const storedGameTexts = () => itemKeys().flatMap((key) => (holdsGame(key, readItem(key)) ? [readItem(key)] : []));

/**
 * Adds a backup to what is stored. It removes nothing, and brings back no game that was deleted here.
 * @param {string} backup
 * @returns {{ restored: number, deleted: number }} How many games were added or updated, and how many stay deleted.
 */
export function restoreBackup(backup) {
  const { items, settings } = parseBackup(backup);
  const before = new Set(storedGameTexts());
  let deleted = 0;
  try {
    for (const [key, text] of Object.entries(items)) {
      const stored = readItem(key);
      if (isDeleted(text) && stored !== undefined) continue;
      if (isDeleted(stored) && holdsGame(key, text)) deleted++;
      writeItem(key, text);
    }
  } catch (cause) {
    throw new Error(`only a part of it was stored. ${whyUnsaved(cause)}`, { cause });
  }
  try {
    for (const [key, text] of Object.entries(settings)) if (isSetting(key)) restoreSetting(key, text);
  } catch {
    // The games matter, and the settings are easily made again.
  }
  return { restored: storedGameTexts().filter((text) => !before.has(text)).length, deleted };
}
