// Asking for a review, and what it found.

import { ask } from "../api/ask.js";
import { sideName } from "../board/squares.js";
import { count } from "../game/format.js";
import { Tree, lineFrom, sideOf } from "../game/tree.js";
import { button } from "../ui/buttons.js";
import { card, fill, h } from "../ui/dom.js";
import { Task } from "../ui/task.js";
import { Chart } from "./chart.js";
/** @import { Side } from "../api/types.js" */
/** @import { Node } from "../game/tree.js" */

const NODES = 100_000;
const DEEP_NODES = 1_000_000;

/**
 * Copies a review onto a game that was edited while it ran, as far as their main lines agree.
 * @param {Tree} tree
 * @param {Tree} reviewed
 */
function merge(tree, reviewed) {
  const theirs = lineFrom(reviewed.root);
  for (const [ply, node] of lineFrom(tree.root).entries()) {
    if (node.uci !== theirs[ply]?.uci) return;
    const { data, score, fault, glyphs, parent } = theirs[ply];
    const comments = (node.comments ?? []).filter((text) => text !== node.fault?.comment);
    if (fault) comments.push(fault.comment);
    Object.assign(node, {
      data,
      score,
      fault,
      reviewed: ply > 0,
      comments,
      glyphs: node.glyphs?.length ? node.glyphs : glyphs,
    });
    if (fault && node.parent)
      lineFrom(parent?.children.at(-1)).reduce((last, step) => tree.add(last, step), node.parent);
  }
}

export class Review {
  #actions = h("div", { class: "row" });
  #task = new Task();
  #running = false;
  #host;

  /**
   * @param {object} host
   * @param {() => Tree} host.tree
   * @param {(node: Node) => void} host.go
   * @param {(tree: Tree) => void} host.onReviewed
   * @param {(faults: Node[]) => void} host.retry
   */
  constructor(host) {
    this.#host = host;
    this.chart = new Chart(host.go);
    this.element = card("Review", this.chart.element, this.#actions);
  }

  draw() {
    const tree = this.#host.tree();
    const moves = lineFrom(tree.root).slice(1);
    this.chart.draw(tree);
    this.element.hidden = moves.length === 0;
    if (this.#running) return;
    const retries = /** @type {Side[]} */ (["w", "b"]).map((side) => {
      const faults = moves.filter((node) => node.fault && sideOf(node) === side);
      const label = `Retry ${sideName(side)}’s ${count(faults.length, "mistake")}`;
      return faults.length > 0 && button(label, () => this.#host.retry(faults), { primary: true });
    });
    const start = moves.every((node) => node.reviewed)
      ? button("Review deeper", () => this.start(DEEP_NODES))
      : button("Review this game", () => this.start(), { icon: "graph", primary: true });
    fill(this.#actions, [...retries, start]);
  }

  stop() {
    this.#task.stop();
  }

  async start(nodes = NODES) {
    const [tree, signal] = [this.#host.tree(), this.#task.restart()];
    const game = tree.given();
    const asked = JSON.stringify(game);
    const bar = h("progress", { "aria-label": "Positions reviewed", max: game.line.plies.length + 1, value: 0 });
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
      const reviewed = new Tree(await ask("review", { game, nodes }, { signal, onProgress }));
      const edited = JSON.stringify(tree.given()) !== asked;
      if (edited) merge(tree, reviewed);
      this.#host.onReviewed(edited ? tree : reviewed);
    } finally {
      // A newer review may have the bar's place by now.
      if (bar.parentNode) this.#running = false;
      this.draw();
    }
  }
}
