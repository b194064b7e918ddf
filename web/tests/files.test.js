import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { Player, RACE, folder, startNative, suite } from "./harness.js";

/** Writes a file of two games in which `white` is White. */
function writeGames(t, name, white) {
  const file = join(folder(t), name);
  writeFileSync(file, `[White "${white}"]\n[FEN "${RACE}"]\n\n1. Ke8 1-0\n\n`.repeat(2));
  return file;
}

async function lists(player, name, white) {
  await player.sees(".game-list .listed", white);
  assert.equal(await player.page.locator(".list-heading h2").textContent(), name);
}

suite("a list of games has its own file's name", undefined, (test) => {
  test("an opened file is called a snapshot, and going back outlasts a reload", async (player, t) => {
    const server = await startNative(writeGames(t, "served.pgn", "Ann"));
    t.after(server.stop);
    player.address = server.address;
    await player.visit();
    await lists(player, "served.pgn", "Ann");
    const opened = writeGames(t, "opened.pgn", "Bob");
    await player.page.getByLabel("PGN file").setInputFiles(opened);
    await lists(player, "opened.pgn", "Bob");
    await player.sees("[role=status]", "This is a snapshot of opened.pgn");
    writeFileSync(opened, "1. e3 *");
    await player.page.reload();
    await lists(player, "opened.pgn", "Bob");
    await player.sees("[role=status]", "This is a snapshot of opened.pgn");
    await player.press("Back to served.pgn");
    await lists(player, "served.pgn", "Ann");
    await player.page.reload();
    await lists(player, "served.pgn", "Ann");
    await player.sees("[role=status]", "Following the file");
  });

  test("an open tab follows a restart with another file", async (player, t) => {
    const server = await startNative(writeGames(t, "first.pgn", "Ann"));
    t.after(server.stop);
    player.address = server.address;
    await player.visit();
    await lists(player, "first.pgn", "Ann");
    await server.stop();
    const next = await startNative(writeGames(t, "second.pgn", "Bob"), "--port", new URL(server.address).port);
    t.after(next.stop);
    await new Player(await player.page.context().newPage(), next.address).visit("#learn");
    await lists(player, "second.pgn", "Bob");
    await player.page.getByLabel("PGN file").setInputFiles(writeGames(t, "opened.pgn", "Cy"));
    await player.button("Back to second.pgn").waitFor();
  });
});
