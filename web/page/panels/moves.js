// The list of moves: the main line in two columns, with comments and variations between its rows.

import { spoken } from "../board/legend.js";
import { GLYPHS, durationText, judgementOf, results, scoreText, signsOf } from "../game/format.js";
import { lineFrom, sideOf, numberOf } from "../game/tree.js";
import { fill, h, reveal } from "../ui/dom.js";
/** @import { Node, Tree } from "../game/tree.js" */
/** @import { Child } from "../ui/dom.js" */

/** @param {string[] | undefined} comments */
const words = (comments) => (comments?.length ? h("span", { class: "comment" }, comments.join(" ")) : undefined);

export class MoveList {
  element = h("div", { class: "moves", role: "group", "aria-label": "Moves", tabindex: 0 });
  /** @type {Map<Node, HTMLElement>} */
  #buttons = new Map();
  #onChoose;

  /** @param {(node: Node) => void} onChoose */
  constructor(onChoose) {
    this.#onChoose = onChoose;
  }

  /** @param {Tree} tree */
  draw(tree) {
    this.#buttons.clear();
    /** @type {Child[]} */
    const parts = [tree.root.comments?.length ? h("div", { class: "between" }, words(tree.root.comments)) : undefined];
    let interrupted = true;
    for (const node of lineFrom(tree.root.children[0])) {
      const white = sideOf(node) === "w";
      if (white || interrupted)
        parts.push(h("span", { class: "number", "aria-hidden": "true" }, numberOf(node).slice(0, -1)));
      if (!white && interrupted) parts.push(h("span", { class: "gap", "aria-hidden": "true" }, "…"));
      parts.push(this.#button(node, "", this.#figures(node)));
      const between = [words(node.intro), words(node.comments), ...this.#alternatives(node)].filter(Boolean);
      interrupted = between.length > 0;
      if (interrupted) parts.push(h("div", { class: "between" }, ...between));
    }
    const { verdict } = tree;
    if (verdict) parts.push(h("p", { class: "result" }, results(verdict.text)));
    else if (this.#buttons.size === 0) parts.push(h("p", { class: "empty" }, "No moves yet."));
    const top = this.element.scrollTop;
    fill(this.element, parts).scrollTop = top;
  }

  /** @param {Node} node */
  highlight(node) {
    this.element.querySelector("[aria-current]")?.removeAttribute("aria-current");
    const button = this.#buttons.get(node);
    button?.setAttribute("aria-current", "true");
    if (button) reveal(this.element, button);
    else this.element.scrollTop = 0;
  }

  /** @param {Node} node */
  #figures({ book, score, depth, time }) {
    const title = depth ? `Depth ${depth}` : undefined;
    const figures = [
      book && !score && "book",
      score && scoreText(score.text),
      time !== undefined && durationText(time),
    ];
    return h("small", { title }, ...figures.map((figure) => figure && h("span", {}, figure)));
  }

  /**
   * @param {Node} node
   * @param {string} number
   * @param {Child} [figures]
   */
  #button(node, number, figures) {
    const meanings = (node.glyphs ?? []).map((glyph) => GLYPHS[glyph]?.[1]);
    const aloud = h(
      "span",
      { class: "unseen" },
      ` (${[numberOf(node), spoken(node), ...meanings].filter(Boolean).join(" ")}) `,
    );
    const attributes = { class: `move ${judgementOf(node)?.kind ?? ""}`, tabindex: -1 };
    const button = h("button", attributes, h("span", {}, number + node.san + signsOf(node)), aloud, figures);
    button.addEventListener("click", () => this.#onChoose(node));
    this.#buttons.set(node, button);
    return button;
  }

  /**
   * The variations that are played instead of a move.
   * @param {Node} node
   * @returns {HTMLElement[]}
   */
  #alternatives(node) {
    const [main, ...others] = node.parent?.children ?? [];
    return main === node ? others.map((first) => this.#variation(first)) : [];
  }

  /** @param {Node} first */
  #variation(first) {
    /** @type {Child[]} */
    const parts = [];
    let interrupted = true;
    for (const node of lineFrom(first)) {
      const after = [words(node.comments), ...this.#alternatives(node)].filter(Boolean);
      parts.push(
        words(node.intro),
        this.#button(node, interrupted || sideOf(node) === "w" ? `${numberOf(node)} ` : ""),
        ...after,
      );
      interrupted = after.length > 0;
    }
    return fill(h("div", { class: "variation" }), parts);
  }
}
