// The bar of winning chances beside the board.

import { h } from "../ui/dom.js";
/** @import { Score, Side, Verdict } from "../api/types.js" */

/**
 * @param {Verdict} verdict
 * @returns {Score}
 */
export const scoreOf = ({ result }) => ({
  text: result,
  chances: result === "1-0" ? 1000 : result === "0-1" ? 0 : 500,
});

export class EvalBar {
  #white = h("div");
  element = h("div", { class: "eval-bar", role: "img" }, this.#white);

  /**
   * @param {Score | undefined} score Without one, the bar fades where it stands.
   * @param {Side} orientation
   */
  show(score, orientation) {
    const label = score ? `White’s chances: ${Math.round(score.chances / 10)}%` : "No score yet";
    this.element.className = `eval-bar ${orientation} ${score ? "" : "idle"}`;
    this.element.title = label;
    this.element.setAttribute("aria-label", label);
    if (score) this.#white.style.height = `${score.chances / 10}%`;
  }
}
