// How a game went: a graph of White's chances, each side's marks, and the marked moves.

import { sideName } from "../board/squares.js";
import { GLYPHS, moveText, scoreText } from "../game/format.js";
import { lineFrom, numberOf, scoreAt, sideOf } from "../game/node.js";
import { fill, h, svg, table } from "../ui/dom.js";
/** @import { Side } from "../api/types.js" */
/** @import { Node } from "../game/node.js" */
/** @import { Tree } from "../game/tree.js" */

const [WIDTH, HEIGHT] = [300, 90];
const MARKS = /** @type {const} */ ([6, 2, 4]);
/** @type {Side[]} */
const SIDES = ["w", "b"];

export class Chart {
  element = h("div", { class: "chart" });
  /** @type {Node[]} */
  #nodes = [];
  #cursor = svg("line", { class: "cursor", y1: 0, y2: HEIGHT });
  #onChoose;

  /** @param {(node: Node) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /** @param {Tree} tree */
  draw(tree) {
    this.#nodes = lineFrom(tree.root);
    const reviewed = this.#nodes.some((node) => node.review);
    // A score with a depth is that of an engine that played, and is drawn in a curve of its own.
    const hasOtherScores = this.#nodes.some((node) => node.score && node.depth === undefined);
    fill(this.element, [
      (reviewed || hasOtherScores) && this.#graph(),
      reviewed && this.#counts(),
      reviewed && this.#faults(),
    ]);
  }

  /** @param {Node} node The cursor is on the move of the main line that its variation branches from. */
  highlight(node) {
    let main = node;
    while (main.parent && !this.#nodes.includes(main)) main = main.parent;
    this.#cursor.setAttribute("transform", `translate(${this.#x(this.#nodes.indexOf(main))})`);
  }

  /** @param {number} ply */
  #x(ply) {
    return (WIDTH * ply) / Math.max(1, this.#nodes.length - 1);
  }

  #graph() {
    let chances = 500;
    const points = this.#nodes.map((node, ply) => {
      chances = scoreAt(node)?.chances ?? chances;
      return [this.#x(ply), 4 + (HEIGHT - 8) * (1 - chances / 1000)];
    });
    const dots = this.#nodes.map((node, ply) => {
      const kind = node.review?.fault?.mark.toLowerCase();
      return kind && svg("circle", { class: kind, cx: points[ply][0], cy: points[ply][1], r: 3.5 });
    });
    const title = svg("title");
    const graph = svg(
      "svg",
      { class: "graph", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "White’s chances, move by move" },
      title,
      svg("path", { class: "area", d: `M-2 ${HEIGHT + 2}V${points[0][1]}L${points.join("L")}h2V${HEIGHT + 2}z` }),
      svg("line", { class: "even", x1: 0, x2: WIDTH, y1: HEIGHT / 2, y2: HEIGHT / 2 }),
      this.#cursor,
    );
    for (const dot of dots) if (dot) graph.append(dot);
    /** @param {PointerEvent} event */
    const follow = (event) => {
      const box = graph.getBoundingClientRect();
      const node = this.#nodes[Math.round(((event.clientX - box.left) / box.width) * (this.#nodes.length - 1))];
      title.textContent = node?.parent ? `${numberOf(node)} ${node.san}  ${scoreText(scoreAt(node)?.text ?? "")}` : "";
      if (node && event.buttons === 1) this.#onChoose(node);
    };
    graph.addEventListener("pointerdown", follow);
    graph.addEventListener("pointermove", follow);
    return graph;
  }

  #counts() {
    const played = (/** @type {Side} */ side) => this.#nodes.slice(1).filter((node) => sideOf(node) === side);
    const rows = MARKS.map((glyph) => {
      const [sign, mark] = GLYPHS[glyph] ?? [];
      const cells = SIDES.map(
        (side) => played(side).filter((node) => node.review?.fault?.mark.toLowerCase() === mark).length,
      );
      return h(
        "tr",
        {},
        h("th", { scope: "row", class: mark }, `${sign} ${mark}`),
        ...cells.map((cell) => h("td", {}, String(cell))),
      );
    });
    const lost = SIDES.map((side) => {
      const losses = played(side).flatMap(({ parent, review }) => {
        // The first position has no score of its own.
        const before = review?.fault?.score ?? parent?.review?.score;
        const after = review?.score;
        return before && after ? [Math.max(0, (before.chances - after.chances) * (side === "w" ? 1 : -1))] : [];
      });
      return losses.length > 0 ? `${(losses.reduce((sum, loss) => sum + loss) / losses.length / 10).toFixed(1)}%` : "–";
    });
    const average = h(
      "tr",
      {},
      h("th", { scope: "row" }, "Chances lost a move"),
      ...lost.map((cell) => h("td", {}, cell)),
    );
    return table("Each side’s marks", ["Marks", ...SIDES.map(sideName)], [...rows, average]);
  }

  #faults() {
    const buttons = this.#nodes.map((node) => {
      const mark = node.review?.fault?.mark.toLowerCase();
      return mark && h("button", { class: `move ${mark}`, onclick: () => this.#onChoose(node) }, moveText(node));
    });
    return h("div", { class: "faults", role: "group", "aria-label": "Marked moves" }, ...buttons);
  }
}
