// A list of games as a table that sorts, a page at a time. New games never move what the user is looking at.

import { count } from "../game/format.js";
import { CELLS, canOpen } from "../game/game-list.js";
import { button, iconButton } from "../ui/buttons.js";
import { h, reveal, setText } from "../ui/dom.js";
/** @import { Row } from "../api/types.js" */
/** @import { Column, GameList } from "../game/game-list.js" */

const PAGE_SIZE = 100;

/** @type {[Column, string][]} */
const COLUMNS = [
  ["number", "No."],
  ["white", "White"],
  ["red", "Red"],
  ["result", "Result"],
  ["ending", "Ending"],
  ["moves", "Moves"],
];

export class GameTable {
  /** @type {Row[]} The games on all pages, as of the last drawing. */
  #rows = [];
  #page = 0;
  /** @type {Map<number, { json: string, element: HTMLTableRowElement }>} This page's rows, by the game's id. */
  #drawn = new Map();
  /** Whether there are changes that wait until the user is back at the top. */
  #isStale = false;
  #headers = COLUMNS.map(([column, title]) =>
    h("th", { scope: "col" }, h("button", { type: "button", onclick: () => this.#sortBy(column) }, title)),
  );
  #body = h("tbody");
  #scroller = h(
    "div",
    { class: "listed" },
    h(
      "table",
      {},
      h("caption", { class: "unseen" }, "Games"),
      h("thead", {}, h("tr", {}, ...this.#headers)),
      this.#body,
    ),
  );
  #newGames = button("", () => this.#showNewGames(), { primary: true });
  #summary = h("p", { class: "quiet" });
  #previous = iconButton("previous", "Previous page", () => this.#turnTo(this.#page - 1));
  #next = iconButton("next", "Next page", () => this.#turnTo(this.#page + 1));
  pager = h("div", { class: "row pager" }, this.#summary, this.#previous, this.#next);
  element = h("div", { class: "game-table" }, this.#newGames, this.#scroller);
  #list;
  #onOpen;

  /**
   * @param {GameList} list
   * @param {(row: Row) => unknown} onOpen
   */
  constructor(list, onOpen) {
    this.#list = list;
    this.#onOpen = onOpen;
    this.#scroller.addEventListener("scroll", () => this.#isStale && this.#isAtTop() && this.update());
  }

  /** Shows the first page, after the user has changed the filter, the order or the file. */
  restart() {
    this.#rows = this.#list.matching();
    this.#isStale = false;
    this.#newGames.hidden = true;
    const { sort } = this.#list;
    for (const [index, [column]] of COLUMNS.entries()) {
      const direction = sort?.descending ? "descending" : "ascending";
      this.#headers[index].ariaSort = sort?.column === column ? direction : null;
    }
    this.#turnTo(0);
  }

  /** Shows the games that have arrived. If that would move the rows in view or drop the focus, it only offers them. */
  update() {
    const rows = this.#list.matching();
    const focusedId = this.#focusedId();
    const keepsFocus = !focusedId || rows.slice(0, PAGE_SIZE).some((row) => row.id === focusedId);
    this.#isStale = !this.#isAtTop() || !keepsFocus;
    if (!this.#isStale) {
      this.#rows = rows;
      this.#draw();
    }
    const waiting = rows.length - this.#rows.length;
    this.#newGames.hidden = waiting <= 0;
    setText(this.#newGames, `Show ${count(waiting, "new game")}`);
  }

  openFirst() {
    this.#body.querySelector("button")?.click();
  }

  /**
   * Turns to a game's page, and puts the focus on the game.
   * @param {number} id
   */
  focusGame(id) {
    const index = this.#rows.findIndex((row) => row.id === id);
    if (index < 0) return;
    this.#turnTo(Math.floor(index / PAGE_SIZE));
    const link = this.#linkOf(id);
    if (link) reveal(this.#scroller, link);
    link?.focus();
  }

  #isAtTop() {
    return this.#page === 0 && this.#scroller.scrollTop < 1;
  }

  #focusedId() {
    return [...this.#drawn].find(([, { element }]) => element.contains(document.activeElement))?.[0];
  }

  /** @param {number | undefined} id */
  #linkOf(id) {
    return id ? this.#drawn.get(id)?.element.querySelector("button") : undefined;
  }

  #showNewGames() {
    this.restart();
    // The button that had the focus is gone.
    this.#body.querySelector("button")?.focus({ preventScroll: true });
  }

  /**
   * A column's first click sorts upwards, its second downwards, and its third puts the newest game first again.
   * @param {Column} column
   */
  #sortBy(column) {
    const { sort } = this.#list;
    if (sort?.column !== column) this.#list.sort = { column, descending: false };
    else this.#list.sort = sort.descending ? undefined : { column, descending: true };
    this.restart();
  }

  /** @param {number} page */
  #turnTo(page) {
    if (page < 0 || (page > 0 && page * PAGE_SIZE >= this.#rows.length)) return;
    this.#page = page;
    this.#scroller.scrollTop = 0;
    this.#draw();
    if (this.#isStale) this.update();
  }

  #draw() {
    const total = this.#rows.length;
    const first = this.#page * PAGE_SIZE;
    const end = Math.min(total, first + PAGE_SIZE);
    const range = total > PAGE_SIZE ? `${(first + 1).toLocaleString("en")}–${end.toLocaleString("en")} of ` : "";
    setText(this.#summary, range + count(total, "game"));
    // A button that is really disabled would lose the focus.
    this.#previous.ariaDisabled = String(first === 0);
    this.#next.ariaDisabled = String(end === total);
    this.#drawRows(this.#rows.slice(first, end));
  }

  /**
   * Rows that have not changed keep their elements, and with them the focus and any selected text.
   * @param {Row[]} rows
   */
  #drawRows(rows) {
    const focusedId = this.#focusedId();
    const before = this.#drawn;
    this.#drawn = new Map();
    for (const row of rows) {
      const json = JSON.stringify(row);
      const old = before.get(row.id);
      this.#drawn.set(row.id, old?.json === json ? old : { json, element: this.#rowElement(row) });
    }
    for (const [id, old] of before) if (this.#drawn.get(id) !== old) old.element.remove();
    for (const [index, { element }] of [...this.#drawn.values()].entries()) {
      const occupant = this.#body.children[index] ?? null;
      if (occupant !== element) this.#body.insertBefore(element, occupant);
    }
    // A half-written game gets a new row when the rest of it arrives.
    this.#linkOf(focusedId)?.focus({ preventScroll: true });
  }

  /** @param {Row} row */
  #rowElement(row) {
    /** @type {(column: Column, className?: string | false) => HTMLElement} */
    const cell = (column, className) => h("td", { class: className }, String(CELLS[column](row)));
    const ending = cell("ending", Boolean(row.error) && "left-out");
    if (!canOpen(row)) {
      ending.setAttribute("colspan", "5");
      return h("tr", {}, cell("number"), ending);
    }
    const link = button(String(row.number), () => this.#onOpen(row));
    link.ariaLabel = `Open game ${row.number}`;
    return h(
      "tr",
      { class: "openable", onclick: (/** @type {Event} */ event) => event.target !== link && link.click() },
      h("td", {}, link),
      cell("white", row.result === "1-0" && "winner"),
      cell("red", row.result === "0-1" && "winner"),
      cell("result"),
      ending,
      cell("moves"),
    );
  }
}
