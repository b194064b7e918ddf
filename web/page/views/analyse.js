// The analysis board: a tree to edit, a live engine, and the review.

import { ask } from "../api/ask.js";
import { legend, rules } from "../board/legend.js";
import { turnOf } from "../board/squares.js";
import { count } from "../game/format.js";
import { readLink } from "../game/link.js";
import { Bookmark, Slot } from "../game/store.js";
import { MAX_NESTING, TOO_DEEP, Tree, isMain, lineFrom, nestingOf, numberOf } from "../game/tree.js";
import { facts } from "../panels/about.js";
import { Explorer } from "../panels/explorer.js";
import { editComment, editTags, savePgn, share } from "../panels/forms.js";
import { EvalBar, scoreOf } from "../panels/eval-bar.js";
import { EngineLines } from "../panels/lines.js";
import { MoveInput } from "../panels/move-input.js";
import { Retry } from "../panels/retry.js";
import { Review } from "../panels/review.js";
import { Viewer } from "../panels/viewer.js";
import { button, iconButton } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { card, fill, h } from "../ui/dom.js";
import { report, sentence, warn } from "../ui/notice.js";
import { playMoveSound } from "../ui/sound.js";
/** @import { GivenGame, Score, Side, Step } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { Arrow } from "../board/arrows.js" */
/** @import { Node } from "../game/tree.js" */
/** @import { GameNav } from "../panels/game-nav.js" */

