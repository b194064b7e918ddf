// A chess clock. It is read from the system's timer, so a throttled timer only delays its face.

/** @import { Side } from "../api/types.js" */
/** @import { Match } from "./stored-game.js" */

export class Clock {
  /** @type {Side | undefined} */
  running;
  #since = 0;
  #timer = 0;
  #onTick;

  /**
   * @param {NonNullable<Match["clock"]>} setting Its times are kept up to date whenever the clock stops.
   * @param {() => void} onTick
   */
  constructor(setting, onTick) {
    this.setting = setting;
    this.#onTick = onTick;
  }

  /** @param {Side} side */
  left(side) {
    return Math.max(0, this.setting.left[side] - (side === this.running ? performance.now() - this.#since : 0));
  }

  /** @param {Side} [side] Without one, the clock stops. */
  run(side) {
    if (this.running) this.setting.left[this.running] = Math.round(this.left(this.running));
    this.running = side;
    this.#since = performance.now();
    clearInterval(this.#timer);
    if (side) this.#timer = window.setInterval(this.#onTick, 50);
  }

  /** Stops without charging the time since `run` was last called. */
  cancel() {
    this.running = undefined;
    this.run();
  }

  /**
   * Stops, and sets a side's time.
   * @param {Side} side
   * @param {number} [milliseconds]
   */
  set(side, milliseconds = this.setting.initial) {
    this.run();
    this.setting.left[side] = milliseconds;
  }

  /**
   * Ends a side's turn, and returns its seconds. A move made before the clock ran earns no increment.
   * @param {Side} side
   */
  press(side) {
    const ran = this.running === side;
    this.run();
    if (ran) this.setting.left[side] += this.setting.increment;
    return Math.floor(this.setting.left[side] / 100) / 10;
  }
}

/**
 * A clock's reading as PGN has it.
 * @param {number} seconds
 */
export function clockCommand(seconds) {
  const minutes = String(Math.floor(seconds / 60) % 60).padStart(2, "0");
  return `[%clk ${Math.floor(seconds / 3600)}:${minutes}:${(seconds % 60).toFixed(1).padStart(4, "0")}]`;
}
