import assert from "node:assert/strict";
import { test } from "node:test";
import { DELETED, merge, nextRevision } from "../page/storage/merge.js";

const FROM_THE_RELEASE = { revision: "mjm3k2p1a7x9qe", moves: [] };

/** The texts that are left after merging these into an empty place, in this order. */
function kept(key, texts) {
  const items = new Map();
  const write = (place, incoming) => {
    const { text, copy } = merge(place, items.get(place), incoming);
    if (copy) write(copy.key, copy.text);
    items.set(place, text);
  };
  for (const text of texts) write(key, text);
  return [...items.values()];
}

function* orders(texts) {
  if (texts.length === 0) yield [];
  for (const [index, text] of texts.entries()) {
    for (const rest of orders(texts.toSpliced(index, 1))) yield [text, ...rest];
  }
}

const play = (game, writer, move) => ({ ...nextRevision(game, writer), moves: [...game.moves, move] });

test("in any order of arrival, one line of saves leaves only its last", () => {
  const games = [FROM_THE_RELEASE];
  for (const writer of ["a", "a", "b", "c"]) games.push(play(games.at(-1), writer, games.length));
  const texts = games.map((game) => JSON.stringify(game));
  for (const order of orders(texts)) assert.deepEqual(kept("game.x", order), [texts.at(-1)]);
});

test("in any order of arrival, both ends of a fork are kept once, also when all arrives twice", () => {
  const trunk = play(FROM_THE_RELEASE, "a", "e3");
  const left = play(trunk, "a", "b6");
  const right = play(trunk, "b", "c6");
  const ends = [play(left, "a", "d3"), play(right, "b", "f3")].map((game) => JSON.stringify(game));
  for (const order of orders([...[trunk, left, right].map((game) => JSON.stringify(game)), ...ends])) {
    assert.deepEqual(kept("game.x", order).sort(), ends.toSorted());
    assert.deepEqual(kept("game.x", [...order, ...order]).sort(), ends.toSorted());
  }
});

test("a game that was only paused in one place and went on in another is kept once", () => {
  const state = (writer, moves, { result, comments, version = 2 } = {}) => {
    const plies = moves.split(" ").map((uci) => ({ uci, comments }));
    const game = { result, line: { plies } };
    return JSON.stringify({ version, ...nextRevision(FROM_THE_RELEASE, writer), game, match: {} });
  };
  const paused = state("a", "e2e3 b7b6");
  for (const later of [state("b", "e2e3 b7b6 d2d3"), state("b", "e2e3 b7b6", { result: "0-1" })]) {
    for (const order of orders([paused, later])) assert.deepEqual(kept("game.x", [...order, ...order]), [later]);
  }
  for (const other of [
    state("b", "e2e3 c7c6 d2d3"),
    state("b", "e2e3", { result: "1-0" }),
    state("b", "e2e3", { comments: ["Mine"] }),
    state("b", "e2e3", { version: 99 }),
  ]) {
    for (const order of orders([paused, other])) assert.deepEqual(kept("game.x", order), order);
  }
});

test("a deleted game stays deleted, and a damaged or later one is never overwritten", () => {
  const game = JSON.stringify(FROM_THE_RELEASE);
  for (const order of orders([game, DELETED])) assert.deepEqual(kept("game.x", order), [DELETED]);
  for (const other of ["", "{", "null", '{"version":99}', '{"revision":7,"ancestors":3}']) {
    for (const order of orders([game, other])) assert.deepEqual(kept("game.x", order).sort(), order.toSorted());
  }
});

test("each puzzle keeps its best result, and unreadable progress is kept too", () => {
  const first = JSON.stringify({ version: 1, last: "a", results: { a: "solved", b: "tried" } });
  const second = JSON.stringify({ version: 1, last: "b", results: { a: "tried", b: "helped" } });
  const both = JSON.stringify({ version: 1, last: "b", results: { a: "solved", b: "helped" } });
  assert.deepEqual(kept("puzzles", [first, second]), [both]);
  assert.deepEqual(kept("puzzles", ["{", first]), [first, "{"]);
  assert.deepEqual(kept("puzzles", ['{"version":2}', first]), ['{"version":2}', first]);
});
