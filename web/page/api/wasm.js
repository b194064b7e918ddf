// The back end of the static site. Searches and reviews have workers of their own, so a move never waits for them.

import { STOP } from "../engine/interrupt.js";
import { Thread, compile } from "../engine/thread.js";
/** @import { Transport } from "./types.js" */

/** @returns {Promise<Transport>} */
export async function wasm() {
  const module = await compile().catch((error) => {
    throw new Error(`The engine could not be loaded. It needs a browser with WebAssembly SIMD. ${error}`);
  });
  const [rules, search, review] = [0, 1, 2].map(() => ({ thread: new Thread(module), queue: Promise.resolve() }));

  return (kind, message, onLine, signal) => {
    const lane = kind === "review" ? review : ["search", "explore", "attempt", "prove"].includes(kind) ? search : rules;
    const stop = () => lane.thread.signal(STOP);
    const call = lane.queue.then(async () => {
      const bytes = new Uint8Array(await message.arrayBuffer());
      if (signal?.aborted) return;
      signal?.addEventListener("abort", stop);
      try {
        await lane.thread.run("ask", bytes, lane === rules ? [] : [STOP], onLine);
      } catch (cause) {
        throw new Error(`The engine crashed, and will start afresh. Your game is safe. ${cause}`, { cause });
      } finally {
        signal?.removeEventListener("abort", stop);
      }
    });
    lane.queue = call.catch(() => {});
    return call;
  };
}
