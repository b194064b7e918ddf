import assert from "node:assert/strict";
import { onBothBackEnds } from "./harness.js";

onBothBackEnds((test) => {
  test("an ending is solved on the spot, with progress, and only once", async (player) => {
    // The progress may be on show for only a moment, so every text of the engine's figures is recorded.
    await player.page.addInitScript(() => {
      window.figures = new Set();
      const record = () => window.figures.add(document.querySelector(".figures")?.textContent ?? "");
      new MutationObserver(record).observe(document, { childList: true, subtree: true });
    });
    const progress = async () =>
      (await player.page.evaluate(() => [...window.figures])).filter((text) => text.startsWith("Solving"));

    await player.visit("#analyse?fen=4k1/6/6/5c/6/6/1C4/5K+w");
    await player.sees(".engine .score", /^#17$/);
    assert.match((await progress()).at(-1), /^Solving KCvKC, 3\sof\s3…$/);

    await player.page.evaluate(() => window.figures.clear());
    await player.play("Ke2");
    await player.sees(".engine .score", /^#16$/);
    assert.deepEqual(await progress(), []);
  });
});
