// The search box and the menus that narrow a list of games.

import { NO_FILTER, endingOf, winnerOf } from "../game/game-list.js";
import { field } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
/** @import { Row } from "../api/types.js" */
/** @import { Filter } from "../game/game-list.js" */

const anyOption = () => new Option("Any", "");

/**
 * Adds the values that a menu lacks. Its other options are left alone, since the menu may be open.
 * @param {HTMLSelectElement} select
 * @param {string[]} values
 */
function addOptions(select, values) {
  const missing = new Set(values);
  for (const option of select.options) missing.delete(option.value);
  for (const value of [...missing].sort()) select.append(new Option(value, value));
}

export class GameFilters {
  #search = h("input", { type: "search", placeholder: "Number, player, result or ending" });
  #winner = h("select", {}, anyOption());
  #result = h(
    "select",
    {},
    anyOption(),
    new Option("White won", "1-0"),
    new Option("Red won", "0-1"),
    new Option("Draw", "1/2-1/2"),
  );
  #ending = h("select", {}, anyOption());
  element = h(
    "div",
    { class: "filters", role: "search" },
    field("Search", this.#search),
    field("Winner", this.#winner),
    field("Colour", this.#result),
    field("Ending", this.#ending),
  );

  /**
   * @param {() => void} onChange
   * @param {() => void} onEnter Called for the Enter key in the search box.
   */
  constructor(onChange, onEnter) {
    this.element.addEventListener("input", onChange);
    this.#search.addEventListener("keydown", ({ key }) => key === "Enter" && onEnter());
  }

  /** @returns {Filter} */
  get value() {
    return {
      search: this.#search.value,
      winner: this.#winner.value,
      result: this.#result.value,
      ending: this.#ending.value,
    };
  }

  set value({ search, winner, result, ending }) {
    this.#search.value = search;
    this.#winner.value = winner;
    this.#result.value = result;
    this.#ending.value = ending;
  }

  /**
   * Offers the winners and the endings of these games too.
   * @param {Row[]} rows
   */
  offer(rows) {
    addOptions(this.#winner, rows.map(winnerOf));
    addOptions(this.#ending, rows.map(endingOf));
  }

  reset() {
    this.#winner.replaceChildren(anyOption());
    this.#ending.replaceChildren(anyOption());
    this.value = NO_FILTER;
  }
}
