// A game being played: its players, its clock, the engine's turns and its place in the store.
//
// The tab that saved the game last owns it. Resuming saves, and so takes the game over. A session that finds another
// tab's save in the store stops, and never saves again.

import { ask } from "../api/ask.js";
import { watchBackEnd } from "../api/watchdog.js";
import { opponent, turnOf } from "../board/squares.js";
import { Task, pause } from "../ui/task.js";
import { Clock, clockCommand } from "./clock.js";
import { engineName } from "./levels.js";
import { sideOf } from "./node.js";
import { Slot } from "./store.js";
import { loadTree, toStoredGame } from "./stored-game.js";
/** @import { Side, Step } from "../api/types.js" */
/** @import { GameRecord } from "./record.js" */
/** @import { Match } from "./stored-game.js" */
/** @import { Tree } from "./tree.js" */

/** The most that the engine spends on a move without a clock. Only the top levels need it. */
const THINKING_MILLISECONDS = 1500;
/** The least that it seems to spend against a person, and against another level, so that a move can be followed. */
const REPLY_MILLISECONDS = 350;
const WATCHED_MILLISECONDS = 750;
/** A move's clock is recorded in tenths of a second, so one that reads zero had up to this much left. */
const CLOCK_PRECISION_MILLISECONDS = 100;

/** @type {Side[]} */
const SIDES = ["w", "b"];

/**
 * @typedef {object} Events
 * @property {(step?: Step) => void} changed
 * @property {() => void} ticked
 * @property {(error: unknown) => void} failed The game is paused.
 * @property {() => void} superseded The game was changed or deleted elsewhere, and this session has stopped.
 */

/**
 * The tags of a new game. With them, `crossroads play --resume` goes on with a game against the engine.
 * @param {Match} match
 */
function tagsOf({ levels, clock }) {
  const now = new Date();
  const date = [now.getFullYear(), now.getMonth() + 1, now.getDate()];
  /** @type {Record<string, string>} */
  const tags = { Date: date.map((part) => String(part).padStart(2, "0")).join(".") };
  for (const side of SIDES) {
    const tag = side === "w" ? "White" : "Black";
    const level = levels[side];
    const facesEngine = levels[opponent(side)] !== null;
    if (level !== null) tags[tag] = engineName(level);
    else if (facesEngine) tags[tag] = "Player";
    if (level !== null && !facesEngine) tags.EngineLevel = String(level);
    tags[`${tag}Type`] = level === null ? "human" : "program";
  }
  if (clock) tags.TimeControl = `${clock.initial / 1000}+${clock.increment / 1000}`;
  return tags;
}

export class GameSession {
  /** Whether the player has begun or resumed the game in this tab, and has not paused it since. */
  #isRunning = false;
  /** Whether a dialog covers the board. The game then waits, and goes on by itself afterwards. */
  #isCovered = false;
  /** Whether a player has resigned or run out of time, and the library is being asked for the verdict. */
  #isEnding = false;
  /** The engine's search and the watch on the back end, for the present move. */
  #turnTask = new Task();
  #events;

