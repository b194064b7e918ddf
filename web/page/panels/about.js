// Which game is on the board.

import { results } from "../game/format.js";
import { h } from "../ui/dom.js";
/** @import { Verdict } from "../api/types.js" */
/** @import { Tree } from "../game/tree.js" */

/** @param {Verdict} verdict */
const resultText = ({ result, ending }) => (ending === "unknown" ? results(result) : `${results(result)}, ${ending}`);

/**
 * PGN's time controls are in seconds, while players expect the first number to be minutes.
 * @param {string} control
 */
const controlText = (control) => (/^[\d./+]+$/.test(control) ? `${control} seconds` : control);

/** @param {Tree} tree */
export function facts({ verdict, tags }) {
  const values = {
    Result: verdict && resultText(verdict),
    Event: tags.get("Event"),
    Round: tags.get("Round"),
    Date: tags.get("Date"),
    Clock: controlText(tags.get("TimeControl") ?? ""),
    Opening: tags.get("Opening"),
  };
  // PGN has question marks for what is not known.
  const known = Object.entries(values).filter(([, value]) => value && !value.startsWith("?"));
  const items = known.flatMap(([label, value]) => [h("dt", {}, label), h("dd", {}, value)]);
  return items.length > 0 && h("dl", { class: "facts" }, ...items);
}