export class Analyse {
  title = "Analyse";
  #viewer = new Viewer(() => this.#update());
  /** @type {MoveInput} */
  #moveInput = new MoveInput(this.#viewer.layout, (step) =>
    this.#viewer.quizzing ? this.#retry.attempt(step) : this.#play([step]),
  );
  #retry = new Retry(this.#viewer, this.#moveInput);
  #evalBar = new EvalBar();
  #lines = new EngineLines(
    (score, arrows) => this.#showEngine(score, arrows),
    (steps) => this.#play(steps),
  );
  #review = new Review({
    tree: () => this.#viewer.tree,
    go: (node) => this.#viewer.go(node),
    onReviewed: (tree) => this.#edited(tree.find(this.#viewer.tree.lineTo(this.#viewer.node).moves), tree),
    retry: (faults) => this.#retry.start(faults),
  });
  #explorer = new Explorer((step) => this.#play([step]));
  #about = h("div", { class: "stack" });
  #navSlot = h("div");
  #promote = iconButton("promote", "Promote this variation", () => this.#edit((tree, node) => tree.promote(node)));
  #remove = iconButton("remove", "Delete from this move", () => this.#removeMoves());
  /** A game is stored once it is edited. */
  #slot = new Slot();
  /** @type {Bookmark<{ game: GivenGame, id: string, revision?: string }>} */
  #kept = new Bookmark("analysis");
  /** @type {Bookmark<{ moves: string[], orientation: Side }>} */
  #place = new Bookmark("place");
  #restored = false;
  #app;

  element = this.#viewer.layout.element;
  keys = {
    ...this.#viewer.keys,
    m: () => this.#moveInput.textBox.focus(),
    e: () => this.#viewer.quizzing || this.#lines.toggle(),
    x: () => this.#viewer.quizzing || this.#lines.toggleThreat(),
    b: () => this.#viewer.quizzing || this.#lines.playBest(),
  };

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const viewer = this.#viewer;
    const comment = iconButton(
      "comment",
      "Comment on this move",
      async () => (await editComment(viewer.node)) && this.#edited(),
    );
    const tools = h("div", { class: "row tools" }, this.#moveInput.element, comment, this.#promote, this.#remove);
    const actions = h(
      "div",
      { class: "actions" },
      button("Paste", () => app.games.paste(), { icon: "copy" }),
      button("Open", () => app.games.chooseFile(), { icon: "open" }),
      button("Save", () => savePgn(viewer.tree), { icon: "save" }),
      button("Share", () => share(viewer.tree, viewer.node), { icon: "link" }),
      button("Set up", () => app.setup.open(viewer.node.fen), { icon: "hand" }),
      button("Names", async () => (await editTags(viewer.tree)) && this.#edited(), { icon: "edit" }),
      button("New", () => this.open(Tree.at(rules.start)), { icon: "plus" }),
      button("Play from here", () => app.play.choose(viewer.node.fen), { icon: "play" }),
    );
    this.#moveInput.onPosition = (position) => this.#explorer.show(position);
    viewer.layout.centre.append(this.#evalBar.element);
    viewer.layout.panel.append(this.#retry.element, this.#lines.element, viewer.list.element, tools);
    viewer.layout.aside.append(
      this.#navSlot,
      this.#review.element,
      this.#explorer.element,
      card("Game", actions, this.#about),
      card("The pieces", legend()),
    );
  }

  /** @param {URLSearchParams} link */
  async show(link) {
    if (!this.#restored) await this.#restore().catch(report);
    this.#viewer.go(this.#viewer.node);
    if (link.size === 0) return;
    try {
      const { tree, node } = await readLink(link);
      this.open(tree, { node });
    } catch (error) {
      warn(`This link cannot be opened. ${sentence(error)}`);
    }
  }

  hide() {
    this.#retry.stop();
    this.#lines.stop();
  }

  /**
   * @param {Tree} tree
   * @param {{ node?: Node, orientation?: Side, slot?: Slot, review?: boolean, nav?: GameNav }} [options]
   */
  open(tree, { node = tree.root, orientation = "w", slot = new Slot(), review, nav } = {}) {
    this.#retry.stop();
    this.#review.stop();
    [this.#slot, this.#restored] = [slot, true];
    // The same element is left in place, so that it keeps the focus.
    if (!nav?.element.parentNode) fill(this.#navSlot, [nav?.element]);
    Object.assign(this.keys, { n: undefined, p: undefined, o: undefined }, nav?.keys);
    this.#draw(tree, node, orientation);
    if (review && !tree.end.reviewed) this.#review.start().catch(report);
  }

  /**
   * Takes over from another view, at the same move and the same way up.
   * @param {Viewer} viewer
   * @param {{ slot?: Slot, review?: boolean }} [options]
   */
  async openCopy({ tree, node, layout }, options) {
    const copy = new Tree(await ask("replay", { game: tree.given() }));
    this.open(copy, {
      node: copy.find(tree.lineTo(node).moves),
      orientation: layout.board.state.orientation,
      ...options,
    });
    this.#app.go("analyse");
  }

  async #restore() {
    const [kept, place] = [this.#kept.get(), this.#place.get()];
    this.#viewer.load(this.#viewer.tree, this.#viewer.node);
    this.#review.draw();
    if (kept) {
      const [tree, slot] = [new Tree(await ask("replay", { game: kept.game })), new Slot(kept.id)];
      const own = slot.entry?.revision === kept.revision ? slot : undefined;
      if (!this.#restored)
        this.open(tree, { node: tree.find(place?.moves ?? []), orientation: place?.orientation, slot: own });
    }
    this.#restored = true;
  }

  /**
   * @param {Tree} tree
   * @param {Node} node
   * @param {Side} [orientation]
   */
  #draw(tree, node, orientation) {
    this.#viewer.load(tree, node, orientation);
    this.#review.draw();
    this.#review.chart.highlight(node);
    fill(this.#about, [facts(tree)]);
    this.#kept.set({ game: tree.given(), id: this.#slot.id, revision: this.#slot.entry?.revision });
  }

  #edited(node = this.#viewer.node, tree = this.#viewer.tree) {
    this.#retry.stop();
    // A played game whose result is edited away must not be taken for one in play.
    this.#slot.save({ game: tree.given(), match: tree.verdict && this.#slot.entry?.match });
    this.#draw(tree, node);
  }

  /** @param {(tree: Tree, node: Node) => Node | void} change It may return the node to show. */
  #edit(change) {
    const { tree, node } = this.#viewer;
    this.#edited(change(tree, node) ?? node);
  }

  /** @param {Step[]} steps */
  #play(steps) {
    const { tree, node } = this.#viewer;
    const known = tree.find([...tree.lineTo(node).moves, ...steps.map(({ uci }) => uci)]);
    const isNew = known.fen !== steps.at(-1)?.fen;
    if (isNew && known.children.length > 0 && nestingOf(known) >= MAX_NESTING) return warn(TOO_DEEP);
    const last = steps.reduce((/** @type {Node} */ parent, step) => tree.add(parent, step), node);
    playMoveSound(last);
    return isNew ? this.#edited(last) : this.#viewer.go(last);
  }

  async #removeMoves() {
    const { node } = this.#viewer;
    /** @type {(first: Node) => number} */
    const size = (first) =>
      lineFrom(first).reduce(
        (sum, { children }) => sum + 1 + children.slice(1).reduce((all, other) => all + size(other), 0),
        0,
      );
    const question = h(
      "p",
      {},
      `This deletes ${numberOf(node)} ${node.san} and all that follows it: ${count(size(node), "move")}.`,
    );
    if (node.children.length > 0 && !(await dialog("Delete moves?", [question], { label: "Delete" }))) return;
    this.#edit((tree) => {
      tree.remove(node);
      return node.parent;
    });
  }

  #update() {
    const { tree, node, quizzing, layout } = this.#viewer;
    if (quizzing) return this.#lines.stop();
    const line = tree.lineTo(node);
    if (node.outcome) this.#explorer.show();
    else this.#explorer.suspend();
    if (node.outcome) this.#moveInput.close("the game is over");
    else this.#moveInput.open(line, turnOf(node.fen));
    const [live, score] = [
      !node.outcome && this.element.isConnected,
      node.outcome ? scoreOf(node.outcome) : node.score,
    ];
    this.#lines.follow({
      line: live ? line : undefined,
      position: node,
      score,
      orientation: layout.board.state.orientation,
    });
    this.#review.chart.highlight(node);
    this.#promote.disabled = isMain(node);
    this.#remove.disabled = !node.parent;
    return this.#restored && this.#place.set({ moves: line.moves, orientation: layout.board.state.orientation });
  }

  /**
   * @param {Score | undefined} score
   * @param {Arrow[]} arrows
   */
  #showEngine(score, arrows) {
    const { node, layout } = this.#viewer;
    this.#evalBar.show(node.outcome ? scoreOf(node.outcome) : (score ?? node.score), layout.board.state.orientation);
    this.#viewer.setArrows(arrows);
  }
}
