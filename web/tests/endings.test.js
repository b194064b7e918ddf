import assert from "node:assert/strict";
import { onBothBackEnds } from "./harness.js";

onBothBackEnds((test) => {
  test("an ending is solved on the spot, with progress, and only once", async (player) => {
    // The progress may be on show for only a moment, in the engine's figures or in the explorer, so each text is recorded.
    await player.page.addInitScript(() => {
      window.figures = new Set();
      const record = () =>
        document.querySelectorAll(".figures, .explorer .quiet").forEach((one) => window.figures.add(one.textContent));
      new MutationObserver(record).observe(document, { childList: true, subtree: true });
    });
    const progress = async () =>
      (await player.page.evaluate(() => [...window.figures])).filter((text) => text.startsWith("Solving"));

    await player.visit("#analyse?fen=4k1/6/6/5c/6/6/1C4/5K+w");
    await player.sees(".engine .score", /^#17$/);
    assert.match((await progress()).at(-1), /^Solving KCvKC, 3\sof\s3…$/);
    await player.sees(".forced-win", "White wins in at most 17 moves.");

    await player.page.evaluate(() => window.figures.clear());
    await player.play("Ke2");
    await player.sees(".engine .score", /^#16$/);
    assert.deepEqual(await progress(), []);
  });

  test("an ending is told in words and in moves, even with the engine off", async (player) => {
    await player.visit("#analyse");
    await player.page.getByRole("switch").uncheck();
    await player.visit("#analyse?fen=5k/6/6/6/6/6/6/5K+w");
    await player.sees(".explorer .summary", "White wins in at most 12 moves.");
    await player.page.locator(".explorer tr", { hasText: "wins in at most 12 moves" }).first().click();
    await player.sees(".explorer .summary", "White wins in at most 11 moves.");
    await player.sees(".explorer tr", "loses in at most 11 moves");
    assert.doesNotMatch(await player.page.locator(".explorer").innerText(), /plies/i);
  });
});
