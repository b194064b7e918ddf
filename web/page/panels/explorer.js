// The moves that the opening tree or the endgame tables know.

import { ask } from "../api/ask.js";
import { sideName } from "../board/squares.js";
import { scoreText, solvingText } from "../game/format.js";
import { sideOf } from "../game/node.js";
import { fill, h, table } from "../ui/dom.js";
import { report } from "../ui/notice.js";
import { Task } from "../ui/task.js";
/** @import { Line, Openings, Solving, Step, Tables } from "../api/types.js" */
/** @import { Child } from "../ui/dom.js" */

const TABLES_TITLE = "Endgame table";
const TONES = { win: "good", loss: "blunder", open: "" };

export class Explorer {
  element = h("section", { class: "card explorer", hidden: true });
  #task = new Task();
  #onPlay;

  /** @param {(step: Step) => void} onPlay */
  constructor(onPlay) {
    this.#onPlay = onPlay;
  }

  /** @param {Line} line */
  async show(line) {
    // The moves on show belong to the last position, so they must not be played in this one.
    this.element.inert = true;
    /** @param {Solving} progress */
    const onProgress = (progress) => this.#draw(TABLES_TITLE, h("p", { class: "quiet" }, solvingText(progress)));
    try {
      const known = await ask("explore", { line }, { signal: this.#task.restart(), onProgress });
      if (!known) this.element.hidden = true;
      else if (known.source === "openings") this.#drawOpenings(known);
      else if (known.source === "tables") this.#drawTables(known);
      else this.#draw(TABLES_TITLE, h("p", { class: "problem" }, known.text));
    } catch (error) {
      report(error);
    }
  }

  stop() {
    this.#task.stop();
  }

  /** @param {Openings} known */
  #drawOpenings({ moves }) {
    const rows = moves.map(({ step, score, plies }) => {
      const bar = h("span", { class: "share" }, `${Math.round(score.chances / 10)}%`);
      bar.style.setProperty("--white-share", `${score.chances / 10}%`);
      return this.#row(step, scoreText(score.text), bar, String(plies));
    });
    const titles = ["Move", "Score", "White’s chances", "Plies"];
    this.#draw("Openings", h("div", { class: "listed" }, table("Openings", titles, rows)));
  }

  /** @param {Tables} known */
  #drawTables({ summary, moves }) {
    const rows = moves.map(({ step, result, text }) =>
      this.#row(step, h("span", { class: `value ${TONES[result]}` }, text)),
    );
    const titles = ["Move", sideName(sideOf(moves[0].step))];
    this.#draw(
      TABLES_TITLE,
      h("p", { class: "summary" }, summary),
      h("div", { class: "listed" }, table(TABLES_TITLE, titles, rows)),
      h("p", { class: "quiet" }, "Tables ignore repetition, which can shorten a win, spoil it or decide the rest."),
    );
  }

  /**
   * @param {string} title
   * @param {Child[]} content
   */
  #draw(title, ...content) {
    fill(this.element, [h("h2", {}, title), ...content]);
    this.element.hidden = false;
    this.element.inert = false;
  }

  /**
   * @param {Step} step
   * @param {Child[]} cells
   */
  #row(step, ...cells) {
    const all = [h("button", { class: "move" }, step.san), ...cells].map((cell) => h("td", {}, cell));
    return h("tr", { class: "openable", onclick: () => this.#onPlay(step) }, ...all);
  }
}
