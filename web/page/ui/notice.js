// Messages that concern the whole page.

import { fill, h } from "./dom.js";

export const notices = h("div", { class: "notices", role: "alert" });

let timer = 0;

export function dismiss() {
  fill(notices, []);
}

/**
 * Says that something was done, for a moment.
 * @param {string} text
 */
export function inform(text) {
  const notice = h("p", { class: "notice" }, text);
  fill(notices, [notice]);
  clearTimeout(timer);
  timer = window.setTimeout(() => notice.remove(), 2000 + 40 * text.length);
}

/**
 * Says that something is wrong, until it is dismissed.
 * @param {string} text
 * @param {() => void} [retry]
 */
export function warn(text, retry) {
  /** @type {(label: string, action?: () => void) => HTMLElement} */
  const closing = (label, action) => h("button", { class: "button", onclick: () => (dismiss(), action?.()) }, label);
  const buttons = [retry && closing("Try again", retry), closing("Dismiss")];
  fill(notices, [h("div", { class: "notice bad" }, h("p", {}, text), ...buttons)]);
}

/** The warning that is on the screen, if there is one. */
export function currentWarning() {
  return notices.querySelector(".bad");
}

/**
 * An error as a sentence.
 * @param {unknown} error
 */
export function sentence(error) {
  const text = error instanceof Error ? error.message : String(error);
  return text.charAt(0).toUpperCase() + text.slice(1) + (text.endsWith(".") ? "" : ".");
}

/**
 * Says what went wrong, unless the work was only called off.
 * @param {unknown} error
 * @param {() => void} [retry]
 */
export function report(error, retry) {
  if (!(error instanceof DOMException && error.name === "AbortError")) warn(sentence(error), retry);
}
