// The suite's puzzles, by theme. In each, one move wins and every other loses.

import { ask } from "../api/ask.js";
import { pieceImage } from "../board/art.js";
import { legend } from "../board/legend.js";
import { pageLink } from "../game/link.js";
import { Progress } from "../game/progress.js";
import { PuzzleBoard } from "../panels/puzzle-board.js";
import { showShare } from "../panels/share.js";
import { THEMES, Themes, addressOf, distanceOf, separateTwins } from "../panels/themes.js";
import { button, iconButton } from "../ui/buttons.js";
import { card, fill, h } from "../ui/dom.js";
import { warn } from "../ui/notice.js";
/** @import { Puzzle } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { Result } from "../game/progress.js" */
/** @import { Icon } from "../ui/buttons.js" */

export class Puzzles {
  title = "Puzzles";
  #progress = new Progress();
  #themes = new Themes(this.#progress, (puzzle) => {
    this.#open(puzzle);
    window.scrollTo(0, 0);
  });
  #board = new PuzzleBoard({
    helped: () => this.#note("tried"),
    lost: () => this.#suggest(this.#buttons.retry),
    solved: () => {
      this.#note(this.#helped ? "helped" : "solved");
      this.#suggest(this.#buttons.next);
    },
  });
  #buttons = {
    hint: this.#action("Hint", "hint", () => this.#board.hint()),
    solution: this.#action("Solution", "check", () => this.#board.reveal()),
    retry: this.#action("Retry", "undo", () => this.#retry()),
    analyse: this.#action("Analyse", "search", () => this.#analyse()),
    next: this.#action("Next", "next", () => this.#puzzle && this.#open(this.#themes.after(this.#puzzle))),
  };
  #about = h("section", { class: "task" });
  /** @type {Puzzle | undefined} */
  #puzzle;
  /** Whether the player has had a hint, the solution or a refutation of this puzzle. */
  #helped = false;
  /** @type {Element | null} What had the focus before a button was suggested. */
  #left = null;
  #app;

  element = this.#board.viewer.layout.element;
  keys = {
    ...this.#board.viewer.keys,
    m: () => this.#board.moveInput.textBox.focus(),
    h: () => this.#buttons.hint.click(),
    s: () => this.#buttons.solution.click(),
    r: () => this.#buttons.retry.click(),
    n: () => this.#buttons.next.click(),
  };

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { layout, list } = this.#board.viewer;
    this.#board.moveInput.explains = false;
    this.element.classList.add("playing", "solving");
    layout.controls.prepend(h("div", { class: "actions" }, ...Object.values(this.#buttons)));
    layout.panel.append(this.#about, list.element, this.#board.moveInput.element);
    layout.aside.append(this.#themes.element, card("The pieces", legend()));
  }

  /** @param {URLSearchParams} link */
  async show(link) {
    if (this.#themes.all.length === 0) this.#themes.all = separateTwins(await ask("puzzles", {}));
    this.#progress.read();
    const { all } = this.#themes;
    const [linked, last] = [link.get("id"), this.#progress.last].map((id) => all.find((puzzle) => puzzle.id === id));
    if (link.size > 0 && !linked) warn("This link cannot be opened. There is no such puzzle.");
    if (this.#puzzle && (linked ?? this.#puzzle) === this.#puzzle) this.#draw(this.#puzzle);
    else this.#open(linked ?? last ?? all[0]);
  }

  hide() {}

  /**
   * @param {string} label
   * @param {Icon} icon
   * @param {() => unknown} action
   */
  #action(label, icon, action) {
    const run = () => {
      if (element.ariaDisabled === "true") return undefined;
      this.#suggest();
      return action();
    };
    const element = button(label, run, { icon });
    // The view is on the screen before the puzzles arrive.
    element.ariaDisabled = "true";
    return element;
  }

  /**
   * Puts the likely next step under Enter. Once it is taken, the focus returns to the board or the box for moves.
   * @param {HTMLElement} [next]
   */
  #suggest(next) {
    const [focused, before] = [document.activeElement, this.#left];
    const wasSuggested = focused?.classList.contains("primary");
    for (const element of Object.values(this.#buttons)) element.classList.toggle("primary", element === next);
    this.#left = next ? (wasSuggested ? before : focused) : null;
    const target = next ?? (wasSuggested && before);
    if (target instanceof HTMLElement) target.focus({ preventScroll: true });
  }

  /** @param {Puzzle} puzzle */
  #open(puzzle) {
    this.#puzzle = puzzle;
    this.#suggest();
    this.#board.pose(puzzle);
    this.#progress.note(puzzle.id);
    this.#helped = this.#progress.of(puzzle.id) === "tried";
    this.#draw(puzzle);
  }

  #retry() {
    if (!this.#puzzle) return;
    if (this.#board.hasStrayed) return this.#board.takeBack();
    this.#board.pose(this.#puzzle);
    this.#draw(this.#puzzle);
  }

  /** @param {Result} result */
  #note(result) {
    if (!this.#puzzle) return;
    this.#helped ||= result === "tried";
    this.#progress.note(this.#puzzle.id, result);
    this.#draw(this.#puzzle);
  }

  #analyse() {
    if (!this.#board.isSolved) this.#note("tried");
    return this.#app.analyse.openCopy(this.#board.viewer);
  }

  /** @param {Puzzle} puzzle */
  #draw(puzzle) {
    const [{ title, piece, text }, others] = [THEMES[puzzle.theme], this.#themes.of(puzzle.theme)];
    const place = `Puzzle ${others.indexOf(puzzle) + 1} of ${others.length} · win in ${distanceOf(puzzle.steps)}`;
    const heading = h(
      "div",
      { class: "heading" },
      pieceImage(piece),
      h("div", {}, h("h2", {}, title), h("p", { class: "quiet" }, place)),
      iconButton("link", "Share", () => showShare(pageLink(addressOf(puzzle)), { FEN: puzzle.start.fen })),
    );
    fill(this.#about, [heading, h("p", {}, text)]);
    this.#themes.draw(puzzle);
    const { hint, solution, ...rest } = this.#buttons;
    for (const help of [hint, solution]) help.ariaDisabled = String(this.#board.isSolved);
    for (const action of Object.values(rest)) action.ariaDisabled = "false";
    if (this.element.isConnected) history.replaceState(null, "", addressOf(puzzle));
  }
}
