// The player looks for a better move in each position in which a review found fault.

import { ask } from "../api/ask.js";
import { sideName } from "../board/squares.js";
import { moveText, scoreText } from "../game/format.js";
import { sideOf } from "../game/node.js";
import { button } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { Task, pause } from "../ui/task.js";
/** @import { Step } from "../api/types.js" */
/** @import { Node } from "../game/node.js" */
/** @import { MoveInput } from "./move-input.js" */
/** @import { Viewer } from "./viewer.js" */

export class Retry {
  element = h("section", { class: "task", hidden: true });
  /** @type {Node[]} */
  #faults = [];
  #index = 0;
  #found = 0;
  #task = new Task();
  #viewer;
  #moveInput;

  /**
   * @param {Viewer} viewer
   * @param {MoveInput} moveInput
   */
  constructor(viewer, moveInput) {
    this.#viewer = viewer;
    this.#moveInput = moveInput;
  }

  /** @param {Node[]} faults */
  start(faults) {
    [this.#faults, this.#index, this.#found] = [faults, 0, 0];
    this.#viewer.layout.board.state.orientation = sideOf(faults[0]);
    this.#setActive(true);
    this.#pose();
    window.scrollTo(0, 0);
  }

  /** Returns to the game. */
  stop() {
    if (!this.#viewer.quizzing) return;
    this.#task.stop();
    this.#setActive(false);
    this.#viewer.go(this.#viewer.node);
  }

  /** @param {Step} step */
  async attempt(step) {
    const [played, signal] = [this.#faults[this.#index], this.#task.restart()];
    const { layout, tree, node } = this.#viewer;
    const best = played.review?.fault?.uci ?? "";
    this.#moveInput.close("one moment");
    layout.board.set({ fen: step.fen, check: Boolean(step.check), lastMove: step.uci, arrows: [] });
    if (step.uci === best) return this.#solved(`${step.san} is the best move.`);
    layout.setNote(`Checking ${step.san}…`);
    let reason = `${step.san} was played in the game.`;
    try {
      if (step.uci !== played.uci) {
        const { good, score } = await ask("attempt", { line: tree.lineTo(node), tried: step.uci, best }, { signal });
        if (good)
          return this.#solved(
            `${step.san} is good too (${scoreText(score.text)}). The review chose ${played.review?.fault?.san}.`,
          );
        reason = `${step.san} scores ${scoreText(score.text)}.`;
      }
      await pause(400, signal);
    } catch (error) {
      if (!signal.aborted) this.#pose();
      throw error;
    }
    this.#pose();
    return layout.setNote(`${reason} There is better: try again.`, "bad");
  }

  /** @param {boolean} active */
  #setActive(active) {
    this.#viewer.quizzing = active;
    this.#viewer.layout.element.classList.toggle("quizzing", active);
    this.element.hidden = !active;
  }

  #pose() {
    const played = this.#faults[this.#index];
    const [side, { layout, tree }] = [sideOf(played), this.#viewer];
    this.#task.stop();
    this.#viewer.go(played.parent ?? played);
    this.#viewer.setArrows([{ uci: played.uci, kind: "bad" }]);
    this.#moveInput.open(tree.lineTo(this.#viewer.node), side);
    layout.setStatus(`${moveText(played)} was played. Find a better move for ${sideName(side)}.`);
    this.#offer(
      "The red arrow is the move from the game.",
      button("Show the answer", () => this.#reveal()),
      button("Skip", () => this.#next()),
    );
  }

  /** @param {string} praise */
  #solved(praise) {
    this.#found++;
    this.#viewer.layout.setStatus(praise, "good");
    this.#offerNext("Well found.");
  }

  #reveal() {
    const fault = this.#faults[this.#index].review?.fault;
    this.#pose();
    this.#moveInput.close("go on to the next mistake");
    this.#viewer.setArrows([{ uci: fault?.uci ?? "", kind: "good" }]);
    this.#viewer.layout.setStatus(`${fault?.san} was better.`);
    this.#offerNext("The green arrow is the better move.");
  }

  /** @param {string} text */
  #offerNext(text) {
    const next = button("Next", () => this.#next(), { primary: true });
    this.#offer(text, next);
    next.focus({ preventScroll: true });
  }

  #next() {
    if (++this.#index < this.#faults.length) return this.#pose();
    this.stop();
    return this.#viewer.layout.setStatus(
      `That was the last. You found ${this.#found} of ${this.#faults.length}.`,
      "good",
    );
  }

  /**
   * @param {string} text
   * @param {HTMLElement[]} buttons
   */
  #offer(text, ...buttons) {
    const title = h("h2", {}, `Mistake ${this.#index + 1} of ${this.#faults.length}`);
    fill(this.element, [
      title,
      h("p", {}, text),
      h(
        "div",
        { class: "row" },
        ...buttons,
        button("Leave", () => this.stop()),
      ),
    ]);
  }
}
