// The live engine: its switch, its figures, and its best lines.

import { ask } from "../api/ask.js";
import { Board } from "../board/board.js";
import { spoken } from "../board/legend.js";
import { turnOf } from "../board/squares.js";
import { count, scoreText, solvingText } from "../game/format.js";
import { sideOf, numberOf } from "../game/node.js";
import { button, iconButton } from "../ui/buttons.js";
import { fill, h } from "../ui/dom.js";
import { report } from "../ui/notice.js";
import { recall, remember } from "../ui/settings.js";
import { Task } from "../ui/task.js";
/** @import { Analysis, Line, Score, Side, Snapshot, Solving, Step } from "../api/types.js" */
/** @import { Arrow } from "../board/arrows.js" */

/**
 * @typedef {object} Subject
 * @property {Line} [line] Without one there is nothing to search.
 * @property {Snapshot} position
 * @property {Score} [score] What is known already.
 * @property {Side} orientation
 */

/** A forgotten tab should not drain a battery, so a longer search must be asked for. */
const MILLISECONDS = 20_000;
/** The chances, per mille, that a line may be behind the best and still get an arrow. */
const CLOSE = 120;
const STEPS_SHOWN = 14;

/** @param {Analysis} analysis */
function speed({ nodes, milliseconds }) {
  const thousands = nodes / Math.max(1, milliseconds);
  return milliseconds < 100
    ? ""
    : ` · ${thousands < 1000 ? `${Math.round(thousands)}k` : `${(thousands / 1000).toFixed(1)}M`}\u00a0n/s`;
}

/**
 * A forced win in words. Its distance is only a bound, since a deeper search may find a quicker one.
 * @param {Score} score
 */
