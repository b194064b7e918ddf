import assert from "node:assert/strict";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { PHONE, folder, startNative, suite } from "./harness.js";

/** A game without moves, which only its time tells from the others. Two with one `pair` form a pair. */
function game(white, red, result, termination, pair) {
  const tags = { White: white, Black: red, Date: "2012.12.12", Termination: termination };
  Object.assign(tags, { GameEndTime: `${pair} ${white}`, MatchId: "m", MatchSeed: 1, GameNumber: 1, PairNumber: pair });
  const lines = Object.entries(tags).map(([name, value]) => `[${name} "${value}"]\n`);
  return `${lines.join("")}\n${result}\n\n`;
}

const SIX_GAMES = [
  game("Ann", "Bob", "1-0", "time forfeit", 1),
  game("Ann", "constructor", "0-1", "adjudication", 2),
  game("Bob", "Ann", "0-1", "adjudication", 1),
  game("constructor", "Ann", "1/2-1/2", "adjudication", 2),
  game("Bob", "level 12", "1-0", "time forfeit", 3),
  game("v112", "Ann", "0-1", "adjudication", 4),
].join("");

/** As many different games as there are numbers from `first` to `last`. */
function manyGames(first, last) {
  return Array.from({ length: last - first + 1 }, (_, index) => game("A", "B", "1-0", "normal", first + index)).join(
    "",
  );
}

/** Opens the page on a file with this text, and returns the file's path. */
async function serve(player, t, text) {
  const file = join(folder(t), "games.pgn");
  writeFileSync(file, text);
  const server = await startNative(file);
  t.after(server.stop);
  player.address = server.address;
  await player.visit();
  await player.sees(".openable");
  return file;
}

const numbers = async ({ page }) => (await page.locator(".game-table td:first-child").allTextContents()).join(" ");
const choose = ({ page }, name, label) => page.getByRole("combobox", { name }).selectOption({ label });
const focused = ({ page }) => page.evaluate(() => document.activeElement.ariaLabel);

suite("the list of a file's games", undefined, (test) => {
  test("it has the newest game first, and sorts by any column", async (player, t) => {
    await serve(player, t, SIX_GAMES);
    assert.equal(await numbers(player), "6 5 4 3 2 1");
    for (const [column, expected] of [
      ["No.", "1 2 3 4 5 6"],
      ["White", "2 1 5 3 4 6"],
      ["White", "6 4 5 3 2 1"],
      ["White", "6 5 4 3 2 1"],
      ["Ending", "6 4 3 2 5 1"],
    ]) {
      await player.press(column);
      assert.equal(await numbers(player), expected, column);
    }
    await player.sees("[aria-sort=ascending]", "Ending");
  });

  test("it filters by winner, colour and ending, and the search matches only what is shown", async (player, t) => {
    await serve(player, t, SIX_GAMES + manyGames(7, 120));
    for (const [search, expected] of [
      ["12", "12 5"],
      ["#12", "12"],
      ["2012", ""],
      ["draw", "4"],
      ["1/2-1/2", "4"],
      ["ann 0–1", "6 3 2"],
      ["TIME", "5 1"],
      ["", undefined],
    ]) {
      await player.page.getByRole("searchbox").fill(search);
      if (search) assert.equal(await numbers(player), expected, search);
    }
    await choose(player, "Winner", "Ann");
    assert.equal(await numbers(player), "6 3 1");
    await choose(player, "Colour", "Red won");
    assert.equal(await numbers(player), "6 3");
    await choose(player, "Ending", "time forfeit");
    assert.equal(await numbers(player), "");
    await choose(player, "Winner", "Any");
    await choose(player, "Colour", "White won");
    assert.equal(await numbers(player), "5 1");
  });

  test("Next and Previous follow the filter, and a game leads to its pair", async (player, t) => {
    await serve(player, t, SIX_GAMES);
    await choose(player, "Colour", "Red won");
    await player.press("Open game 6");
    await player.sees(".game-nav", "Game 6 1 of 3");
    assert.ok(await player.page.locator(".partner").isHidden());
    for (const [key, expected] of [
      ["n", "Game 3 2 of 3"],
      ["o", "Game 1 not in the filter"],
      ["o", "Game 3 2 of 3"],
      ["n", "Game 2 3 of 3"],
      ["p", "Game 3 2 of 3"],
    ]) {
      await player.page.keyboard.press(key);
      await player.sees(".game-nav", expected);
    }
    await player.press("Next game");
    await player.sees(".partner", "game 4");
    await player.sees(".player", "constructor");
    assert.equal(await focused(player), "Next game");
    await player.isAccessible();

    await player.press(/^Game 2 /);
    await player.sees(".openable");
    assert.equal(await numbers(player), "6 3 2");
    assert.equal(await focused(player), "Open game 2");
  });

  for (const source of ["served", "pasted"]) {
    test(`Next and Previous outlast a reload, with the filter and the order of a ${source} list`, async (player, t) => {
      await serve(player, t, source === "served" ? SIX_GAMES : manyGames(1, 2));
      if (source === "pasted") await player.paste(SIX_GAMES);
      await player.sees(".pager", "6 games");
      await choose(player, "Ending", "adjudication");
      await player.press("No.");
      await player.press("Open game 3");
      await player.sees(".game-nav", "Game 3 2 of 4");
      await player.page.reload();
      await player.sees(".game-nav", "Game 3 2 of 4");
      await player.page.keyboard.press("n");
      await player.sees(".player", "constructor");
      await player.press(/^Game 4 /);
      await player.sees(".openable");
      assert.equal(await numbers(player), "2 3 4 6");
    });
  }

  test("a reload does not put the open game into the list that has replaced its own", async (player, t) => {
    const file = await serve(player, t, SIX_GAMES);
    await choose(player, "Colour", "Red won");
    await player.press("Open game 3");
    await player.sees(".game-nav", "Game 3");
    writeFileSync(file, manyGames(1, 4));
    await player.page.reload();
    await player.sees(".player", "Ann");
    await player.visit("#games");
    await player.sees(".pager", "4 games");
    await player.visit("#analyse");
    await player.sees(".player", "Ann");
    assert.ok(await player.page.locator(".game-nav").isHidden());
  });

  test("new games move neither the focus nor the scrolling", async (player, t) => {
    const { page } = player;
    const file = await serve(player, t, manyGames(1, 150));
    await player.button("Open game 150").focus();
    appendFileSync(file, manyGames(151, 152));
    await player.button("Open game 152").waitFor();
    assert.equal(await focused(player), "Open game 150");

    await player.button("Open game 60").focus();
    const view = async () => [
      await player.button("Open game 60").boundingBox(),
      await page.evaluate(() => [window.scrollY, document.querySelector(".game-table .listed").scrollTop]),
      await focused(player),
    ];
    const before = await view();
    appendFileSync(file, manyGames(153, 200));
    await player.button("Show 48 new games").waitFor();
    await player.sees(".standings tr", "200–0–0");
    assert.deepEqual(await view(), before);
    await player.press("Show 48 new games");
    assert.equal(await focused(player), "Open game 200");

    await player.press("Next page");
    appendFileSync(file, manyGames(201, 201));
    await player.button("Show 1 new game").waitFor();
    assert.match(await numbers(player), /^100 99 /);
    await player.press("Previous page");
    assert.match(await numbers(player), /^201 200 /);
  });

  test(
    "the cross table of five players fits a phone",
    async (player, t) => {
      await serve(player, t, SIX_GAMES);
      await player.sees(".standings tr", /^1constructor.*1–1–075\.0%0–1\.5\/2–––$/);
      await player.isAccessible();
    },
    PHONE,
  );
});
