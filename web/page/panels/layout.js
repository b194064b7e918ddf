// The layout of every view that has a board. The style sheet arranges these parts for each width.

import { Board } from "../board/board.js";
import { fill, h } from "../ui/dom.js";

export class BoardLayout {
  board = new Board();
  /** The board, and whatever is as tall as it. */
  centre = h("div", { class: "centre" }, this.board.element);
  topPlayer = h("div", { class: "player top" });
  bottomPlayer = h("div", { class: "player bottom" });
  controls = h("div", { class: "controls" });
  panel = h("div", { class: "panel" });
  aside = h("div", { class: "aside" });
  #words = h("span");
  #unseen = h("span", { class: "unseen" });
  #status = h("p", { class: "status", role: "status" }, this.#unseen, this.#words);
  element = h(
    "div",
    { class: "board-layout" },
    this.#status,
    this.topPlayer,
    this.centre,
    this.bottomPlayer,
    this.controls,
    this.panel,
    this.aside,
  );

  /**
   * @param {string} text
   * @param {string} [tone] A class of the style sheet: `good`, `bad`, `verdict`, or a mark.
   * @param {string} [aloud] What only a screen reader says first.
   */
  setStatus(text, tone = "", aloud = "") {
    this.#status.className = `status ${tone}`;
    fill(this.#unseen, [aloud && `${aloud}. `]);
    fill(this.#words, [text]);
  }

  flip() {
    this.board.set({ orientation: this.board.state.orientation === "w" ? "b" : "w" });
  }
}
