import assert from "node:assert/strict";
import { PHONE, RACE, onBothBackEnds } from "./harness.js";

const FRIEND = { choices: ["A friend"] };

onBothBackEnds((test) => {
  test("moves are clicked, dragged and typed, refusals say why, and a reload loses nothing", async (player) => {
    const { page } = player;
    await player.visit();
    await player.newGame(FRIEND);
    await player.click("c1b3");
    await player.hears("The horse's leg on c2 is blocked.");
    await player.square("d2").click();
    await player.sees("[data-square=d4].target");
    assert.equal(await page.locator(".target").count(), 2);
    await player.square("d4").click();
    await player.square("c7").dragTo(player.square("c5"));
    await player.finds("c5", "Red pawn");
    await player.type("Cb4");
    await player.hears("A cannon jumps only to capture");
    await player.play("dxc5");
    await page.reload();
    await player.sees("[data-square=c5].last-move");
    assert.deepEqual(await player.moves(), ["d4", "c5", "dxc5"]);
  });

  test("the engine replies, hints, gives a move back and accepts a resignation", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["Red", "Beginner"] });
    await player.hears("Your move");
    await player.play("Oe6");
    await player.sees(".moves .number", "2");
    await player.press("Hint");
    await player.arrow("good");
    await player.press("Take back");
    assert.equal((await player.moves()).length, 1);
    await player.press("Resign");
    await player.press("Resign");
    await player.hears("1–0: White wins, as Red resigns.");
    await player.page.reload();
    await player.hears("as Red resigns");
    await player.press("Review");
    await player.sees(".graph");
  });

  test("a move that is chosen while the engine thinks is played after it", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["Red", "Strongest"] });
    await player.click("f7f6");
    await player.finds("f6", "Red soldier");
  });

  test("a losing repetition is played only after a warning", async (player) => {
    await player.visit();
    await player.newGame(FRIEND);
    await player.play("Nc3 Nd6 Nd1 Nc8 Nc3 Nd6 Nd1");
    await player.square("d6").click();
    await player.sees("[data-square=c8].losing");
    await player.square("c8").click();
    await player.press("Cancel");
    assert.equal((await player.moves()).length, 7);
    await player.type("Nc8");
    await player.press("Play it anyway");
    await player.hears("White wins by repetition");
  });

  test("two levels play from a position to its end, and a bad FEN starts nothing", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["Watch engines"], fields: { FEN: RACE } });
    await player.hears("White wins the race");
    await player.press("New game");
    await player.page.getByLabel("FEN").fill("8/8/8/8/8/8/8/8 w");
    await player.press("Start");
    await player.sees("dialog .problem", "Rank 8 has 8 files");
    await player.finds("c4", "White pawn");
  });

  test("a clock runs out, stands still in a pause, and survives a reload", async (player) => {
    const { page } = player;
    await page.clock.install();
    await player.visit();
    await player.newGame({ choices: ["A friend", "Other time"], fields: { Minutes: "60", Seconds: "0" } });
    await player.play("e3 b6");
    await page.clock.fastForward("29:01");
    await player.press("Pause");
    await page.clock.fastForward("59:00");
    await player.press("Resume");
    await page.clock.fastForward("10:00");
    await page.reload();
    await player.press("Resume");
    await player.sees(".bottom .clock.running", /^20:/);
    await page.clock.fastForward("21:00");
    await player.hears("0–1: Red wins, as White is out of time.");
  });

  test("the keyboard alone plays a move, and a screen reader hears it in words", async (player) => {
    const { keyboard } = player.page;
    await player.visit();
    await player.newGame(FRIEND);
    for (let tabs = 0; tabs < 40 && (await player.page.locator("[role=gridcell]:focus").count()) === 0; tabs++)
      await keyboard.press("Tab");
    for (const key of ["ArrowRight", "Enter", "ArrowUp", "Enter"]) await keyboard.press(key);
    await player.hears("White soldier b2 to b3. Red to move.");
    await keyboard.press("m");
    await keyboard.type("b6\n");
    await player.finds("b6", "Red pawn");
    await keyboard.press("ArrowLeft");
    await player.finds("b7", "Red pawn");
  });

  test(
    "on a phone a finger taps and drags, with the verdict and both goals on the screen",
    async (player) => {
      const { page } = player;
      await player.visit();
      await player.newGame({ ...FRIEND, fields: { FEN: RACE } });
      await player.square("c4").tap();
      await player.square("c5").tap();
      await player.sees("[data-square=a2].movable");
      const touch = await page.context().newCDPSession(page);
      for (const [type, square] of [["touchStart", "a2"], ["touchMove", "a1"], ["touchEnd"]]) {
        const box = square && (await player.square(square).boundingBox());
        await touch.send("Input.dispatchTouchEvent", {
          type,
          touchPoints: box ? [{ x: box.x + 20, y: box.y + 20 }] : [],
        });
      }
      await player.hears("Red wins the race");
      for (const selector of [".status", ".goal.w", ".goal.b", ".actions"]) {
        const { y, height } = await page.locator(selector).boundingBox();
        assert.ok(y >= 0 && y + height <= PHONE.viewport.height, selector);
      }
    },
    PHONE,
  );

  test("every exercise refuses a wrong move and takes its hint", async (player) => {
    await player.visit("#learn");
    await player.type("Kb1");
    await player.sees(".status.bad", "That takes nothing");
    for (let exercise = 1; exercise <= 11; exercise++) {
      await player.sees(".task", `Exercise ${exercise} of 11`);
      if (exercise === 11) assert.equal(await player.page.locator(".contents .icon").count(), 5);
      await player.press("Show me");
      await player.click(await player.page.locator(".arrows .good").getAttribute("data-move"));
      await player.sees(".status.good");
      await player.press(exercise < 11 ? "Next" : "Play a game");
    }
    await player.hears("Your move");
  });
});
