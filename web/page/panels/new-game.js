// The choices for a new game.

import { rules } from "../board/legend.js";
import { FULL_STRENGTH, NAMED_LEVELS } from "../game/levels.js";
import { treeAt } from "../game/link.js";
import { choice } from "../ui/buttons.js";
import { dialog, field } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { recall, remember } from "../ui/settings.js";
/** @import { Match } from "../game/stored-game.js" */
/** @import { Tree } from "../game/tree.js" */

const DEFAULTS = {
  opponent: "engine",
  side: "w",
  level: -10,
  /** Red's level, when two engines play. */
  other: 2,
  timed: "no",
  minutes: 5,
  seconds: 3,
  whiteName: "",
  redName: "",
};

/** Each side's minutes, and the seconds that a move adds. */
const TIME_CONTROLS = ["1+0", "3+2", "5+3", "10+0", "15+10", "30+0"];

/**
 * The named levels, and a slider for all the others.
 * @param {number} level
 */
function levelPicker(level) {
  const names = [...NAMED_LEVELS.values()];
  const labels = { ...Object.fromEntries(names.map((name) => [name, name])), other: "Other level" };
  const named = choice("Level", labels, NAMED_LEVELS.get(level) ?? "other");
  named.element.classList.add("presets");
  const slider = h("input", { type: "range", min: -FULL_STRENGTH, max: FULL_STRENGTH, value: level });
  const shown = h("b", { "aria-hidden": "true" });
  const custom = h("label", { class: "field" }, h("span", {}, "Skill level ", shown), slider);
  const update = () => {
    const chosen = [...NAMED_LEVELS].find(([, name]) => name === named.value);
    if (chosen) slider.valueAsNumber = chosen[0];
    custom.hidden = chosen !== undefined;
    shown.textContent = slider.value.replace("-", "−");
  };
  update();
  return {
    element: h("div", { class: "stack", oninput: update }, named.element, custom),
    legend: named.legend,
    value: () => slider.valueAsNumber,
  };
}

/**
 * The usual time controls, and two boxes for any other.
 * @param {typeof DEFAULTS} last
 */
function clockPicker(last) {
  const lastControl = `${last.minutes}+${last.seconds}`;
  const labels = {
    none: "No clock",
    ...Object.fromEntries(TIME_CONTROLS.map((name) => [name, name])),
    other: "Other time",
  };
  const chosen = last.timed === "no" ? "none" : TIME_CONTROLS.includes(lastControl) ? lastControl : "other";
  const preset = choice("Minutes each + seconds added a move", labels, chosen);
  preset.element.classList.add("presets");
  const minutes = h("input", { type: "number", min: 0.05, max: 600, step: "any", required: true, value: last.minutes });
  const seconds = h("input", { type: "number", min: 0, max: 600, step: "any", required: true, value: last.seconds });
  const custom = h("div", { class: "row" }, field("Minutes each", minutes), field("Seconds added a move", seconds));
  const update = () => {
    if (TIME_CONTROLS.includes(preset.value)) [minutes.value, seconds.value] = preset.value.split("+");
    custom.hidden = minutes.disabled = seconds.disabled = preset.value !== "other";
  };
  update();
  return {
    element: h("div", { class: "stack", oninput: update }, preset.element, custom),
    value: () => ({
      timed: preset.value === "none" ? "no" : "yes",
      minutes: minutes.valueAsNumber || DEFAULTS.minutes,
      seconds: seconds.valueAsNumber || 0,
    }),
  };
}

/**
 * @param {typeof DEFAULTS} choices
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
export const firstMatch = () => matchOf(DEFAULTS);

/**
 * @param {string} fen
 * @param {(tree: Tree, match: Match) => void} start
 */
export function chooseGame(fen, start) {
  const last = { ...DEFAULTS, ...recall("newGame", DEFAULTS) };
  const opponents = { engine: "The engine", friend: "A friend", watch: "Watch engines" };
  const opponent = choice("Opponent", opponents, last.opponent);
  const side = choice("Your side", { w: "White", b: "Red", random: "Random" }, last.side);
  const whiteName = h("input", { value: last.whiteName, placeholder: "White", maxlength: 255 });
  const redName = h("input", { value: last.redName, placeholder: "Red", maxlength: 255 });
  const names = h("div", { class: "row" }, field("White’s name", whiteName), field("Red’s name", redName));
  const level = levelPicker(last.level);
  const other = levelPicker(last.other);
  const clock = clockPicker(last);
  const position = h("input", {
    value: fen === rules.start ? "" : fen,
    placeholder: "The usual start",
    spellcheck: "false",
  });

  const update = () => {
    side.element.hidden = opponent.value !== "engine";
    names.hidden = opponent.value !== "friend";
    level.element.hidden = opponent.value === "friend";
    other.element.hidden = opponent.value !== "watch";
    level.legend.textContent = opponent.value === "watch" ? "White’s level" : "Level";
    other.legend.textContent = "Red’s level";
  };
  update();
  const parts = [opponent.element, side.element, names, level.element, other.element, clock.element];
  const form = h("div", { class: "stack", onchange: update }, ...parts, field("Start from a FEN", position));

  const run = async () => {
    const tree = await treeAt(position.value.trim() || rules.start);
    if (tree.verdict) throw new Error(`The game is already over in this position. ${tree.verdict.text}`);
    const choices = {
      opponent: opponent.value,
      side: side.value,
      level: level.value(),
      other: other.value(),
      ...clock.value(),
      whiteName: whiteName.value.trim(),
      redName: redName.value.trim(),
    };
    remember("newGame", choices);
    if (choices.opponent === "friend") tree.setTags({ White: choices.whiteName, Black: choices.redName });
    start(tree, matchOf(choices));
  };
  return dialog("New game", [form], { label: "Start", run });
}
