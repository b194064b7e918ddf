// A game on the board, with its moves and the means to step through them. It needs no engine.

import { pieceImage } from "../board/art.js";
import { rules, spoken } from "../board/legend.js";
import { opponent, sideName, turnOf } from "../board/squares.js";
import { clockText, judgementOf, results, signsOf } from "../game/format.js";
import { Tree, lineFrom, sideOf, numberOf, pathTo } from "../game/tree.js";
import { iconButton } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { MoveList } from "./moves.js";
import { BoardLayout } from "./layout.js";
/** @import { Side } from "../api/types.js" */
/** @import { Arrow } from "../board/arrows.js" */
/** @import { Node } from "../game/tree.js" */

/** What the pieces are worth in the tally of who is ahead: only their order matters. */
const BY_WORTH = "QVCBNHPO";

export class Viewer {
  layout = new BoardLayout();
  tree = Tree.at(rules.start);
  node = this.tree.root;
  list = new MoveList((node) => this.go(node));
  clocks = { w: h("span", { class: "clock", role: "timer" }), b: h("span", { class: "clock", role: "timer" }) };
  /** The review's arrows and words are held back, and the game cannot be stepped through. */
  quizzing = false;
  #onShow;

  /** @type {Record<string, (() => unknown) | undefined>} A key that returns `false` is left to the browser. */
  keys = {
    ArrowLeft: () => this.#step(this.node.parent),
    ArrowRight: () => this.#step(this.node.children[0]),
    ArrowUp: () => this.#sidestep(-1),
    ArrowDown: () => this.#sidestep(1),
    Home: () => this.#step(this.tree.root),
    End: () => this.#step(lineFrom(this.node).at(-1)),
    f: () => this.flip(),
  };

  /** @param {() => void} onShow Called whenever the board is set to a node. */
  constructor(onShow) {
    this.#onShow = onShow;
    this.layout.controls.append(
      h(
        "div",
        { class: "row steps" },
        iconButton("flip", "Flip the board", () => this.flip()),
        iconButton("first", "First move", () => this.keys.Home?.()),
        iconButton("previous", "Previous move", () => this.keys.ArrowLeft?.()),
        iconButton("next", "Next move", () => this.keys.ArrowRight?.()),
        iconButton("last", "Last move", () => this.keys.End?.()),
      ),
    );
  }

  /**
   * Draws a game that is new, or has changed.
   * @param {Tree} tree
   * @param {Node} node
   * @param {Side} [orientation]
   */
  load(tree, node, orientation = this.layout.board.state.orientation) {
    this.tree = tree;
    this.layout.board.state.orientation = orientation;
    this.list.draw(tree);
    this.go(node);
  }

  /** @param {Node} node */
  go(node) {
    this.node = node;
    const badge = this.quizzing ? undefined : judgementOf(node);
    this.layout.board.set({
      fen: node.fen,
      check: Boolean(node.check),
      lastMove: node.uci,
      badge,
      arrows: this.#faultArrows(),
    });
    this.list.highlight(node);
    this.#drawPlayers();
    this.describe();
    this.#onShow();
  }

  flip() {
    this.layout.flip();
    this.#drawPlayers();
    this.#onShow();
  }

  /** @param {Arrow[]} arrows They give way to a review's. */
  setArrows(arrows) {
    const own = this.#faultArrows();
    this.layout.board.setArrows(own.length > 0 ? own : arrows);
  }

  /** How the game ended, if it did at this node. */
  get verdict() {
    return this.node === this.tree.end ? this.tree.verdict : this.node.outcome;
  }

  /** @param {string} [turn] Says whose move it is, where there is nothing else to say. */
  describe(turn = `${sideName(turnOf(this.node.fen))} to move`) {
    const { node, layout, verdict } = this;
    const aloud = node.parent ? `${sideName(sideOf(node))} ${spoken(node)}` : "";
    const next = node.children[0];
    /** @type {(faulty: Node, verb: string) => void} */
    const blame = (faulty, verb) => {
      const mark = faulty.fault?.mark.toLowerCase() ?? "";
      const played = `${numberOf(faulty)} ${faulty.san}${signsOf(faulty)}`;
      layout.setStatus(
        `${played} ${verb} ${/^[aeiou]/.test(mark) ? "an" : "a"} ${mark}. ${faulty.fault?.san} was better.`,
        mark,
        aloud,
      );
    };
    if (verdict) layout.setStatus(results(verdict.text), "verdict", aloud);
    else if (next?.fault && !this.quizzing) blame(next, "came next,");
    else if (node.fault && !this.quizzing) blame(node, "is");
    else layout.setStatus(`${node.check ? "Check. " : ""}${turn}.`, "", aloud);
  }

  /** @returns {Arrow[]} */
  #faultArrows() {
    const next = this.node.children[0];
    if (!next?.fault || this.quizzing) return [];
    return [
      { uci: next.uci, kind: "bad" },
      { uci: next.fault.uci, kind: "good" },
    ];
  }

  /** @param {Node | undefined} node */
  #step(node) {
    if (node && node !== this.node && !this.quizzing) this.go(node);
  }

  /** @param {number} by */
  #sidestep(by) {
    const siblings = this.node.parent?.children ?? [];
    return siblings.length > 1 && this.#step(siblings.at((siblings.indexOf(this.node) + by) % siblings.length));
  }

  #drawPlayers() {
    const { board, topPlayer, bottomPlayer } = this.layout;
    const letters = [...board.placement.values()];
    const number = (/** @type {string} */ letter) => letters.filter((other) => other === letter).length;
    for (const side of /** @type {Side[]} */ (["w", "b"])) {
      const cased = (/** @type {string} */ letter, /** @type {Side} */ owner) =>
        owner === "w" ? letter : letter.toLowerCase();
      const ahead = [...BY_WORTH].flatMap((letter) => {
        const [ours, theirs] = [cased(letter, side), cased(letter, opponent(side))];
        return Array.from({ length: Math.max(0, number(ours) - number(theirs)) }, () => pieceImage(theirs));
      });
      const seconds = pathTo(this.node).findLast((node) => sideOf(node) === side)?.clock;
      this.clocks[side].textContent = seconds === undefined ? "" : clockText(seconds);
      const name = this.tree.player(side);
      const bar = side === board.state.orientation ? bottomPlayer : topPlayer;
      bar.classList.toggle("to-move", turnOf(this.node.fen) === side && !this.verdict);
      fill(bar, [
        h("span", { class: `disc ${side}` }),
        h("b", { title: name }, name && h("span", { class: "unseen" }, `${sideName(side)}: `), name ?? sideName(side)),
        h("span", { class: "ahead" }, ...ahead),
        this.clocks[side],
      ]);
    }
  }
}
