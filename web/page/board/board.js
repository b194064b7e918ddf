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
 * @typedef {object} Scene
 * @property {string} fen
 * @property {boolean} check
 * @property {string} last The last move, or nothing.
 * @property {string} premove
 * @property {{ text: string, kind: string } | undefined} badge The last move's mark.
 * @property {Side} bottom
 * @property {Side[]} movable The sides whose pieces can be picked up.
 * @property {Step[]} moves The legal ones, once they are known.
 * @property {string} selected
 * @property {Arrow[]} arrows
 * @property {Arrow[]} drawn The player's own, which last until the position changes.
 */

export class Board {
  /** @type {Scene} */
  scene = {
    fen: "6/6/6/6/6/6/6/6 w",
    check: false,
    last: "",
    premove: "",
    badge: undefined,
    bottom: "w",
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

  /** @param {Partial<Scene>} changes */
  set(changes) {
    const moved = changes.fen !== undefined && changes.fen !== this.scene.fen;
    const scene = Object.assign(this.scene, moved && { moves: [], drawn: [] }, changes);
    const held = this.placement.get(scene.selected);
    this.placement = placementOf(scene.fen);
    // A piece stays in the hand while the opponent moves.
    const lost = moved && this.placement.get(scene.selected) !== held;
    if (lost || !this.canMove(scene.selected)) scene.selected = "";

    if (this.element.dataset.bottom !== scene.bottom) this.#turn(scene.bottom);
    this.cells.forEach((cell, index) => this.#drawCell(cell, index % FILES.length, Math.floor(index / FILES.length)));
    this.pieces.show(this.placement, scene.bottom);
    this.point(scene.arrows);
    fill(this.#marks, [scene.last && scene.badge && this.#badge(scene.badge)]);
    const pieces = [...this.placement].map(([square, letter]) => `${pieceName(letter)} ${square}`);
    this.#summary.textContent = `${pieces.sort().reverse().join(", ")}.`;
  }

  /**
   * Changes only the arrows, which a search does many times a second.
   * @param {Arrow[]} arrows
   */
  point(arrows) {
    const { drawn, bottom } = Object.assign(this.scene, { arrows });
    const shown = JSON.stringify([arrows, drawn, bottom]);
    if (shown !== this.#shown)
      fill(
        this.#arrows,
        [...arrows, ...drawn].map((arrow) => drawArrow(arrow, bottom)),
      );
    this.#shown = shown;
  }

  /** @param {string} square */
  canMove(square) {
    const letter = this.placement.get(square);
    return letter !== undefined && this.scene.movable.includes(ownerOf(letter));
  }

  /** @param {Side} bottom */
  #turn(bottom) {
    this.element.dataset.bottom = bottom;
    this.#goals.forEach((goal, index) => {
      const side = index === 0 ? bottom : opponent(bottom);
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
    const { bottom, check, fen, last, moves, premove, selected } = this.scene;
    const square = squareAt(column, row, bottom);
    const letter = this.placement.get(square);
    const move = selected ? moves.find(({ uci }) => uci.startsWith(selected + square)) : undefined;
    const losing = move?.outcome?.ending === "repetition";
    const checked = check && letter === (turnOf(fen) === "w" ? "K" : "k");
    const marks = {
      dark: (column + row) % 2 === 0,
      last: endsOf(last).includes(square),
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
    place(element, cornerOf(endsOf(this.scene.last)[1], this.scene.bottom));
    return element;
  }
}