  /**
   * @param {Tree} tree
   * @param {Match} match
   * @param {Events} events
   * @param {Slot} [slot] Where it was stored, unless it is new.
   */
  constructor(tree, match, events, slot) {
    this.tree = tree;
    this.match = structuredClone(match);
    this.slot = slot ?? new Slot();
    this.clock = this.match.clock && new Clock(this.match.clock, () => this.#tick());
    this.#events = events;
    if (!slot) tree.setRecord(tree.record.withTags(tagsOf(match)));
  }

  get record() {
    return this.tree.record;
  }

  get turn() {
    return turnOf(this.tree.end.fen);
  }

  get people() {
    return SIDES.filter((side) => this.match.levels[side] === null);
  }

  /** A game without a clock that waits for a person's move has nothing to pause. */
  get isPaused() {
    const wouldGoOn = this.clock !== undefined || !this.people.includes(this.turn);
    return !this.#isRunning && !this.record.verdict && wouldGoOn;
  }

  /** A finished game stays as it was played. */
  get canTakeBack() {
    return !this.record.verdict && !this.#isEnding && this.#lastMoveByPerson() >= 0;
  }

  resume() {
    if (this.record.verdict || !this.#checkOwnership()) return;
    this.#isRunning = true;
    this.#save();
    this.#proceed();
  }

  pause() {
    const hasUnsavedTime = this.#isRunning && this.clock !== undefined && !this.record.verdict;
    this.#isRunning = false;
    this.#proceed();
    if (hasUnsavedTime && !this.slot.isStale) this.#save();
  }

  /** @param {boolean} isCovered */
  setCovered(isCovered) {
    if (isCovered === this.#isCovered) return;
    this.#isCovered = isCovered;
    this.#proceed();
  }

  /**
   * Plays a person's or the engine's move. It comes too late if the clock has run out.
   * @param {Step} step
   */
  play({ uci, san, fen, check, outcome }) {
    if (this.isPaused || this.record.verdict || this.#isEnding || !this.#checkOwnership()) return;
    if (this.clock?.left(this.turn) === 0) return this.#tick();
    const step = { uci, san, fen, check, outcome };
    const clock = this.clock?.press(this.turn);
    const data = clock === undefined ? [] : [clockCommand(clock)];
    this.#isRunning = true;
    this.#commit(this.record.withMove({ ...step, clock, data }), step);
  }

  /** Takes back a person's last move and any reply to it, and sets the clocks to what they were before it. */
  takeBack() {
    if (!this.canTakeBack || !this.#checkOwnership()) return;
    const record = this.record.withFirstMoves(this.#lastMoveByPerson());
    for (const side of SIDES) {
      const seconds = record.moves.findLast((move) => sideOf(move) === side)?.clock;
      this.clock?.set(side, seconds === undefined ? undefined : Math.max(1000 * seconds, CLOCK_PRECISION_MILLISECONDS));
    }
    this.#commit(record);
  }

  /**
   * Ends the game. The library gives the verdict, so no game is lost while the back end is away.
   * @param {Side} loser
   * @param {"normal" | "time forfeit"} termination PGN's word for it. A resignation is normal.
   */
  async forfeit(loser, termination) {
    if (this.record.verdict || this.#isEnding) return;
    this.#isEnding = true;
    try {
      const record = this.record.withTags({ Termination: termination });
      const result = loser === "w" ? "0-1" : "1-0";
      const game = { ...this.tree.given(), tags: [...new Map(record.tags)], result };
      const { verdict } = await loadTree(game);
      // The game is paused, with time on the clock again, if the back end took too long to answer.
      const stillHolds = termination === "normal" || this.clock?.left(loser) === 0;
      if (verdict && stillHolds && this.#checkOwnership()) this.#commit(record.withVerdict(verdict));
    } catch (error) {
      this.#fail(error);
    } finally {
      this.#isEnding = false;
    }
  }

  #lastMoveByPerson() {
    return this.record.moves.findLastIndex((move) => this.people.includes(sideOf(move)));
  }

  /** Stops unless this tab still owns the game, and says whether it does. */
  #checkOwnership() {
    if (!this.slot.isStale) return true;
    this.pause();
    this.#events.superseded();
    return false;
  }

  /**
   * @param {GameRecord} record
   * @param {Step} [step] The move that is new in it.
   */
  #commit(record, step) {
    // The clock is stopped first, so that its last reading is saved.
    this.clock?.run();
    this.tree.setRecord(record);
    this.#save();
    this.#proceed();
    this.#events.changed(step);
  }

  #save() {
    this.slot.save(toStoredGame(this.tree, structuredClone(this.match)));
  }

  /** @param {unknown} error */
  #fail(error) {
    this.clock?.cancel();
    this.pause();
    this.#events.failed(error);
  }

  /** Starts or stops the clock and the engine. The clock starts once each side has moved. */
  #proceed() {
    const signal = this.#turnTask.restart();
    const { clock, turn } = this;
    const goesOn = this.#isRunning && !this.#isCovered && !this.record.verdict;
    clock?.run(goesOn && this.record.moves.length >= 2 ? turn : undefined);
    if (clock?.running) {
      // Time is charged for good only once the back end is known to have been there.
      watchBackEnd(signal, { answered: () => clock.run(turn), lost: (error) => this.#fail(error) });
    }
    const level = this.match.levels[turn];
    if (goesOn && level !== null) this.#think(level, signal).catch((error) => signal.aborted || this.#fail(error));
  }

  /**
   * @param {number} level
   * @param {AbortSignal} signal
   */
  async #think(level, signal) {
    const left = this.clock?.left(this.turn) ?? Infinity;
    const limit = this.clock?.running
      ? { clock: [Math.floor(left), this.clock.setting.increment] }
      : { milliseconds: Math.floor(Math.min(THINKING_MILLISECONDS, left / 20)) };
    const shortest = this.people.length > 0 ? REPLY_MILLISECONDS : WATCHED_MILLISECONDS;
    const [found] = await Promise.all([
      ask("search", { line: this.tree.lineTo(this.tree.end), level, ...limit }, { signal }),
      pause(Math.min(shortest, left / 60), signal),
    ]);
    signal.throwIfAborted();
    this.play(found.lines[0].steps[0]);
  }

  #tick() {
    this.#events.ticked();
    if (this.clock?.left(this.turn) === 0) this.forfeit(this.turn, "time forfeit");
  }
}
