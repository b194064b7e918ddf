// The one way in which the page reaches the library.

/** @import { Asks, Transport } from "./types.js" */

/** The library's reason for having no result, such as an illegal move. */
export class Refusal extends Error {}

/** @type {Transport} */
let transport;

/** @param {Transport} chosen */
export function connect(chosen) {
  transport = chosen;
}

/**
 * Once `signal` is aborted the promise is rejected, no more progress is reported, and the work soon stops.
 * @template {keyof Asks} Kind
 * @param {Kind} kind
 * @param {Asks[Kind][0]} request
 * @param {{ signal?: AbortSignal, onProgress?: (progress: Asks[Kind][2]) => void, bytes?: Blob }} [options]
 * @returns {Promise<Asks[Kind][1]>}
 */
export async function ask(kind, request, { signal, onProgress, bytes } = {}) {
  /** @type {{ progress?: Asks[Kind][2], result?: Asks[Kind][1], error?: string }} */
  let reply = {};
  /** @param {string} line */
  const onLine = (line) => {
    reply = JSON.parse(line);
    if (reply.progress && !signal?.aborted) onProgress?.(reply.progress);
  };
  // Half of a surrogate pair is no text to the library.
  const json = JSON.stringify({ ask: kind, ...request }, (_, value) => value?.toWellFormed?.() ?? value);
  const sent = transport(kind, new Blob([json, "\n", bytes ?? ""]), onLine, signal);
  await new Promise((resolve, reject) => {
    signal?.addEventListener("abort", resolve);
    sent.then(resolve, reject).finally(() => signal?.removeEventListener("abort", resolve));
  }).finally(() => signal?.throwIfAborted());
  if (reply.error) throw new Refusal(reply.error);
  if (reply.result === undefined) throw new Error("The engine stopped without an answer.");
  return reply.result;
}
