// How a worker learns, in the middle of a search, that it should stop.
//
// A busy worker receives no message, and a plain static host sends none of the headers that shared memory needs. So a
// bell is the first of these that the host has:
// - a byte of shared memory, as in Node;
// - a message, where WebAssembly can be suspended for the worker to receive it;
// - the address of a blob, which the worker can fetch without yielding, until it is revoked.

/** @typedef {Int8Array | number | string} Bell */

export const STOP = 1;
export const PONDERHIT = 2;
export const NEW_WORK = 4;

const SHARES_MEMORY = typeof SharedArrayBuffer === "function";
export const SUSPENDS = !SHARES_MEMORY && "Suspending" in WebAssembly;

let bells = 0;

/** @returns {Bell} */
export function newBell() {
  if (SHARES_MEMORY) return new Int8Array(new SharedArrayBuffer(1));
  return SUSPENDS ? ++bells : URL.createObjectURL(new Blob());
}

/**
 * @param {Bell} bell
 * @param {{ postMessage(message: unknown): void }} worker
 */
export function ring(bell, worker) {
  if (typeof bell === "number") worker.postMessage({ ring: bell });
  else if (typeof bell === "string") URL.revokeObjectURL(bell);
  else Atomics.store(bell, 0, 1);
}

/**
 * @param {Bell} bell
 * @param {Set<number>} received The bells that were rung by a message.
 */
export function hasRung(bell, received) {
  if (typeof bell === "number") return received.has(bell);
  if (typeof bell !== "string") return Atomics.load(bell, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", bell, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
