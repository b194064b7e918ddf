// A played game is a record: analysis hangs on it, a review is data, and every edit can be undone.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Player, RACE, onBothBackEnds, path, startNative, suite } from "./harness.js";

const ON_TIME = `[White "Ann"] [Black "Bob"] [Termination "time forfeit"] [PlyCount "2"]
  1. e3 {[%clk 0:01:00]} b6 {[%clk 0:00:58]} 0-1`;
const BLUNDER = `[FEN "${RACE}"] 1. c5 Ka1 0-1`;

const movetext = async (player) => (await player.shared()).pgn.replace(/^(\[[^\]]*\] *)*/, "");
const menuItems = async (player, move) => {
  await player.move(move).click({ button: "right" });
  const items = await player.page.getByRole("menuitem").allTextContents();
  await player.page.keyboard.press("Escape");
  return items.join(", ");
};

/** Makes the server's reviews quick, and holds them back until the function that it returns is called. */
async function holdReviews({ page }) {
  await page.addInitScript(() => {
    const send = window.fetch;
    const released = new Promise((resolve) => (window.releaseReviews = resolve));
    window.fetch = async (url, options) => {
      const text = await new Response(options.body).text();
      if (!text.includes('"ask":"review"')) return send(url, options);
      await released;
      return send(url, { ...options, body: text.replace(/"nodes":\d+/, '"nodes":500') });
    };
  });
  return () => page.evaluate(() => window.releaseReviews());
}

