import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { PHONE, Player, onBothBackEnds, path, startStatic, suite } from "./harness.js";

/** `Ne1 Vxe1+ Kxe1`, the second of the races. */
const BLOCK = "#puzzles?id=81383b8a";
/** `Vb1+ Oxc3 Vd1 Kb2 Kb7 Ka2 Ka8`. */
const LEG = "#puzzles?id=16fa3396";

const stored = (player) => player.stored("puzzles");

async function answer(player, move, heard) {
  await player.type(move);
  await player.hears(heard);
}

onBothBackEnds((test) => {
  test("a wrong move is refuted, and the puzzle is then solved with help", async (player) => {
    const { page } = player;
    await player.visit(BLOCK);
    await player.hears("Red wins in 2 moves");
    await player.sees("[data-orientation=b]");
    await answer(player, "Ke3", /Ke3 loses: White answers \w+, and wins in 2 moves/);
    await player.sees(".moves .result", "1–0");
    // Enter takes the suggested step, and the focus goes back to the box for moves.
    await page.keyboard.press("Enter");
    await player.finds("e2", "Red king");
    await player.sees(".typed :focus");
    await answer(player, "Ne1", "Ne1 is right. Red wins in 1 move.");
    await player.click("e2e1");
    await player.hears("Solved. Red wins the race");
    await player.button("Puzzle 2, solved with help").waitFor();
    await page.keyboard.press("Enter");
    await player.sees(".task", "Puzzle 3 of");
    await page.reload();
    await player.sees(".task", "Puzzle 3 of");
    await player.sees(".contents [aria-current] small", /^1 of/);
  });

  test("another win is taken, even a slower one, and costs nothing", async (player) => {
    await player.visit(LEG);
    await answer(player, "Vb1", "wins in 3 moves");
    await answer(player, "Vd1", "wins in 2 moves");
    await answer(player, "Kd7", "Kd7 is right. White wins in 1 move.");
    await answer(player, "Kc7", "Kc7 wins too, more slowly. White wins in 1 move.");
    await answer(player, "Kc8", "Solved.");
    assert.deepEqual(JSON.parse(await stored(player)).results, { "16fa3396": "solved" });
  });
});

suite("puzzles", startStatic, (test) => {
  test("hints, the solution, a link and the analysis board", async (player) => {
    const { page } = player;
    await player.visit(LEG);
    await player.hears("White wins in 4 moves");
    await page.keyboard.press("h");
    await player.hears("Move the White chariot on b3.");
    await page.keyboard.press("h");
    await player.arrow("good", "b3b1");
    await page.keyboard.press("s");
    await player.hears("The solution is Vb1+ Oxc3 Vd1");
    await page.keyboard.press("End");
    await player.finds("a8", "White king");
    await player.press("Share");
    assert.equal(await page.getByLabel("Link", { exact: true }).inputValue(), player.address + LEG);
    await player.press("Close");
    await player.press("Analyse");
    await player.sees(".engine .score", "1–0");
    assert.equal((await player.moves()).length, 7);
    await player.visit("#puzzles?id=none");
    await player.sees(".notice", "There is no such puzzle.");
    await player.button(/^Puzzle \d+, tried$/).waitFor();
  });

  test(
    "each theme of the suite's file can be chosen, and its first puzzle solved",
    async (player) => {
      const records = [
        ...readFileSync(path("../../src/puzzles/suite.epd"), "utf8").matchAll(/theme "(.*?)"; pv (.*?);/g),
      ];
      await player.visit("#puzzles");
      for (const theme of new Set(records.map((record) => record[1]))) {
        const own = records.filter((record) => record[1] === theme);
        await player.press(new RegExp(`^${theme} 0 of ${own.length}`, "i"));
        const moves = own[0][2].split(" ").filter((_, ply) => ply % 2 === 0);
        for (const move of moves) await answer(player, move, move === moves.at(-1) ? "Solved." : `${move} is right`);
        await player.button("Puzzle 1, solved").waitFor();
      }
      await player.isAccessible();
    },
    PHONE,
  );

  test("a move that has no proof either way is not called wrong", async (player) => {
    await player.visit("#puzzles?id=a3831c08");
    await answer(player, "Hc7", "is right");
    await answer(player, "Cb8", "Cb8 is not proven to win or to lose.");
    await player.sees(".movable");
    assert.equal((await player.moves()).length, 2);
    assert.deepEqual(JSON.parse(await stored(player)).results, {});
  });

  test("progress of version 1 opens whole, and two tabs add to it", async (first) => {
    const sample = readFileSync(path("samples/puzzles-v1.json"), "utf8");
    await first.visit("#learn");
    await first.page.evaluate((text) => localStorage.setItem("crossroads.puzzles", text), sample);
    await first.visit("#puzzles");
    await first.sees(".task", "Horse leg");
    const second = new Player(await first.page.context().newPage(), first.address);
    await second.visit(BLOCK);
    for (const name of ["1, solved", "2, solved with help", "3, tried"])
      await second.button(`Puzzle ${name}`).waitFor();
    await second.isAccessible();
    await answer(second, "Ne1", "is right");
    await answer(second, "Kxe1", "Solved.");
    await first.press("Hint");
    const results = { ...JSON.parse(sample).results, "81383b8a": "solved", "16fa3396": "tried" };
    assert.deepEqual(JSON.parse(await stored(first)).results, results);
  });

  test("progress of a later version is left alone", async (player) => {
    await player.page.addInitScript(() => localStorage.setItem("crossroads.puzzles", '{"version":2}'));
    await player.visit(BLOCK);
    await answer(player, "Ne1", "is right");
    await answer(player, "Kxe1", "Solved.");
    await player.button("Puzzle 2, solved").waitFor();
    assert.equal(await stored(player), '{"version":2}');
  });
});
