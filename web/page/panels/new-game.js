// The choices for a new game.

import { rules } from "../board/legend.js";
import { treeAt } from "../game/link.js";
import { choice } from "../ui/buttons.js";
import { dialog, field } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { recall, remember } from "../ui/settings.js";
/** @import { Match } from "../game/stored-game.js" */
/** @import { Tree } from "../game/tree.js" */

export const FULL_STRENGTH = 20;
const USUAL = { opponent: "engine", side: "w", level: -10, other: 2, timed: "no", minutes: 5, seconds: 3 };

/** @type {[number, string][]} Each name, with the last level that has it. */
const NAMES = [
  [-14, "gentle"],
  [-6, "easy"],
  [2, "medium"],
  [9, "hard"],
  [19, "very hard"],
  [FULL_STRENGTH, "full strength"],
];

/** @param {number} level */
const levelText = (level) => `${String(level).replace("-", "−")}, ${NAMES.find(([last]) => level <= last)?.[1]}`;

/** @param {number} value */
function levelSlider(value) {
  const input = h("input", { type: "range", min: -FULL_STRENGTH, max: FULL_STRENGTH, value });
  const [name, shown] = [h("span"), h("b", { "aria-hidden": "true" })];
  const update = () => input.setAttribute("aria-valuetext", (shown.textContent = levelText(input.valueAsNumber)));
  input.addEventListener("input", update);
  update();
  return { input, name, element: h("label", { class: "field" }, h("span", {}, name, " ", shown), input) };
}

/**
 * @param {typeof USUAL} choices
 * @returns {Match}
 */
function matchOf({ opponent, side, level, other, timed, minutes, seconds }) {
  const white = side === "random" ? Math.random() < 0.5 : side === "w";
  const against = white ? { w: null, b: level } : { w: level, b: null };
  const levels = opponent === "friend" ? { w: null, b: null } : opponent === "watch" ? { w: level, b: other } : against;
  const initial = Math.round(60_000 * minutes);
  const clock = { initial, increment: Math.round(1000 * seconds), left: { w: initial, b: initial } };
  return { levels, clock: timed === "yes" ? clock : undefined };
}

/** The game that a first visit opens with. */
export const firstMatch = () => matchOf(USUAL);

/**
 * @param {string} fen
 * @param {(tree: Tree, match: Match) => void} start
 */
export function chooseGame(fen, start) {
  const last = { ...USUAL, ...recall("newGame", USUAL) };
  const opponent = choice(
    "Opponent",
    { engine: "The engine", friend: "A friend", watch: "Watch engines" },
    last.opponent,
  );
  const side = choice("Your side", { w: "White", b: "Red", random: "Random" }, last.side);
  const [level, other] = [last.level, last.other].map(levelSlider);
  const timed = choice("Clock", { no: "None", yes: "Timed" }, last.timed);
  const minutes = h("input", { type: "number", min: 0.05, max: 600, step: "any", required: true, value: last.minutes });
  const seconds = h("input", { type: "number", min: 0, max: 600, step: "any", required: true, value: last.seconds });
  const times = h("div", { class: "row" }, field("Minutes each", minutes), field("Seconds added a move", seconds));
  const position = h("input", {
    value: fen === rules.start ? "" : fen,
    placeholder: "The usual start",
    spellcheck: "false",
  });

  const parts = [opponent.element, side.element, level.element, other.element, timed.element, times];
  const form = h("div", { class: "stack" }, ...parts, field("Start from a FEN", position));
  const update = () => {
    side.element.hidden = opponent.value !== "engine";
    level.element.hidden = opponent.value === "friend";
    other.element.hidden = opponent.value !== "watch";
    [level.name.textContent, other.name.textContent] = [
      other.element.hidden ? "Level" : "White’s level",
      "Red’s level",
    ];
    times.hidden = minutes.disabled = seconds.disabled = timed.value === "no";
  };
  form.addEventListener("change", update);
  update();

  const run = async () => {
    const tree = await treeAt(position.value.trim() || rules.start);
    if (tree.verdict) throw new Error(`The game is already over in this position. ${tree.verdict.text}`);
    const choices = {
      opponent: opponent.value,
      side: side.value,
      level: level.input.valueAsNumber,
      other: other.input.valueAsNumber,
      timed: timed.value,
      minutes: minutes.valueAsNumber || USUAL.minutes,
      seconds: seconds.valueAsNumber || 0,
    };
    remember("newGame", choices);
    start(tree, matchOf(choices));
  };
  return dialog("New game", [form], { label: "Start", run });
}
