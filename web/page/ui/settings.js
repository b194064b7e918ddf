// Small choices that outlast a visit. Where the browser stores nothing, they only last as long as the page.

/** @type {Map<string, unknown>} */
const unstored = new Map();

/**
 * @template T
 * @param {string} name
 * @param {T} usual
 * @returns {T}
 */
export function recall(name, usual) {
  try {
    const value = unstored.get(name) ?? JSON.parse(localStorage.getItem(`crossroads.${name}`) ?? "null");
    return value !== null && typeof value === typeof usual ? value : usual;
  } catch {
    return usual;
  }
}

/**
 * @param {string} name
 * @param {unknown} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`crossroads.${name}`, JSON.stringify(value));
    unstored.delete(name);
  } catch {
    unstored.set(name, value);
  }
}
