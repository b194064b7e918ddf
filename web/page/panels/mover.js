// Turns what a player drags, clicks or types into a legal move, or says why it is none.

import { Refusal, ask } from "../api/ask.js";
import { Gestures } from "../board/gestures.js";
import { movementOf } from "../board/legend.js";
import { h } from "../ui/dom.js";
import { report, sentence } from "../ui/notice.js";
import { Task } from "../ui/task.js";
/** @import { Line, Position, Side, Step } from "../api/types.js" */
/** @import { Stage } from "./stage.js" */

export class Mover {
  input = h("input", {
    "aria-label": "Type a move",
    placeholder: "Type a move, like Oa3",
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    maxlength: 20,
  });
  element = h("form", { class: "typed" }, this.input);
  /** Touching a piece from xiangqi says how it moves. */
  explains = true;
  /** @type {(position: Position) => void} */
  onPosition = () => {};
  /** @type {Line | undefined} */
  #line;
  #closed = "";
  #task = new Task();
  #signal = this.#task.restart();
  #stage;
  #onStep;

  /**
   * @param {Stage} stage
   * @param {(step: Step) => unknown} onStep
   */
  constructor(stage, onStep) {
    this.#stage = stage;
    this.#onStep = onStep;
    new Gestures(stage.board, {
      move: (from, to) => (this.#line ? this.attempt(from + to) : stage.board.set({ premove: from + to })),
      touch: (square) => {
        const letter = stage.board.placement.get(square);
        stage.board.set({ premove: "" });
        // A chess player needs no reminder of the others.
        if (this.explains && this.#line && letter && "VCHO".includes(letter.toUpperCase()))
          stage.say(movementOf(letter));
      },
    });
    this.element.addEventListener("submit", async (event) => {
      event.preventDefault();
      const text = this.input.value.trim();
      if (!text) return;
      this.input.value = "";
      if ((await this.attempt(text)) || this.input.value) return;
      this.input.value = text;
      this.input.select();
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
    this.#stage.board.set({ movable: [turn], moves: [] });
    try {
      const position = await ask("position", { line }, { signal });
      this.#stage.board.set({ moves: position.moves });
      this.onPosition(position);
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
    this.#stage.board.set(waiting ? { movable: [waiting], moves: [] } : { movable: [], moves: [], premove: "" });
  }

  /** @param {string} text */
  async attempt(text) {
    const line = this.#line;
    try {
      if (!line) throw new Refusal(this.#closed);
      const known = this.#stage.board.scene.moves.find(({ uci }) => uci.slice(0, 4) === text);
      await this.#onStep(known ?? (await ask("move", { line, text }, { signal: this.#signal })));
      return true;
    } catch (error) {
      if (error instanceof Refusal) this.#stage.say(sentence(error), "bad");
      else report(error);
      return false;
    }
  }
}
