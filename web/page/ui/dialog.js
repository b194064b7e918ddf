// Modal dialogs.

import { iconButton } from "./buttons.js";
import { h } from "./dom.js";
import { sentence } from "./notice.js";
/** @import { Child } from "./dom.js" */

/**
 * Shows a dialog until it is closed or its action succeeds, and says whether it did. A failure is said in the dialog.
 * @param {string} title
 * @param {Child[]} content
 * @param {{ label: string, run?: () => unknown }} [action]
 * @returns {Promise<boolean>}
 */
export function dialog(title, content, action) {
  const element = h("dialog", { "aria-label": title });
  const problem = h("p", { class: "problem", role: "alert" });
  const cancel = h("button", { type: "button", class: "button", onclick: () => element.close() }, "Cancel");
  const submit = h("button", { class: "button primary" }, action?.label);
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    try {
      await action?.run?.();
      element.close("done");
    } catch (error) {
      problem.textContent = sentence(error);
    }
  };
  const close = iconButton("close", "Close", () => element.close());
  const footer = action && h("div", { class: "row end" }, cancel, submit);
  const form = h(
    "form",
    { onsubmit },
    h("div", { class: "heading" }, h("h2", {}, title), close),
    ...content,
    problem,
    footer,
  );
  element.append(form);
  element.addEventListener("pointerdown", (event) => event.target === element && element.close());
  document.body.append(element);
  element.showModal();
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      resolve(element.returnValue === "done");
    });
  });
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return h("label", { class: "field" }, h("span", {}, label), input);
}