onBothBackEnds((test) => {
  test("moves tried after the end are analysis, in the page, after a reload and in a link", async (player) => {
    await player.analyse(ON_TIME);
    const before = (await player.shared()).pgn;
    await player.play("d3 c6");
    await player.page.keyboard.press("ArrowLeft");
    await player.page.keyboard.press("ArrowLeft");
    await player.play("f3");
    const { link, pgn } = await player.shared();
    assert.equal(pgn, before.replace(/0-1$/, "(1... b6 2. d3 c6) (1... b6 2. f3) 0-1"));

    for (const reopen of [() => player.page.reload(), () => player.page.goto(link)]) {
      await reopen();
      await player.sees(".variation [aria-current]", "f3");
      assert.deepEqual(await player.moves(), ["e3", "b6"]);
      assert.equal((await player.shared()).pgn, pgn);
    }
    await player.menu("f3", "Delete from here");
    await player.menu("d3", "Delete from here");
    assert.equal((await player.shared()).pgn, before);
  });

  test("a review is data: it outlasts added words and a reload, and is never doubled", async (player) => {
    await player.analyse(BLUNDER);
    await player.press("Review this game");
    await player.sees(".faults");
    await player.move("c5").click();
    await player.comment("I did not look");
    await player.page.reload();
    await player.sees(".chart tr", "?? blunder10");
    await player.sees(".chart tr", "Chances lost a move100.0%0.0%");
    const once = await movetext(player);
    assert.match(
      once,
      /^1\. c5\?\? \{\[%eval #-1\]\} \{I did not look\} \{Blunder\. K.8 was better \(#1\)\.\} \(1\. K.8\) 1/,
    );
    await player.press("Review deeper");
    await player.button("Review deeper").waitFor();
    assert.equal((await movetext(player)).replace(/K.8/g, "K8"), once.replace(/K.8/g, "K8"));

    await player.analyse((await player.shared()).pgn);
    await player.sees(".chart tr", "?? blunder10");
    assert.equal(await player.page.locator(".finding").count(), 1);
  });
});

suite("analysing a played game", startNative, (test) => {
  test("no played move can be deleted or displaced, but its line can be copied and edited", async (player) => {
    await player.analyse(ON_TIME.replace("b6 {[%clk 0:00:58]}", "b6 (1... c6) (1... a6)"));
    assert.doesNotMatch(await menuItems(player, "b6"), /Delete|Promote/);
    assert.doesNotMatch(await menuItems(player, "c6"), /Promote/);
    await player.menu("a6", "Promote this variation");
    assert.match((await player.shared()).pgn, /"time forfeit".* b6 \(1\.\.\. a6\) \(1\.\.\. c6\) 0-1$/);

    await player.menu("c6", "Copy this line to a new analysis");
    assert.equal(await movetext(player), "1. e3 c6 *");
    await player.menu("c6", "Delete from here");
    assert.equal(await movetext(player), "1. e3 *");
  });

  test("a game that ended before its first move keeps its result", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["A friend"] });
    await player.press("Resign");
    await player.press("Resign");
    await player.hears("as White resigns");
    await player.visit("#games");
    await player.press("White – Red");
    await player.play("e3");
    await player.visit("#games");
    await player.sees(".stored tr", "White – Red0–1 resignation0");
  });

  test("the analysis of a game in play is not listed as a second game", async (player) => {
    await player.visit();
    await player.newGame({ choices: ["A friend", "5+3"], fields: { "White’s name": "Ann" } });
    await player.play("e3");
    await player.press("Analyse");
    await player.sees(".facts", "300+3 seconds");
    await player.play("b6");
    await player.visit("#games");
    await player.sees(".stored tr", /^Analysis of Ann – Red/);
    await player.sees(".stored tr", /^Ann – Redin play/);
  });

  test("every kind of edit is undone and redone", async (player) => {
    const { keyboard } = player.page;
    const release = await holdReviews(player);
    await player.analyse("1. e3 b6 (1... c6) *");
    await release();
    const edits = [
      () => player.play("d3"),
      () => player.comment("Solid"),
      () => player.draw("a2a3"),
      () => player.menu("c6", "Promote this variation"),
      () => player.menu("b6", "Delete from here"),
      async () => {
        await player.press("Names");
        await player.page.getByRole("textbox", { name: "White" }).fill("Ann");
        await player.press("Save");
      },
      async () => {
        await player.press("Review this game");
        await player.sees(".graph");
      },
    ];
    const states = [(await player.shared()).pgn];
    for (const edit of edits) {
      await edit();
      states.push((await player.shared()).pgn);
    }
    assert.equal(new Set(states).size, states.length);
    for (const state of states.slice(0, -1).reverse()) {
      await keyboard.press("Control+z");
      assert.equal((await player.shared()).pgn, state);
    }
    for (const state of states.slice(1)) {
      await player.press("Redo");
      assert.equal((await player.shared()).pgn, state);
    }
    await player.press("Undo");
    await player.page.reload();
    await player.sees(".moves .move");
    assert.equal((await player.shared()).pgn, states.at(-2));
  });

  for (const [opener, label, place] of [
    ["Comment on this move", "Comment", ".comment"],
    ["Names", "White", ".player"],
  ]) {
    test(`what is typed under ${opener} outlasts a review's end and a click outside`, async (player) => {
      const release = await holdReviews(player);
      await player.analyse(BLUNDER);
      await player.press("Review this game");
      await player.press(opener);
      await player.page.getByRole("textbox", { name: label, exact: true }).fill("Typed");
      assert.equal(await player.page.locator(".faults").count(), 0);
      await release();
      await player.sees(".faults");
      await player.page.mouse.click(5, 790);
      await player.press("Save");
      await player.page.reload();
      await player.sees(place, "Typed");
      await player.sees(".faults");
    });
  }

  test("a review adds no second copy of the player's own variation, and never removes it", async (player) => {
    await player.analyse(`[FEN "${RACE}"] 1. c5 (1. Kd8) (1. Ke8) (1. Kf8) Ka1 0-1`);
    for (const start of ["Review this game", "Review deeper"]) {
      await player.press(start);
      await player.button("Review deeper").waitFor();
      assert.match(await movetext(player), /\)\.\} \(1\. Kd8\) \(1\. Ke8\) \(1\. Kf8\) 1\.\.\. Ka1/);
    }
  });

  test("another program's scores are drawn, but are not taken for a review", async (player) => {
    await player.analyse(`[FEN "${RACE}"] 1. c5 {[%eval -9.5]} Ka1 {[%eval #-1]} 0-1`);
    await player.sees(".graph");
    assert.equal(await player.page.locator(".chart table").count(), 0);
    await player.press("Review this game");
    await player.sees(".chart tr", "?? blunder10");
    assert.equal((await movetext(player)).match(/%eval/g).length, 2);
  });

  test("a result that contradicts the rules is kept, and gets no invented reason", async (player) => {
    await player.analyse(`[FEN "${RACE}"] [Termination "normal"] 1. Ke8 0-1`);
    await player.hears("0–1 is recorded, but the rules give 1–0: White wins the race");
    assert.doesNotMatch(await player.page.locator("main").innerText(), /resign/);
    assert.equal(await movetext(player), "1. Ke8 0-1");
  });

  test("a comment stays words, whatever it looks like", async (player) => {
    const lines = [
      "book, but I forgot",
      "+1/2, roughly",
      "book",
      "+0.35/12",
      "[%clk 0:00:01]",
      "Blunder. c6 was better (#1).",
    ];
    await player.analyse(ON_TIME);
    await player.comment(lines.join("\n"));
    await player.page.reload();
    await player.sees(".comment", lines.join(" "));
    for (const reopen of [() => {}, async () => player.page.goto((await player.shared()).link)]) {
      await reopen();
      await player.sees(".comment", "was better");
      await player.sees(".top .clock", "0:58");
      assert.equal(await player.page.locator(".moves small span, .finding").count(), 0);
    }
  });

  test("arrows and circles are kept with their move, as %cal and %csl", async (player) => {
    await player.analyse("{[%csl Bc3]} 1. e3 {[%cal Yb7b6] [%cal Gh1h2]} *");
    await player.arrow("yellow", "b7b6");
    await player.draw("c7c5");
    await player.page.keyboard.down("Control");
    await player.draw("e3e3");
    await player.page.keyboard.up("Control");
    await player.square("d5").click();
    await player.page.reload();
    await player.arrow("green", "c7c5");
    assert.equal(await movetext(player), "{[%csl Bc3]} 1. e3 {[%cal Gh1h2]} {[%csl Re3]} {[%cal Yb7b6,Gc7c5]} *");
    await player.draw("c7c5");
    assert.doesNotMatch(await movetext(player), /c7c5/);
    await player.menu("e3", "Clear the arrows");
    await player.page.keyboard.press("Home");
    await player.sees(".arrows circle.blue");
    assert.equal(await movetext(player), "{[%csl Bc3]} 1. e3 {[%cal Gh1h2]} *");
  });

  test("a game that is analysed in two tabs in turn stays one game", async (first) => {
    await first.analyse(ON_TIME);
    await first.comment("One");
    const second = new Player(await first.page.context().newPage(), first.address);
    await second.visit("#games");
    await second.press("Ann – Bob");
    await second.sees(".comment", "One");
    const ways = {
      focus: () => first.page.evaluate(() => window.dispatchEvent(new Event("focus"))),
      reload: () => first.page.reload(),
      view: () => first.visit("#games").then(() => first.visit("#analyse")),
    };
    for (const [way, comeBack] of Object.entries(ways)) {
      await second.comment(`Before ${way}`);
      await second.hasSaved();
      await comeBack();
      await first.sees(".comment", `Before ${way}`);
      await first.comment(`After ${way}`);
      await first.hasSaved();
      await second.page.reload();
      await second.sees(".comment", `After ${way}`);
    }
    await first.visit("#games");
    await first.sees(".stored tbody tr");
    assert.equal(await first.page.locator(".stored tbody tr").count(), 1);
  });

  test("a timed game that a release really stored opens whole, also in the tab that had it open", async (player) => {
    const sample = readFileSync(path("samples/timed-game-v1.json"), "utf8");
    await player.visit("#games");
    await player.page.evaluate((text) => {
      const { game, revision } = JSON.parse(text);
      localStorage.setItem("crossroads.game.old", text);
      sessionStorage.setItem("crossroads.analysis", JSON.stringify({ version: 1, id: "old", game, revision }));
    }, sample);
    await player.page.reload();
    await player.sees(".stored .outcome", "0–1 resignation");
    for (const open of [() => player.visit("#analyse"), () => player.press("White – Red")]) {
      await open();
      await player.sees(".chart tr", "?? blunder21");
      assert.match((await player.shared()).pgn, /\[Termination "normal"\] \[TimeControl "300\+3"\]/);
      assert.equal(
        await movetext(player),
        "1. Ke6?? {[%eval #-1]} {[%clk 0:05:00.0]} {I did not look} {Blunder. Kd8 was better (#1).} (1. Kd8) " +
          "1... Kb3?? {[%eval #2]} {[%clk 0:05:00.0]} {Blunder. Ka1 was better (#-1).} (1... Ka1) (1... Ka3 {Mine}) " +
          "2. c5?? {[%eval #-2]} {[%clk 0:05:02.8]} {Blunder. Ke7 was better (#2).} (2. Ke7 Kxc4 3. Kd8) " +
          "2... Kb2 {[%eval #-1]} {[%clk 0:05:01.7]} 0-1",
      );
      await player.visit("#games");
    }
  });

  for (const version of [1, 2]) {
    test(`a reviewed game that was stored in version ${version} opens whole`, async (player) => {
      const sample = readFileSync(path(`samples/reviewed-game-v${version}.json`), "utf8");
      await player.page.addInitScript((text) => localStorage.setItem("crossroads.game.old", text), sample);
      await player.visit("#games");
      await player.sees(".stored .outcome", "You lost race");
      await player.press("Player – Crossroads, level -10");
      await player.sees(".chart tr", "?? blunder10");
      await player.sees(".arrows circle.red");
      assert.equal(
        await movetext(player),
        "{[%csl Ra1]} {A race} 1. c5?? {[%eval #-1]} {[%clk 0:05:00.0]} {I did not look} " +
          "{Blunder. Kd8 was better (#1).} (1. Ke6!? {Mine}) (1. Kd8) 1... Ka1 {[%eval #-0]} 0-1",
      );
      assert.doesNotMatch(await menuItems(player, "c5"), /Delete/);
    });
  }
});
