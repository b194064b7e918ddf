// The start of the page that `analyse --html` writes. It has no back end: its games are data in the page itself.

import { legend, rules } from "../board/legend.js";
import { scoreAt } from "../game/node.js";
import { Tree } from "../game/tree.js";
import { facts } from "../panels/about.js";
import { Chart } from "../panels/chart.js";
import { EngineCurves } from "../panels/engine-curves.js";
import { EvalBar, scoreOf } from "../panels/eval-bar.js";
import { Tournament } from "../panels/tournament.js";
import { Viewer } from "../panels/viewer.js";
import { card, fill, h } from "../ui/dom.js";
import { Shell } from "./shell.js";
/** @import { Row } from "../api/types.js" */

/** @param {Element | null | undefined} element */
function parse(element) {
  try {
    return JSON.parse(element?.textContent ?? "");
  } catch {
    // An analysis that was interrupted has no report, and may end within a game.
    return undefined;
  }
}

const about = parse(document.querySelector("script.about"));
Object.assign(rules, about.rules);
const scripts = [...document.querySelectorAll("script.row")];
/** @type {Row[]} */
const rows = scripts.map(parse).filter(Boolean);
const report = parse(document.querySelector("script.report"));

const shell = new Shell(rows.length > 1 ? { games: "All games" } : {});
/** @param {Row} row */
const open = (row) => (location.hash = String(row.number));
const tournament = new Tournament(open, () => (location.hash = "games"));
tournament.show(report ? about.source : `${about.source}, as far as the analysis got`, rows, report);
const list = { title: about.source, element: h("div", { class: "games" }, tournament.element), keys: {} };

const evalBar = new EvalBar();
const chart = new Chart((node) => viewer.go(node));
const curves = new EngineCurves((node) => viewer.go(node));
/** @type {Viewer} */
const viewer = new Viewer(() => {
  const { node, layout } = viewer;
  evalBar.show(node.outcome ? scoreOf(node.outcome) : scoreAt(node), layout.board.state.orientation);
  chart.highlight(node);
  curves.highlight(node);
});
const game = {
  title: "",
  element: viewer.layout.element,
  keys: { ...viewer.keys, ...(rows.length > 1 && tournament.nav.keys) },
};
const gameFacts = h("div");
const gameCard = card("Game", gameFacts);
viewer.layout.aside.append(
  tournament.nav.element,
  card("Review", chart.element),
  curves.element,
  gameCard,
  card("The pieces", legend()),
);
viewer.layout.centre.append(evalBar.element);
viewer.layout.panel.append(viewer.list.element);

function route() {
  const row = rows[rows.length === 1 ? 0 : Number(location.hash.slice(1)) - 1];
  if (!row?.result) {
    shell.show(list, "games");
    return tournament.focusOpenGame();
  }
  const tree = new Tree(parse(scripts[row.number - 1].previousElementSibling));
  const known = facts(tree);
  game.title = `Game ${row.number}: ${tree.player("w") ?? "White"} – ${tree.player("b") ?? "Red"}`;
  shell.show(game, "");
  chart.draw(tree);
  curves.draw(tree);
  if (rows.length > 1) tournament.nav.show(row);
  fill(gameFacts, [known]);
  gameCard.hidden = !known;
  return viewer.load(tree, tree.root);
}

window.addEventListener("hashchange", route);
route();
