// Setting up a position, by hand or by FEN.

import { Refusal, ask } from "../api/ask.js";
import { pieceImage } from "../board/art.js";
import { Gestures } from "../board/gestures.js";
import { legend, pieceName, rules } from "../board/legend.js";
import { fenOf, turnOf } from "../board/squares.js";
import { results } from "../game/format.js";
import { treeAt } from "../game/link.js";
import { Bookmark } from "../game/store.js";
import { BoardLayout } from "../panels/layout.js";
import { button, choice, icon } from "../ui/buttons.js";
import { field } from "../ui/dialog.js";
import { card, h } from "../ui/dom.js";
import { report, sentence } from "../ui/notice.js";
import { Task } from "../ui/task.js";
/** @import { App } from "../app/main.js" */

const [MOVE, ERASE] = ["move", "erase"];

export class Setup {
  title = "Set up a position";
  #layout = new BoardLayout();
  element = this.#layout.element;
  keys = { f: () => this.#layout.flip() };
  /** A piece's letter, or one of the two other tools. */
  #tool = MOVE;
  #tools = [MOVE, ..."KQVBNCHPO", ERASE, ..."kqvbnchpo"].map((tool) => {
    const label = tool === MOVE ? "Move pieces" : tool === ERASE ? "Remove pieces" : pieceName(tool);
    const image = tool === MOVE ? icon("hand") : tool === ERASE ? icon("remove") : pieceImage(tool);
    return h("button", { value: tool, title: label, "aria-label": label, onclick: () => this.#pick(tool) }, image);
  });
  #turn = choice("To move", { w: "White", b: "Red" }, "w");
  #fen = h("input", { spellcheck: "false", autocapitalize: "off", autocomplete: "off" });
  /** @type {Bookmark<{ fen: string }>} */
  #bookmark = new Bookmark("setup");
  #task = new Task();
  #app;
  #uses = [
    button("Analyse", () => this.#analyse(), { icon: "search", primary: true }),
    button("Play from here", () => this.#app.play.choose(this.#fen.value), { icon: "play" }),
  ];

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { board, controls, panel, aside } = this.#layout;
    new Gestures(board, {
      move: (from, to) => this.#put({ [from]: "", [to]: board.placement.get(from) ?? "" }),
      discard: (from) => this.#put({ [from]: "" }),
      touch: (square) => {
        const clears = this.#tool === ERASE || board.placement.get(square) === this.#tool;
        if (this.#tool !== MOVE) this.#put({ [square]: clears ? "" : this.#tool });
      },
    });
    this.#turn.element.addEventListener("change", () => this.#put({}));
    this.#fen.addEventListener("input", () => this.#check());
    const presets = h(
      "div",
      { class: "actions" },
      button("Start position", () => this.#set(rules.start)),
      button("Clear", () => this.#set(fenOf(new Map(), "w"))),
      button("Flip", () => this.#layout.flip(), { icon: "flip" }),
    );
    const palette = h("div", { class: "palette", role: "group", "aria-label": "Pieces to place" }, ...this.#tools);
    const advice = h(
      "p",
      { class: "quiet" },
      "Choose a piece, then its squares. With the arrow, drag pieces about or off the board.",
    );
    this.element.classList.add("setting-up");
    panel.append(h("div", { class: "task" }, palette, advice, this.#turn.element, field("FEN", this.#fen), presets));
    controls.append(
      h(
        "div",
        { class: "actions" },
        ...this.#uses,
        button("Cancel", () => app.go("analyse")),
      ),
    );
    aside.append(card("The pieces", legend()));
    this.#pick(MOVE);
    this.#fen.value = this.#bookmark.get()?.fen ?? rules.start;
  }

  /** @param {string} fen */
  open(fen) {
    this.#set(fen);
    this.#app.go("setup");
  }

  show() {
    this.#set(this.#bookmark.get()?.fen ?? this.#fen.value);
  }

  hide() {
    this.#task.stop();
  }

  /** @param {string} tool */
  #pick(tool) {
    this.#tool = tool;
    for (const element of this.#tools) element.setAttribute("aria-pressed", String(element.value === tool));
    this.#layout.board.set({ movable: tool === MOVE ? ["w", "b"] : [] });
  }

  /** @param {Record<string, string>} changes The new letter on each square, or none. */
  #put(changes) {
    const entries = [...new Map([...this.#layout.board.placement, ...Object.entries(changes)])];
    this.#set(fenOf(new Map(entries.filter(([, letter]) => letter)), this.#turn.value === "w" ? "w" : "b"));
  }

  /** @param {string} fen One that the board can draw, though it need not be valid. */
  #set(fen) {
    this.#fen.value = fen;
    this.#draw(fen);
    this.#check();
  }

  /** @param {string} fen */
  #draw(fen) {
    this.#layout.board.set({ fen });
    this.#turn.value = turnOf(fen);
    this.#bookmark.set({ fen });
  }

  async #check() {
    try {
      const { fen, outcome } = await ask(
        "position",
        { line: { start: this.#fen.value, moves: [] } },
        { signal: this.#task.restart() },
      );
      this.#draw(fen);
      this.#layout.setStatus(outcome ? results(outcome.text) : "The position is valid.", outcome ? "verdict" : "good");
      for (const use of this.#uses) use.disabled = false;
    } catch (error) {
      if (!(error instanceof Refusal)) return report(error);
      this.#layout.setStatus(sentence(error), "bad");
      for (const use of this.#uses) use.disabled = true;
    }
    return undefined;
  }

  async #analyse() {
    this.#app.analyse.open(await treeAt(this.#fen.value), { orientation: this.#layout.board.state.orientation });
    this.#app.go("analyse");
  }
}
