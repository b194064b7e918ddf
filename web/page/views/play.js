// Playing the engine or a friend, and watching two levels play.

import { ask } from "../api/ask.js";
import { legend, rules, spoken } from "../board/legend.js";
import { sideName } from "../board/squares.js";
import { Contest } from "../game/contest.js";
import { clockText } from "../game/format.js";
import { Bookmark, Slot, storedGames } from "../game/store.js";
import { Tree } from "../game/tree.js";
import { Mover } from "../panels/mover.js";
import { chooseGame, firstMatch } from "../panels/new-game.js";
import { Viewer } from "../panels/viewer.js";
import { button } from "../ui/buttons.js";
import { dialog } from "../ui/dialog.js";
import { card, h } from "../ui/dom.js";
import { report } from "../ui/notice.js";
import { knock } from "../ui/sound.js";
import { Task } from "../ui/task.js";
/** @import { Side, Step } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { Match } from "../game/store.js" */

const HINT_MILLISECONDS = 700;

export class Play {
  title = "Play";
  #viewer = new Viewer(() => this.#update());
  #mover = new Mover(this.#viewer.stage, (step) => this.#play(step));
  element = this.#viewer.stage.element;
  keys = { ...this.#viewer.keys, m: () => this.#mover.input.focus(), h: () => this.#buttons.hint.click() };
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
  #contest = new Contest(Tree.at(rules.start), firstMatch(), this.#events);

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
    const { stage, list } = this.#viewer;
    stage.element.classList.add("playing");
    stage.controls.prepend(h("div", { class: "actions" }, ...Object.values(this.#buttons)));
    stage.panel.append(list.element, this.#mover.element);
    const goal = h(
      "p",
      {},
      "Checkmate, or walk your king to the far rank. ",
      h("a", { href: "#learn" }, "Learn the game in five minutes"),
      ".",
    );
    stage.aside.append(card("How to win", goal), card("The pieces", legend()));
    window.addEventListener("pagehide", () => this.#contest.pause());
    window.addEventListener(
      "pageshow",
      ({ persisted }) => persisted && this.element.isConnected && this.#setPaused(false),
    );
  }

  async show() {
    if (!this.#restored) {
      const unfinished = () => storedGames().find(({ entry }) => entry?.match && !entry.game.result)?.id;
      this.#viewer.load(this.#contest.tree, this.#contest.tree.root);
      this.#mover.close("the game is being loaded");
      await this.open(new Slot(this.#bookmark.get()?.id ?? unfinished())).catch(report);
      this.#restored = true;
    }
    if (this.element.isConnected) this.#setPaused(false);
  }

  hide() {
    this.#contest.pause();
    this.#hint.stop();
  }

  /** @param {Slot} slot */
  async open(slot) {
    const { game, match } = slot.entry ?? {};
    if (game && match) this.#begin(new Contest(new Tree(await ask("replay", { game })), match, this.#events, slot));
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
    if (this.#contest.tree.root.children.length === 0 && this.#contest.slot.entry && !this.#contest.slot.isStale)
      this.#contest.slot.remove();
    const contest = new Contest(tree, match, this.#events);
    contest.slot.save({ game: tree.given(), match });
    this.#begin(contest);
    this.#app.go("play");
  }

  #rematch() {
    const { tree, match } = this.#contest;
    const clock = match.clock && { ...match.clock, left: { w: match.clock.initial, b: match.clock.initial } };
    this.#start(Tree.at(tree.root.fen, tree.root.check), { levels: { w: match.levels.b, b: match.levels.w }, clock });
  }

  /** @param {Contest} contest */
  #begin(contest) {
    this.#contest.pause();
    [this.#contest, this.#restored] = [contest, true];
    this.#bookmark.set({ id: contest.slot.id });
    this.#viewer.load(contest.tree, contest.tree.end, contest.people[0] ?? "w");
  }

  /** @param {boolean} paused */
  #setPaused(paused) {
    if (paused) this.#contest.pause();
    else this.#contest.resume();
    this.#viewer.go(this.#viewer.node);
  }

  /** @param {Step} [step] */
  #changed(step) {
    const [{ tree, slot }, viewer] = [this.#contest, this.#viewer];
    const { premove } = viewer.stage.board.scene;
    this.#bookmark.set({ id: slot.id });
    viewer.stage.board.scene.premove = "";
    // A player who is looking back is left there.
    viewer.load(tree, step && viewer.node !== tree.end.parent ? viewer.node : tree.end);
    if (step) knock(step);
    if (step && premove && !tree.verdict) this.#mover.attempt(premove);
  }

  #update() {
    const [{ tree, turn, people, paused, canTakeBack, clock }, viewer] = [this.#contest, this.#viewer];
    const [over, ours, live] = [Boolean(tree.verdict), people.includes(turn), viewer.node === tree.end];
    this.#hint.stop();
    if (over) this.#mover.close("the game is over");
    else if (!live) this.#mover.close("go to the last move to play on");
    else if (paused) this.#mover.close("the game is paused");
    else if (ours) this.#mover.open(tree.lineTo(tree.end), turn);
    else this.#mover.close("it is the engine’s move", people[0]);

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
    const { clock } = this.#contest;
    for (const side of /** @type {Side[]} */ (["w", "b"])) {
      const [face, text] = [this.#viewer.clocks[side], clock ? clockText(clock.left(side) / 1000) : ""];
      if (face.textContent !== text) face.textContent = text;
      face.classList.toggle("running", clock?.running === side);
      face.classList.toggle("low", (clock?.left(side) ?? Infinity) < 10_000);
    }
  }

  /** @param {Step} step */
  async #play(step) {
    const contest = this.#contest;
    const { end } = contest.tree;
    if (step.outcome?.ending === "repetition") {
      const warning = h(
        "p",
        {},
        `${step.san} makes this position occur for the third time, and whoever does that loses.`,
      );
      if (!(await dialog("This move loses", [warning], { label: "Play it anyway" }))) return;
    }
    // The flag may have fallen meanwhile.
    if (contest.tree.end === end && !contest.tree.verdict) contest.play(step);
  }

  #takeBack() {
    if (this.#contest.canTakeBack) this.#contest.takeBack();
  }

  async #giveHint() {
    const [{ tree, turn, people }, viewer] = [this.#contest, this.#viewer];
    if (viewer.node !== tree.end || !people.includes(turn) || tree.verdict) return;
    viewer.stage.say("Looking for a good move…");
    const request = { line: tree.lineTo(tree.end), milliseconds: HINT_MILLISECONDS };
    const [step] = (await ask("search", request, { signal: this.#hint.restart() })).lines[0].steps;
    viewer.point([{ uci: step.uci, kind: "good" }]);
    viewer.stage.say(`Try ${step.san}: ${spoken(step)}.`, "good");
  }

  async #resign() {
    const contest = this.#contest;
    const loser = contest.people.length === 1 ? contest.people[0] : contest.turn;
    const question = h("p", {}, `${sideName(loser)} gives up the game.`);
    if (await dialog("Resign?", [question], { label: "Resign" })) await contest.forfeit(loser, "resignation");
  }

  /** @param {boolean} review */
  #analyse(review) {
    const { tree, slot } = this.#contest;
    // A game that goes on must not get the analysis for its moves.
    const own = tree.verdict && !slot.isStale ? new Slot(slot.id) : undefined;
    return this.#app.analyse.openCopy(this.#viewer, { slot: own, review });
  }
}
