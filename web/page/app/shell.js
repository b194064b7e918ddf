// What is around every view: the header, the help, the theme and the keys.

import { legend, rules } from "../board/legend.js";
import { choice, iconButton } from "../ui/buttons.js";
import { dialog, isDialogOpen } from "../ui/dialog.js";
import { fill, h, svg } from "../ui/dom.js";
import { notices } from "../ui/notice.js";
import { recall, remember } from "../ui/settings.js";

/** @typedef {{ title: string, element: HTMLElement, keys: Record<string, (() => unknown) | undefined> }} View */

/** Each key as it is shown, and what it does. Only those that the view has are listed. */
const KEYS = [
  ["ArrowLeft", "← →", "Step through the moves"],
  ["Home", "Home End", "Go to the first or last move"],
  ["ArrowUp", "↑ ↓", "Switch between variations"],
  ["f", "F", "Flip the board"],
  ["m", "M", "Type a move"],
  ["h", "H", "Ask for a hint"],
  ["s", "S", "Show the solution"],
  ["r", "R", "Try again"],
  ["n", "N", "Go to the next puzzle or game"],
  ["p", "P", "Go to the previous game"],
  ["o", "O", "Go to the other game of the pair"],
  ["e", "E", "Turn the engine on or off"],
  ["x", "X", "Show the opponent’s threat"],
  ["b", "B", "Play the engine’s best move"],
  ["Ctrl+z", "Ctrl+Z", "Undo an edit"],
  ["Ctrl+y", "Ctrl+Y", "Redo it"],
];

/**
 * A key's name in a view's `keys`. The Command key counts as Ctrl.
 * @param {KeyboardEvent} event
 */
function keyName({ key, ctrlKey, metaKey, shiftKey }) {
  return ctrlKey || metaKey ? `Ctrl+${shiftKey ? "Shift+" : ""}${key.toLowerCase()}` : key;
}

function applyTheme() {
  document.documentElement.dataset.theme = recall("theme", "system");
}

function switchTheme() {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  remember("theme", recall("theme", "system") !== "system" ? "system" : system === "dark" ? "light" : "dark");
  applyTheme();
}

export class Shell {
  /** @type {View | undefined} */
  view;
  #heading = h("h1", { class: "unseen", tabindex: -1 });
  #main = h("main");
  #links;

  /** @param {Record<string, string>} sections The header's links, by their address. */
  constructor(sections) {
    this.#links = Object.entries(sections).map(([name, label]) => h("a", { href: `#${name}` }, label));
    const mark = svg(
      "svg",
      { viewBox: "0 0 32 32", "aria-hidden": "true" },
      svg("circle", { cx: 16, cy: 16, r: 15 }),
      svg("path", {
        d: "M16 6.5v19M12.5 10 16 6.5l3.5 3.5M12.5 22l3.5 3.5 3.5-3.5M5.5 16q2.6-2.6 5.25 0t5.25 0 5.25 0 5.25 0",
      }),
    );
    const header = h(
      "header",
      {},
      h("p", { class: "brand" }, mark, h("span", {}, "Crossroads ", h("span", {}, "Chess"))),
      h("nav", { "aria-label": "Sections" }, ...this.#links),
      iconButton("help", "Pieces, rules and keys", () => this.#help()),
      iconButton("theme", "Light or dark", switchTheme),
    );
    applyTheme();
    document.getElementById("loading")?.remove();
    document.body.append(header, this.#main, notices);
    document.addEventListener("keydown", (event) => this.#key(event));
  }

  /**
   * @param {View} view
   * @param {string} section
   */
  show(view, section) {
    const changed = this.view !== view;
    const hadFocus = this.#main.contains(document.activeElement);
    this.view = view;
    document.title = `${view.title} · Crossroads Chess`;
    this.#heading.textContent = view.title;
    for (const link of this.#links) link.ariaCurrent = link.hash === `#${section}` ? "page" : null;
    if (!changed) return;
    fill(this.#main, [this.#heading, view.element]);
    window.scrollTo(0, 0);
    if (hadFocus) this.#heading.focus({ preventScroll: true });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const target = /** @type {HTMLElement} */ (event.target);
    if (event.key === "Escape" && target.closest(".typed")) target.blur();
    const name = keyName(event);
    // With nothing typed yet, the box for moves leaves the arrow keys and Undo to the game.
    const idle = target.closest(".typed") && target instanceof HTMLInputElement && !target.value && name.length > 1;
    const typing = target.matches("input:not([type=checkbox]), textarea, select") && !idle;
    if (typing || event.defaultPrevented || event.altKey || isDialogOpen()) return;
    const action = name === "?" ? () => this.#help() : this.view?.keys[name];
    if (action && action() !== false) event.preventDefault();
  }

  #help() {
    const keys = KEYS.filter(([key]) => this.view?.keys[key]).flatMap(([, shown, effect]) => [
      h("dt", {}, h("kbd", {}, shown)),
      h("dd", {}, effect),
    ]);
    const sound = choice("Sound", { on: "On", off: "Off" }, recall("sound", true) ? "on" : "off");
    sound.element.addEventListener("change", () => remember("sound", sound.value === "on"));
    return dialog("Pieces, rules and keys", [
      legend(true),
      h("ul", { class: "rules" }, ...rules.endings.map((rule) => h("li", {}, rule))),
      keys.length > 0 && h("dl", { class: "facts" }, ...keys),
      this.view?.keys.m &&
        h(
          "p",
          { class: "quiet" },
          "With the focus on the board, the arrow keys choose a square and Enter picks up or puts down. The right mouse button draws arrows, in other colours with Ctrl or Alt.",
        ),
      this.view?.keys.m && sound.element,
    ]);
  }
}
