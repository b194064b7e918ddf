import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { BINARY, PHONE, folder, path, startNative, suite } from "./harness.js";

const words = (text) => text.split(" ");

/** Starts two games, each of which stands at move 3 until `resign` is called. */
async function startWaitingMatch(player, t, moreFlags = []) {
  const cwd = folder(t);
  const flags = "match -gui port=0 open=false -engine name=<b>Ann -engine name=Bob -openings file=book -each tc=600";
  const engine = ["cmd=sh", `arg=${path("../../tests/samples/arena/waiting-engine.sh")}`];
  writeFileSync(join(cwd, "book"), "1. e3 b6\n");
  const match = spawn(BINARY, [...words(flags), ...engine, ...moreFlags], { cwd, stdio: ["ignore", "pipe", "ignore"] });
  t.after(() => match.kill());
  [player.address] = await once(createInterface(match.stdout), "line");
  await player.visit();
  return { exit: once(match, "exit"), resign: () => writeFileSync(join(cwd, "resign"), "") };
}

suite("crossroads match -gui", undefined, (test) => {
  test("a game is shown while it is played, and the page gets the last game before the runner exits", async (player, t) => {
    const match = await startWaitingMatch(player, t, words("-sprt elo0=0 elo1=10"));
    await player.sees(".live h3", "Game 1, move 3");
    await player.sees(".live .to-move", /^<b>Ann\+0\.35, depth 79:/);
    await player.sees(".live p", "−0.20, depth 5");
    await player.sees(".live .expected", "d4 c5");
    await player.sees('.live [aria-label^="d4, "]');
    await player.isAccessible();

    match.resign();
    await player.sees(".listed tr", "<b>AnnBob0–1resignation");
    await player.sees(".live h3", "Game 2, move 3");
    assert.equal(await player.page.locator(".live article").count(), 1);
    await player.sees(".duel h2", "<b>Ann vs Bob");
    await player.press("Open game 1");
    await player.sees(".player", "<b>Ann");
    await player.sees(".engine-curves p", "<b>Ann");
    assert.equal(await player.page.getByRole("switch", { name: "Engine" }).isChecked(), false);
    await player.press(/^Game 1 /);

    await player.sees(".live h3", "Game 2, move 3");
    match.resign();
    assert.deepEqual(await match.exit, [0, null]);
    await player.sees("[role=status]", "The match is over.");
    await player.sees(".live h3", "Game 2 ended 0–1");
    await player.sees(".duel", "<b>Ann won 1, lost 1 and drew 0.");
    await player.sees(".sprt", "Undecided");
    assert.equal(await player.page.locator("main b b").count(), 0);
    await player.isAccessible();
  });

  test(
    "two games at a time fit a phone",
    async (player, t) => {
      const match = await startWaitingMatch(player, t, words("-concurrency 2"));
      await player.sees(".live h3", "Game 1, move 3");
      await player.sees(".live h3", "Game 2, move 3");
      match.resign();
      // Either game may end first, and the list has it under the number that its board had.
      const ended = await player.page.locator(".live h3", { hasText: "ended" }).textContent();
      await player.button(`Open game ${ended.match(/\d+/)[0]}`).waitFor();
      await player.isAccessible();
    },
    { ...PHONE, colorScheme: "dark" },
  );

  test("the page says what report prints, and one command run twice adds only copies", async (player, t) => {
    const cwd = folder(t);
    const run = (...args) => execFileSync(BINARY, args, { cwd, encoding: "utf8", stdio: "pipe" });
    const flags = "-engine name=new nodes=90 -engine name=old nodes=50 -rounds 10 -srand 1 -sprt elo0=0 elo1=10";
    const play = () => run("match", ...words(flags), "-pgnout", "games.pgn", "-each", `cmd=${BINARY}`);
    play();
    const server = await startNative(join(cwd, "games.pgn"));
    t.after(server.stop);
    player.address = server.address;
    await player.visit();
    await player.sees(".pager", "20 games");
    const figures = () => player.page.locator(".duel, .sprt, .standings").allInnerTexts();
    const before = await figures();

    play();
    await player.sees(".pager", "40 games");
    await player.sees(".endings", "Left out: 20 copies");
    assert.deepEqual(await figures(), before);

    const report = run("report", "games.pgn");
    const shown = before.join(" ").replaceAll("−", "-").replaceAll("±", "+/-").replace(/\s+/g, " ");
    const [, elo, normalized, los] = report.match(/^Elo: (.*), nElo: (.*), LOS: (.*) %$/m);
    const [llr] = report.match(/LLR .*\)/);
    for (const figure of [elo, normalized, `LOS ${los}%`, llr]) assert.ok(shown.includes(figure), figure + shown);
    const pairs = await player.page.locator(".pairs td").allTextContents();
    assert.ok(report.includes(`Ptnml(0-2): [${pairs.join(", ")}]`), report + pairs);
    const cross = await player.page.locator(".standings .cross").allTextContents();
    assert.deepEqual([cross[1], cross[2]], report.match(/[\d.]+\/20/g));
    const points = await player.page.locator(".sprt polyline").getAttribute("points");
    assert.equal(words(points).length, 11);
  });
});
