import assert from "node:assert/strict";
import { startNative, suite } from "./harness.js";

const GAME = `[White "<i>Ann"] [Black "Bob"] 1. e3 {book} b6 {book} 2. d4 {+0.35/7 0.1s} c5 {+2.00/5 1.5s}
  3. f3 {+1.50/9 0.2s} a6 {+3.00/6 2s} 4. Ob3 {+M9/11 0.3s} *`;

suite("the engines' scores", startNative, (test) => {
  test("each engine has its own curve, from White's side, and a review leaves both as they were", async (player) => {
    const { page } = player;
    const heights = async (side) => {
      const points = await page.locator(`.engine-curves polyline.${side}`).getAttribute("points");
      return points.split(" ").map((point) => Number(point.split(",")[1]));
    };
    await player.analyse(GAME);
    await player.sees(".engine-curves p", "<i>Anndepth 11, 300 ms#4");
    await player.sees(".engine-curves p", "Bobdepth 6, 2.0 s−3.00");
    const white = await heights("w");
    const red = await heights("b");
    // The plot is 100 high, and White's wins are at the top.
    assert.ok(white.length === 3 && 50 > white[0] && white[0] > white[1] && white[1] > white[2], String(white));
    assert.ok(red.length === 2 && 50 < red[0] && red[0] < red[1], String(red));

    await page.locator(".engine-curves svg").click({ position: { x: 130, y: 20 } });
    await player.sees(".engine-curves p", "<i>Anndepth 7, 100 ms+0.35");
    await player.sees(".engine-curves p", "Bob–");
    await player.isAccessible();

    await player.press("Review this game");
    await player.button("Review deeper").waitFor({ timeout: 120_000 });
    assert.deepEqual([await heights("w"), await heights("b")], [white, red]);
  });

  test("a game that no engine played has no curves", async (player) => {
    await player.analyse("1. e3 {[%eval 0.3]} b6 {[%eval 0.1]} *");
    assert.equal(await player.page.locator(".engine-curves").isHidden(), true);
  });
});
