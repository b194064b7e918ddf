// The page's part of the browser's local storage. Where the browser allows none, it is empty, and `set` throws.

const PREFIX = "crossroads.";

export function keys() {
  try {
    const ours = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX));
    return ours.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** @param {string} key */
export function get(key) {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/**
 * @param {string} key
 * @param {string} text
 */
export function set(key, text) {
  localStorage.setItem(PREFIX + key, text);
}

/** @param {string} key */
export function remove(key) {
  localStorage.removeItem(PREFIX + key);
}

/** @param {(key: string, text: string) => void} listener It hears of each text that another tab sets. */
export function onSetElsewhere(listener) {
  window.addEventListener("storage", ({ key, newValue }) => {
    if (key?.startsWith(PREFIX) && newValue !== null) listener(key.slice(PREFIX.length), newValue);
  });
}
