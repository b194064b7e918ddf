// Saving a game as a file, and the dialog that offers a game or a puzzle for sending to a friend.

import { ask } from "../api/ask.js";
import { isStatic } from "../api/backend.js";
import { linkTo } from "../game/link.js";
import { button } from "../ui/buttons.js";
import { dialog, field } from "../ui/dialog.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
/** @import { Node } from "../game/node.js" */
/** @import { Tree } from "../game/tree.js" */

/**
 * @param {string} name
 * @param {string} text
 * @param {HTMLElement} status Where it says that the text was copied.
 */
function copyable(name, text, status) {
  const box = text.includes("\n")
    ? h("textarea", { readonly: true, rows: 8 }, text)
    : h("input", { readonly: true, value: text });
  const copy = async () => {
    box.select();
    // A site without HTTPS has no clipboard.
    const copied = await navigator.clipboard?.writeText(text).then(
      () => true,
      () => false,
    );
    status.textContent = copied ? `${name} copied.` : `${name} selected, for you to copy.`;
  };
  return h("div", { class: "row copyable" }, field(name, box), button(`Copy ${name}`, copy, { icon: "copy" }));
}

/**
 * A link to the static site reaches anyone, so it comes first. One to `crossroads gui` is only a bookmark.
 * @param {string} link
 * @param {Record<string, string>} texts By their names, such as FEN.
 * @param {() => unknown} [saveFile]
 */
export function showShare(link, texts, saveFile) {
  const status = h("p", { role: "status", class: "quiet" });
  const rows = Object.entries(texts).map(([name, text]) => copyable(name, text, status));
  if (saveFile) rows.push(h("div", { class: "row" }, button("Save as a PGN file", saveFile, { icon: "save" })));
  const linkRow = copyable("Link", link, status);
  if (isStatic) return dialog("Share", [linkRow, ...rows, status]);
  return dialog("Share", [
    h("p", {}, `Send a friend the ${Object.keys(texts).join(" or the ")}, to paste into any Crossroads page.`),
    ...rows,
    h("p", { class: "quiet" }, "The link opens only on this computer, while “crossroads gui” runs."),
    linkRow,
    status,
  ]);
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
