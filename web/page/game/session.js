// A game being played: its seats, its clock, the engine's turns and its place in the store.

import { ask } from "../api/ask.js";
import { opponent, turnOf } from "../board/squares.js";
import { Task, pause } from "../ui/task.js";
import { Clock, clockCommand } from "./clock.js";
import { Slot } from "./store.js";
import { Tree, sideOf, pathTo } from "./tree.js";
/** @import { Side, Step } from "../api/types.js" */
/** @import { Match } from "./stored-game.js" */

/** The most that the engine spends on a move without a clock. Only the top levels need it. */
const THINKING = 1500;
/** The least that it seems to spend, so that a move can be followed. */
const [REPLYING, WATCHED] = [350, 750];

/** @type {Side[]} */
const SIDES = ["w", "b"];

/**
 * @typedef {object} Events
 * @property {(step?: Step) => void} changed
 * @property {() => void} ticked
 * @property {(error: unknown) => void} failed The game is paused.
 */

export class GameSession {
  paused = true;
  #turn = new Task();
  #events;

  /**
   * @param {Tree} tree
   * @param {Match} match
   * @param {Events} events
   * @param {Slot} [slot] Where it was stored, unless it is new.
   */
  constructor(tree, match, events, slot) {
    this.tree = tree;
    this.match = match;
    this.slot = slot ?? new Slot();
    this.clock = match.clock && new Clock(match.clock, () => this.#tick());
    this.#events = events;
    if (!slot) this.#writeTags();
  }

  get turn() {
    return turnOf(this.tree.end.fen);
  }

  get people() {
    return SIDES.filter((side) => this.match.levels[side] === null);
  }

  get canTakeBack() {
    return (
      this.people.length > 0 &&
      (Boolean(this.tree.stated) || pathTo(this.tree.end).some((node) => this.people.includes(sideOf(node))))
    );
  }

  resume() {
    this.paused = false;
    this.#proceed();
  }

  pause() {
    const wasRunning = this.clock?.running;
    this.paused = true;
    this.#proceed();
    if (wasRunning && !this.slot.isStale) this.#save();
  }

  /** @param {Step} step */
  play(step) {
    if (this.clock?.left(this.turn) === 0) return this.#tick();
    const clock = this.clock?.press(this.turn);
    const node = this.tree.add(this.tree.end, step);
    if (clock !== undefined) Object.assign(node, { clock, data: [clockCommand(clock)] });
    return this.#commit(step);
  }

  /** Takes back a resignation, or else a person's last move and any reply to it. */
  takeBack() {
    const { tree, clock } = this;
    const resigned = tree.stated?.ending === "resignation";
    const last = pathTo(tree.end).findLast((node) => this.people.includes(sideOf(node)));
    tree.reopen();
    if (last?.parent && !resigned) last.parent.children = [];
    clock?.run();
    for (const side of resigned ? [] : SIDES) {
      const seconds = pathTo(tree.end).findLast((node) => sideOf(node) === side)?.clock;
      if (clock) clock.setting.left[side] = seconds ? 1000 * seconds : clock.setting.initial;
    }
    this.#commit();
  }

  /**
   * @param {Side} loser
   * @param {"resignation" | "time forfeit"} ending
   */
  async forfeit(loser, ending) {
    if (this.tree.verdict) return;
    const result = opponent(loser) === "w" ? "1-0" : "0-1";
    // The game is over at once, and the library's words for it follow.
    const stated = { result, ending, text: `${result}: ${ending}.` };
    this.tree.stated = stated;
    this.tree.tags.set("Termination", ending === "resignation" ? "normal" : ending);
    this.#commit();
    Object.assign(stated, new Tree(await ask("replay", { game: this.tree.given() })).stated);
    this.#events.changed();
  }

  /** @param {Step} [step] */
  #commit(step) {
    this.#proceed();
    this.#save();
    this.#events.changed(step);
  }

  #save() {
    this.slot.save({ game: this.tree.given(), match: this.match });
  }

  /** The clock starts once each side has moved. */
  #proceed() {
    const signal = this.#turn.restart();
    const playing = !this.paused && !this.tree.verdict;
    const level = this.match.levels[this.turn];
    this.clock?.run(playing && pathTo(this.tree.end).length >= 2 ? this.turn : undefined);
    if (!playing || level === null) return;
    this.#think(level, signal).catch((error) => {
      if (signal.aborted) return;
      this.pause();
      this.#events.failed(error);
    });
  }

  /**
   * @param {number} level
   * @param {AbortSignal} signal
   */
  async #think(level, signal) {
    const left = this.clock?.left(this.turn) ?? Infinity;
    const limit = this.clock?.running
      ? { clock: [Math.floor(left), this.clock.setting.increment] }
      : { milliseconds: Math.floor(Math.min(THINKING, left / 20)) };
    const [found] = await Promise.all([
      ask("search", { line: this.tree.lineTo(this.tree.end), level, ...limit }, { signal }),
      pause(Math.min(this.people.length > 0 ? REPLYING : WATCHED, left / 60), signal),
    ]);
    signal.throwIfAborted();
    this.play(found.lines[0].steps[0]);
  }

  #tick() {
    if (this.clock?.left(this.turn) === 0) this.forfeit(this.turn, "time forfeit").catch(this.#events.failed);
    else this.#events.ticked();
  }

  /** With these, `crossroads play --resume` goes on with a game against the engine. */
  #writeTags() {
    const [{ tags }, { levels, clock }, now] = [this.tree, this.match, new Date()];
    const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
    tags.set("Date", date.map((part) => String(part).padStart(2, "0")).join("."));
    for (const side of SIDES) {
      const [tag, level] = [side === "w" ? "White" : "Black", levels[side]];
      if (this.people.length < 2) tags.set(tag, level === null ? "Player" : `Crossroads, level ${level}`);
      if (this.people.length === 1 && level !== null) tags.set("EngineLevel", String(level));
      tags.set(`${tag}Type`, level === null ? "human" : "program");
    }
    if (clock) tags.set("TimeControl", `${clock.initial / 1000}+${clock.increment / 1000}`);
  }
}
