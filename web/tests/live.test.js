import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BINARY, folder, path, suite } from "./harness.js";

suite("crossroads match -gui", undefined, (test) => {
  test("a game is shown while it is played, and listed when it has ended", async (player, t) => {
    const cwd = folder(t);
    const flags = "match -gui port=0 open=false -engine name=<b>Ann -engine name=Bob -openings file=book -each tc=600";
    const engine = ["cmd=sh", `arg=${path("../../tests/samples/arena/waiting-engine.sh")}`];
    writeFileSync(join(cwd, "book"), "1. e3 b6\n");
    const match = spawn(BINARY, [...flags.split(" "), ...engine], { cwd, stdio: ["ignore", "pipe", "ignore"] });
    t.after(() => match.kill());
    [player.address] = await once(createInterface(match.stdout), "line");

    await player.visit();
    await player.sees(".live h3", "Game 1, move 3");
    await player.sees(".live .to-move", /^<b>Ann9:/);
    await player.sees(".live p", "+0.35, depth 7");
    await player.sees(".live p", "−0.20, depth 5");
    await player.sees(".live .expected", "d4 c5");
    await player.sees('.live [aria-label^="d4, "]');
    await player.isAccessible();

    writeFileSync(join(cwd, "resign"), "");
    await player.sees(".listed tr", "<b>AnnBob0–1resignation");
    await player.sees(".live h3", "Game 2");
    assert.equal(await player.page.locator(".live article").count(), 1);
  });
});
