// The list of moves: the main line in two columns, with comments and variations between its rows.

import { spoken } from "../board/legend.js";
import { GLYPHS, durationText, glyphsOf, judgementOf, results, scoreText, signsOf } from "../game/format.js";
import { lineFrom, mainChild, numberOf, scoreAt, sideOf, variationsAfter } from "../game/node.js";
import { fill, h, reveal } from "../ui/dom.js";
/** @import { Node } from "../game/node.js" */
/** @import { Tree } from "../game/tree.js" */
/** @import { Child } from "../ui/dom.js" */

/** @param {string[] | undefined} comments */
const words = (comments) => (comments?.length ? h("span", { class: "comment" }, comments.join(" ")) : undefined);

/** @param {Node} node */
function finding({ review }) {
  const fault = review?.fault;
  if (!fault) return undefined;
  const text = `${fault.mark}. ${fault.san} was better (${scoreText(fault.score.text)}).`;
  return h("span", { class: `finding ${fault.mark.toLowerCase()}` }, text);
}

export class MoveList {
  /** @type {((node: Node, anchor: Element) => void) | undefined} Opens a move's menu. */
  onMenu;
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
    for (const node of lineFrom(mainChild(tree.root))) {
      const white = sideOf(node) === "w";
      if (white || interrupted)
        parts.push(h("span", { class: "number", "aria-hidden": "true" }, numberOf(node).slice(0, -1)));
      if (!white && interrupted) parts.push(h("span", { class: "gap", "aria-hidden": "true" }, "…"));
      parts.push(this.#button(node, "", this.#figures(node)));
      const between = [words(node.intro), finding(node), words(node.comments), ...this.#alternatives(node)].filter(
        Boolean,
      );
      interrupted = between.length > 0;
      if (interrupted) parts.push(h("div", { class: "between" }, ...between));
    }
    const { verdict } = tree;
    if (verdict) parts.push(h("p", { class: "result" }, results(verdict.text)));
    else if (this.#buttons.size === 0) parts.push(h("p", { class: "empty" }, "No moves yet."));
    const tried = variationsAfter(tree.end).map((first) => this.#variation(first));
    if (tried.length > 0) parts.push(h("div", { class: "between" }, words(["Analysis from here:"]), ...tried));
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
  #figures(node) {
    const { book, depth, time } = node;
    const score = scoreAt(node);
    const title = depth && !node.review ? `Depth ${depth}` : undefined;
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
    const meanings = glyphsOf(node).map((glyph) => GLYPHS[glyph]?.[1]);
    const aloud = h(
      "span",
      { class: "unseen" },
      ` (${[numberOf(node), spoken(node), ...meanings].filter(Boolean).join(" ")}) `,
    );
    const attributes = { class: `move ${judgementOf(node)?.kind ?? ""}`, tabindex: -1 };
    const button = h("button", attributes, h("span", {}, number + node.san + signsOf(node)), aloud, figures);
    button.addEventListener("click", () => this.#onChoose(node));
    button.addEventListener("contextmenu", (event) => {
      if (!this.onMenu) return;
      event.preventDefault();
      this.onMenu(node, button);
    });
    this.#buttons.set(node, button);
    return button;
  }

  /**
   * The variations that are played instead of a move.
   * @param {Node} node
   * @returns {HTMLElement[]}
   */
  #alternatives(node) {
    const { parent } = node;
    return parent && mainChild(parent) === node ? variationsAfter(parent).map((first) => this.#variation(first)) : [];
  }

  /** @param {Node} first */
  #variation(first) {
    /** @type {Child[]} */
    const parts = [];
    let interrupted = true;
    for (const node of lineFrom(first)) {
      const after = [finding(node), words(node.comments), ...this.#alternatives(node)].filter(Boolean);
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
