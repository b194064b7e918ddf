// The dialogs for a move's comment and a game's names. They change nothing themselves.

import { GLYPHS, isJudgement } from "../game/format.js";
import { numberOf } from "../game/node.js";
import { choice } from "../ui/buttons.js";
import { dialog, field } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
/** @import { Node } from "../game/node.js" */
/** @import { Tree } from "../game/tree.js" */

/**
 * @param {Node} node
 * @param {(notes: { comments: string[], glyphs: number[] }) => void} save
 */
export function askComment(node, save) {
  const text = h("textarea", { rows: 4, autofocus: true, maxlength: 10_000 }, (node.comments ?? []).join("\n"));
  const signs = Object.fromEntries([1, 2, 3, 4, 5, 6].map((glyph) => [glyph, GLYPHS[glyph]?.[0] ?? ""]));
  const mark = choice("Mark", { 0: "None", ...signs }, String(node.glyphs?.find(isJudgement) ?? 0));
  const run = () => {
    const lines = text.value.split("\n").map((line) => line.trim());
    const otherGlyphs = (node.glyphs ?? []).filter((glyph) => !isJudgement(glyph));
    save({ comments: lines.filter(Boolean), glyphs: [Number(mark.value), ...otherGlyphs].filter(Boolean) });
  };
  const title = node.parent ? `Comment on ${numberOf(node)} ${node.san}` : "Comment before the first move";
  return dialog(title, [field("Comment", text), node.parent && mark.element], { label: "Save", run });
}

/**
 * @param {Tree} tree
 * @param {(tags: Record<string, string>) => void} save It gets the tags that were changed.
 */
export function askTags(tree, save) {
  const inputs = ["White", "Black", "Event", "Round", "Date"].map((name) => {
    // PGN has question marks for what is not known.
    const value = tree.tags.get(name)?.replace(/^\?[?.]*$/, "");
    return h("input", { name, value, maxlength: 255, autocomplete: "off" });
  });
  const run = () => {
    const changed = inputs.filter((input) => input.value !== input.defaultValue);
    save(Object.fromEntries(changed.map((input) => [input.name, input.value])));
  };
  const fields = inputs.map((input) => field(input.name === "Black" ? "Red" : input.name, input));
  return dialog("Players and event", fields, { label: "Save", run });
}
