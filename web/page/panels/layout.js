// The layout of every view that has a board. The style sheet arranges these parts for each screen.

import { Board } from "../board/board.js";
import { h } from "../ui/dom.js";

export class BoardLayout {
  board = new Board();
  /** The board, and whatever is as tall as it. */
  centre = h("div", { class: "centre" }, this.board.element);
  topPlayer = h("div", { class: "player top" });
  bottomPlayer = h("div", { class: "player bottom" });
  controls = h("div", { class: "controls" });
  panel = h("div", { class: "panel" });
  aside = h("div", { class: "aside" });
  #aloud = h("span", { class: "unseen" });
  #message = h("span");
  #note = h("small");
  #status = h("p", { class: "status", role: "status" }, this.#aloud, this.#message, " ", this.#note);
  #tone = "";
  #selection = "";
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

  constructor() {
    // On a small screen, what changes the board may be far below it.
    this.element.addEventListener("click", ({ target }) => {
      if (target instanceof Element && target.closest(".move, .openable, .graph, .steps")) this.revealBoard();
    });
  }

  /**
   * Says where the game stands, or what the player is asked to do.
   * @param {string} text
   * @param {string} [tone] A class of the style sheet: `good`, `bad`, `verdict`, or a mark.
   * @param {string} [aloud] What only a screen reader says first.
   */
  setStatus(text, tone = "", aloud = "") {
    this.#tone = tone;
    this.#aloud.textContent = aloud && `${aloud}. `;
    this.#message.textContent = text;
    this.setNote("");
  }

  /**
   * Adds a line under the status, such as a hint or why a move is refused, until the status or the selection changes.
   * @param {string} text
   * @param {string} [tone]
   */
  setNote(text, tone = this.#tone) {
    this.#status.className = `status ${tone}`;
    this.#note.textContent = text || this.#selection;
  }

  /** @param {string} text Describes the selected piece, and is empty if there is none. */
  setSelection(text) {
    this.#selection = text;
    this.setNote("");
  }

  /** Scrolls to the board and the status, unless both are on the screen. */
  revealBoard() {
    if ([this.#status, this.centre].some((part) => part.getBoundingClientRect().top < 0)) window.scrollTo(0, 0);
  }

  flip() {
    this.board.set({ orientation: this.board.state.orientation === "w" ? "b" : "w" });
  }
}
