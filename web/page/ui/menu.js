// A menu that pops up beside an element.

import { icon } from "./buttons.js";
import { h } from "./dom.js";
import { report } from "./notice.js";
/** @import { Icon } from "./buttons.js" */

/** @typedef {{ label: string, icon: Icon, run: () => unknown }} MenuItem */

const MARGIN = 8;

/**
 * Shows a menu until an item is chosen or the focus leaves it.
 * @param {string} title
 * @param {MenuItem[]} items
 * @param {Element} anchor
 */
export function openMenu(title, items, anchor) {
  const opener = document.activeElement;
  const listening = new AbortController();
  const close = () => {
    listening.abort();
    menu.remove();
    if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  };
  const buttons = items.map((item) => {
    const onclick = () => {
      close();
      new Promise((resolve) => resolve(item.run())).catch(report);
    };
    return h("button", { role: "menuitem", tabindex: -1, onclick }, icon(item.icon), item.label);
  });
  /** @param {KeyboardEvent} event */
  const onkeydown = (event) => {
    // The view's keys would change the game under the menu.
    event.stopPropagation();
    const index = buttons.findIndex((button) => button === document.activeElement);
    if (event.key === "Escape" || event.key === "Tab") close();
    else if (event.key === "ArrowDown") buttons[(index + 1) % buttons.length].focus();
    else if (event.key === "ArrowUp") buttons.at(index - 1)?.focus();
    else return;
    event.preventDefault();
  };
  const heading = h("b", { "aria-hidden": "true" }, title);
  const menu = h("div", { class: "menu", role: "menu", "aria-label": title, onkeydown }, heading, ...buttons);
  document.body.append(menu);

  const { left, top, bottom } = anchor.getBoundingClientRect();
  const fitsBelow = bottom + menu.offsetHeight + MARGIN <= innerHeight;
  menu.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - menu.offsetWidth - MARGIN))}px`;
  menu.style.top = `${fitsBelow ? bottom : Math.max(MARGIN, top - menu.offsetHeight)}px`;
  buttons[0].focus({ preventScroll: true });

  const { signal } = listening;
  const isOutside = (/** @type {Event} */ event) => !event.composedPath().includes(menu);
  document.addEventListener("pointerdown", (event) => isOutside(event) && close(), { signal });
  window.addEventListener("hashchange", close, { signal });
}
