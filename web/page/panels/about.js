// Which game is on the board, and the way to its neighbours in a list.

import { results } from "../game/format.js";
import { button, iconButton } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
/** @import { Row } from "../api/types.js" */
/** @import { Tree } from "../game/tree.js" */

const TAGS = { Event: "Event", Round: "Round", Date: "Date", TimeControl: "Clock", Opening: "Opening" };

/** @param {Tree} tree */
export function facts(tree) {
  const known = Object.entries(TAGS).map(([tag, label]) => [label, tree.tags.get(tag) ?? "?"]);
  if (tree.verdict)
    known.unshift([
      "Result",
      `${results(tree.verdict.result)}${tree.verdict.ending === "unknown" ? "" : `, ${tree.verdict.ending}`}`,
    ]);
  const stated = known.filter(([, value]) => value && !value.startsWith("?"));
  return (
    stated.length > 0 &&
    h("dl", { class: "facts" }, ...stated.flatMap(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]))
  );
}

/**
 * @param {Row[]} rows
 * @param {number} number
 * @param {(row: Row) => unknown} open
 * @param {() => void} showList
 */
export function neighbours(rows, number, open, showList) {
  /** @type {(name: "previous" | "next", label: string, row: Row | undefined) => HTMLElement} */
  const step = (name, label, row) =>
    Object.assign(
      iconButton(name, label, () => row && open(row)),
      { disabled: !row },
    );
  return h(
    "div",
    { class: "row neighbours" },
    step(
      "previous",
      "Previous game",
      rows.findLast((row) => row.number < number && row.result),
    ),
    button(`Game ${number} of ${rows.length}`, showList, { icon: "list" }),
    step(
      "next",
      "Next game",
      rows.find((row) => row.number > number && row.result),
    ),
  );
}
