// Which game is on the board.

import { results } from "../game/format.js";
import { h } from "../ui/dom.js";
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
