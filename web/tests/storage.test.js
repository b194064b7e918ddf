import assert from "node:assert/strict";
import { mkdirSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PHONE, Player, dataFolder, onBothBackEnds, path, startNative, startStatic, suite } from "./harness.js";

const FRIEND = { choices: ["A friend"] };
/** `Ne1 Vxe1+ Kxe1`, the second of the races. */
const PUZZLE = "#puzzles?id=81383b8a";
const sample = (name) => readFileSync(path(`samples/${name}.json`), "utf8");

async function begin(player, moves) {
  await player.visit("#play");
  await player.newGame(FRIEND);
  await player.play(moves);
}

async function solvePuzzle(player) {
  await player.visit(PUZZLE);
  await player.type("Ne1");
  await player.hears("is right");
  await player.type("Kxe1");
  await player.hears("Solved.");
}

/** Another tab of the same browser. */
const newTab = async (player, address = player.address) => new Player(await player.page.context().newPage(), address);

/** A tab in a browser that has stored nothing. */
async function newBrowser(player, t, address) {
  const context = await player.page.context().browser().newContext({ serviceWorkers: "block" });
  t.after(() => context.close());
  return new Player(await context.newPage(), address);
}

async function serve(t, ...args) {
  const server = await startNative(...args);
  t.after(server.stop);
  return server;
}

async function hasGames(player, number) {
  await player.visit("#games");
  await player.page.waitForFunction((rows) => document.querySelectorAll(".stored tbody tr").length === rows, number);
  await player.sees(".stored > *");
}

/** Deletes the game that was saved last. */
async function deleteGame(player) {
  await player.visit("#games");
  await player.button("Delete this game").first().click();
  await player.press("Delete");
  await player.page.locator("dialog").waitFor({ state: "detached" });
}

async function saveBackup(player) {
  await player.visit("#games");
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Save a backup")]);
  return readFileSync(await download.path(), "utf8");
}

async function restore(player, text, notice) {
  await player.visit("#games");
  const [chooser] = await Promise.all([player.page.waitForEvent("filechooser"), player.press("Restore a backup")]);
  await chooser.setFiles({ name: "backup.json", mimeType: "application/json", buffer: Buffer.from(text) });
  await player.sees(".notice", notice);
}

function storeInBrowser(player, items) {
  return player.page.evaluate((entries) => {
    for (const [key, text] of entries) localStorage.setItem(`crossroads.${key}`, text);
  }, Object.entries(items));
}

function fillBrowserStorage(player) {
  return player.page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size >= 1;) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
}

/** How many of the files on disk have this move, such as `e2e3`. */
function filesWith(move) {
  const names = readdirSync(dataFolder()).filter((name) => name.endsWith(".json"));
  return names.filter((name) => readFileSync(join(dataFolder(), name), "utf8").includes(`"${move}"`)).length;
}

onBothBackEnds((test) => {
  test("a backup carries everything to an empty store, and restoring it again adds nothing", async (player, t) => {
    await begin(player, "e3 b6");
    await solvePuzzle(player);
    await player.press("Light or dark");
    const backup = await saveBackup(player);
    assert.doesNotMatch(backup, /token/);

    process.env.CROSSROADS_DATA += "-other";
    const other = await newBrowser(player, t, (await serve(t)).address);
    await restore(other, backup, "restored, with 1 new game.");
    await restore(other, backup, "restored, with 0 new games.");
    await other.page.reload();
    await hasGames(other, 1);
    await other.sees("[data-theme=dark]");
    await other.visit("#play");
    await other.finds("b6", "Red pawn");
    await other.visit("#puzzles");
    await other.button("Puzzle 2, solved").waitFor();
  });

  test("an older backup neither undoes moves nor brings back a deleted game", async (player) => {
    await player.analyse("1. e3");
    await player.play("b6");
    const backup = await saveBackup(player);
    await player.visit("#analyse");
    await player.play("d3");
    await restore(player, backup, "with 0 new games.");
    assert.match(await saveBackup(player), /d2d3/);
    await deleteGame(player);
    await restore(player, backup, "Left out: 1 game that you deleted.");
    await player.page.reload();
    await hasGames(player, 0);
  });

  test(
    "a backup of version 1 opens whole, and any other file is refused with its cause",
    async (player) => {
      const backup = sample("backup-v1");
      for (const text of ["1. e3 b6", backup.slice(0, 500), backup.replace("game.old", "token")]) {
        await restore(player, text, "backup.json cannot be restored. It is not a backup, or it is damaged.");
        await player.press("Dismiss");
      }
      await restore(player, backup.replace('"version": 1', '"version": 2'), "It is from a later release.");
      await hasGames(player, 0);
      await restore(player, `\ufeff${backup}`, "with 1 new game.");
      await hasGames(player, 1);
      await player.isAccessible();
      assert.deepEqual(JSON.parse(await saveBackup(player)), JSON.parse(backup));
    },
    PHONE,
  );

  test("a game that is deleted stays deleted in a tab that has it open", async (first) => {
    await first.analyse("1. e3 b6");
    await first.play("d3");
    const second = await newTab(first);
    await hasGames(second, 1);
    await deleteGame(second);
    await hasGames(first, 0);
    await first.visit("#analyse");
    await first.play("c6");
    await first.sees(".notice", "This game was deleted");
    await first.page.reload();
    await first.play("f3");
    assert.deepEqual(await first.moves(), ["f3"]);
    await hasGames(first, 1);
  });

  test("a game that was never begun leaves no row", async (player) => {
    await player.visit();
    await player.newGame(FRIEND);
    await begin(player, "e3");
    await hasGames(player, 1);
  });
});

