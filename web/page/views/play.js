// Playing the engine or a friend, and watching two levels play.

import { ask } from "../api/ask.js";
import { legend, rules, spoken } from "../board/legend.js";
import { sideName } from "../board/squares.js";
import { clockText, winnerText } from "../game/format.js";
import { GameSession } from "../game/session.js";
import { Bookmark, Slot, storedGames } from "../game/store.js";
import { loadTree } from "../game/stored-game.js";
import { Tree } from "../game/tree.js";
import { MoveInput } from "../panels/move-input.js";
import { chooseGame, firstMatch } from "../panels/new-game.js";
import { Viewer } from "../panels/viewer.js";
import { onItemsChanged } from "../storage/items.js";
import { button } from "../ui/buttons.js";
import { dialog, dialogEvents, isDialogOpen } from "../ui/dialog.js";
import { card, h } from "../ui/dom.js";
import { inform, report } from "../ui/notice.js";
import { playMoveSound } from "../ui/sound.js";
import { Task } from "../ui/task.js";
/** @import { Side, Step } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { Match } from "../game/stored-game.js" */

const HINT_MILLISECONDS = 700;
const TAKEN_OVER = "This game was changed in another tab.";

export class Play {
  title = "Play";
  #viewer = new Viewer(() => this.#update());
  #moveInput = new MoveInput(this.#viewer.layout, (step) => this.#play(step));
  element = this.#viewer.layout.element;
  keys = { ...this.#viewer.keys, m: () => this.#moveInput.textBox.focus(), h: () => this.#buttons.hint.click() };
  /** @type {Bookmark<{ id: string }>} */
  #bookmark = new Bookmark("play");
  #hint = new Task();
  /** Counts the games that were asked for, so that only the latest one is begun. */
  #loads = 0;
  #restored = false;
  #app;

  #events = {
    changed: (/** @type {Step | undefined} */ step) => this.#changed(step),
    ticked: () => this.#drawClocks(),
    failed: (/** @type {unknown} */ error) => {
      this.#update();
      report(error, () => this.element.isConnected && this.#resume());
    },
    superseded: () => {
      inform(TAKEN_OVER);
      this.#reload().catch(report);
    },
  };
  #session = new GameSession(Tree.at(rules.start), firstMatch(), this.#events);

  #buttons = {
    resume: button("Resume", () => this.#resume(), { icon: "play", primary: true }),
    pause: button("Pause", () => this.#pause(), { icon: "pause" }),
    review: button("Review", () => this.#analyse(true), { icon: "graph", primary: true }),
    hint: button("Hint", () => this.#giveHint(), { icon: "hint" }),
    takeBack: button("Take back", () => this.#session.takeBack(), { icon: "undo" }),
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
    window.addEventListener("pagehide", () => this.#pause());
    document.addEventListener("visibilitychange", () => document.hidden && this.#pause());
    dialogEvents.addEventListener("toggle", () => {
      this.#session.setCovered(isDialogOpen());
      this.#drawClocks();
    });
    onItemsChanged(() => this.element.isConnected && this.#reload().catch(report));
  }

  async show() {
    if (this.#restored) await this.#reload();
    else {
      const unfinished = () => storedGames().find(({ entry }) => entry?.match && !entry.game.result)?.id;
      this.#viewer.load(this.#session.tree, this.#session.tree.root);
      this.#moveInput.close("the game is being loaded");
      await this.open(new Slot(this.#bookmark.get()?.id ?? unfinished())).catch(report);
      this.#restored = true;
    }
    this.#redraw();
  }

  hide() {
    this.#session.pause();
    this.#hint.stop();
  }

  /**
   * Shows a stored game, which is paused, or a new one if it is gone.
   * @param {Slot} slot
   */
  async open(slot) {
    const load = ++this.#loads;
    const { game, match } = slot.entry ?? {};
    if (!game || !match) return this.#begin(new GameSession(Tree.at(rules.start), firstMatch(), this.#events));
    const tree = await loadTree(game);
    if (load === this.#loads) this.#begin(new GameSession(tree, match, this.#events, slot));
  }

  /** Takes in what another tab or view has done to the game. */
  async #reload() {
    const { slot, clock, isPaused } = this.#session;
    if (!slot.isStale) return;
    if (clock && !isPaused && !this.#session.record.verdict) inform(TAKEN_OVER);
    this.#session.pause();
    await this.open(new Slot(slot.id));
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
    const { record, slot } = this.#session;
    // A game that was never begun leaves nothing behind.
    if (record.moves.length === 0 && !record.verdict && slot.entry && !slot.isStale) slot.discard();
    this.#loads++;
    this.#begin(new GameSession(tree, match, this.#events));
    this.#app.go("play");
    this.#resume();
  }

  /** The same players and clock, with the colours changed. */
  #rematch() {
    const { tree: last, match, people } = this.#session;
    const clock = match.clock && { ...match.clock, left: { w: match.clock.initial, b: match.clock.initial } };
    const tree = Tree.at(last.root.fen, last.root.check);
    if (people.length === 2) tree.setTags({ White: last.player("b") ?? "", Black: last.player("w") ?? "" });
    this.#start(tree, { levels: { w: match.levels.b, b: match.levels.w }, clock });
  }

  /** @param {GameSession} session */
  #begin(session) {
    const isSameGame = session.slot.id === this.#session.slot.id;
    this.#session.pause();
    this.#session = session;
    this.#restored = true;
    session.setCovered(isDialogOpen());
    this.#bookmark.set({ id: session.slot.id });
    const orientation = isSameGame ? this.#viewer.orientation : (session.people[0] ?? "w");
    this.#viewer.load(session.tree, session.tree.end, orientation);
  }

  #pause() {
    this.#session.pause();
    this.#redraw();
  }

  #resume() {
    this.#session.resume();
    this.#viewer.go(this.#session.tree.end);
  }

  #redraw() {
    if (this.#restored) this.#viewer.go(this.#viewer.node);
  }

  /** @param {Step} [step] */
  #changed(step) {
    const { tree } = this.#session;
    const viewer = this.#viewer;
    const { premove } = viewer.layout.board.state;
    viewer.layout.board.state.premove = "";
    // A player who is looking back is left there.
    viewer.load(tree, step && viewer.node !== tree.end.parent ? viewer.node : tree.end);
    if (step) playMoveSound(step);
    if (step && premove && !tree.verdict) this.#moveInput.attempt(premove);
  }

  #update() {
    const { tree, match, turn, people, isPaused, canTakeBack, clock } = this.#session;
    const viewer = this.#viewer;
    const over = Boolean(tree.verdict);
    const ours = people.includes(turn);
    const live = viewer.node === tree.end;
    this.#hint.stop();
    if (over) this.#moveInput.close("the game is over");
    else if (!live) this.#moveInput.close("go to the last move to play on");
    else if (isPaused) this.#moveInput.close("press Resume first");
    else if (ours) this.#moveInput.open(tree.lineTo(tree.end), turn);
    else this.#moveInput.close("it is the engine’s move", people[0]);

    const named = people.length === 1 ? "Your move" : `${sideName(turn)} to move`;
    const winner = tree.verdict && winnerText(tree.verdict.result, match, tree.tags);
    const whoseTurn = ours ? named : `${sideName(turn)} is thinking`;
    if (live) viewer.describe({ turn: isPaused ? "Paused" : whoseTurn, winner });
    else if (!over) viewer.describe({ turn: "This is an earlier position" });

    const playing = !over && people.length > 0;
    const begun = tree.record.moves.length > 0;
    const shown = {
      resume: isPaused,
      pause: !isPaused && !over && (people.length === 0 || Boolean(clock)),
      review: over && begun,
      hint: playing,
      takeBack: playing,
      resign: playing,
      rematch: over,
      analyse: !over,
      start: true,
    };
    for (const [name, element] of Object.entries(this.#buttons))
      element.hidden = !shown[/** @type {keyof typeof shown} */ (name)];
    this.#buttons.start.classList.toggle("primary", !begun && !isPaused);
    this.#buttons.hint.setAttribute("aria-disabled", String(!ours || !live || isPaused));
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
    if (step.outcome?.ending === "repetition") {
      const warning = h(
        "p",
        {},
        `${step.san} makes this position occur for the third time, and whoever does that loses.`,
      );
      if (!(await dialog("This move loses", [warning], { label: "Play it anyway" }))) return;
    }
    session.play(step);
  }

  async #giveHint() {
    const { tree, turn, people, isPaused } = this.#session;
    const viewer = this.#viewer;
    if (viewer.node !== tree.end || !people.includes(turn) || isPaused || tree.verdict) return;
    viewer.layout.setNote("Looking for a good move…");
    const request = { line: tree.lineTo(tree.end), milliseconds: HINT_MILLISECONDS };
    const [step] = (await ask("search", request, { signal: this.#hint.restart() })).lines[0].steps;
    viewer.setArrows([{ uci: step.uci, kind: "good" }]);
    viewer.layout.setNote(`Try ${step.san}: ${spoken(step)}.`, "good");
  }

  async #resign() {
    const session = this.#session;
    const loser = session.people.length === 1 ? session.people[0] : session.turn;
    const question = h("p", {}, `${sideName(loser)} gives up the game.`);
    if (await dialog("Resign?", [question], { label: "Resign" })) await session.forfeit(loser, "normal");
  }

  /** @param {boolean} review */
  #analyse(review) {
    const { tree, slot } = this.#session;
    // Analysis is saved with a finished game. That of a game in play is saved as a game of its own.
    const analysisSlot = tree.verdict && !slot.isStale ? new Slot(slot.id) : undefined;
    return this.#app.analyse.openCopy(this.#viewer, { slot: analysisSlot, review });
  }
}
