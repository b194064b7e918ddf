// What the page tells a player, and where: results, the status line, lessons, puzzles and small screens.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BINARY, PHONE, RACE, folder, startNative, suite } from "./harness.js";

/** Each side in turn could have won at once. */
const TWO_BLUNDERS = `[FEN "${RACE}"] 1. c5 Kb2 2. Ke8 1-0`;

const status = (player) => player.page.locator(".status > :not(.unseen)").allTextContents();

suite("the player's view", startNative, (test) => {
  test("a level and a time control take one tap each, and a win is said plainly", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["Hard", "3+2"], fields: { FEN: RACE } });
    await player.sees(".top", "Crossroads (Hard)3:00");
    await player.play("Ke8");
    await player.hears("You won. 1–0: White wins the race");
    await player.press("Rematch");
    await player.hears("You lost.");
    await player.press("Review");
    assert.match((await player.shared()).pgn, /\[EngineLevel "8"\].*\[TimeControl "180\+2"\]/);
    await player.visit("#games");
    assert.deepEqual(await player.page.locator(".outcome").allTextContents(), ["You lost race", "You won race"]);
  });

  test("any other level can be chosen, and is remembered", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["Other level"], fields: { "Skill level": "-3" } });
    await player.newGame({ choices: ["Red"] });
    await player.sees(".top", "Crossroads (level -3)");
  });

  test("friends have names, which change sides in a rematch", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["A friend"], fields: { "White’s name": "Ann", "Red’s name": "Bob" } });
    await player.play("e3");
    await player.press("Resign");
    await player.press("Resign");
    await player.hears("Ann won.");
    await player.press("Rematch");
    await player.sees(".bottom", "White: Bob");
    await player.visit("#games");
    await player.sees(".stored tr", "Ann – BobAnn won resignation");
  });

  test("the selected piece's rule joins the status, and goes with the selection", async (player) => {
    await player.visit("#analyse?fen=k4v/6/6/6/6/6/6/2HN1K+w");
    await player.sees("[data-square=c1].movable");
    await player.square("c1").click();
    assert.match((await status(player)).join("|"), /^Check\. White to move\.\|A horse takes/);
    await player.square("d1").click();
    assert.match((await status(player)).join("|"), /^Check\. White to move\.\|A knight leaps/);
    await player.square("d1").click();
    assert.deepEqual(await status(player), ["Check. White to move.", ""]);
  });

  test("a marked move is explained, not the next, and a retry keeps its question", async (player) => {
    await player.analyse(TWO_BLUNDERS);
    await player.press("Review this game");
    for (const list of [".moves", ".faults"]) {
      await player.page.locator(`${list} .move`, { hasText: "c5" }).click();
      await player.hears("1. c5?? is a blunder.");
      await player.press("Next marked move");
      await player.hears("1… Kb2?? is a blunder.");
    }
    await player.press("Retry White’s 1 mistake");
    await player.page.locator("[data-square=e7].movable").click();
    await player.hears(/Find a better move for White\. A king takes/);
    await player.square("e6").click();
    await player.hears(/Find a better move for White\. Ke6 scores/);
  });

  test("a lesson keeps its task, is ticked only when all of it is solved, and is not skipped", async (player) => {
    const ticks = () => player.page.locator(".contents .icon").count();
    await player.visit("#learn");
    await player.type("Hb5");
    await player.hears(/your horse can reach\. The horse's leg/);
    await player.button("Next").dblclick();
    await player.sees(".task", "Exercise 2 of");
    await player.type("Vd2");
    await player.sees(".status.good");
    assert.equal(await ticks(), 0);
    await player.press("The horse");
    await player.sees(".task", "Exercise 1 of");
    await player.type("Hxe4");
    await player.sees(".status.good");
    assert.equal(await ticks(), 1);
  });

  test("a double click skips no puzzle, and no puzzle follows its twin", async (player) => {
    await player.visit("#puzzles");
    await player.sees(".task", "Puzzle 1 of");
    await player.button("Next").dblclick();
    await player.sees(".task", "Puzzle 2 of");

    // In the suite's file, this theme has neighbours that differ by one move.
    await player.press(/^Horse leg/);
    let previous = new Set();
    for (let count = 0; count < 44; count++) {
      const squares = await player.page
        .locator(".centre .occupied")
        .evaluateAll((all) => all.map((one) => one.ariaLabel));
      const shared = squares.filter((square) => previous.has(square));
      assert.ok(shared.length < squares.length / 2, shared.join());
      previous = new Set(squares);
      await player.page.keyboard.press("n");
    }
  });
});

for (const [way, viewport] of [
  ["upright", PHONE.viewport],
  ["on its side", { width: 640, height: 360 }],
  ["on its side, and wide", { width: 844, height: 390 }],
]) {
  suite(`a phone, ${way}`, startNative, (test) => {
    async function tapsEachMarkedMove(player) {
      for (const [list, move] of [
        [".faults", "c5"],
        [".moves", "Kb2"],
      ]) {
        await player.page.locator(".legend").scrollIntoViewIfNeeded();
        await player.page.locator(`${list} .move`, { hasText: move }).tap();
        await player.hears(`${move}?? is a blunder`);
        for (const part of [".status", ".centre .board"]) {
          const { x, y, width, height } = await player.page.locator(part).boundingBox();
          assert.ok(x >= 0 && y >= 0 && x + width <= viewport.width && y + height <= viewport.height, part);
        }
      }
      await player.isAccessible();
    }

    const options = { ...PHONE, viewport };
    test(
      "a marked move is seen together with the board and its verdict",
      async (player) => {
        await player.analyse(TWO_BLUNDERS);
        await player.press("Review this game");
        await player.sees(".faults");
        await tapsEachMarkedMove(player);
      },
      options,
    );

    test(
      "and so it is in the page of analyse --html",
      async (player, t) => {
        const file = join(folder(t), "page.html");
        spawnSync(BINARY, ["analyse", "-", "--nodes", "500", "--html", file], { input: TWO_BLUNDERS });
        player.address = pathToFileURL(file).href;
        await player.visit();
        await tapsEachMarkedMove(player);
      },
      options,
    );
  });
}