suite("crossroads gui", startNative, (test) => {
  test("games and progress are there on another port, in another browser", async (player, t) => {
    await begin(player, "e3 b6");
    await solvePuzzle(player);
    await player.hasSaved();
    const other = await newBrowser(player, t, (await serve(t)).address);
    await other.visit();
    await other.finds("b6", "Red pawn");
    await other.visit("#puzzles");
    await other.button("Puzzle 2, solved").waitFor();
    await other.visit("#games");
    await other.sees(".backup", dataFolder());
  });

  test("what the release stored in the browser moves to the disk whole, and only once", async (player) => {
    const items = {
      "game.old": sample("stored-game-v1"),
      "game.later": '{"version":99}',
      "game.damaged": "{",
      puzzles: sample("puzzles-v1"),
    };
    await player.visit("#learn");
    await storeInBrowser(player, items);
    await player.page.reload();
    await hasGames(player, 3);
    for (const [key, text] of Object.entries(items)) assert.equal(await player.stored(key), text);

    await deleteGame(player);
    await hasGames(player, 2);
    await player.hasSaved();
    await storeInBrowser(player, items);
    await player.page.reload();
    await hasGames(player, 2);
    assert.equal(filesWith("e2e3"), 0);
  });

  test("two servers that go on with one game keep both versions, and a deletion reaches both", async (first, t) => {
    await first.analyse("1. e3");
    await first.play("b6");
    await first.hasSaved();
    const second = await newBrowser(first, t, (await serve(t)).address);
    await second.visit("#games");
    await second.page.locator(".stored tbody button").first().click();
    await second.sees(".moves .move");
    await second.play("d3");
    await second.hasSaved();
    await first.play("f3");
    await first.sees(".notice", "both versions are kept");
    await first.play("c6");
    await first.hasSaved();
    assert.deepEqual(["e2e3", "d2d3", "f2f3", "c7c6"].map(filesWith), [2, 1, 1, 1]);

    await second.page.evaluate(() => window.dispatchEvent(new Event("focus")));
    await hasGames(second, 2);
    await deleteGame(second);
    await hasGames(second, 1);
    await second.hasSaved();
    await first.play("d3");
    await first.hasSaved();
    assert.deepEqual(["e2e3", "f2f3"].map(filesWith), [1, 0]);
  });

  for (const [title, intercept] of [
    ["never reaches the server", () => {}],
    ["is never answered", (route) => route.fetch()],
  ]) {
    test(`a reload right after a move loses nothing, and makes no copy, if the save ${title}`, async (player) => {
      await begin(player, "e3");
      await player.hasSaved();
      await player.page.route("**/store", intercept, { times: 1 });
      await player.play("b6 d3");
      await player.page.reload();
      await player.finds("d3", "White");
      await player.hasSaved();
      assert.deepEqual(["e2e3", "d2d3"].map(filesWith), [1, 1]);
    });
  }

  test("a game that loses its server and is finished on another port does not come back as in play", async (player, t) => {
    const otherAddress = player.address;
    const server = await serve(t);
    player.address = server.address;
    await player.visit("#play");
    await player.newGame({ choices: ["A friend", "30+0"] });
    await player.play("e3 b6");
    await player.hasSaved();
    await server.stop();
    await player.hears("Paused");

    player.address = otherAddress;
    await player.visit("#play");
    await player.press("Resume");
    for (const label of ["Resign", "Resign"]) await player.press(label);
    await player.hears("resigns");
    await player.hasSaved();

    player.address = (await serve(t, "--port", new URL(server.address).port)).address;
    await player.visit("#games");
    await player.hasSaved();
    assert.deepEqual(["e2e3", "0-1"].map(filesWith), [1, 1]);
  });

  test("a change made while the server is away is saved when it is back", async (player, t) => {
    const server = await serve(t);
    player.address = server.address;
    await begin(player, "e3");
    await player.visit("#games");
    await player.hasSaved();
    await server.stop();
    await deleteGame(player);
    await player.sees(".notice", "not saved on disk yet. The server does not answer.");
    await player.page.close();
    assert.equal(filesWith("e2e3"), 1);

    const next = await newTab(player, (await serve(t, "--port", new URL(server.address).port)).address);
    await hasGames(next, 0);
    assert.equal(filesWith("e2e3"), 0);
  });

  test("a disk that takes nothing is said plainly, and gets everything once it does", async (player) => {
    await player.visit();
    writeFileSync(dataFolder(), "a file in the folder's way");
    await begin(player, "e3 b6");
    await player.sees(".notice", `not saved on disk yet. Cannot write to ${dataFolder()}`);
    await player.page.reload();
    await player.finds("b6", "Red pawn");
    await solvePuzzle(player);
    await player.sees(".notice", "They wait in this browser");
    rmSync(dataFolder());
    await player.sees(".notice", "Your changes are now saved.");
    assert.equal(filesWith("b7b6"), 1);
    assert.match(await player.stored("puzzles"), /solved/);
  });

  test("damaged and later files are listed or set aside, and never overwritten", async (player) => {
    const files = { "game.cut": sample("stored-game-v1").slice(0, 200), "game.later": '{"version":99}' };
    mkdirSync(dataFolder());
    for (const [key, text] of Object.entries({ ...files, puzzles: '{"results":{"kept' })) {
      writeFileSync(join(dataFolder(), `${key}.json`), text);
    }
    await begin(player, "e3");
    await solvePuzzle(player);
    await hasGames(player, 3);
    await player.sees(".stored", "damaged, or is from a later release");
    for (const [key, text] of Object.entries(files)) assert.equal(await player.stored(key), text);
    assert.match(await player.stored("puzzles"), /solved/);
    const aside = readdirSync(dataFolder()).find((name) => name.startsWith("puzzles-"));
    assert.equal(readFileSync(join(dataFolder(), aside), "utf8"), '{"results":{"kept');
  });

  test("a full browser does not keep a game from the disk", async (player) => {
    await player.visit();
    await fillBrowserStorage(player);
    await begin(player, "e3 b6");
    assert.match(await saveBackup(player), /b7b6/);
    assert.equal(filesWith("b7b6"), 1);
    assert.equal(await player.page.locator(".notice").count(), 0);
  });

  test("no address or link has the token, and Share offers a file", async (player) => {
    const { origin } = new URL(player.address);
    await player.visit(PUZZLE);
    await player.press("Share");
    await player.sees("dialog", "Send a friend the FEN");
    assert.equal(await player.page.getByRole("textbox", { name: "Link" }).inputValue(), `${origin}/${PUZZLE}`);
    assert.equal(player.page.url(), `${origin}/${PUZZLE}`);
    await player.press("Close");

    await player.analyse("1. e3 b6");
    await player.page.reload();
    await player.sees(".moves .move");
    const { link } = await player.shared();
    assert.ok(link.startsWith(`${origin}/#analyse?pgn=`), link);
    await player.press("Share");
    await player.sees("dialog", "The link opens only on this computer");
    await player.isAccessible();
    const [download] = await Promise.all([player.page.waitForEvent("download"), player.press("Save as a PGN file")]);
    assert.match(readFileSync(await download.path(), "utf8"), /1\. e3 b6/);

    const second = await newTab(player, link);
    await second.visit();
    await second.finds("b6", "Red pawn");
  });
});

