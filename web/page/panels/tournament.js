// The games of a file as a list that can be searched, and the standings.

import { count, results } from "../game/format.js";
import { button, iconButton } from "../ui/buttons.js";
import { card, fill, h, table } from "../ui/dom.js";
/** @import { Player, Row, Standings } from "../api/types.js" */

const PAGE = 100;

/** @param {Player} player */
function standing({ name, wins, draws, losses, elo, margin }) {
  const rating = elo === null ? "–" : `${elo < -0.5 ? "−" : "+"}${Math.abs(Math.round(elo))}`;
  const cells = [`${wins + draws / 2} / ${wins + draws + losses}`, `${wins}–${draws}–${losses}`];
  const interval = margin !== null && h("small", {}, ` ±${Math.round(margin)}`);
  return h(
    "tr",
    {},
    h("th", { scope: "row" }, name),
    ...cells.map((cell) => h("td", {}, cell)),
    h("td", {}, rating, interval),
  );
}

export class Tournament {
  /** @type {Row[]} */
  rows = [];
  #page = 0;
  #search = h("input", {
    type: "search",
    "aria-label": "Search the games",
    placeholder: "Number, player, result or ending",
  });
  #summary = h("p", { role: "status", class: "quiet" });
  #games = h("div", { class: "listed" });
  #previous = iconButton("previous", "Previous page", () => this.#turn(-1));
  #next = iconButton("next", "Next page", () => this.#turn(1));
  #faults = h("div");
  #standings = h("div", { class: "standings" });
  #title = h("h2");
  element = h(
    "div",
    { class: "tournament" },
    h(
      "section",
      { class: "card" },
      this.#title,
      h("div", { class: "row" }, this.#search, this.#summary, h("div", { class: "row" }, this.#previous, this.#next)),
      this.#faults,
      this.#games,
    ),
    this.#standings,
  );
  #onOpen;

  /** @param {(row: Row) => unknown} onOpen */
  constructor(onOpen) {
    this.#onOpen = onOpen;
    this.#search.addEventListener("input", () => this.find(this.#search.value));
    this.#search.addEventListener(
      "keydown",
      ({ key }) => key === "Enter" && this.#games.querySelector("button")?.click(),
    );
  }

  /**
   * @param {string} title
   * @param {Row[]} rows
   * @param {Standings} [standings]
   */
  show(title, rows, standings) {
    this.rows = rows;
    this.#title.textContent = title;
    const faulty = rows.filter((row) => row.error).length;
    const warning = h("span", {}, `${count(faulty, "game")} left out, each marked with its reason.`);
    fill(this.#faults, [
      faulty > 0 &&
        h(
          "p",
          { class: "row problem" },
          warning,
          button("Show them", () => this.find("left out")),
        ),
    ]);
    fill(this.#standings, standings?.players.length ? this.#tables(standings) : []);
    this.#draw();
  }

  /** @param {string} query */
  find(query) {
    if (this.#search.value !== query) this.#search.value = query;
    this.#page = 0;
    this.#draw();
  }

  /** @param {number} by */
  #turn(by) {
    this.#page += by;
    this.#draw();
  }

  /** Every word must be somewhere in a row. The game with that number comes first. */
  #found() {
    const query = this.#search.value.trim().toLowerCase().replaceAll("–", "-").replaceAll("½", "1/2");
    const words = query.split(/\s+/);
    const numbered = this.rows[Number(query.replace("#", "")) - 1];
    const fits = (/** @type {Row} */ row) => {
      const text = [row.white, row.red, row.result, row.ending, row.about, row.error && `left out ${row.error}`]
        .join(" ")
        .toLowerCase();
      return row !== numbered && words.every((word) => text.includes(word));
    };
    return [...(numbered ? [numbered] : []), ...this.rows.filter(fits)];
  }

  #draw() {
    const found = this.#found();
    this.#page = Math.max(0, Math.min(this.#page, Math.ceil(found.length / PAGE) - 1));
    const [first, last] = [this.#page * PAGE, Math.min(found.length, (this.#page + 1) * PAGE)];
    const summary = (found.length > PAGE ? `${first + 1}–${last} of ` : "") + count(found.length, "game");
    if (this.#summary.textContent !== summary) this.#summary.textContent = summary;
    [this.#previous.disabled, this.#next.disabled] = [first === 0, last === found.length];
    const focused = this.#games.querySelector(":focus")?.textContent;
    const rows = found.slice(first, last).map((row) => this.#row(row));
    fill(this.#games, [rows.length > 0 && table("Games", ["No.", "White", "Red", "Result", "Ending", "Moves"], rows)]);
    [...this.#games.querySelectorAll("button")].find((other) => other.textContent === focused)?.focus();
  }

  /** @param {Row} row */
  #row(row) {
    const { number, white, red, result, ending, plies, error } = row;
    const reason = error && h("span", { class: "problem" }, `Left out: ${error}`);
    if (!result) return h("tr", {}, h("td", {}, String(number)), h("td", { colspan: 5 }, reason));
    const open = button(String(number), () => this.#onOpen(row));
    open.setAttribute("aria-label", `Open game ${number}`);
    return h(
      "tr",
      {
        class: "openable",
        title: row.about,
        onclick: (/** @type {Event} */ event) => event.target !== open && open.click(),
      },
      h("td", {}, open),
      h("td", { class: result === "1-0" && "winner" }, white),
      h("td", { class: result === "0-1" && "winner" }, red),
      h("td", {}, results(result)),
      h("td", {}, reason || (ending === "unknown" ? "not stated" : ending)),
      h("td", {}, String(Math.ceil(plies / 2))),
    );
  }

  /** @param {Standings} standings */
  #tables({ players, endings, white, draws, red, copies }) {
    const games = white + draws + red;
    /** @type {(ending: [string, number]) => HTMLTableRowElement} */
    const share = ([name, number]) => {
      const cells = [String(number), `${Math.round((100 * number) / games)}%`].map((cell) => h("td", {}, cell));
      return h("tr", {}, h("th", { scope: "row" }, name === "unknown" ? "not stated" : name), ...cells);
    };
    const note = "Elo is against the opponents met, with half of its 95% interval.";
    const ranking = table("Standings", ["Player", "Points", "W–D–L", "Elo"], players.slice(0, PAGE).map(standing));
    return [
      card(
        "Standings",
        ranking,
        h("p", { class: "quiet" }, players.length > PAGE && `The first ${PAGE} of ${players.length}. `, note),
        copies > 0 && h("p", { class: "quiet" }, `Left out: ${count(copies, "copy")} of earlier games, move for move.`),
      ),
      card(
        "Endings",
        table("Endings", ["Ending", "Games", "Share"], endings.map(share)),
        h(
          "p",
          { class: "quiet" },
          `White won ${white}, Red won ${red}, and ${draws} ${draws === 1 ? "was" : "were"} drawn.`,
        ),
      ),
    ];
  }
}
