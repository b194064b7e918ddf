// Playing the engine or a friend, and watching two levels play.

import { ask } from "../api/ask.js";
import { legend, rules, spoken } from "../board/legend.js";
import { sideName } from "../board/squares.js";
import { GameSession } from "../game/session.js";
import { clockText } from "../game/format.js";
import { Bookmark, Slot, storedGames } from "../game/store.js";
import { Tree } from "../game/tree.js";
import { MoveInput } from "../panels/move-input.js";
import { chooseGame, firstMatch } from "../panels/new-game.js";
import { Viewer } from "../panels/viewer.js";
import { button } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { card, h } from "../ui/dom.js";
import { report } from "../ui/notice.js";
import { playMoveSound } from "../ui/sound.js";
import { Task } from "../ui/task.js";
/** @import { Side, Step } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { Match } from "../game/stored-game.js" */

const HINT_MILLISECONDS = 700;

export class Play {
  title = "Play";
  #viewer = new Viewer(() => this.#update());
  #moveInput = new MoveInput(this.#viewer.layout, (step) => this.#play(step));
  element = this.#viewer.layout.element;
  keys = { ...this.#viewer.keys, m: () => this.#moveInput.textBox.focus(), h: () => this.#buttons.hint.click() };
  /** @type {Bookmark<{ id: string }>} */
  #bookmark = new Bookmark("play");
  #hint = new Task();
  #restored = false;
  #app;

  #events = {
    changed: (/** @type {Step | undefined} */ step) => this.#changed(step),
    ticked: () => this.#drawClocks(),
    failed: (/** @type {unknown} */ error) => {
      this.#update();
      report(error, () => this.#setPaused(false));
    },
  };
  #session = new GameSession(Tree.at(rules.start), firstMatch(), this.#events);

  #buttons = {
    resume: button("Resume", () => this.#setPaused(false), { icon: "play", primary: true }),
    pause: button("Pause", () => this.#setPaused(true), { icon: "pause" }),
    review: button("Review", () => this.#analyse(true), { icon: "graph", primary: true }),
    hint: button("Hint", () => this.#giveHint(), { icon: "hint" }),
    takeBack: button("Take back", () => this.#takeBack(), { icon: "undo" }),
    resign: button("Resign", () => this.#resign(), { icon: "flag" }),
    rematch: button("Rematch", () => this.#rematch(), { icon: "flip" }),
    analyse: button("Analyse", () => this.#analyse(false), { icon: "search" }),
    start: button("New game", () => this.choose(rules.start), { icon: "plus", primary: true }),
  };

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    const { layout, list } = this.#viewer;
    layout.element.classList.add("playing");
    layout.controls.prepend(h("div", { class: "actions" }, ...Object.values(this.#buttons)));
    layout.panel.append(list.element, this.#moveInput.element);
    const goal = h(
      "p",
      {},
      "Checkmate, or walk your king to the far rank. ",
      h("a", { href: "#learn" }, "Learn the game in five minutes"),
      ".",
    );
    layout.aside.append(card("How to win", goal), card("The pieces", legend()));
    window.addEventListener("pagehide", () => this.#session.pause());
    window.addEventListener(
      "pageshow",
      ({ persisted }) => persisted && this.element.isConnected && this.#setPaused(false),
    );
  }

  async show() {
    if (!this.#restored) {
      const unfinished = () => storedGames().find(({ entry }) => entry?.match && !entry.game.result)?.id;
      this.#viewer.load(this.#session.tree, this.#session.tree.root);
      this.#moveInput.close("the game is being loaded");
      await this.open(new Slot(this.#bookmark.get()?.id ?? unfinished())).catch(report);
      this.#restored = true;
    }
    if (this.element.isConnected) this.#setPaused(false);
  }

  hide() {
    this.#session.pause();
    this.#hint.stop();
  }

  /** @param {Slot} slot */
  async open(slot) {
    const { game, match } = slot.entry ?? {};
    if (game && match) this.#begin(new GameSession(new Tree(await ask("replay", { game })), match, this.#events, slot));
  }

  /** @param {string} fen */
  choose(fen) {
    return chooseGame(fen, (tree, match) => this.#start(tree, match));
  }

  /**
   * @param {Tree} tree
   * @param {Match} match
   */
  #start(tree, match) {
    // A game that was never begun leaves nothing behind.
    if (this.#session.tree.root.children.length === 0 && this.#session.slot.entry && !this.#session.slot.isStale)
      this.#session.slot.discard();
    const session = new GameSession(tree, match, this.#events);
    session.slot.save({ game: tree.given(), match });
    this.#begin(session);
    this.#app.go("play");
  }

  #rematch() {
    const { tree, match } = this.#session;
    const clock = match.clock && { ...match.clock, left: { w: match.clock.initial, b: match.clock.initial } };
    this.#start(Tree.at(tree.root.fen, tree.root.check), { levels: { w: match.levels.b, b: match.levels.w }, clock });
  }

  /** @param {GameSession} session */
  #begin(session) {
    this.#session.pause();
    [this.#session, this.#restored] = [session, true];
    this.#bookmark.set({ id: session.slot.id });
    this.#viewer.load(session.tree, session.tree.end, session.people[0] ?? "w");
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (paused) this.#session.pause();
    else this.#session.resume();
    this.#viewer.go(this.#viewer.node);
  }

  /** @param {Step} [step] */
  #changed(step) {
    const [{ tree, slot }, viewer] = [this.#session, this.#viewer];
    const { premove } = viewer.layout.board.state;
    this.#bookmark.set({ id: slot.id });
    viewer.layout.board.state.premove = "";
    // A player who is looking back is left there.
    viewer.load(tree, step && viewer.node !== tree.end.parent ? viewer.node : tree.end);
    if (step) playMoveSound(step);
    if (step && premove && !tree.verdict) this.#moveInput.attempt(premove);
  }

  #update() {
    const [{ tree, turn, people, paused, canTakeBack, clock }, viewer] = [this.#session, this.#viewer];
    const [over, ours, live] = [Boolean(tree.verdict), people.includes(turn), viewer.node === tree.end];
    this.#hint.stop();
    if (over) this.#moveInput.close("the game is over");
    else if (!live) this.#moveInput.close("go to the last move to play on");
    else if (paused) this.#moveInput.close("the game is paused");
    else if (ours) this.#moveInput.open(tree.lineTo(tree.end), turn);
    else this.#moveInput.close("it is the engine’s move", people[0]);

    const named = people.length === 1 ? "Your move" : `${sideName(turn)} to move`;
    if (live) viewer.describe(paused ? "Paused" : ours ? named : `${sideName(turn)} is thinking`);
    else if (!over) viewer.describe("This is an earlier position");

    const [playing, begun] = [!over && people.length > 0, tree.root.children.length > 0];
    const shown = {
      resume: paused && !over,
      pause: !paused && !over && (people.length === 0 || Boolean(clock)),
      review: over && begun,
      hint: playing,
      takeBack: people.length > 0,
      resign: playing,
      rematch: over,
      analyse: !over,
      start: true,
    };
    for (const [name, element] of Object.entries(this.#buttons))
      element.hidden = !shown[/** @type {keyof typeof shown} */ (name)];
    this.#buttons.start.classList.toggle("primary", !begun);
    this.#buttons.hint.setAttribute("aria-disabled", String(!ours || !live));
    this.#buttons.takeBack.setAttribute("aria-disabled", String(!canTakeBack));
    this.#drawClocks();
  }

  #drawClocks() {
    const { clock } = this.#session;
    for (const side of /** @type {Side[]} */ (["w", "b"])) {
      const [face, text] = [this.#viewer.clocks[side], clock ? clockText(clock.left(side) / 1000) : ""];
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("running", clock?.running === side);
      face.classList.toggle("low", (clock?.left(side) ?? Infinity) < 10_000);
    }
  }

  /** @param {Step} step */
  async #play(step) {
    const session = this.#session;
    const { end } = session.tree;
    if (step.outcome?.ending === "repetition") {
      const warning = h(
        "p",
        {},
        `${step.san} makes this position occur for the third time, and whoever does that loses.`,
      );
      if (!(await dialog("This move loses", [warning], { label: "Play it anyway" }))) return;
    }
    // The flag may have fallen meanwhile.
    if (session.tree.end === end && !session.tree.verdict) session.play(step);
  }

  #takeBack() {
    if (this.#session.canTakeBack) this.#session.takeBack();
  }

  async #giveHint() {
    const [{ tree, turn, people }, viewer] = [this.#session, this.#viewer];
    if (viewer.node !== tree.end || !people.includes(turn) || tree.verdict) return;
    viewer.layout.setStatus("Looking for a good move…");
    const request = { line: tree.lineTo(tree.end), milliseconds: HINT_MILLISECONDS };
    const [step] = (await ask("search", request, { signal: this.#hint.restart() })).lines[0].steps;
    viewer.setArrows([{ uci: step.uci, kind: "good" }]);
    viewer.layout.setStatus(`Try ${step.san}: ${spoken(step)}.`, "good");
  }

  async #resign() {
    const session = this.#session;
    const loser = session.people.length === 1 ? session.people[0] : session.turn;
    const question = h("p", {}, `${sideName(loser)} gives up the game.`);
    if (await dialog("Resign?", [question], { label: "Resign" })) await session.forfeit(loser, "resignation");
  }

  /** @param {boolean} review */
  #analyse(review) {
    const { tree, slot } = this.#session;
    // A game that goes on must not get the analysis for its moves.
    const own = tree.verdict && !slot.isStale ? new Slot(slot.id) : undefined;
    return this.#app.analyse.openCopy(this.#viewer, { slot: own, review });
  }
}
