import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { RACE, onBothBackEnds, path, startNative, suite } from "./harness.js";

onBothBackEnds((test) => {
  test("the engine shows five lines, an arrow and the chances, and a line can be played", async (player) => {
    const { page } = player;
    await player.visit("#analyse?fen=6/6/k3K1/6/6/6/6/6+w");
    await page.getByLabel("Lines", { exact: true }).selectOption("5");
    await player.sees(".lines li:nth-child(5) .move");
    await player.sees(".engine .score", "#2");
    await player.sees(".figures", /Depth \d+/);
    await player.arrow("best");
    await page.getByRole("img", { name: "White’s chances: 100%" }).waitFor();
    await page.keyboard.press("x");
    await player.sees(".threat .lines .move", "1… K");
    await page.keyboard.press("x");
    await page.locator(".lines li:first-child .move").nth(2).hover();
    await player.sees(".preview");
    await page.locator(".lines li:first-child .move").nth(2).click();
    await player.hears("White wins the race");
    await player.sees(".engine .score", "1–0");
  });

  test("variations are added, promoted, commented, linked to, saved and deleted", async (player) => {
    const { page } = player;
    await player.analyse("1. e3 b6 2. d3 *");
    await page.keyboard.press("ArrowLeft");
    await page.keyboard.press("ArrowLeft");
    await player.play("c6 Oa3");
    await player.press("Comment on this move");
    await page.locator("dialog textarea").fill("Edge } play");
    await page.getByRole("radio", { name: "!?" }).check();
    await player.press("Save");
    await player.sees(".comment", "Edge } play");
    const { link, fen, pgn } = await player.shared();
    assert.match(pgn, /1\. e3 b6 \(1\.\.\. c6 2\. Oa3!\? \{Edge \) play\}\) 2\. d3 \*$/);

    await player.menu("Oa3", "Promote this variation");
    await page.reload();
    await player.sees(".variation", "b6");
    assert.deepEqual(await player.moves(), ["e3", "c6", "Oa3!?"]);
    await page.locator(".variation .move").first().click();
    await player.press("Menu for this move");
    await page.getByRole("menuitem", { name: "Delete from here" }).click();
    await page.locator(".variation").waitFor({ state: "detached" });
    const [download] = await Promise.all([page.waitForEvent("download"), player.press("Save")]);
    assert.match(readFileSync(await download.path(), "utf8"), /\n1\. e3 c6 2\. Oa3!\? \{Edge \) play\} \*/);

    await page.goto(link);
    await player.sees(".variation [aria-current]", "Oa3");
    assert.equal((await player.shared()).fen, fen);
  });

  test("variations nested as deep as PGN allows outlast a reload, and no deeper one is begun", async (player) => {
    // Each variation starts with a knight's move, out or back, and the next one branches from the reply.
    const cycle = ["d1c3", "c8d6", "c3d1", "d6c8"];
    const aside = ["a2a3", "a7a6"];
    const levels = Array.from({ length: 100 }, (_, ply) => `${aside[ply % 2]} (${cycle[ply % 4]} `);
    const pgn = `${levels.join("")}e2e3${")".repeat(100)} *`;
    await player.visit(`#analyse?${new URLSearchParams({ pgn })}`);
    await player.page.locator(".moves .move").last().click();
    await player.play("b6");
    await player.page.reload();
    await player.finds("b6", "Red pawn");
    await player.page.keyboard.press("ArrowLeft");
    await player.type("c6");
    await player.sees(".notice", "nested only 100 deep");
    assert.equal((await player.shared()).pgn.split("(").length, 101);
  });

  test("the opening explorer lists the first moves, and plays one", async (player) => {
    await player.visit("#analyse");
    await player.sees(".explorer", "Openings");
    assert.equal(await player.page.locator(".explorer .move").count(), 12);
    await player.press("Oa3");
    await player.finds("a3", "White soldier");
  });

  test("a position is set up by hand or by FEN", async (player) => {
    await player.visit("#analyse");
    await player.press("Set up");
    await player.press("Clear");
    await player.hears("White has 0 kings");
    for (const [piece, square] of [
      ["White king", "a1"],
      ["Red king", "f8"],
      ["Red cannon", "c5"],
    ]) {
      await player.press(piece);
      await player.square(square).click();
    }
    await player.press("Move pieces");
    await player.click("c5c6");
    await player.page.getByRole("radio", { name: "Red" }).check();
    assert.equal(await player.page.getByLabel("FEN").inputValue(), "5k/6/2c3/6/6/6/6/K5 b - - 0 1");
    await player.page.getByLabel("FEN").fill(RACE);
    await player.finds("e7", "White king");
    await player.press("Analyse");
    await player.sees(".engine .score", "#1");
  });

  test("a review marks a blunder, draws the better move, and has it retried", async (player) => {
    await player.analyse(`[FEN "${RACE}"] 1. c5 Ka1`);
    await player.press("Review this game");
    await player.sees(".graph circle.blunder");
    await player.page.locator(".faults .move").click();
    await player.finds("c5", "White pawn");
    const better = await player.page.locator(".arrows .good").getAttribute("data-move");
    assert.match(better, /^e7.8$/);

    await player.press("Retry White’s 1 mistake");
    await player.arrow("bad", "c4c5");
    assert.equal(await player.page.locator(".arrows .good, .lines .move:visible, .moves:visible").count(), 0);
    await player.type("Ke6");
    await player.hears("Ke6 scores #−1. There is better");
    await player.type(better === "e7e8" ? "Kd8" : "Ke8");
    await player.hears("is good too");
    await player.press("Next");
    await player.hears("You found 1 of 1.");
  });

  test("a review shows its progress, and can be stopped", async (player) => {
    await player.analyse(`${"Nc3 Nd6 Nd1 Nc8 ".repeat(100)} *`);
    await player.press("Review this game");
    await player.sees(".card .quiet", /\d of 401/);
    await player.press("Stop");
    await player.button("Review this game").waitFor();
    assert.equal(await player.page.locator(".graph").count(), 0);
  });

  test("a move that is made during a review stays", async (player) => {
    await player.analyse("1. e3 *");
    await player.sees(".lines .move");
    await player.button("Review this game").evaluate((button) => {
      button.click();
      document.querySelector(".lines .move").click();
    });
    await player.sees(".graph");
    assert.equal((await player.moves()).length, 2);
  });

  test("bad text and bad links name their cause and leave the game", async (player) => {
    await player.analyse("1. e3 *");
    for (const [text, cause] of [
      ["1. e3 b6 2. Nf9", "move 2. Nf9"],
      ["6/6/6/6/6/6/6/K4x w", "Unknown piece letter 'x'"],
      [" ", "there is no game"],
    ]) {
      await player.paste(text);
      await player.sees("dialog .problem", cause);
      await player.press("Cancel");
    }
    for (const [link, cause] of [
      ["pgn=1.+Qh5", "move 1. Qh5"],
      ["pgn=%5BEvent+%22x%22%5D+1.+d4", "cut short"],
      ["pgn=1.+d4&at=7", "a move that the game does not have"],
      ["fen=%E0%A4%A", "1 ranks"],
    ]) {
      await player.visit(`#analyse?${link}`);
      await player.sees(".notice", cause);
    }
    assert.deepEqual(await player.moves(), ["e3"]);
  });

  test("names and comments stay text", async (player) => {
    const markup = "<img src=x onerror=alert(1)>";
    const game = `[White "${markup}"] [Event "${markup}"] 1. e3 {${markup}} 1-0\n\n`;
    await player.visit("#games");
    await player.paste(game + game);
    await player.sees(".standings", markup);
    await player.press("Open game 2");
    for (const place of [".player", ".comment", ".facts"]) await player.sees(place, markup);
    assert.equal(await player.page.locator("img").count(), 0);
  });
});

suite(
  "gui --tablebase",
  () => startNative("--tablebase", path("../../tests/samples/endgames/v1")),
  (test) => {
    test("each move has its value", async (player) => {
      await player.visit("#analyse?fen=5k/6/6/6/6/6/6/5K+w");
      await player.sees(".explorer tbody tr:first-child", "wins in at most 12 moves");
      assert.equal(await player.page.locator(".explorer .value").count(), 3);
    });
  },
);
