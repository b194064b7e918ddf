// The WebAssembly engine alone, by UCI.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { BINARY, path, startStatic, suite } from "./harness.js";

/** Runs in Node or in a page. No search here ends unless what follows it gets through. */
async function converse(address) {
  const engine = await (await import(address)).default();
  const heard = [];
  const until = (text, start) =>
    new Promise((resolve) => {
      const listener = (line) => line.startsWith(start) && resolve(engine.removeMessageListener(listener));
      engine.addMessageListener(listener);
      engine.postMessage(text);
    });
  engine.addMessageListener((line) => heard.push(line));
  await until("uci\nisready\nposition startpos moves e2e3\ngo infinite", "info depth 5");
  await until("isready", "readyok");
  await until("stop\nisready", "readyok");
  await until("go ponder movetime 1", "info depth 5");
  await until("ponderhit", "bestmove");
  await until("go infinite\ngo perft 3", "Nodes searched");
  await until("bench 16 1 7", "  ");
  await until("isready", "readyok");
  engine.postMessage("quit");
  return heard;
}

function check(heard) {
  const replies = heard.map((line) => line.match(/^(uciok|readyok|bestmove|Nodes(?= searched:))/)?.[0]).filter(Boolean);
  assert.equal(replies.join(" "), "uciok readyok readyok bestmove readyok bestmove bestmove Nodes readyok");
  const nodes = (text) => text.match(/^(\d+) nodes/m)[1];
  assert.equal(nodes(heard.join("\n")), nodes(execFileSync(BINARY, ["bench", "7"], { encoding: "utf8" })));
}

test("in Node it answers in order, is interrupted, and has the native bench count", async () => {
  // As fairy-stockfish-nnue.wasm does, when a program loads both.
  globalThis.Worker = class {};
  check(await converse("../dist/engine/crossroads.js"));
});

test("the site is under 3 MB compressed", () => {
  const files = readdirSync(path("../dist"), { recursive: true }).filter((file) => file.includes("."));
  const sizes = files.map((file) => gzipSync(readFileSync(join(path("../dist"), file))).length);
  assert.ok(sizes.reduce((sum, size) => sum + size) < 3_000_000);
});

suite("in a page", startStatic, (browserTest) => {
  for (const suspends of [true, false]) {
    browserTest(`it does the same ${suspends ? "with" : "without"} suspension`, async ({ page, address }) => {
      if (!suspends) await page.addInitScript(() => delete WebAssembly.Suspending);
      await page.goto(`${address}#games`);
      check(await page.evaluate(converse, `${address}engine/crossroads.js`));
    });
  }
});
