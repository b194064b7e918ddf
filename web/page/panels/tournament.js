// The games of a file or a match: their list, and all that `crossroads report` says of them.

import { count } from "../game/format.js";
import { GameList, LEFT_OUT, NO_FILTER } from "../game/game-list.js";
import { button } from "../ui/buttons.js";
import { h, setText } from "../ui/dom.js";
import { GameFilters } from "./game-filters.js";
import { GameNav } from "./game-nav.js";
import { GameTable } from "./game-table.js";
import { Standings } from "./standings.js";
import { Summary } from "./summary.js";
/** @import { Report, Row } from "../api/types.js" */
/** @import { Filter, Sort } from "../game/game-list.js" */

/** @typedef {{ game: string, filter: Filter, sort?: Sort }} ListPlace The open game, and how its list was shown. */

export class Tournament {
  #list = new GameList();
  #filters = new GameFilters(
    () => this.#applyFilter(),
    () => this.#table.openFirst(),
  );
  #title = h("h2");
  #leftOut = button("", () => {
    this.#filters.value = { ...NO_FILTER, ending: LEFT_OUT };
    this.#applyFilter();
  });
  #standings = new Standings();
  #summary = new Summary();
  #table;

  /**
   * @param {(row: Row) => unknown} onOpen It puts the game on a board, and then tells `nav`.
   * @param {() => void} onShowList
   */
  constructor(onOpen, onShowList) {
    this.#table = new GameTable(this.#list, onOpen);
    this.nav = new GameNav(this.#list, onOpen, onShowList);
    this.#leftOut.classList.add("left-out");
    const heading = h("div", { class: "row list-heading" }, this.#title, this.#leftOut, this.#table.pager);
    const games = h("section", { class: "card game-list" }, heading, this.#filters.element, this.#table.element);
    const main = h("div", { class: "column" }, this.#standings.element, games);
    this.element = h("div", { class: "tournament" }, main, this.#summary.element);
  }

  /**
   * Starts afresh with other games.
   * @param {string} title
   * @param {Row[]} rows
   * @param {Report} [report]
   */
  show(title, rows, report) {
    this.#title.textContent = title;
    this.#list.sort = undefined;
    this.#filters.reset();
    this.nav.reset();
    this.#setGames(rows, report);
    this.#applyFilter();
  }

  /**
   * Takes in more games, and leaves the filter, the scrolling and the focus as they are.
   * @param {{ kept: number, rows: Row[], report: Report }} update The rows come after the first `kept`.
   */
  update({ kept, rows, report }) {
    this.#setGames(this.#list.rows.slice(0, kept).concat(rows), report);
    this.#table.update();
  }

  /**
   * @param {Row} row The game that is open.
   * @returns {ListPlace}
   */
  placeOf(row) {
    return { game: this.#identify(row), filter: this.#list.filter, sort: this.#list.sort };
  }

  /**
   * Puts back the filter, the order and `nav` after a reload, unless the list no longer has the game.
   * @param {ListPlace} place
   */
  returnTo({ game, filter, sort }) {
    const row = this.#list.rows.find((other) => this.#identify(other) === game);
    if (!row) return;
    this.#list.sort = sort;
    this.#filters.value = filter;
    this.#applyFilter();
    this.nav.show(row);
  }

  /** Brings the user back to the row of the game that was open. */
  focusOpenGame() {
    if (this.nav.current) this.#table.focusGame(this.nav.current.id);
  }

  /**
   * @param {Row[]} rows
   * @param {Report} [report]
   */
  #setGames(rows, report) {
    this.#list.rows = rows;
    this.#filters.offer(rows);
    const leftOut = rows.filter((row) => row.error).length;
    this.#leftOut.hidden = leftOut === 0;
    setText(this.#leftOut, `${count(leftOut, "game")} left out`);
    this.#standings.show(report?.players ?? []);
    this.#summary.show(report);
  }

  /**
   * Tells a game from one that has the same place in another list.
   * @param {Row} row
   */
  #identify({ id, white, red, result, plies }) {
    return JSON.stringify([this.#title.textContent, id, white, red, result, plies]);
  }

  #applyFilter() {
    this.#list.filter = this.#filters.value;
    this.#table.restart();
  }
}
