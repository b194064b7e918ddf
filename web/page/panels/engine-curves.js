// What the two engines thought of a game that they played: a curve of each one's scores.

import { sideName } from "../board/squares.js";
import { durationText, scoreText } from "../game/format.js";
import { lineFrom, pathTo, sideOf } from "../game/node.js";
import { card, fill, h, svg } from "../ui/dom.js";
/** @import { Side } from "../api/types.js" */
/** @import { Node } from "../game/node.js" */
/** @import { Tree } from "../game/tree.js" */

const WIDTH = 300;
const HEIGHT = 100;
const PADDING = 5;
/** @type {Side[]} */
const SIDES = ["w", "b"];

/**
 * Whether this side's engine played the move, and gave its score. A score from anywhere else has no depth.
 * @param {Node} node
 * @param {Side} side
 */
const isScoredBy = (node, side) => Boolean(node.score) && node.depth !== undefined && sideOf(node) === side;

/** @param {number} chances White's, per mille. */
const heightOf = (chances) => PADDING + (HEIGHT - 2 * PADDING) * (1 - chances / 1000);

export class EngineCurves {
  /** @type {Node[]} The main line. */
  #nodes = [];
  #names = { w: "", b: "" };
  #cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  #plot = svg("svg", {
    viewBox: `0 0 ${WIDTH} ${HEIGHT}`,
    role: "img",
    "aria-label": "White’s chances by each engine’s scores, move by move",
  });
  #legend = h("div");
  element = card("The engines’ scores", this.#plot, this.#legend);

  /** @param {(node: Node) => void} onChoose */
  constructor(onChoose) {
    /** @param {PointerEvent} event */
    const choose = (event) => {
      const { left, width } = this.#plot.getBoundingClientRect();
      const node = this.#nodes[Math.round(((event.clientX - left) / width) * (this.#nodes.length - 1))];
      if (node && event.buttons === 1) onChoose(node);
    };
    this.#plot.addEventListener("pointerdown", choose);
    this.#plot.addEventListener("pointermove", choose);
    this.element.classList.add("engine-curves");
    this.element.hidden = true;
  }

  /** @param {Tree} tree */
  draw(tree) {
    this.#nodes = lineFrom(tree.root);
    for (const side of SIDES) this.#names[side] = tree.player(side) ?? sideName(side);
    const middle = svg("line", { class: "even", x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 });
    const curves = this.#sides().map((side) => this.#curve(side));
    fill(this.#plot, [middle, this.#cursor, ...curves]);
    this.element.hidden = curves.length === 0;
  }

  /**
   * Shows what each engine last said before this position. In a variation, that is where it leaves the game.
   * @param {Node} node
   */
  highlight(node) {
    const played = pathTo(node).filter((step, index) => step === this.#nodes[index + 1]);
    this.#cursor.setAttribute("transform", `translate(${this.#x(played.length)})`);
    const rows = this.#sides().map((side) => {
      const last = played.findLast((step) => isScoredBy(step, side));
      const search = last && [`depth ${last.depth}`, last.time !== undefined && durationText(last.time)];
      return h(
        "p",
        {},
        h("span", { class: `swatch ${side}` }),
        h("span", { class: "name", title: this.#names[side] }, this.#names[side]),
        h("small", {}, search?.filter(Boolean).join(", ")),
        h("b", {}, scoreText(last?.score?.text ?? "–")),
      );
    });
    fill(this.#legend, rows);
  }

  /** The sides that an engine played. */
  #sides() {
    return SIDES.filter((side) => this.#nodes.some((node) => isScoredBy(node, side)));
  }

  /** @param {number} ply */
  #x(ply) {
    return (WIDTH * ply) / Math.max(1, this.#nodes.length - 1);
  }

  /** @param {Side} side */
  #curve(side) {
    const points = this.#nodes.flatMap((node, ply) =>
      node.score && isScoredBy(node, side) ? [`${this.#x(ply)},${heightOf(node.score.chances)}`] : [],
    );
    return svg("polyline", { class: side, points: points.join(" ") });
  }
}
