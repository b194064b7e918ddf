// The WebAssembly module in a worker, as its owner sees it.

import { SUSPENDS, newFlag, raise } from "./interrupt.js";
/** @import { Flag } from "./interrupt.js" */

/**
 * @typedef {{ postMessage(message: unknown): void, terminate(): void }} Port
 * @typedef {{ text?: string, done?: true, crash?: string }} News
 */

// Other engines give Node a global `Worker`, so that tells nothing.
const IN_NODE = Boolean(globalThis.process?.versions?.node);

export async function compile() {
  const address = new URL("crossroads.wasm", import.meta.url);
  if (IN_NODE) return WebAssembly.compile(new Uint8Array(await (await import("node:fs/promises")).readFile(address)));
  const response = await fetch(address);
  if (!response.ok) throw new Error(`crossroads.wasm: ${response.status} ${response.statusText}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

/**
 * @param {(news: News) => void} receive
 * @returns {Promise<Port>}
 */
async function spawn(receive) {
  const address = new URL("worker.js", import.meta.url);
  if (IN_NODE) {
    const worker = new (await import("node:worker_threads")).Worker(address, { execArgv: [] });
    return worker.on("message", receive).on("error", (error) => receive({ crash: String(error) }));
  }
  const worker = new Worker(address, { type: "module" });
  worker.onmessage = (event) => receive(event.data);
  worker.onerror = (event) => receive({ crash: event.message || "its worker could not be loaded" });
  return worker;
}

/** Makes one call at a time. After a crash, the next call gets a new worker. */
export class Thread {
  #module;
  /** @type {Promise<Port> | undefined} */
  #port;
  /** @type {Map<number, Flag>} */
  #flags = new Map();
  /** @type {(news: News) => void} */
  #receive = () => {};

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#module = module;
  }

  /**
   * @param {"ask" | "uci"} call
   * @param {Uint8Array} message
   * @param {number[]} signals Those that may be given during the call.
   * @param {(line: string) => void} onLine
   * @returns {Promise<void>}
   */
  run(call, message, signals, onLine) {
    this.#flags = new Map(signals.map((signal) => [signal, newFlag()]));
    const flags = [...this.#flags];
    this.#port ??= this.#start();
    return new Promise((resolve, reject) => {
      this.#receive = ({ text, done, crash }) => {
        if (done || crash) signals.forEach((signal) => this.signal(signal));
        if (done) resolve();
        else if (crash) reject(new Error(crash));
        else
          text
            ?.split("\n")
            .slice(0, -1)
            .forEach((line) => onLine(line));
      };
      this.#port?.then((port) => port.postMessage({ call, message, flags }), reject);
    });
  }

  /** @param {number} signal */
  signal(signal) {
    const flag = this.#flags.get(signal);
    this.#flags.delete(signal);
    if (flag !== undefined) this.#port?.then((port) => raise(flag, port));
  }

  terminate() {
    this.#port?.then((port) => port.terminate());
    this.#port = undefined;
  }

  async #start() {
    const port = await spawn((news) => {
      this.#receive(news);
      if (news.crash) this.terminate();
    });
    port.postMessage({ module: this.#module, suspends: SUSPENDS });
    return port;
  }
}
