// Keeps the file that was opened last, so that a reload does not lose its list. Failing to is no loss of anything else.

import { Bookmark } from "./store.js";

/** @type {Bookmark<{ id?: number }>} */
const bookmark = new Bookmark("file");

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
function settled(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

async function files() {
  const request = indexedDB.open("crossroads", 1);
  request.onupgradeneeded = () => request.result.createObjectStore("files");
  return (await settled(request)).transaction("files", "readwrite").objectStore("files");
}

/** @param {File} file */
export async function keepFile(file) {
  const id = Math.random();
  bookmark.set({ id });
  await files()
    .then((store) => settled(store.put({ id, file }, "last")))
    .catch(() => {});
}

export function forgetFile() {
  bookmark.set({});
}

/** @returns {Promise<File | undefined>} Nothing unless it was this tab that opened it. */
export async function keptFile() {
  const id = bookmark.get()?.id;
  const kept =
    id &&
    (await files()
      .then((store) => settled(store.get("last")))
      .catch(() => {}));
  return kept && kept.id === id ? kept.file : undefined;
}
