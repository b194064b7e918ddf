import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { BINARY, PHONE, RACE, folder, onBothBackEnds, path, startNative, suite } from "./harness.js";

const MATCH = readFileSync(path("../../tests/samples/arena/match.pgn"), "utf8");
const race = (white, moves, red = "Rival") => `[White "${white}"]\n[Black "${red}"]\n[FEN "${RACE}"]\n\n${moves}\n\n`;

onBothBackEnds((test) => {
  test("a file of 1,000 games is listed, searched and added up", async (player) => {
    const { page } = player;
    const games = Array.from({ length: 997 }, (_, index) =>
      race(`Player ${"abc"[index % 3]}`, "1. Ke8 1-0", `R${index}`),
    );
    const text = [MATCH, race("Bad", "1. Kh9 *"), ...games, race("René", "1. c5 {[%clk 0:01:05]} Ka1 0-1")].join("");
    await player.visit("#games");
    await page
      .locator("[type=file]")
      .setInputFiles({ name: "open.pgn", mimeType: "text/plain", buffer: Buffer.from(text, "latin1") });
    await player.sees(".tournament", "1–100 of 1,000 games");
    await page.getByRole("combobox", { name: "Ending" }).selectOption("left out");
    await player.sees(".listed tr", /^2Left out: line \d+: move 1\. Kh9/);
    await player.sees(".standings tr", "Player a+∞333333–0–0100.0%");
    await player.sees(".endings tr", "race998");

    await page.getByRole("combobox", { name: "Ending" }).selectOption("Any");
    await page.getByRole("searchbox").fill("rené 0-1");
    await player.press("Open game 1000");
    await player.sees(".player", "René");
    await page.keyboard.press("End");
    await player.sees(".bottom .clock", "1:05");
    await player.press("Game 1000 1 of 1");
    await page.reload();
    await page.getByRole("searchbox").fill("1");
    await player.press("Open game 1");
    await player.sees(".moves .move", /^dxc5.*\+1\.101 ms$/);
    await player.sees(".result", "½–½: a draw, by adjudication.");
    await player.press(/^Game 1 /);
    await page.getByRole("searchbox").fill("");
    await player.press("No.");
    await player.press("Open game 1");
    await player.press("Next game");
    await player.button("Game 3 2 of 999").waitFor();
  });
});

suite("crossroads gui FILE", undefined, (test) => {
  test("a file is followed while it is written", async (player, t) => {
    const file = join(folder(t), "live.pgn");
    writeFileSync(file, "");
    const server = await startNative(file);
    t.after(server.stop);
    player.address = server.address;
    await player.visit();
    await player.sees(".tournament", "0 games");
    appendFileSync(file, race("First", "1. Ke8 1-0") + race("Second", "1. c5").trim());
    await player.sees(".listed tr", "Second Rival * unfinished".replaceAll(" ", ""));
    appendFileSync(file, " Ka1 0-1\n");
    await player.sees(".listed tr", "SecondRival0–1race");
    assert.equal(await player.page.locator(".openable").count(), 2);
  });

  test("an Elo with no margin shows ± n/a, as report does", async (player, t) => {
    const file = join(folder(t), "short.pgn");
    const games = ["1. Ke8 1-0", "1. Kd8 1-0", "1. Kf8 1-0", "1. c5 Ka1 0-1"];
    writeFileSync(file, games.map((moves) => race("Ann", moves)).join(""));
    const server = await startNative(file);
    t.after(server.stop);
    player.address = server.address;
    await player.visit();
    await player.sees(".duel", "+190.85 ± n/a");
    await player.sees(".standings tr", "Rival−190.85 ± n/a");
    assert.match(spawnSync(BINARY, ["report", file], { encoding: "utf8" }).stdout, /Elo: 190\.85 \+\/- n\/a/);
  });
});

suite("analyse --html", undefined, (test) => {
  async function open(player, t, pgn) {
    const file = join(folder(t), "page.html");
    spawnSync(BINARY, ["analyse", "-", "--nodes", "500", "--html", file], { input: pgn });
    player.address = pathToFileURL(file).href;
    await player.visit();
  }

  test("any game is reached, with its marks, variations and ending, and those left out are named", async (player, t) => {
    const games = Array.from({ length: 20 }, (_, index) => race(`P${index + 1}`, "1. Ke8 1-0"));
    games[2] = race("Bad", "1. Kh9 *");
    games[16] = race("</script><img>", "1. c5 $14 (1. Ke6!? Kb1) Ka1! 0-1");
    await open(player, t, games.join(""));
    await player.button("1 game left out").waitFor();
    await player.isAccessible();
    await player.page.getByRole("searchbox").fill("17");
    await player.page.keyboard.press("Enter");
    await player.sees(".player", "</script><img>");
    assert.deepEqual(await player.moves(), ["c5?? +=", "Ka1!"]);
    await player.page.keyboard.press("ArrowRight");
    await player.arrow("good");
    await player.page.keyboard.press("End");
    await player.hears("Red king a2 to a1. 0–1: Red wins the race");
    assert.doesNotMatch(await player.page.locator("main").textContent(), /#.0|4K1/);
    await player.page.locator(".variation .move", { hasText: "Ke6!?" }).click();
    await player.finds("e6", "White king");
  });

  test(
    "one game opens at once, and fits a phone",
    async (player, t) => {
      await open(player, t, race("Ann", "1. c5 Ka1"));
      for (const part of [".goal.w", ".goal.b", ".legend", ".graph"]) await player.sees(part);
      assert.doesNotMatch(await player.page.locator("body").innerText(), /[{}]/);
      await player.isAccessible();
    },
    PHONE,
  );
});
