// Turns what a player drags, clicks or types into a legal move, or says why it is none.

import { Refusal, ask } from "../api/ask.js";
import { Gestures } from "../board/gestures.js";
import { movementOf } from "../board/legend.js";
import { h } from "../ui/dom.js";
import { report, sentence } from "../ui/notice.js";
import { Task } from "../ui/task.js";
/** @import { Line, Side, Step } from "../api/types.js" */
/** @import { BoardLayout } from "./layout.js" */

export class MoveInput {
  textBox = h("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move, like Oa3",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: 20,
  });
  element = h("form", { class: "typed" }, this.textBox);
  /** Whether the status says how the selected piece moves. */
  explains = true;
  /** @type {Line | undefined} */
  #line;
  #closed = "";
  #task = new Task();
  #signal = this.#task.restart();
  #layout;
  #onStep;

  /**
   * @param {BoardLayout} layout
   * @param {(step: Step) => unknown} onStep
   */
  constructor(layout, onStep) {
    this.#layout = layout;
    this.#onStep = onStep;
    new Gestures(layout.board, {
      move: (from, to) => (this.#line ? this.attempt(from + to) : layout.board.set({ premove: from + to })),
      touch: () => layout.board.set({ premove: "" }),
    });
    layout.board.onSelect = (square) => {
      const letter = layout.board.placement.get(square);
      if (this.explains) layout.setSelection(letter ? movementOf(letter) : "");
    };
    this.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = this.textBox.value.trim();
      if (!text) return;
      this.textBox.value = "";
      if ((await this.attempt(text)) || this.textBox.value) return;
      this.textBox.value = text;
      this.textBox.select();
    });
  }

  /**
   * Takes moves at the end of a line.
   * @param {Line} line
   * @param {Side} turn
   */
  async open(line, turn) {
    const signal = (this.#signal = this.#task.restart());
    this.#line = line;
    this.#layout.board.set({ movable: [turn], moves: [] });
    try {
      const position = await ask("position", { line }, { signal });
      this.#layout.board.set({ moves: position.moves });
    } catch (error) {
      report(error);
    }
  }

  /**
   * Takes no moves.
   * @param {string} reason
   * @param {Side} [waiting] The side that may choose its next move already.
   */
  close(reason, waiting) {
    this.#task.stop();
    [this.#line, this.#closed] = [undefined, reason];
    this.#layout.board.set(waiting ? { movable: [waiting], moves: [] } : { movable: [], moves: [], premove: "" });
  }

  /** @param {string} text */
  async attempt(text) {
    const line = this.#line;
    try {
      if (!line) throw new Refusal(this.#closed);
      const known = this.#layout.board.state.moves.find(({ uci }) => uci.slice(0, 4) === text);
      await this.#onStep(known ?? (await ask("move", { line, text }, { signal: this.#signal })));
      return true;
    } catch (error) {
      if (error instanceof Refusal) this.#layout.setNote(sentence(error), "bad");
      else report(error);
      return false;
    }
  }
}
