// The board: what it shows, to the eye and to a screen reader. `gestures.js` makes it answer.

import { fill, h, svg } from "../ui/dom.js";
import { drawArrow } from "./arrows.js";
import { pieceName } from "./legend.js";
import { Pieces, place } from "./pieces.js";
import {
  FILES,
  RANKS,
  RIVER,
  cornerOf,
  endsOf,
  opponent,
  ownerOf,
  placementOf,
  sideName,
  squareAt,
  turnOf,
} from "./squares.js";
/** @import { Side, Step } from "../api/types.js" */
/** @import { Arrow } from "./arrows.js" */
/** @import { Placement } from "./squares.js" */

/**
 * @typedef {object} BoardState
 * @property {string} fen
 * @property {boolean} check
 * @property {string} lastMove In UCI, or empty.
 * @property {string} premove
 * @property {{ text: string, kind: string } | undefined} badge The last move's mark.
 * @property {Side} orientation The side at the bottom.
 * @property {Side[]} movable The sides whose pieces can be picked up.
 * @property {Step[]} moves The legal ones, once they are known.
 * @property {string} selected
 * @property {Arrow[]} arrows
 * @property {Arrow[]} drawn The player's own, which last until the position changes.
 */

export class Board {
  /** @type {BoardState} */
  state = {
    fen: "6/6/6/6/6/6/6/6 w",
    check: false,
    lastMove: "",
    premove: "",
    badge: undefined,
    orientation: "w",
    movable: [],
    moves: [],
    selected: "",
    arrows: [],
    drawn: [],
  };
  /** @type {Placement} */
  placement = new Map();
  pieces = new Pieces();
  /** From the top left. */
  cells = Array.from({ length: RANKS * FILES.length }, () => h("div", { role: "gridcell", tabindex: -1 }));
  field = h("div", { class: "field" });
  element = h("div", { class: "board" });
  /** @type {((square: string) => void) | undefined} Called when another square is selected, or none. */
  onSelect;
  /** @type {((drawn: Arrow[]) => unknown) | undefined} Keeps what the user draws. Without it, a click erases that. */
  onDraw;
  #reportedSelection = "";
  #goals = [h("div"), h("div")];
  #marks = h("div", { class: "marks", "aria-hidden": "true" });
  #arrows = svg("svg", { class: "arrows", viewBox: `0 0 ${FILES.length} ${RANKS + RIVER}`, "aria-hidden": "true" });
  #shown = "";
  #summary = h("p", { class: "unseen" });

  constructor() {
    const row = (/** @type {number} */ index) => this.cells.slice(index * FILES.length, (index + 1) * FILES.length);
    const rows = Array.from({ length: RANKS }, (_, index) => h("div", { role: "row" }, ...row(index)));
    const river = h("div", { class: "river", "aria-hidden": "true" }, h("span", {}, "river"));
    const grid = h("div", { role: "grid", "aria-label": "Board. The river is between ranks 4 and 5" }, ...rows);
    this.field.append(river, grid, this.pieces.element, this.#arrows, this.#marks);
    this.element.append(this.#goals[0], this.field, this.#goals[1], this.#summary);
    this.cells[(RANKS - 2) * FILES.length].tabIndex = 0;
    this.set({});
  }

  /** @param {Partial<BoardState>} changes */
  set(changes) {
    const moved = changes.fen !== undefined && changes.fen !== this.state.fen;
    const state = Object.assign(this.state, moved && { moves: [], drawn: [] }, changes);
    const held = this.placement.get(state.selected);
    this.placement = placementOf(state.fen);
    // A piece stays in the hand while the opponent moves.
    const lost = moved && this.placement.get(state.selected) !== held;
    if (lost || !this.canMove(state.selected)) state.selected = "";

    if (this.element.dataset.orientation !== state.orientation) this.#turn(state.orientation);
    this.cells.forEach((cell, index) => this.#drawCell(cell, index % FILES.length, Math.floor(index / FILES.length)));
    this.pieces.show(this.placement, state.orientation);
    this.setArrows(state.arrows);
    fill(this.#marks, [state.lastMove && state.badge && this.#badge(state.badge)]);
    const pieces = [...this.placement].map(([square, letter]) => `${pieceName(letter)} ${square}`);
    this.#summary.textContent = `${pieces.sort().reverse().join(", ")}.`;
    if (state.selected !== this.#reportedSelection) {
      this.#reportedSelection = state.selected;
      this.onSelect?.(state.selected);
    }
  }

  /**
   * Changes only the arrows, which a search does many times a second.
   * @param {Arrow[]} arrows
   */
  setArrows(arrows) {
    const { drawn, orientation } = Object.assign(this.state, { arrows });
    const shown = JSON.stringify([arrows, drawn, orientation]);
    if (shown !== this.#shown)
      fill(
        this.#arrows,
        [...arrows, ...drawn].map((arrow) => drawArrow(arrow, orientation)),
      );
    this.#shown = shown;
  }

  /** @param {string} square */
  canMove(square) {
    const letter = this.placement.get(square);
    return letter !== undefined && this.state.movable.includes(ownerOf(letter));
  }

  /** @param {Side} orientation */
  #turn(orientation) {
    this.element.dataset.orientation = orientation;
    this.#goals.forEach((goal, index) => {
      const side = index === 0 ? orientation : opponent(orientation);
      goal.className = `goal ${side}`;
      fill(goal, [h("span", {}, `${sideName(side)}’s goal`)]);
    });
  }

  /**
   * @param {HTMLElement} cell
   * @param {number} column
   * @param {number} row
   */
  #drawCell(cell, column, row) {
    const { orientation, check, fen, lastMove, moves, premove, selected } = this.state;
    const square = squareAt(column, row, orientation);
    const letter = this.placement.get(square);
    const move = selected ? moves.find(({ uci }) => uci.startsWith(selected + square)) : undefined;
    const losing = move?.outcome?.ending === "repetition";
    const checked = check && letter === (turnOf(fen) === "w" ? "K" : "k");
    const marks = {
      dark: (column + row) % 2 === 0,
      "last-move": endsOf(lastMove).includes(square),
      premove: endsOf(premove).includes(square),
      movable: this.canMove(square),
      occupied: letter,
      target: move,
      losing,
      checked,
    };
    cell.className = Object.entries(marks)
      .flatMap(([name, on]) => (on ? [name] : []))
      .join(" ");
    Object.assign(cell.dataset, {
      square,
      rank: column === 0 ? square[1] : "",
      file: row === RANKS - 1 ? square[0] : "",
    });
    const words = [square, letter && pieceName(letter), checked && "in check", move && "legal move", losing && "loses"];
    cell.setAttribute("aria-label", words.filter(Boolean).join(", "));
    cell.setAttribute("aria-selected", String(square === selected));
  }

  /** @param {{ text: string, kind: string }} badge */
  #badge({ text, kind }) {
    const element = h("div", { class: "badge" }, h("span", { class: kind }, text));
    place(element, cornerOf(endsOf(this.state.lastMove)[1], this.state.orientation));
    return element;
  }
}
