// Moving pieces by dragging, by two clicks or by the keys, and drawing arrows with the right button.

import { place } from "./pieces.js";
import { FILES, RANKS, RIVER, squareAt } from "./squares.js";
/** @import { Arrow } from "./arrows.js" */
/** @import { Board } from "./board.js" */

/**
 * @typedef {object} Handlers
 * @property {(from: string, to: string) => void} [move] The move need not be legal.
 * @property {(square: string) => void} [touch] A square was chosen, but not as a move's target.
 * @property {(from: string) => void} [discard] A piece was dropped off the board.
 */

/** @type {Record<string, [number, number] | undefined>} */
const DIRECTIONS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/**
 * The keys that are held choose an arrow's colour.
 * @param {PointerEvent} event
 * @returns {Arrow["kind"]}
 */
function colourOf({ shiftKey, ctrlKey, altKey }) {
  if (shiftKey || ctrlKey) return altKey ? "yellow" : "red";
  return altKey ? "blue" : "green";
}

export class Gestures {
  #board;
  #handlers;
  /** @type {{ from: string, piece: HTMLElement, again: boolean, x: number, y: number } | undefined} */
  #drag;
  #arrowFrom = "";
  #pressed = false;

  /**
   * @param {Board} board
   * @param {Handlers} handlers
   */
  constructor(board, handlers) {
    this.#board = board;
    this.#handlers = handlers;
    const { field } = board;
    field.addEventListener("pointerdown", (event) => event.isPrimary && this.#press(event));
    field.addEventListener("pointermove", (event) => event.isPrimary && this.#carry(event));
    field.addEventListener("pointerup", (event) => event.isPrimary && this.#release(event));
    field.addEventListener("pointercancel", () => this.#putDown());
    field.addEventListener("contextmenu", (event) => event.preventDefault());
    // A click must not focus a square, or the arrow keys would stop stepping through the game.
    field.addEventListener("mousedown", (event) => event.preventDefault());
    field.addEventListener("click", (event) => {
      // A screen reader clicks without pressing.
      const square = /** @type {HTMLElement} */ (event.target).dataset.square;
      if (square && (!this.#pressed || event.detail === 0)) this.#toggle(square);
      this.#pressed = false;
    });
    board.cells.forEach((cell, index) => cell.addEventListener("keydown", (event) => this.#key(event, index)));
  }

  /** @param {string} square */
  #choose(square) {
    const { selected } = this.#board.state;
    if (selected && !this.#board.canMove(square)) return this.#move(selected, square);
    this.#board.set({ selected: square, drawn: this.#board.onDraw ? this.#board.state.drawn : [] });
    return this.#handlers.touch?.(square);
  }

  /** @param {string} square */
  #toggle(square) {
    if (this.#board.state.selected === square) this.#board.set({ selected: "" });
    else this.#choose(square);
  }

  /**
   * @param {string} from
   * @param {string} to
   */
  #move(from, to) {
    this.#board.state.selected = "";
    this.#handlers.move?.(from, to);
    this.#board.set({});
  }

  /** @param {PointerEvent} event */
  #locate(event) {
    const box = this.#board.field.getBoundingClientRect();
    const size = box.width / FILES.length;
    const [x, y] = [(event.clientX - box.left) / size, (event.clientY - box.top) / size];
    const [column, row] = [
      Math.floor(x),
      Math.floor(y < (RANKS + RIVER) / 2 ? Math.min(y, RANKS / 2 - 1) : Math.max(y - RIVER, RANKS / 2)),
    ];
    const inside = column >= 0 && column < FILES.length && row >= 0 && row < RANKS;
    return { x, y, square: inside ? squareAt(column, row, this.#board.state.orientation) : "" };
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const { square, x, y } = this.#locate(event);
    if (!square) return;
    this.#pressed = true;
    this.#board.field.setPointerCapture(event.pointerId);
    if (event.button === 2) this.#arrowFrom = square;
    if (event.button !== 0) return;
    const again = this.#board.state.selected === square;
    this.#choose(square);
    const piece = this.#board.pieces.on(square);
    if (piece && this.#board.state.selected === square) this.#drag = { from: square, piece, again, x, y };
  }

  /** @param {PointerEvent} event */
  #carry(event) {
    const drag = this.#drag;
    if (!drag) return;
    const { x, y, square } = this.#locate(event);
    if (Math.hypot(x - drag.x, y - drag.y) > 0.08) drag.piece.classList.add("held");
    if (!drag.piece.classList.contains("held")) return;
    place(drag.piece, { x: x - 0.5, y: y - 0.5 });
    for (const cell of this.#board.cells) cell.classList.toggle("over", cell.dataset.square === square);
  }

  /** @param {PointerEvent} event */
  #release(event) {
    const [{ square }, drag, from] = [this.#locate(event), this.#drag, this.#arrowFrom];
    this.#putDown();
    if (from && square) this.#draw({ uci: from + square, kind: colourOf(event) });
    if (!drag || this.#board.state.selected !== drag.from) return;
    if (!square) this.#handlers.discard?.(drag.from);
    else if (square !== drag.from) this.#move(drag.from, square);
    else if (drag.again) this.#board.set({ selected: "" });
  }

  #putDown() {
    this.#drag?.piece.classList.remove("held");
    this.#drag = undefined;
    this.#arrowFrom = "";
    this.#board.set({});
  }

  /** @param {Arrow} arrow It is erased if it is there already. */
  #draw(arrow) {
    const before = this.#board.state.drawn;
    const others = before.filter(({ uci }) => uci !== arrow.uci);
    const erases = before.some(({ uci, kind }) => uci === arrow.uci && kind === arrow.kind);
    const drawn = erases ? others : [...others, arrow];
    this.#board.set({ drawn });
    this.#board.onDraw?.(drawn);
  }

  /**
   * @param {KeyboardEvent} event
   * @param {number} index
   */
  #key(event, index) {
    const { cells } = this.#board;
    const direction = DIRECTIONS[event.key];
    if (direction) {
      const column = (index % FILES.length) + direction[0];
      const next = column >= 0 && column < FILES.length && cells[index + direction[0] + direction[1] * FILES.length];
      if (next) for (const cell of cells) cell.tabIndex = cell === next ? 0 : -1;
      if (next) next.focus();
    } else if (event.key === "Enter" || event.key === " ") this.#toggle(cells[index].dataset.square ?? "");
    else if (event.key === "Escape") this.#board.set({ selected: "" });
    else return;
    event.preventDefault();
  }
}
