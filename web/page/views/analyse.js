// The analysis board: a tree to edit, a live engine, and the review.

import { legend, rules } from "../board/legend.js";
import { turnOf } from "../board/squares.js";
import { count, moveText } from "../game/format.js";
import { readLink } from "../game/link.js";
import { pathTo, scoreAt, subtreeOf } from "../game/node.js";
import { Bookmark, Slot } from "../game/store.js";
import { loadTree, toStoredGame } from "../game/stored-game.js";
import { Tree } from "../game/tree.js";
import { UndoStack } from "../game/undo.js";
import { facts } from "../panels/about.js";
import { askComment, askTags } from "../panels/edit-dialogs.js";
import { EngineCurves } from "../panels/engine-curves.js";
import { EvalBar, scoreOf } from "../panels/eval-bar.js";
import { Explorer } from "../panels/explorer.js";
import { EngineLines } from "../panels/lines.js";
import { MoveInput } from "../panels/move-input.js";
import { Retry } from "../panels/retry.js";
import { Review } from "../panels/review.js";
import { savePgn, share } from "../panels/share.js";
import { Viewer } from "../panels/viewer.js";
import { button, iconButton } from "../ui/buttons.js";
import { card, fill, h } from "../ui/dom.js";
import { openMenu } from "../ui/menu.js";
import { inform, report, sentence, warn } from "../ui/notice.js";
import { playMoveSound } from "../ui/sound.js";
/** @import { GivenGame, MoveReview, Score, Side, Step } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { Arrow } from "../board/arrows.js" */
/** @import { Node } from "../game/node.js" */
/** @import { GameNav } from "../panels/game-nav.js" */
/** @import { MenuItem } from "../ui/menu.js" */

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
    onReviewed: (moves, reviews) => this.#setReview(moves, reviews),
    retry: (faults) => this.#retry.start(faults),
  });
  #curves = new EngineCurves((node) => this.#viewer.go(node));
  #explorer = new Explorer((step) => this.#play([step]));
  #about = h("div", { class: "stack" });
  #navSlot = h("div");
  /** @type {UndoStack<{ tree: Tree, node: Node }>} */
  #history = new UndoStack();
  #undo = iconButton("undo", "Undo", () => this.#restoreEdit("undo"));
  #redo = iconButton("redo", "Redo", () => this.#restoreEdit("redo"));
  /** A game is stored once it is edited. */
  #slot = new Slot();
  /** @type {GameNav | undefined} Only a game from a list has one. */
  #nav;
  /** @type {Bookmark<{ game: GivenGame, id: string, revision?: string, isUnsaved: boolean, isListed: boolean }>} */
  #gameBookmark = new Bookmark("analysis");
  /** @type {Bookmark<{ moves: string[], orientation: Side }>} */
  #moveBookmark = new Bookmark("place");
  #restored = false;
  #app;

  element = this.#viewer.layout.element;
  keys = {
    ...this.#viewer.keys,
    m: () => this.#moveInput.textBox.focus(),
    e: () => this.#viewer.quizzing || this.#lines.toggle(),
    x: () => this.#viewer.quizzing || this.#lines.toggleThreat(),
    b: () => this.#viewer.quizzing || this.#lines.playBest(),
    "Ctrl+z": () => this.#undo.click(),
    "Ctrl+y": () => this.#redo.click(),
    "Ctrl+Shift+z": () => this.#redo.click(),
  };

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    // A match needs the processors, so opening one of its games starts no search.
    if (app.hello.live) this.#lines.switchOff();
    const viewer = this.#viewer;
    const comment = iconButton("comment", "Comment on this move", () => this.#comment(viewer.node));
    const more = iconButton("more", "Menu for this move", () => this.#openMenu(viewer.node, more));
    more.ariaHasPopup = "menu";
    const tools = h("div", { class: "row tools" }, this.#moveInput.element, this.#undo, this.#redo, comment, more);
    const actions = h(
      "div",
      { class: "actions" },
      button("Paste", () => app.games.paste(), { icon: "copy" }),
      button("Open", () => app.games.chooseFile(), { icon: "open" }),
      button("Save", () => savePgn(viewer.tree), { icon: "save" }),
      button("Share", () => share(viewer.tree, viewer.node), { icon: "link" }),
      button("Set up", () => app.setup.open(viewer.node.fen), { icon: "hand" }),
      button("Names", () => askTags(viewer.tree, (tags) => this.#edit((tree) => tree.setTags(tags))), { icon: "edit" }),
      button("New", () => this.open(Tree.at(rules.start)), { icon: "plus" }),
      button("Play from here", () => app.play.choose(viewer.node.fen), { icon: "play" }),
    );
    viewer.list.onMenu = (node, anchor) => this.#openMenu(node, anchor);
    viewer.layout.board.onDraw = (shapes) => viewer.quizzing || this.#setShapes(shapes);
    viewer.layout.centre.append(this.#evalBar.element);
    viewer.layout.panel.append(this.#retry.element, this.#lines.element, viewer.list.element, tools);
    viewer.layout.aside.append(
      this.#navSlot,
      this.#curves.element,
      this.#review.element,
      this.#explorer.element,
      card("Game", actions, this.#about),
      card("The pieces", legend()),
    );
    window.addEventListener("focus", () => this.element.isConnected && this.#catchUp().catch(report));
  }

  /** @param {URLSearchParams} link */
  async show(link) {
    if (!this.#restored) await this.#restore().catch(report);
    this.#viewer.go(this.#viewer.node);
    if (link.size === 0) return this.#catchUp();
    try {
      const { tree, node } = await readLink(link);
      this.open(tree, { node });
    } catch (error) {
      warn(`This link cannot be opened. ${sentence(error)}`);
    }
  }

  hide() {
    this.#retry.stop();
    this.#stopEngine();
  }

  /**
   * @param {Tree} tree
   * @param {{ node?: Node, orientation?: Side, slot?: Slot, review?: boolean, nav?: GameNav }} [options]
   */
  open(tree, { node = tree.root, orientation = "w", slot = new Slot(), review, nav } = {}) {
    this.#retry.stop();
    this.#review.stop();
    this.#slot = slot;
    this.#nav = nav;
    this.#restored = true;
    this.#history = new UndoStack();
    // The same element is left in place, so that it keeps the focus.
    if (!nav?.element.parentNode) fill(this.#navSlot, [nav?.element]);
    Object.assign(this.keys, { n: undefined, p: undefined, o: undefined }, nav?.keys);
    this.#draw(tree, node, orientation);
    this.#remember();
    if (review && !tree.end.review) this.#review.start().catch(report);
  }

  /**
   * Takes over from another view, at the same move and the same way up.
   * @param {Viewer} viewer
   * @param {{ slot?: Slot, review?: boolean }} [options]
   */
  openCopy(viewer, options) {
    const { tree, node } = viewer.tree.copy(viewer.node);
    this.open(tree, { node, orientation: viewer.orientation, ...options });
    this.#app.go("analyse");
  }

  /** Opens the game that this tab had before a reload, as the store now has it. */
  async #restore() {
    const kept = this.#gameBookmark.get();
    const { moves = [], orientation } = this.#moveBookmark.get() ?? {};
    this.#draw(this.#viewer.tree, this.#viewer.node);
    if (kept) {
      const stored = new Slot(kept.id);
      // Edits that could not be saved are only in the bookmark. They must not replace another tab's.
      const slot = kept.isUnsaved && stored.entry?.revision !== kept.revision ? new Slot() : stored;
      slot.hasUnsavedChanges = kept.isUnsaved;
      const tree = await loadTree(slot.entry && !kept.isUnsaved ? slot.entry.game : kept.game);
      if (this.#restored) return;
      const nav = kept.isListed ? this.#app.games.restoreNav() : undefined;
      this.open(tree, { node: tree.find(moves), orientation, slot, nav });
    }
    this.#restored = true;
  }

  /** Takes in another tab's edits, so that the next edit here does not make a second copy of the game. */
  async #catchUp() {
    const behind = this.#slot;
    const slot = new Slot(behind.id);
    if (!behind.isBehind || !slot.entry) return;
    const tree = await loadTree(slot.entry.game);
    // The user may have made an edit or opened another game meanwhile.
    if (this.#slot !== behind || !behind.isBehind) return;
    const { tree: shown, node, orientation } = this.#viewer;
    this.open(tree, { node: tree.find(shown.lineTo(node).moves), orientation, slot, nav: this.#nav });
  }

  /**
   * @param {Tree} tree
   * @param {Node} node
   * @param {Side} [orientation]
   */
  #draw(tree, node, orientation) {
    this.#curves.draw(tree);
    this.#viewer.load(tree, node, orientation);
    this.#review.draw();
    this.#review.chart.highlight(node);
    fill(this.#about, [facts(tree)]);
    this.#drawUndo();
  }

  #drawUndo() {
    this.#undo.ariaDisabled = String(!this.#history.canUndo);
    this.#redo.ariaDisabled = String(!this.#history.canRedo);
  }

  /** Keeps the game for a reload of this tab. */
  #remember() {
    this.#gameBookmark.set({
      game: this.#viewer.tree.given(),
      id: this.#slot.id,
      revision: this.#slot.entry?.revision,
      isUnsaved: this.#slot.hasUnsavedChanges,
      isListed: this.#nav !== undefined,
    });
  }

  #save() {
    this.#slot.save(toStoredGame(this.#viewer.tree, this.#slot.entry?.match));
    this.#remember();
  }

  /**
   * Every edit goes through here, so that it is saved and can be undone.
   * @param {(tree: Tree) => Node | void} change It may return the node to show.
   * @param {{ redraw?: boolean }} [options]
   */
  #edit(change, { redraw = true } = {}) {
    const { tree, node } = this.#viewer;
    const before = tree.copy(node);
    const shown = change(tree) ?? node;
    this.#history.push(before);
    this.#save();
    this.#drawUndo();
    if (!redraw) return;
    this.#retry.stop();
    this.#draw(tree, shown);
  }

  /** @param {"undo" | "redo"} direction */
  #restoreEdit(direction) {
    const restored = this.#history[direction]({ tree: this.#viewer.tree, node: this.#viewer.node });
    if (!restored) return;
    this.#retry.stop();
    this.#draw(restored.tree, restored.node);
    this.#save();
  }

  /** @param {Step[]} steps */
  #play(steps) {
    // PGN has no place for a variation in a game without moves.
    if (this.#viewer.tree.isPlayed && !this.#viewer.tree.end.parent) this.#openLine(this.#viewer.node);
    const { tree, node } = this.#viewer;
    const moves = [...tree.lineTo(node).moves, ...steps.map(({ uci }) => uci)];
    const known = tree.find(moves);
    try {
      if (pathTo(known).length === moves.length && !known.suggested) this.#viewer.go(known);
      else this.#edit(() => tree.add(node, steps));
      playMoveSound(this.#viewer.node);
    } catch (error) {
      report(error);
    }
  }

  /**
   * @param {string[]} moves
   * @param {MoveReview[]} reviews
   */
  #setReview(moves, reviews) {
    this.#edit((tree) => {
      tree.setReview(moves, reviews);
      const { node } = this.#viewer;
      return node.suggested ? tree.find(tree.lineTo(node).moves) : node;
    });
  }

  /** @param {Arrow[]} shapes */
  #setShapes(shapes) {
    const { node, layout } = this.#viewer;
    // A redraw would start the engine's search again.
    this.#edit((tree) => Object.assign(tree.keep(node), { shapes }), { redraw: false });
    layout.board.set({ drawn: shapes });
  }

  /** @param {Node} node */
  #comment(node) {
    return askComment(node, (notes) => this.#edit((tree) => Object.assign(tree.keep(node), notes)));
  }

  /** @param {Node} node */
  #promote(node) {
    this.#edit((tree) => tree.promote(tree.keep(node)));
  }

  /** @param {Node} node */
  #remove(node) {
    this.#edit((tree) => {
      tree.remove(node);
      return tree.find(tree.lineTo(node).moves.slice(0, -1));
    });
    inform(`Deleted ${count(subtreeOf(node).length, "move")}. Undo reverses this.`);
  }

  /** @param {Node} node */
  #openLine(node) {
    const copy = this.#viewer.tree.copyLine(node);
    this.open(copy.tree, { node: copy.node, orientation: this.#viewer.orientation });
  }

  /**
   * @param {Node} node
   * @param {Element} anchor
   */
  #openMenu(node, anchor) {
    const { tree } = this.#viewer;
    if (node !== this.#viewer.node) this.#viewer.go(node);
    /** @type {MenuItem[]} */
    const items = [{ label: "Comment", icon: "comment", run: () => this.#comment(node) }];
    if (tree.canPromote(node)) {
      items.push({ label: "Promote this variation", icon: "promote", run: () => this.#promote(node) });
    }
    if (tree.canRemove(node)) items.push({ label: "Delete from here", icon: "remove", run: () => this.#remove(node) });
    if (node.shapes?.length) items.push({ label: "Clear the arrows", icon: "close", run: () => this.#setShapes([]) });
    items.push({ label: "Copy this line to a new analysis", icon: "copy", run: () => this.#openLine(node) });
    if (!node.outcome)
      items.push({ label: "Play from here", icon: "play", run: () => this.#app.play.choose(node.fen) });
    openMenu(node.parent ? moveText(node) : "The first position", items, anchor);
  }

  #stopEngine() {
    this.#lines.stop();
    this.#explorer.stop();
  }

  #update() {
    const { tree, node, quizzing, orientation } = this.#viewer;
    if (quizzing) return this.#stopEngine();
    const line = tree.lineTo(node);
    if (node.outcome) this.#moveInput.close("the game is over");
    else this.#moveInput.open(line, turnOf(node.fen));
    // The static site answers these two in turn, so the endless search must be the second.
    if (this.element.isConnected) this.#explorer.show(line);
    const canSearch = !node.outcome && this.element.isConnected;
    const score = node.outcome ? scoreOf(node.outcome) : scoreAt(node);
    this.#lines.follow({ line: canSearch ? line : undefined, position: node, score, orientation });
    this.#review.chart.highlight(node);
    this.#curves.highlight(node);
    if (this.#restored) this.#moveBookmark.set({ moves: line.moves, orientation });
  }

  /**
   * @param {Score | undefined} score
   * @param {Arrow[]} arrows
   */
  #showEngine(score, arrows) {
    const { node, orientation } = this.#viewer;
    this.#evalBar.show(node.outcome ? scoreOf(node.outcome) : (score ?? scoreAt(node)), orientation);
    this.#viewer.setArrows(arrows);
  }
}
