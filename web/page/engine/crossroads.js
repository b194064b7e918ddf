// The engine alone, for a page or for Node:
//
//     const engine = await Crossroads();
//     engine.addMessageListener(console.log);
//     engine.postMessage("go depth 12");

import { NEW_WORK, PONDERHIT, STOP } from "./interrupt.js";
import { Thread, compile } from "./thread.js";

/** What a command does to a search that is running when it is sent. */
const SIGNALS = new Map([
  ["stop", STOP],
  ["quit", STOP],
  ["ponderhit", PONDERHIT],
  ["go", NEW_WORK],
  ["bench", NEW_WORK],
  ["ucinewgame", NEW_WORK],
]);

/** @param {string} line */
const commandOf = (line) => line.trim().split(/\s/, 1)[0].toLowerCase();

class Engine {
  #thread;
  /** @type {Set<(line: string) => void>} */
  #listeners = new Set();
  /**
   * The line being obeyed, and those that wait for it.
   * @type {string[]}
   */
  #lines = [];
  #ended = false;

  /** @param {WebAssembly.Module} module */
  constructor(module) {
    this.#thread = new Thread(module);
  }

  /** @param {(line: string) => void} listener */
  addMessageListener(listener) {
    this.#listeners.add(listener);
  }

  /** @param {(line: string) => void} listener */
  removeMessageListener(listener) {
    this.#listeners.delete(listener);
  }

  /** @param {string} text One line of UCI, or several. */
  postMessage(text) {
    const idle = this.#lines.length === 0;
    for (const line of text.split(/[\r\n]+/)) this.#lines.push(line);
    if (idle) this.#work();
    else this.#interrupt();
  }

  terminate() {
    this.#ended = true;
    this.#thread.signal(STOP);
    this.#thread.terminate();
  }

  async #work() {
    while (this.#lines.length > 0 && !this.#ended) {
      const [line] = this.#lines;
      const signals = commandOf(line) === "go" ? [STOP, PONDERHIT, NEW_WORK] : [];
      const call = this.#thread.run("uci", new TextEncoder().encode(line), signals, (reply) => this.#say(reply));
      this.#interrupt();
      await call.catch((error) => this.#say(`info string error: the engine crashed, and starts afresh: ${error}`));
      if (commandOf(line) === "quit") this.terminate();
      this.#lines.shift();
    }
  }

  /** Tells a running search what waits behind it. Unless that stops it, `isready` is answered out of turn. */
  #interrupt() {
    if (commandOf(this.#lines[0]) !== "go") return;
    for (let index = 1; index < this.#lines.length; index++) {
      const command = commandOf(this.#lines[index]);
      const signal = SIGNALS.get(command);
      if (signal) this.#thread.signal(signal);
      if (signal === STOP) return;
      if (command === "isready") {
        this.#lines.splice(index--, 1);
        this.#say("readyok");
      }
    }
  }

  /**
   * A listener runs on its own, so it may throw, or post a line.
   * @param {string} line
   */
  #say(line) {
    for (const listener of this.#listeners) queueMicrotask(() => listener(line));
  }
}

export default async function Crossroads() {
  return new Engine(await compile());
}
