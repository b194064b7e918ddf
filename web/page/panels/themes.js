// The themes of the puzzles, and the list from which one is chosen.

import { pieceImage } from "../board/art.js";
import { placementOf } from "../board/squares.js";
import { card, fill, h } from "../ui/dom.js";
/** @import { Puzzle, Step } from "../api/types.js" */
/** @import { Progress } from "../game/progress.js" */

/** @type {Record<string, { title: string, piece: string, text: string }>} By the name that the suite has. */
export const THEMES = {
  race: {
    title: "Race",
    piece: "K",
    text: "Both kings are on their way. Get yours home first, or hold the other up for long enough.",
  },
  "cannon screen": {
    title: "Cannon screen",
    piece: "C",
    text: "A cannon attacks only over exactly one piece. Give one a screen, or spoil the screen that it has.",
  },
  "horse leg": {
    title: "Horse leg",
    piece: "H",
    text: "A piece next to a horse blocks its way. Stand on the leg of a horse, or step off it.",
  },
  stalemate: {
    title: "Stalemate",
    piece: "O",
    text: "A side with no legal move loses, even when it is not in check. Take the last move away.",
  },
  repetition: {
    title: "Repetition",
    piece: "V",
    text: "Whoever makes a position occur for the third time loses. Make your opponent repeat, or give way.",
  },
};

const RESULTS = { solved: "solved", helped: "solved with help", tried: "tried" };

/**
 * The moves that the side to move has in a line.
 * @param {Step[]} steps
 */
export const distanceOf = (steps) => Math.ceil(steps.length / 2);

/** @param {Puzzle} puzzle */
export const addressOf = ({ id }) => `#puzzles?id=${id}`;

/** Puzzles that have this share of their pieces on the same squares look alike. */
const TWIN_SHARE = 0.4;

/**
 * Whether one puzzle gives the other away, by its position or by the start of its solution.
 * @param {Puzzle} one
 * @param {Puzzle} other
 */
function areTwins(one, other) {
  const ours = placementOf(one.start.fen);
  const theirs = placementOf(other.start.fen);
  const shared = [...ours].filter(([square, letter]) => theirs.get(square) === letter).length;
  const startsAlike = one.steps.slice(0, 3).every((step, ply) => step.san === other.steps[ply]?.san);
  return startsAlike || shared >= TWIN_SHARE * Math.max(ours.size, theirs.size);
}

/**
 * The puzzles in their order, except that one which would follow its twin waits for a later place in its group.
 * @param {Puzzle[]} puzzles
 */
export function separateTwins(puzzles) {
  const groupOf = (/** @type {Puzzle} */ puzzle) => `${puzzle.theme} ${distanceOf(puzzle.steps)}`;
  return [...Map.groupBy(puzzles, groupOf).values()].flatMap((group) => {
    /** @type {Puzzle[]} */
    const ordered = [];
    while (group.length > 0) {
      const previous = ordered.at(-1);
      const index = group.findIndex((puzzle) => !previous || !areTwins(previous, puzzle));
      ordered.push(...group.splice(Math.max(0, index), 1));
    }
    return ordered;
  });
}

export class Themes {
  #themes = h("ol", { class: "contents" });
  #numbers = h("div", { class: "numbers" });
  element = card(
    "Puzzles",
    this.#themes,
    this.#numbers,
    h("p", { class: "key quiet" }, ...Object.entries(RESULTS).map(([name, text]) => h("span", { class: name }, text))),
  );
  /** @type {Puzzle[]} */
  all = [];
  #progress;
  #onChoose;

  /**
   * @param {Progress} progress
   * @param {(puzzle: Puzzle) => void} onChoose
   */
  constructor(progress, onChoose) {
    this.#progress = progress;
    this.#onChoose = onChoose;
    this.element.classList.add("themes");
  }

  /** @param {string} theme */
  of(theme) {
    return this.all.filter((puzzle) => puzzle.theme === theme);
  }

  /**
   * The next that is still unsolved, and no twin of this one if that can be helped: in the same theme, or else in any.
   * @param {Puzzle} puzzle
   */
  after(puzzle) {
    const index = this.all.indexOf(puzzle);
    const others = [...this.all.slice(index + 1), ...this.all.slice(0, index)];
    const open = others.filter((other) => !this.#isSolved(other));
    const candidates = [...open.filter(({ theme }) => theme === puzzle.theme), ...open];
    if (candidates.length === 0) candidates.push(...others);
    return candidates.find((other) => !areTwins(puzzle, other)) ?? candidates[0];
  }

  /** @param {Puzzle} current */
  draw(current) {
    const controls = () => [...this.element.querySelectorAll("button")];
    const focused = controls().findIndex((control) => control === document.activeElement);
    fill(
      this.#themes,
      Object.keys(THEMES).map((theme) => this.#theme(theme, current)),
    );
    const numbered = this.of(current.theme).map((puzzle, index) => ({ puzzle, number: index + 1 }));
    const groups = [...Map.groupBy(numbered, ({ puzzle }) => distanceOf(puzzle.steps))].flatMap(([distance, group]) => [
      h("h3", {}, `Win in ${distance}`),
      ...group.map(({ puzzle, number }) => this.#number(puzzle, number, current)),
    ]);
    fill(this.#numbers, groups);
    controls()[focused]?.focus({ preventScroll: true });
  }

  /** @param {Puzzle} puzzle */
  #isSolved({ id }) {
    return (this.#progress.of(id) ?? "tried") !== "tried";
  }

  /**
   * @param {string} theme
   * @param {Puzzle} current
   */
  #theme(theme, current) {
    const [{ title, piece }, puzzles] = [THEMES[theme], this.of(theme)];
    const open = puzzles.filter((puzzle) => !this.#isSolved(puzzle));
    const attributes = {
      onclick: () => this.#onChoose(open[0] ?? puzzles[0]),
      "aria-current": theme === current.theme && "true",
    };
    const tally = h("small", {}, `${puzzles.length - open.length} of ${puzzles.length}`);
    const words = [h("span", {}, title), tally, h("span", { class: "unseen" }, "solved")];
    return h("li", {}, h("button", attributes, pieceImage(piece), ...words));
  }

  /**
   * @param {Puzzle} puzzle
   * @param {number} number
   * @param {Puzzle} current
   */
  #number(puzzle, number, current) {
    const result = this.#progress.of(puzzle.id);
    const attributes = {
      class: result,
      onclick: () => this.#onChoose(puzzle),
      "aria-current": puzzle === current && "true",
      "aria-label": `Puzzle ${number}${result ? `, ${RESULTS[result]}` : ""}`,
    };
    return h("button", attributes, String(number));
  }
}
