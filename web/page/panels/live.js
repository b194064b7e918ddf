// The games that a match is playing at this moment, each on a small board.

import { ask } from "../api/ask.js";
import { Board } from "../board/board.js";
import { turnOf } from "../board/squares.js";
import { clockText, scoreText } from "../game/format.js";
import { card, fill, h } from "../ui/dom.js";
import { pause } from "../ui/task.js";
/** @import { LiveGame, LivePlayer } from "../api/types.js" */

const POLL_MILLISECONDS = 250;

/**
 * @param {LivePlayer} player
 * @param {boolean} isToMove
 */
function describe({ name, clock, score, depth, line }, isToMove) {
  const search = [score && scoreText(score.text), depth && `depth ${depth}`].filter(Boolean).join(", ");
  return [
    h("p", { class: isToMove && "to-move" }, h("b", {}, name), clock !== null && h("span", {}, clockText(clock))),
    h("p", {}, search),
    h("p", { class: "quiet expected" }, line.join(" ")),
  ];
}

class Tile {
  #board = new Board();
  #title = h("h3");
  #red = h("div");
  #white = h("div");
  element = h("article", {}, this.#board.element, h("div", { class: "sides" }, this.#red, this.#title, this.#white));

  /** @param {LiveGame} game */
  show({ number, white, red, moves, position: { fen, check } }) {
    const last = moves.at(-1);
    if (fen !== this.#board.state.fen) this.#board.set({ fen, check: Boolean(check), lastMove: last?.uci ?? "" });
    this.#title.textContent = `Game ${number}, move ${fen.split(" ")[5]}`;
    fill(this.#red, describe(red, turnOf(fen) === "b"));
    fill(this.#white, describe(white, turnOf(fen) === "w"));
  }
}

export class Live {
  /** @type {Map<number, Tile>} */
  #tiles = new Map();
  #boards = h("div", { class: "live" });
  element = card("In progress", this.#boards);

  constructor() {
    this.element.hidden = true;
  }

  /** @param {AbortSignal} signal */
  async follow(signal) {
    while (!signal.aborted) {
      // The list of games says so if the server is gone.
      const games = await ask("live", {}, { signal }).catch(() => []);
      if (!signal.aborted) this.#show(games);
      await pause(POLL_MILLISECONDS, signal).catch(() => {});
    }
  }

  /**
   * A new game takes the tile of one that has ended, so that nothing else on the page moves.
   * @param {LiveGame[]} games
   */
  #show(games) {
    const ended = [...this.#tiles].filter(([number]) => !games.some((game) => game.number === number));
    const spare = ended.map(([, tile]) => tile);
    for (const [number] of ended) this.#tiles.delete(number);
    for (const game of games) {
      const tile = this.#tiles.get(game.number) ?? spare.shift() ?? new Tile();
      if (!tile.element.parentNode) this.#boards.append(tile.element);
      this.#tiles.set(game.number, tile);
      tile.show(game);
    }
    for (const tile of spare) tile.element.remove();
    this.element.hidden = games.length === 0;
  }
}
