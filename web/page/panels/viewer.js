// A game on the board, with its moves and the means to step through them. It needs no engine.

import { pieceImage } from "../board/art.js";
import { rules, spoken } from "../board/legend.js";
import { opponent, sideName, turnOf } from "../board/squares.js";
import { clockText, judgementOf, moveText, results } from "../game/format.js";
import { endOfLine, lineFrom, pathTo, sideOf } from "../game/node.js";
import { Tree } from "../game/tree.js";
import { iconButton } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { MoveList } from "./moves.js";
import { BoardLayout } from "./layout.js";
/** @import { Side } from "../api/types.js" */
/** @import { Arrow } from "../board/arrows.js" */
/** @import { Node } from "../game/node.js" */

/** The order of the pieces in the tally of who is ahead. */
const BY_WORTH = "QVCBNHPO";

export class Viewer {
  layout = new BoardLayout();
  tree = Tree.at(rules.start);
  node = this.tree.root;
  list = new MoveList((node) => this.go(node));
  clocks = { w: h("span", { class: "clock", role: "timer" }), b: h("span", { class: "clock", role: "timer" }) };
  /** The review's arrows and words are held back, and the game cannot be stepped through. */
  quizzing = false;
  #nextFault = iconButton("fault", "Next marked move", () => this.#step(this.#faultAfter()));
  #onShow;

  /** @type {Record<string, (() => unknown) | undefined>} A key that returns `false` is left to the browser. */
  keys = {
    ArrowLeft: () => this.#step(this.node.parent),
    ArrowRight: () => this.#step(this.node.children[0]),
    ArrowUp: () => this.#sidestep(-1),
    ArrowDown: () => this.#sidestep(1),
    Home: () => this.#step(this.tree.root),
    End: () => this.#step(endOfLine(this.node)),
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
        this.#nextFault,
      ),
    );
  }

  /**
   * Draws a game that is new, or has changed.
   * @param {Tree} tree
   * @param {Node} node
   * @param {Side} [orientation]
   */
  load(tree, node, orientation = this.orientation) {
    this.tree = tree;
    this.layout.board.state.orientation = orientation;
    this.list.draw(tree);
    this.#nextFault.hidden = !lineFrom(tree.root).some((move) => move.review?.fault);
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
      drawn: this.quizzing ? [] : (node.shapes ?? []),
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

  get orientation() {
    return this.layout.board.state.orientation;
  }

  /** @param {Arrow[]} arrows They are shown together with the review's. */
  setArrows(arrows) {
    this.layout.board.setArrows([...arrows, ...this.#faultArrows()]);
  }

  /** How the game ended, if it did at this node. */
  get verdict() {
    return this.node === this.tree.end ? this.tree.verdict : this.node.outcome;
  }

  /**
   * Puts the position into the status: what was wrong with the last move, how the game ended, or whose move it is.
   * @param {{ turn?: string, winner?: string }} [words] A view's own words for the last two.
   */
  describe({ turn = `${sideName(turnOf(this.node.fen))} to move`, winner } = {}) {
    const { node, layout, verdict } = this;
    const aloud = node.parent ? `${sideName(sideOf(node))} ${spoken(node)}` : "";
    const fault = this.quizzing ? undefined : node.review?.fault;
    const ending = verdict && results(verdict.text);
    if (ending && winner) {
      layout.setStatus(`${winner}.`, "verdict", aloud);
      layout.setNote(ending);
    } else if (fault) {
      const mark = fault.mark.toLowerCase();
      const article = mark === "inaccuracy" ? "an" : "a";
      const check = node.check && !ending ? "Check. " : "";
      layout.setStatus(`${check}${moveText(node)} is ${article} ${mark}. ${fault.san} was better.`, mark, aloud);
      layout.setNote(ending ?? "");
    } else if (ending) layout.setStatus(ending, "verdict", aloud);
    else layout.setStatus(`${node.check ? "Check. " : ""}${turn}.`, "", aloud);
  }

  /** @returns {Arrow[]} The move that should have been played instead of the last one. */
  #faultArrows() {
    const fault = this.node.review?.fault;
    return fault && !this.quizzing ? [{ uci: fault.uci, kind: "good" }] : [];
  }

  /** The next move of the main line that the review has marked, or the first after the last. */
  #faultAfter() {
    const later = pathTo(this.tree.end).slice(pathTo(this.node).length);
    return [...later, ...pathTo(this.tree.end)].find((move) => move.review?.fault);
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
