// The list of the player's own games.

import { results, winnerText } from "../game/format.js";
import { Slot, storedGames } from "../game/store.js";
import { loadTree } from "../game/stored-game.js";
import { onItemsChanged } from "../storage/items.js";
import { button, iconButton } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { card, fill, h, table } from "../ui/dom.js";
import { backupControls } from "./backup.js";
/** @import { GivenGame } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { Entry } from "../game/store.js" */

/**
 * Works out how a game ended, which version 1 did not store. If that fails, opening the game will tell why.
 * @param {GivenGame} game
 */
async function endingOf(game) {
  const tree = await loadTree(game).catch(() => undefined);
  return tree?.verdict?.ending;
}

/** @param {Entry} entry */
function nameOf({ game, match }) {
  const tags = new Map(game.tags);
  const players = `${tags.get("White") ?? "White"} – ${tags.get("Black") ?? "Red"}`;
  if (match) return players;
  if (!tags.has("White") && !tags.has("Black")) return "Analysis";
  return game.result ? players : `Analysis of ${players}`;
}

/**
 * Who won a game, and how.
 * @param {Entry} entry
 */
function resultCell({ game, match, ending }) {
  if (!game.result) return match ? "in play" : "–";
  const winner = match && winnerText(game.result, match, new Map(game.tags));
  const how = h("small");
  const show = (text = "unknown") => (how.textContent = text === "unknown" ? "" : text);
  if (ending) show(ending);
  else endingOf(game).then(show);
  return h("span", { class: "outcome" }, h("span", {}, winner || results(game.result)), " ", how);
}

export class StoredGames {
  #list = h("div", { class: "listed stored" });
  element = card("Your games", this.#list, backupControls());
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    onItemsChanged(() => this.element.isConnected && this.draw());
  }

  draw() {
    const rows = storedGames().map(({ id, entry }) => this.#row(id, entry));
    const none = h("p", { class: "quiet" }, "The games that you play or analyse are listed here.");
    fill(this.#list, [
      rows.length > 0 ? table("Your games", ["Game", "Result", "Moves", "Saved", "Delete"], rows) : none,
    ]);
  }

  /**
   * @param {string} id
   * @param {Entry | undefined} entry
   */
  #row(id, entry) {
    const remove = iconButton("remove", "Delete this game", async () => {
      if (await dialog("Delete this game?", [h("p", {}, "It cannot be brought back.")], { label: "Delete" }))
        new Slot(id).remove();
      this.draw();
    });
    if (!entry)
      return h(
        "tr",
        {},
        h("td", { colspan: 4 }, "This game is damaged, or is from a later release."),
        h("td", {}, remove),
      );
    const { game, match, saved } = entry;
    const open = async () => {
      const slot = new Slot(id);
      const isInPlay = match && !game.result;
      if (isInPlay) await this.#app.play.open(slot);
      else this.#app.analyse.open(await loadTree(slot.entry?.game ?? game), { slot });
      this.#app.go(isInPlay ? "play" : "analyse");
    };
    const date = new Date(saved).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });
    const cells = [resultCell(entry), String(Math.ceil(game.line.plies.length / 2)), date];
    return h(
      "tr",
      {},
      h("td", {}, button(nameOf(entry), open)),
      ...cells.map((cell) => h("td", {}, cell)),
      h("td", {}, remove),
    );
  }
}
