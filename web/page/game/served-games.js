// Follows the games that the server offers: those of a file, or of a running match.

import { Refusal, ask } from "../api/ask.js";
import { sentence } from "../ui/notice.js";
import { pause } from "../ui/task.js";
/** @import { Cursor, Hello, ListUpdate, Row } from "../api/types.js" */

const POLL_MILLISECONDS = 500;

export class ServedGames {
  /** @type {Cursor | undefined} How far the list had come at the last update. */
  #cursor;
  #hello;

  /** @param {Hello} hello It is kept up to date. */
  constructor(hello) {
    this.#hello = hello;
  }

  /** Makes the next update begin with the first game. */
  rewind() {
    this.#cursor = undefined;
  }

  /**
   * Asks once for the games that are new.
   * @param {AbortSignal} signal
   * @param {(update: ListUpdate, isNewList: boolean) => void} onUpdate
   */
  async poll(signal, onUpdate) {
    const update = await ask("follow", { cursor: this.#cursor }, { signal });
    if (!update) return;
    const isNewList = update.cursor.list !== this.#cursor?.list;
    // The server may have been started again, with another file.
    if (isNewList) Object.assign(this.#hello, await ask("hello", {}, { signal }));
    this.#cursor = update.cursor;
    onUpdate(update, isNewList);
  }

  /**
   * Asks for new games until the match is over, or `signal` is aborted.
   * @param {AbortSignal} signal
   * @param {(update: ListUpdate, isNewList: boolean) => void} onUpdate
   * @param {(text: string) => void} onStatus
   */
  async follow(signal, onUpdate, onStatus) {
    if (!this.#cursor) onStatus("Reading the games…");
    while (!signal.aborted && !this.#cursor?.complete) {
      const isFirst = !this.#cursor;
      const start = performance.now();
      try {
        await this.poll(signal, onUpdate);
        onStatus(this.#status());
      } catch (error) {
        if (!signal.aborted) onStatus(this.#failure(error));
      }
      // Slow updates come less often, so that they take little from the match. The first one is always slow.
      const busyTime = isFirst ? 0 : performance.now() - start;
      await pause(POLL_MILLISECONDS + 2 * busyTime, signal).catch(() => {});
    }
  }

  /**
   * @param {Row} row
   * @param {AbortSignal} signal
   */
  pgnOf({ id }, signal) {
    return ask("pgn", { cursor: this.#cursor, id }, { signal });
  }

  #status() {
    if (this.#cursor?.complete) return "The match is over.";
    return `Following the ${this.#hello.live ? "match" : "file"}: new games appear as they end.`;
  }

  /** @param {unknown} error */
  #failure(error) {
    if (this.#hello.live && !(error instanceof Refusal)) return "The match does not answer. It may have been stopped.";
    return `${this.#hello.file} cannot be followed. ${sentence(error)}`;
  }
}
