// The dialogs that edit, save and share a game.

import { ask } from "../api/ask.js";
import { GLYPHS, isJudgement } from "../game/format.js";
import { linkTo } from "../game/link.js";
import { numberOf } from "../game/tree.js";
import { choice } from "../ui/buttons.js";
import { dialog, field } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { showShare } from "./share.js";
/** @import { Node, Tree } from "../game/tree.js" */

/**
 * Edits a move's comment and mark, and says whether it did.
 * @param {Node} node
 */
export function editComment(node) {
  const before = (node.comments ?? []).join("\n");
  const text = h("textarea", { rows: 4, autofocus: true, maxlength: 10_000 }, before);
  const signs = Object.fromEntries([1, 2, 3, 4, 5, 6].map((glyph) => [glyph, GLYPHS[glyph]?.[0] ?? ""]));
  const mark = choice("Mark", { 0: "None", ...signs }, String(node.glyphs?.find(isJudgement) ?? 0));
  const run = () => {
    node.comments = text.value
      .split("\n")
      .map((line) => line.trim())
      .filter(Boolean);
    node.glyphs = [Number(mark.value), ...(node.glyphs ?? []).filter((glyph) => !isJudgement(glyph))].filter(Boolean);
  };
  const title = node.parent ? `Comment on ${numberOf(node)} ${node.san}` : "Comment before the first move";
  return dialog(title, [field("Comment", text), node.parent && mark.element], { label: "Save", run });
}

/**
 * Edits a game's names, and says whether it did.
 * @param {Tree} tree
 */
export function editTags(tree) {
  const tags = ["White", "Black", "Event", "Round", "Date"];
  const inputs = tags.map((tag) => h("input", { value: tree.tags.get(tag)?.replace(/^\?[?.]*$/, ""), maxlength: 255 }));
  const run = () =>
    tags.forEach((tag, index) =>
      inputs[index].value ? tree.tags.set(tag, inputs[index].value) : tree.tags.delete(tag),
    );
  return dialog(
    "Players and event",
    tags.map((tag, index) => field(tag === "Black" ? "Red" : tag, inputs[index])),
    { label: "Save", run },
  );
}

/** @param {Tree} tree */
export async function savePgn(tree) {
  const pgn = await ask("write", { game: tree.given() });
  const names = [tree.player("w"), tree.player("b")].filter(Boolean).join(" vs ");
  const name = `${names.replace(/[^\p{L}\p{N}]+/gu, "-").slice(0, 80) || "crossroads-game"}.pgn`;
  download(name, pgn, "application/x-chess-pgn");
}

/**
 * @param {Tree} tree
 * @param {Node} node
 */
export async function share(tree, node) {
  const [link, pgn] = await Promise.all([linkTo(tree, node), ask("write", { game: tree.given() })]);
  await showShare(link, { FEN: node.fen, PGN: pgn.trim() }, () => savePgn(tree));
}
