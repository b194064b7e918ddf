// The game in five minutes, for someone who knows chess.

import { ask } from "../api/ask.js";
import { pieceImage } from "../board/art.js";
import { legend, spoken } from "../board/legend.js";
import { MoveInput } from "../panels/move-input.js";
import { BoardLayout } from "../panels/layout.js";
import { button, icon } from "../ui/buttons.js";
import { card, fill, h } from "../ui/dom.js";
import { report } from "../ui/notice.js";
import { recall, remember } from "../ui/settings.js";
import { playMoveSound } from "../ui/sound.js";
import { Task, pause } from "../ui/task.js";
import { LESSONS } from "./lessons.js";
/** @import { Step } from "../api/types.js" */
/** @import { App } from "../app/main.js" */

const EXERCISES = LESSONS.flatMap((lesson) => lesson.exercises.map((exercise) => ({ ...exercise, lesson })));

export class Learn {
  title = "Learn";
  #layout = new BoardLayout();
  #moveInput = new MoveInput(this.#layout, (step) => this.#judge(step));
  element = this.#layout.element;
  keys = { m: () => this.#moveInput.textBox.focus() };
  #lesson = h("section", { class: "task" });
  #contents = h("ol", { class: "contents", "aria-label": "Lessons" });
  #next = button("Next", () => this.#advance(), { icon: "next" });
  /** The titles of the lessons that are done. */
  #done = new Set(Object.values(recall("lessons", /** @type {string[]} */ ([]))));
  #index = Math.max(
    0,
    EXERCISES.findIndex(({ lesson }) => !this.#done.has(lesson.title)),
  );
  /** @type {Set<(typeof EXERCISES)[number]>} The exercises that were solved during this visit. */
  #solved = new Set();
  #task = new Task();
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#moveInput.explains = false;
    this.element.classList.add("learning");
    this.#layout.controls.append(
      h(
        "div",
        { class: "actions" },
        button("Show me", () => this.#hint(), { icon: "hint" }),
        this.#next,
      ),
    );
    this.#layout.panel.append(this.#lesson, this.#contents, this.#moveInput.element);
    this.#layout.aside.append(card("The pieces", legend()));
  }

  show() {
    return this.#pose();
  }

  hide() {
    this.#task.stop();
  }

  /** @param {string} [miss] */
  async #pose(miss) {
    const { lesson, fen, moves = [], task } = EXERCISES[this.#index];
    const line = { start: fen, moves };
    this.#moveInput.close("one moment");
    const position = await ask("position", { line }, { signal: this.#task.restart() });
    this.#layout.board.set({
      fen: position.fen,
      check: Boolean(position.check),
      lastMove: moves.at(-1) ?? "",
      arrows: [],
    });
    this.#moveInput.open(line, "w");
    this.#layout.setStatus(task);
    if (miss) this.#layout.setNote(miss, "bad");
    this.#next.classList.remove("primary");
    fill(this.#next, [icon("next"), this.#index + 1 < EXERCISES.length ? "Next" : "Play a game"]);
    const progress = h("p", { class: "quiet" }, `Exercise ${this.#index + 1} of ${EXERCISES.length}`);
    const heading = h(
      "div",
      { class: "heading" },
      pieceImage(lesson.piece),
      h("div", {}, h("h2", {}, lesson.title), progress),
    );
    fill(this.#lesson, [heading, h("p", {}, lesson.text), h("p", { class: "asked" }, task)]);
    this.#drawContents();
  }

  #drawContents() {
    const items = LESSONS.map((lesson) => {
      const open = () => {
        this.#index = EXERCISES.findIndex((exercise) => exercise.lesson === lesson);
        this.#pose().then(
          () =>
            this.#contents.querySelector(/** @type {"button"} */ ("[aria-current]"))?.focus({ preventScroll: true }),
          report,
        );
      };
      const attributes = { onclick: open, "aria-current": lesson === EXERCISES[this.#index].lesson && "step" };
      const done = this.#done.has(lesson.title) && [icon("check"), h("span", { class: "unseen" }, "done")];
      return h(
        "li",
        {},
        h("button", attributes, pieceImage(lesson.piece), h("span", {}, lesson.title), ...(done || [])),
      );
    });
    fill(this.#contents, items);
  }

  /** @param {Step} step */
  async #judge(step) {
    const exercise = EXERCISES[this.#index];
    const { lesson, solves, miss, praise } = exercise;
    this.#moveInput.close("go on to the next exercise");
    this.#layout.board.set({ fen: step.fen, check: Boolean(step.check), lastMove: step.uci, arrows: [] });
    playMoveSound(step);
    if (!solves(step)) {
      this.#layout.setNote(miss, "bad");
      await pause(700, this.#task.restart());
      await this.#pose(miss);
      return;
    }
    this.#layout.setStatus(praise, "good");
    this.#solved.add(exercise);
    const isDone = EXERCISES.every((other) => other.lesson !== lesson || this.#solved.has(other));
    if (isDone) remember("lessons", [...this.#done.add(lesson.title)]);
    this.#drawContents();
    this.#next.classList.add("primary");
    this.#next.focus({ preventScroll: true });
  }

  async #hint() {
    const { fen, moves = [], hint } = EXERCISES[this.#index];
    await this.#pose();
    const step = await ask("move", { line: { start: fen, moves }, text: hint }, { signal: this.#task.restart() });
    this.#layout.board.set({ arrows: [{ uci: hint, kind: "good" }] });
    this.#layout.setNote(`Try ${step.san}: ${spoken(step)}.`);
  }

  async #advance() {
    this.#index = (this.#index + 1) % EXERCISES.length;
    if (this.#index === 0) this.#app.go("play");
    else await this.#pose();
  }
}
