// How a worker learns, in the middle of a search, that it should stop.
//
// A busy worker receives no message, and a plain static host sends none of the headers that shared memory needs. So an
// interrupt flag is the first of these that the host has:
// - a byte of shared memory, as in Node;
// - a message, where WebAssembly can be suspended for the worker to receive it;
// - the address of a blob, which the worker can fetch without yielding, until it is revoked.

/** @typedef {Int8Array | number | string} Flag */

export const STOP = 1;
export const PONDERHIT = 2;
export const NEW_WORK = 4;

const SHARES_MEMORY = typeof SharedArrayBuffer === "function";
export const SUSPENDS = !SHARES_MEMORY && "Suspending" in WebAssembly;

let flags = 0;

/** @returns {Flag} */
export function newFlag() {
  if (SHARES_MEMORY) return new Int8Array(new SharedArrayBuffer(1));
  return SUSPENDS ? ++flags : URL.createObjectURL(new Blob());
}

/**
 * @param {Flag} flag
 * @param {{ postMessage(message: unknown): void }} worker
 */
export function raise(flag, worker) {
  if (typeof flag === "number") worker.postMessage({ raise: flag });
  else if (typeof flag === "string") URL.revokeObjectURL(flag);
  else Atomics.store(flag, 0, 1);
}

/**
 * @param {Flag} flag
 * @param {Set<number>} received The flags that were raised by a message.
 */
export function isRaised(flag, received) {
  if (typeof flag === "number") return received.has(flag);
  if (typeof flag !== "string") return Atomics.load(flag, 0) === 1;
  try {
    const request = new XMLHttpRequest();
    request.open("GET", flag, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}
