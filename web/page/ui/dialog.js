// Modal dialogs.

import { iconButton } from "./buttons.js";
import { h } from "./dom.js";
import { sentence } from "./notice.js";
/** @import { Child } from "./dom.js" */

export const isDialogOpen = () => document.querySelector("dialog") !== null;

/** Sends `toggle` whenever a dialog opens or closes. */
export const dialogEvents = new EventTarget();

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
  let isSubmitting = false;
  let isEdited = false;
  /** @param {Event} event */
  const onsubmit = async (event) => {
    event.preventDefault();
    if (isSubmitting) return;
    isSubmitting = true;
    try {
      await action?.run?.();
      element.close("done");
    } catch (error) {
      problem.textContent = sentence(error);
      isSubmitting = false;
    }
  };
  const close = iconButton("close", "Close", () => element.close());
  const footer = action && h("div", { class: "row end" }, cancel, submit);
  const form = h(
    "form",
    { onsubmit, oninput: () => (isEdited = true) },
    h("div", { class: "heading" }, h("h2", {}, title), close),
    ...content,
    problem,
    footer,
  );
  element.append(form);
  // A stray click outside must not throw away what was typed.
  element.addEventListener("pointerdown", (event) => event.target === element && !isEdited && element.close());
  document.body.append(element);
  element.showModal();
  dialogEvents.dispatchEvent(new Event("toggle"));
  return new Promise((resolve) => {
    element.addEventListener("close", () => {
      element.remove();
      dialogEvents.dispatchEvent(new Event("toggle"));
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
