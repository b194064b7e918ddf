// Asking for a review, and what it found.

import { ask } from "../api/ask.js";
import { sideName } from "../board/squares.js";
import { count } from "../game/format.js";
import { pathTo, sideOf } from "../game/node.js";
import { button } from "../ui/buttons.js";
import { card, fill, h } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { Chart } from "./chart.js";
/** @import { MoveReview, Side } from "../api/types.js" */
/** @import { Node } from "../game/node.js" */
/** @import { Tree } from "../game/tree.js" */

const NODES = 100_000;
const DEEP_NODES = 1_000_000;

export class Review {
  #actions = h("div", { class: "row" });
  #task = new Task();
  #running = false;
  #host;

  /**
   * @param {object} host
   * @param {() => Tree} host.tree
   * @param {(node: Node) => void} host.go
   * @param {(moves: string[], reviews: MoveReview[]) => void} host.onReviewed
   * @param {(faults: Node[]) => void} host.retry
   */
  constructor(host) {
    this.#host = host;
    this.chart = new Chart(host.go);
    this.element = card("Review", this.chart.element, this.#actions);
  }

  draw() {
    const tree = this.#host.tree();
    const moves = pathTo(tree.end);
    this.chart.draw(tree);
    this.element.hidden = moves.length === 0;
    if (this.#running) return;
    const retries = /** @type {Side[]} */ (["w", "b"]).map((side) => {
      const faults = moves.filter((node) => node.review?.fault && sideOf(node) === side);
      const label = `Retry ${sideName(side)}’s ${count(faults.length, "mistake")}`;
      return faults.length > 0 && button(label, () => this.#host.retry(faults), { primary: true });
    });
    const start = moves.every((node) => node.review)
      ? button("Review deeper", () => this.start(DEEP_NODES))
      : button("Review this game", () => this.start(), { icon: "graph", primary: true });
    fill(this.#actions, [...retries, start]);
  }

  stop() {
    this.#task.stop();
  }

  async start(nodes = NODES) {
    const tree = this.#host.tree();
    const line = tree.lineTo(tree.end);
    const bar = h("progress", { "aria-label": "Positions reviewed", max: line.moves.length + 1, value: 0 });
    const figure = h("span", { class: "quiet" });
    /** @param {[number, number]} progress */
    const onProgress = ([done, all]) => {
      if (bar.value === 0) this.element.scrollIntoView({ block: "nearest" });
      bar.value = Math.max(bar.value, done);
      figure.textContent = `${bar.value} of ${all}`;
    };
    fill(this.#actions, [bar, figure, button("Stop", () => this.stop())]);
    this.#running = true;
    try {
      const reviews = await ask("review", { line, nodes }, { signal: this.#task.restart(), onProgress });
      this.#host.onReviewed(line.moves, reviews);
    } finally {
      // A newer review may have the bar's place by now.
      if (bar.parentNode) this.#running = false;
      this.draw();
    }
  }
}
