// The moves that the opening tree or the endgame tables know.

import { sideName, turnOf } from "../board/squares.js";
import { count, scoreText } from "../game/format.js";
import { fill, h, table } from "../ui/dom.js";
/** @import { Position, Step } from "../api/types.js" */

export class Explorer {
  element = h("section", { class: "card explorer", hidden: true });
  #onPlay;

  /** @param {(step: Step) => void} onPlay */
  constructor(onPlay) {
    this.#onPlay = onPlay;
  }

  /** The moves on show belong to the last position, so they must not be played in the next. */
  suspend() {
    this.element.inert = true;
  }

  /** @param {Position} [position] */
  show(position) {
    const known = position?.known;
    Object.assign(this.element, { hidden: !known, inert: false });
    if (!known) return;

    /** @type {(uci: string, ...cells: (string | HTMLElement)[]) => HTMLTableRowElement} */
    const row = (uci, ...cells) => {
      const step = position.moves.find((legal) => legal.uci === uci);
      const move = h("td", {}, h("button", { class: "move" }, step?.san));
      return h(
        "tr",
        { class: "openable", onclick: () => step && this.#onPlay(step) },
        move,
        ...cells.map((cell) => h("td", {}, cell)),
      );
    };
    /** @type {(title: string, titles: string[], rows: HTMLTableRowElement[], note?: string) => void} */
    const draw = (title, titles, rows, note) => {
      const list = h("div", { class: "listed" }, table(title, titles, rows));
      fill(this.element, [h("h2", {}, title), list, note && h("p", { class: "quiet" }, note)]);
    };

    if (known.source === "openings") {
      const rows = known.moves.map(({ uci, score, plies }) => {
        const bar = h("span", { class: "share" }, `${Math.round(score.chances / 10)}%`);
        bar.style.setProperty("--white-share", `${score.chances / 10}%`);
        return row(uci, scoreText(score.text), bar, String(plies));
      });
      draw("Openings", ["Move", "Score", "White’s chances", "Plies"], rows);
    } else if (known.source === "tables") {
      const rows = known.moves.map(({ uci, result, plies }) => {
        const kind = result === "win" ? "good" : result === "loss" ? "blunder" : "";
        return row(
          uci,
          h("span", { class: `value ${kind}` }, plies === null ? result : `${result} in ${count(plies, "ply")}`),
        );
      });
      const note = "Tables ignore repetition and the fifty moves, so undecided is not drawn.";
      draw("Endgame table", ["Move", `For ${sideName(turnOf(position.fen))}`], rows, note);
    } else fill(this.element, [h("h2", {}, "Endgame table"), h("p", { class: "problem" }, known.text)]);
  }
}
