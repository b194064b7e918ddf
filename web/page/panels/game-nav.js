// The way from an open game to the games around it in the list, and to the other game of its pair.

import { canOpen } from "../game/game-list.js";
import { button, iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
/** @import { Row } from "../api/types.js" */
/** @import { GameList } from "../game/game-list.js" */

export class GameNav {
  /** @type {Row | undefined} The last game that was opened and passes the filter. Next and Previous go from there. */
  current;
  /** @type {{ previous?: Row, next?: Row, partner?: Row }} */
  #targets = {};
  #previous = iconButton("previous", "Previous game", () => this.#open(this.#targets.previous));
  #next = iconButton("next", "Next game", () => this.#open(this.#targets.next));
  #partner = button("", () => this.#open(this.#targets.partner));
  #label = h("span");
  element = h("nav", { class: "game-nav", "aria-label": "Other games", hidden: true });
  keys = {
    p: () => this.#previous.click(),
    n: () => this.#next.click(),
    o: () => this.#partner.click(),
  };
  #list;
  #onOpen;

  /**
   * @param {GameList} list
   * @param {(row: Row) => unknown} onOpen
   * @param {() => void} onShowList
   */
  constructor(list, onOpen, onShowList) {
    this.#list = list;
    this.#onOpen = onOpen;
    const toList = button("", onShowList, { icon: "list" });
    toList.append(this.#label);
    this.#partner.classList.add("partner");
    this.element.append(this.#previous, toList, this.#next, this.#partner);
  }

  /** @param {Row} row The game that is now on the board. */
  show(row) {
    const rows = this.#list.matching().filter(canOpen);
    const isListed = rows.some(({ id }) => id === row.id);
    if (isListed) this.current = row;
    const index = rows.findIndex(({ id }) => id === this.current?.id);
    const partner = this.#list.partnerOf(row);
    this.#targets = { previous: rows[index - 1], next: rows[index + 1], partner };

    const place = `${(index + 1).toLocaleString("en")} of ${rows.length.toLocaleString("en")}`;
    this.#label.replaceChildren(`Game ${row.number} `, h("small", {}, isListed ? place : "not in the filter"));
    // A button that is really disabled would lose the focus.
    this.#previous.ariaDisabled = String(!this.#targets.previous);
    this.#next.ariaDisabled = String(!this.#targets.next);
    this.#partner.hidden = !partner;
    this.#partner.textContent = partner ? `Same opening, colours swapped: game ${partner.number}` : "";
    this.element.hidden = false;
  }

  /** Forgets the open game, since the list is now of another file. */
  reset() {
    this.current = undefined;
    this.#targets = {};
    this.element.hidden = true;
  }

  /** @param {Row | undefined} row */
  #open(row) {
    return row && this.#onOpen(row);
  }
}
