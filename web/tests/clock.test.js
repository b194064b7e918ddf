// A clock runs only while its player is there, and one tab owns a game in play.

import assert from "node:assert/strict";
import { Player, onBothBackEnds, startNative, suite } from "./harness.js";

/** Begins a game of 30 minutes each between friends, on a clock that the test can move on. */
async function begin(player) {
  await player.page.clock.install();
  await player.visit();
  await player.newGame({ choices: ["A friend", "30+0"] });
  await player.play("e3 b6");
  await player.sees(".bottom .clock.running");
}

/** Headless Chromium never hides a page. */
const setHidden = (player, hidden) =>
  player.page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);

/** Lets an hour pass, and holds that the game is paused with these minutes on White's clock. */
async function staysPaused(player, minutes) {
  await player.hears("Paused");
  await player.page.clock.fastForward("01:00:00");
  await player.sees(".bottom .clock:not(.running)", new RegExp(`^${minutes}:`));
  await player.hears("Paused");
}

onBothBackEnds((test) => {
  test("a reload, a pause and a new visit all leave the clock standing until Resume", async (player) => {
    await begin(player);
    await player.page.clock.fastForward("09:01");
    await player.page.reload();
    await staysPaused(player, 20);
    assert.equal(await player.page.locator(".movable").count(), 0);
    await player.press("Resume");
    await player.page.clock.fastForward("10:00");
    await player.press("Pause");
    await player.page.reload();
    await staysPaused(player, 10);

    const later = new Player(await player.page.context().newPage(), player.address);
    await player.page.close();
    await later.visit();
    await staysPaused(later, 10);
    await later.press("Resume");
    await later.page.clock.fastForward("11:00");
    await later.hears("0–1: Red wins, as White is out of time.");
  });

  test("a second tab runs no clock, follows the game, and takes it over by Resume", async (first) => {
    await begin(first);
    const second = new Player(await first.page.context().newPage(), first.address);
    await second.visit();
    await second.hears("Paused");
    await first.page.clock.fastForward("20:00");
    await first.play("d3");
    await first.page.clock.fastForward("20:00");
    await first.play("c6");
    await second.finds("c6", "Red pawn");
    await second.hears("Paused");

    await second.press("Resume");
    await first.hears("Paused");
    await first.sees(".notice", "another tab");
    await second.play("f3");
    await first.finds("f3", "White pawn");
    await first.visit("#games");
    await first.sees(".stored tbody", /^White – Redin play3[^–]*$/);
  });
});

suite("the clock", startNative, (test) => {
  test("a hidden tab, or another view, pauses the game", async (player) => {
    await begin(player);
    await player.page.clock.fastForward("00:01");
    await setHidden(player, true);
    await staysPaused(player, 29);
    await setHidden(player, false);
    await staysPaused(player, 29);
    await player.press("Resume");
    await player.visit("#learn");
    await player.page.clock.fastForward("01:00:00");
    await player.visit("#play");
    await staysPaused(player, 29);
  });

  test("two engines stand still in a hidden tab", async (player) => {
    await player.page.clock.install();
    await player.visit();
    await player.newGame({ choices: ["Watch engines", "30+0"] });
    await player.sees(".clock.running");
    await setHidden(player, true);
    const moves = await player.moves();
    await staysPaused(player, "(29|30)");
    assert.deepEqual(await player.moves(), moves);
  });

  test("it waits behind a dialog, and then goes on by itself", async (player) => {
    await begin(player);
    for (const opener of ["Pieces, rules and keys", "Resign", "New game"]) {
      await player.press(opener);
      await player.page.clock.fastForward("01:00:00");
      await player.press("Close");
      await player.sees(".bottom .clock.running", /^29:/);
    }
  });

  test("a take back restores the clocks of that move, however little they had", async (player) => {
    const { clock } = player.page;
    await begin(player);
    await player.press("Pause");
    await clock.pauseAt(await player.page.evaluate(() => Date.now() + 60_000));
    await player.press("Resume");
    await player.play("d3 c6");
    const [minutes, seconds] = (await player.page.locator(".bottom .clock").textContent()).split(":");
    await clock.fastForward((60 * minutes + Number(seconds) - 2) * 1000);
    while ((await player.page.locator(".bottom .clock").textContent()) !== "0:00.0") await clock.runFor(50);
    await player.play("f3 a6 Oa3");
    await player.press("Take back");
    assert.equal(await player.page.locator(".bottom .clock").textContent(), "0:00.1");
  });

  test("a finished game offers no take back", async (player) => {
    await begin(player);
    await player.page.clock.fastForward("31:00");
    await player.hears("out of time");
    assert.equal(await player.button("Take back").count(), 0);
  });
});

suite("the clock without its server", undefined, (test) => {
  async function beginAndStop(player, t) {
    const server = await startNative();
    t.after(server.stop);
    player.address = server.address;
    await begin(player);
    await server.stop();
  }

  test("it stops although nobody moves", async (player, t) => {
    await beginAndStop(player, t);
    await player.sees(".notice", "The server does not answer");
    await staysPaused(player, "(29|30)");
  });

  test("no flag falls", async (player, t) => {
    await beginAndStop(player, t);
    await player.page.clock.fastForward("31:00");
    await staysPaused(player, "(29|30)");
  });
});