suite("the static site", startStatic, (test) => {
  test("it asks for persistent storage once there is something to keep", async (player) => {
    await player.page.addInitScript(() => {
      window.requests = 0;
      navigator.storage.persist = async () => Boolean(++window.requests);
    });
    await begin(player, "e3 b6");
    assert.equal(await player.page.evaluate(() => window.requests), 1);
  });

  test("a full store is said plainly, play goes on, and deleting a game makes room", async (player) => {
    await restore(player, sample("backup-v1"), "restored");
    await player.visit("#play");
    await player.newGame(FRIEND);
    await fillBrowserStorage(player);
    await player.play("e3 b6");
    await player.sees(".notice", "This game is not saved. The browser’s storage is full.");
    await player.visit("#puzzles?id=a3831c08");
    await player.press("Hint");
    await player.sees(".notice", "Your puzzle progress is not saved. The browser’s storage is full.");
    await restore(player, sample("backup-v1").replace("game.old", "game.new"), "Only a part of it was stored.");
    await player.press("Dismiss");
    await deleteGame(player);
    await hasGames(player, 1);
  });

  for (const [from, to] of [
    ["index.html", "./"],
    ["", "index.html"],
  ]) {
    test(
      `it opens again, and offline, on a host that redirects /${from} to ${to}`,
      async (player, t) => {
        const host = await startStatic({ [`/some/where/${from}`]: to });
        t.after(host.stop);
        player.address = host.address + from;
        await player.visit();
        await player.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
        await (await newTab(player)).visit();
        host.stop();
        await (await newTab(player)).visit();
      },
      { serviceWorkers: "allow" },
    );
  }
});