function forcedWinText({ text }) {
  const [, minus, moves] = text.match(/^#(-?)(\d+)$/) ?? [];
  if (!moves) return "";
  return `${minus ? "Red" : "White"} wins in ${moves === "1" ? "" : "at most "}${count(Number(moves), "move")}.`;
}

export class EngineLines {
  #switch = h("input", { type: "checkbox", role: "switch", "aria-label": "Engine", checked: recall("engine", true) });
  #number = h(
    "select",
    { "aria-label": "Lines" },
    ...[1, 2, 3, 4, 5].map((n) => h("option", { value: n }, n === 1 ? "1 line" : `${n} lines`)),
  );
  #score = h("b", { class: "score" });
  #figures = h("span", { class: "figures" });
  #deeper = button("Deeper", () => this.#start(undefined));
  #threat = iconButton("threat", "Show the opponent’s threat", () => this.#toggleThreat());
  /** Shows the position after the move under the mouse. */
  #board = new Board();
  #preview = h("div", { class: "preview", inert: true, hidden: true }, this.#board.element);
  #lines = h("ol", { class: "lines", "aria-label": "Best lines" });
  #forcedWin = h("p", { class: "forced-win" });
  element = h(
    "div",
    { class: "engine" },
    h("div", { class: "row" }, this.#switch, this.#score, this.#figures, this.#deeper, this.#threat, this.#number),
    this.#lines,
    this.#forcedWin,
    this.#preview,
  );
  /** @type {Subject} */
  #subject = { position: { fen: "" }, orientation: "w" };
  #passing = false;
  /** @type {Analysis | undefined} */
  #latest;
  #task = new Task();
  #frame = 0;
  #pressed = false;
  #onNews;
  #onPlay;

  /**
   * @param {(score: Score | undefined, arrows: Arrow[]) => void} onNews
   * @param {(steps: Step[]) => void} onPlay
   */
  constructor(onNews, onPlay) {
    this.#onNews = onNews;
    this.#onPlay = onPlay;
    this.#number.value = String(recall("lines", 3));
    this.element.addEventListener("change", () => {
      remember("engine", this.#switch.checked);
      remember("lines", Number(this.#number.value));
      this.#restart();
    });
    this.#lines.addEventListener("pointerleave", () => (this.#preview.hidden = true));
    // A move must not change between the press and the release of a click on it.
    this.#lines.addEventListener("pointerdown", () => (this.#pressed = true));
    for (const type of ["pointerup", "pointercancel"]) window.addEventListener(type, () => (this.#pressed = false));
  }

  toggle() {
    this.#switch.click();
  }

  /** Unlike `toggle`, this is not remembered. */
  switchOff() {
    this.#switch.checked = false;
  }

  toggleThreat() {
    this.#threat.click();
  }

  playBest() {
    const steps = this.#latest?.lines[0].steps;
    if (steps && !this.#passing) this.#onPlay(steps.slice(0, 1));
  }

  /** @param {Subject} subject */
  follow(subject) {
    [this.#subject, this.#passing] = [subject, false];
    this.#restart();
  }

  /** The threat is what the opponent would play if the side to move could pass. */
  #toggleThreat() {
    this.#passing = !this.#passing;
    this.#restart();
  }

  #restart() {
    const [{ line, position, score }, on] = [this.#subject, this.#switch.checked];
    this.stop();
    this.#latest = undefined;
    this.#deeper.hidden = this.#preview.hidden = true;
    this.#threat.disabled = !on || !line || Boolean(position.check);
    this.#threat.ariaPressed = String(this.#passing);
    this.element.classList.toggle("threat", this.#passing);
    this.#score.textContent = score ? scoreText(score.text) : "";
    this.#forcedWin.textContent = "";
    this.#figures.textContent = !on ? "Engine off" : line ? "Thinking…" : "Game over";
    fill(this.#lines, on ? Array.from({ length: Number(this.#number.value) }, () => h("li")) : []);
    this.#onNews(undefined, []);
    if (on) this.#start(MILLISECONDS);
  }

  stop() {
    this.#task.stop();
    cancelAnimationFrame(this.#frame);
  }

  /** @param {number | undefined} milliseconds */
  async #start(milliseconds) {
    if (!this.#subject.line) return;
    const { fen } = this.#subject.position;
    const passed = fen.replace(/ [wb] /, turnOf(fen) === "w" ? " b " : " w ");
    const line = this.#passing ? { ...this.#subject.line, start: passed, moves: [] } : this.#subject.line;
    this.#deeper.hidden = true;
    /** @param {Analysis | Solving} progress */
    const onProgress = (progress) => {
      if ("solving" in progress) {
        this.#figures.textContent = solvingText(progress);
      } else if (progress.depth >= (this.#latest?.depth ?? 0)) {
        this.#latest = progress;
        this.#drawSoon();
      }
    };
    try {
      const options = { signal: this.#task.restart(), onProgress };
      const request = { line, lines: Number(this.#number.value), milliseconds, solve: true };
      const last = await ask("search", request, options);
      this.#deeper.hidden = !milliseconds || last.milliseconds < milliseconds / 2;
    } catch (error) {
      report(error, () => this.#restart());
    }
  }

  #drawSoon() {
    cancelAnimationFrame(this.#frame);
    this.#frame = requestAnimationFrame(() =>
      this.#pressed ? this.#drawSoon() : this.#latest && this.#draw(this.#latest),
    );
  }

  /** @param {Analysis} analysis */
  #draw(analysis) {
    const [best] = analysis.lines;
    this.#score.textContent = scoreText(best.score.text);
    this.#forcedWin.textContent = this.#passing ? "" : forcedWinText(best.score);
    this.#figures.textContent = this.#passing
      ? `After a pass, depth ${analysis.depth}`
      : `Depth ${analysis.depth}${speed(analysis)}`;
    const focused = [...this.#lines.children].findIndex((item) => item.contains(document.activeElement));
    analysis.lines.forEach(({ score, steps }, rank) => {
      const moves = steps.slice(0, STEPS_SHOWN).map((step, index) => {
        const text = (index === 0 || sideOf(step) === "w" ? `${numberOf(step)} ` : "") + step.san;
        const attributes = { class: "move", tabindex: index > 0 && -1, "aria-label": `${text}, ${spoken(step)}` };
        const onclick = () => this.#passing || this.#onPlay(steps.slice(0, index + 1));
        const onpointermove = (/** @type {PointerEvent} */ event) => event.pointerType === "mouse" && this.#peek(step);
        return h("button", { ...attributes, onclick, onpointermove }, text);
      });
      const title = `White’s chances: ${Math.round(score.chances / 10)}%`;
      const chip = h("b", { class: `chip ${score.chances < 500 ? "b" : "w"}`, title }, scoreText(score.text));
      fill(this.#lines.children[rank], [chip, h("span", {}, ...moves)]);
    });
    this.#lines.children[focused]?.querySelector("button")?.focus({ preventScroll: true });
    const close = analysis.lines.filter(({ score }) => Math.abs(score.chances - best.score.chances) <= CLOSE);
    /** @type {Arrow[]} */
    const arrows = close.map(({ steps }, rank) => ({ uci: steps[0].uci, kind: rank === 0 ? "best" : "other" }));
    if (this.#passing) this.#onNews(undefined, [{ uci: best.steps[0].uci, kind: "bad" }]);
    else this.#onNews(best.score, arrows.reverse());
  }

  /** @param {Step} step */
  #peek({ fen, check, uci }) {
    if (this.#board.state.fen !== fen || this.#preview.hidden)
      this.#board.set({ fen, check: Boolean(check), lastMove: uci, orientation: this.#subject.orientation });
    this.#preview.hidden = false;
  }
}
