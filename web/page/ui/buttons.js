// Buttons, and their icons.

import { h, svg } from "./dom.js";
import { report } from "./notice.js";

const ICONS = {
  first: "M6 5v14M18 5l-8 7 8 7",
  previous: "M15 5l-8 7 8 7",
  next: "M9 5l8 7-8 7",
  last: "M18 5v14M6 5l8 7-8 7",
  flip: "M8 20V5M4 9l4-4 4 4M16 4v15M12 15l4 4 4-4",
  hint: "M9.5 18h5M10.5 21h3M9 15c0-2-3-3-3-6a6 6 0 0 1 12 0c0 3-3 4-3 6z",
  undo: "M8 4L4 8l4 4M4 8h10a5.5 5.5 0 0 1 0 11H9",
  redo: "M16 4l4 4-4 4M20 8H10a5.5 5.5 0 0 0 0 11h5",
  more: "M4 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M11 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0M18 12a1 1 0 1 0 2 0 1 1 0 1 0-2 0",
  fault: "M5 8a3.5 3.5 0 1 1 5 3.2c-1 .5-1.5 1.3-1.5 2.8M8.5 18.5v.1M16 8l4 4-4 4",
  flag: "M6 21V4h12l-3 4.5 3 4.5H6",
  plus: "M12 5v14M5 12h14",
  pause: "M9 5v14M15 5v14",
  play: "M8 5l11 7-11 7z",
  search: "M4 10.5a6.5 6.5 0 1 0 13 0 6.5 6.5 0 1 0-13 0M15.5 15.5L20 20",
  graph: "M3 16l5-7 4 5 4-8 5 6M3 20h18",
  promote: "M5 4h14M12 20V9M7 13l5-5 5 5",
  remove: "M4 7h16M9 7V4h6v3M6.5 7l1 13h9l1-13",
  comment: "M4 5h16v11h-9l-4 4v-4H4z",
  link: "M9.5 14.5l5-5M11 7l2-2a4.2 4.2 0 0 1 6 6l-2 2M13 17l-2 2a4.2 4.2 0 0 1-6-6l2-2",
  save: "M12 4v11M7 11l5 5 5-5M5 20h14",
  open: "M3 19V5h6l2 3h10v11z",
  copy: "M9 9h11v11H9zM15 5V4H4v11h1",
  edit: "M4 20l1-5L16 4l4 4L9 19zM14 6l4 4",
  hand: "M6 3l13 9-6 1.5L10 20z",
  threat: "M5 12a7 7 0 1 0 14 0 7 7 0 1 0-14 0M12 2v6M12 16v6M2 12h6M16 12h6",
  list: "M9 6h11M9 12h11M9 18h11M4 6h1M4 12h1M4 18h1",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l5 5L19 7",
  help: "M3 12a9 9 0 1 0 18 0 9 9 0 1 0-18 0M9.5 9.5a2.5 2.5 0 1 1 3.6 2.3c-.8.4-1.1 1-1.1 1.7M12 16.8v.1",
  theme: "M20 14A8.3 8.3 0 1 1 10 4a6.5 6.5 0 0 0 10 10z",
};

/** @typedef {keyof typeof ICONS} Icon */

/** @param {Icon} name */
export function icon(name) {
  return svg("svg", { class: "icon", viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: ICONS[name] }));
}

/**
 * A button whose action may fail, which is then said. A double click counts once, since its second half would
 * otherwise act on whatever the first has brought up.
 * @param {string} label
 * @param {() => unknown} action
 * @param {{ icon?: Icon, primary?: boolean, repeats?: boolean }} [look] If it repeats, every click counts.
 */
export function button(label, action, look = {}) {
  /** @param {MouseEvent} event */
  const onclick = (event) => {
    if (event.detail <= 1 || look.repeats) new Promise((resolve) => resolve(action())).catch(report);
  };
  const attributes = { type: "button", class: look.primary ? "button primary" : "button", onclick };
  return h("button", attributes, look.icon && icon(look.icon), label);
}

/**
 * @param {Icon} name
 * @param {string} label
 * @param {() => unknown} action
 */
export function iconButton(name, label, action) {
  const element = button("", action, { icon: name, repeats: true });
  element.classList.add("bare");
  element.title = label;
  element.setAttribute("aria-label", label);
  return element;
}

/**
 * A row of choices, of which one is taken.
 * @param {string} title
 * @param {Record<string, string>} labels By value.
 * @param {string} chosen
 */
export function choice(title, labels, chosen) {
  const name = `choice-${Math.random()}`;
  const inputs = Object.keys(labels).map((value) =>
    h("input", { type: "radio", name, value, checked: value === chosen }),
  );
  const options = inputs.map((input) => h("label", {}, input, h("span", {}, labels[input.value])));
  const legend = h("legend", {}, title);
  return {
    legend,
    element: h("fieldset", { class: "choice" }, legend, h("div", {}, ...options)),
    get value() {
      return inputs.find((input) => input.checked)?.value ?? chosen;
    },
    set value(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}
