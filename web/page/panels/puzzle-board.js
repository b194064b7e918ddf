// One puzzle on the board: it judges the player's moves, and answers them with the longest defence.

import { ask } from "../api/ask.js";
import { pieceName, spoken } from "../board/legend.js";
import { endsOf, opponent, sideName, turnOf } from "../board/squares.js";
import { count } from "../game/format.js";
import { sideOf } from "../game/node.js";
import { Tree } from "../game/tree.js";
import { playMoveSound } from "../ui/sound.js";
import { Task, pause } from "../ui/task.js";
import { MoveInput } from "./move-input.js";
import { THEMES, distanceOf } from "./themes.js";
import { Viewer } from "./viewer.js";
/** @import { Puzzle, Step } from "../api/types.js" */
/** @import { Node } from "../game/node.js" */

/**
 * @typedef {object} Events
 * @property {() => void} helped The player was told something of the solution.
 * @property {() => void} lost
 * @property {() => void} solved
 */

const REPLY_MILLISECONDS = 450;

export class PuzzleBoard {
  viewer = new Viewer(() => this.#update());
  moveInput = new MoveInput(this.viewer.layout, (step) => this.#try(step));
  /** Where the player is to move. What follows it in the tree is a refutation, or the solution. */
  #front = this.viewer.node;
  /** @type {Step[]} A proven win from there, which is empty once the game is won. */
  #line = [];
  #title = "";
  #hints = 0;
  #busy = false;
  #task = new Task();
  #events;

  /** @param {Events} events */
  constructor(events) {
    this.#events = events;
  }

  get isSolved() {
    return this.#line.length === 0;
  }

  /** Whether there are moves to take back before the player tries again. */
  get hasStrayed() {
    return this.#front.children.length > 0;
  }

  /** @param {Puzzle} puzzle */
  pose({ theme, start, steps }) {
    const tree = Tree.at(start.fen, start.check);
    [this.#front, this.#line, this.#hints] = [tree.root, steps, 0];
    this.#title = THEMES[theme].title;
    this.viewer.load(tree, tree.root, turnOf(start.fen));
    this.takeBack();
  }

  takeBack() {
    this.#task.stop();
    this.#busy = false;
    this.#show([], 0);
  }

  /** First the piece, and then its move. */
  hint() {
    if (this.isSolved || this.#busy) return;
    this.takeBack();
    const [[step], { layout }] = [this.#line, this.viewer];
    const [from] = endsOf(step.uci);
    const piece = pieceName(layout.board.placement.get(from) ?? "");
    const isWhole = this.#hints++ > 0;
    this.viewer.setArrows([{ uci: isWhole ? step.uci : from + from, kind: "good" }]);
    layout.setNote(isWhole ? `Play ${step.san}: ${spoken(step)}.` : `Move the ${piece} on ${from}.`);
    this.#events.helped();
  }

  reveal() {
    if (this.isSolved || this.#busy) return;
    this.#show(this.#line, 1);
    const moves = this.#line.map(({ san }) => san).join(" ");
    this.viewer.layout.setStatus(`The solution is ${moves}. Step through it with the arrows.`);
    this.#events.helped();
  }

  /** @param {Step} step */
  async #try(step) {
    const [signal, { layout, tree }] = [this.#task.restart(), this.viewer];
    this.#busy = true;
    this.#show([step], 1);
    playMoveSound(step);
    try {
      let proof = step.uci === this.#line[0].uci ? { wins: true, steps: this.#line } : null;
      if (!proof) layout.setStatus(`Checking ${step.san}…`);
      proof ??= await ask("prove", { line: tree.lineTo(this.#front), tried: step.uci }, { signal });
      if (proof?.wins) await this.#accept(proof.steps, signal);
      else if (proof) await this.#refute(proof.steps, signal);
      else {
        this.takeBack();
        layout.setNote(`${step.san} is not proven to win or to lose. Another move wins for sure: try again.`);
      }
    } catch (error) {
      if (!signal.aborted) this.takeBack();
      throw error;
    }
  }

  /**
   * @param {Step[]} steps
   * @param {AbortSignal} signal
   */
  async #accept(steps, signal) {
    const [[step, reply, ...rest], { layout }] = [steps, this.viewer];
    const praise = distanceOf(steps) > distanceOf(this.#line) ? "wins too, more slowly" : "is right";
    if (reply) {
      layout.setStatus(`${step.san} ${praise}.`, "good");
      await pause(REPLY_MILLISECONDS, signal);
      playMoveSound(reply);
    }
    [this.#front, this.#line, this.#hints] = [this.#show(steps.slice(0, 2), 2), rest, 0];
    this.takeBack();
    const aloud = reply && `${sideName(sideOf(reply))} ${spoken(reply)}`;
    if (!this.isSolved) return layout.setStatus(`${step.san} ${praise}. ${this.#demand()}.`, "good", aloud);
    layout.setStatus(`Solved. ${this.#front.outcome?.text.replace(/^\S+: /, "")}`, "good", aloud);
    return this.#events.solved();
  }

  /**
   * @param {Step[]} steps
   * @param {AbortSignal} signal
   */
  async #refute(steps, signal) {
    const [step, reply] = steps;
    this.#events.helped();
    if (reply) {
      await pause(REPLY_MILLISECONDS, signal);
      playMoveSound(reply);
    }
    this.#busy = false;
    this.#show(steps, 2);
    const winner = sideName(opponent(sideOf(step)));
    const distance = distanceOf(steps.slice(1));
    const reason = reply
      ? `${winner} answers ${reply.san}, and wins ${distance > 1 ? `in ${distance} moves` : "at once"}`
      : "it makes this position occur for the third time";
    this.viewer.layout.setStatus(`${step.san} loses: ${reason}.`, "bad");
    this.#events.lost();
  }

  /**
   * Puts moves in place of those after the front, and goes some plies into them.
   * @param {Step[]} steps
   * @param {number} plies
   */
  #show(steps, plies) {
    const { tree } = this.viewer;
    this.#front.children = [];
    tree.add(this.#front, steps);
    const node = tree.add(this.#front, steps.slice(0, plies));
    this.viewer.load(tree, node);
    return node;
  }

  #demand() {
    return `${sideName(turnOf(this.#front.fen))} wins in ${count(distanceOf(this.#line), "move")}`;
  }

  #update() {
    const { tree, node } = this.viewer;
    if (this.#busy) this.moveInput.close("one moment");
    else if (this.isSolved) this.moveInput.close("this puzzle is solved");
    else if (node !== this.#front) this.moveInput.close(this.hasStrayed ? "press Retry first" : "go to the last move");
    else {
      this.moveInput.open(tree.lineTo(node), turnOf(node.fen));
      this.viewer.describe({ turn: `${this.#title}: ${this.#demand()}` });
    }
  }
}
