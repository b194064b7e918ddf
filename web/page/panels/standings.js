// The players by rank, and the cross table.

import { eloText, percent } from "../game/format.js";
import { card, fill, h, table } from "../ui/dom.js";
/** @import { Player } from "../api/types.js" */

const MAX_ROWS = 100;
/** `crossroads report` has the same limit for its cross table. */
const MAX_COLUMNS = 24;

/**
 * @param {Player} player
 * @param {Player[]} opponents Those that have a column.
 */
function playerRow(player, opponents) {
  const { rank, name, games, wins, draws, losses, score, forfeits } = player;
  const figures = [eloText(player), String(games), `${wins}–${draws}–${losses}`, percent(score, 1), String(forfeits)];
  const against = new Map(Object.entries(player.against));
  const crossCells = opponents.map((opponent) => {
    const results = against.get(opponent.name);
    if (!results) return h("td", { class: "cross" }, "–");
    const lead = results.score > 0.5 ? "won" : results.score < 0.5 ? "lost" : "";
    const title = `${name} against ${opponent.name}`;
    return h("td", { class: `cross ${lead}`, title }, `${results.points}/${results.games}`);
  });
  return h(
    "tr",
    {},
    h("td", {}, String(rank)),
    h("th", { scope: "row" }, name),
    ...figures.map((figure) => h("td", {}, figure)),
    ...crossCells,
  );
}

export class Standings {
  // The box outlasts the table in it, so that an update keeps its scrolling and its focus.
  #scroller = h("div", { class: "scroller", tabindex: 0, role: "group", "aria-label": "Standings" });
  #note = h("p", { class: "quiet" });
  element = card("Standings", this.#scroller, this.#note);

  constructor() {
    this.element.classList.add("standings");
  }

  /** @param {Player[]} players */
  show(players) {
    const opponents = players.length <= MAX_COLUMNS ? players : [];
    const titles = ["Rank", "Name", "Elo", "Games", "W–D–L", "Score", "Forfeits"];
    const ranks = opponents.map(({ rank }) => String(rank));
    const rows = players.slice(0, MAX_ROWS).map((player) => playerRow(player, opponents));
    fill(this.#scroller, [table("Standings", [...titles, ...ranks], rows)]);
    fill(this.#note, [
      players.length > MAX_ROWS && `The first ${MAX_ROWS} of ${players.length}. `,
      "Elo is against the opponents met, with its 95% interval.",
      opponents.length > 0 && " A numbered column has the points against that rank.",
    ]);
    this.element.hidden = players.length === 0;
  }
}
