// The games that a match is playing at this moment, each on a small board.

import { ask } from "../api/ask.js";
import { Board } from "../board/board.js";
import { sideName, turnOf } from "../board/squares.js";
import { clockText, results, scoreText } from "../game/format.js";
import { h, setText } from "../ui/dom.js";
import { pause } from "../ui/task.js";
/** @import { LiveGame, LivePlayer, Side } from "../api/types.js" */

const POLL_MILLISECONDS = 250;

/** An engine's name and clock, and what it said of its last move. */
class EngineInfo {
  #name = h("b");
  #clock = h("span", { class: "time" });
  #search = h("span");
  #line = h("p", { class: "quiet expected" });

  /** @param {Side} side */
  constructor(side) {
    const disc = h("span", { class: `disc ${side}`, role: "img", "aria-label": sideName(side) });
    this.element = h(
      "div",
      {},
      h("p", { class: "name" }, disc, this.#name),
      h("p", { class: "search" }, this.#search, this.#clock),
      this.#line,
    );
  }

  /**
   * @param {LivePlayer} player
   * @param {boolean} isToMove
   */
  show({ name, clock, score, depth, line }, isToMove) {
    const search = [score && scoreText(score.text), depth && `depth ${depth}`];
    this.element.classList.toggle("to-move", isToMove);
    this.#name.title = name;
    setText(this.#name, name);
    setText(this.#clock, clock === null ? "" : clockText(clock));
    setText(this.#search, search.filter(Boolean).join(", "));
    setText(this.#line, line.join(" "));
  }
}

class LiveBoard {
  #board = new Board();
  #title = h("h3");
  #red = new EngineInfo("b");
  #white = new EngineInfo("w");
  element = h(
    "article",
    {},
    this.#board.element,
    h("div", { class: "sides" }, this.#red.element, this.#title, this.#white.element),
  );

  /** @param {LiveGame} game */
  show({ number, white, red, last_move: lastMove, position: { fen, check }, result }) {
    if (fen !== this.#board.state.fen) this.#board.set({ fen, check: Boolean(check), lastMove: lastMove ?? "" });
    const ending = result === "*" ? "was stopped" : `ended ${results(result ?? "")}`;
    setText(this.#title, result ? `Game ${number} ${ending}` : `Game ${number}, move ${fen.split(" ")[5]}`);
    this.#red.show(red, !result && turnOf(fen) === "b");
    this.#white.show(white, !result && turnOf(fen) === "w");
  }
}

export class Live {
  /** @type {LiveBoard[]} The server keeps each game on one board, and never takes a board away. */
  #boards = [];
  #title = h("h2");
  #grid = h("div", { class: "live" });
  element = h("section", { class: "card", hidden: true }, this.#title, this.#grid);

  /** @param {AbortSignal} signal */
  async follow(signal) {
    while (!signal.aborted) {
      if (!document.hidden) await this.refresh(signal);
      await pause(POLL_MILLISECONDS, signal).catch(() => {});
    }
  }

  /** @param {AbortSignal} signal */
  async refresh(signal) {
    // The list of games says so if the server is gone.
    const games = await ask("live", {}, { signal }).catch(() => []);
    if (games.length === 0) return;
    for (const [index, game] of games.entries()) {
      if (!this.#boards[index]) {
        this.#boards[index] = new LiveBoard();
        this.#grid.append(this.#boards[index].element);
      }
      this.#boards[index].show(game);
    }
    setText(this.#title, games.every((game) => game.result) ? "Last games" : "In progress");
    this.element.hidden = false;
  }
}
