import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { Player, onBothBackEnds, path, startNative, startStatic, suite } from "./harness.js";

const FRIEND = { choices: ["A friend"] };

onBothBackEnds((test) => {
  test("two tabs show one game, and a move in either is seen in both", async (first) => {
    await first.visit();
    await first.newGame(FRIEND);
    await first.play("e3");
    const second = new Player(await first.page.context().newPage(), first.address);
    await second.visit();
    await second.finds("e3", "White pawn");
    await second.play("b6");
    await first.finds("b6", "Red pawn");
    await first.play("d3");
    for (const player of [first, second]) {
      await player.page.reload();
      await player.finds("d3", "White pawn");
      assert.deepEqual(await player.moves(), ["e3", "b6", "d3"]);
    }
  });

  test("a stored game of version 1 opens whole, and one of a later version is left alone", async (player) => {
    const sample = readFileSync(path("samples/stored-game-v1.json"), "utf8");
    await player.page.addInitScript((text) => {
      localStorage.setItem("crossroads.game.old", text);
      localStorage.setItem("crossroads.game.new", '{"version":99}');
    }, sample);
    await player.visit("#games");
    await player.sees(".stored", "from a later release");
    await player.press("Player – Crossroads, level -10");
    await player.sees(".top .clock", "42:00");
    await player.press("Analyse");
    assert.match(
      (await player.shared()).pgn,
      /\{A quiet start\} 1\. e3! \{\[%clk 1:00:00\.0\]\} \{Solid\} \(\{Or\} 1\. d4\) 1\.\.\. b6/,
    );
  });
});

suite("the server", undefined, (test) => {
  test("a lost server is said plainly, and the game goes on with the next one", async (player, t) => {
    const server = await startNative();
    t.after(server.stop);
    player.address = server.address;
    await player.visit();
    await player.square("e2").click();
    await player.sees(".target");
    await server.stop();
    await player.square("e3").click();
    await player.sees(".notice", "The server does not answer.");

    const next = await startNative("--port", new URL(server.address).port);
    t.after(next.stop);
    await new Player(await player.page.context().newPage(), next.address).visit("#learn");
    await player.press("Try again");
    await player.hears("Your move");
    assert.equal((await player.moves()).length, 2);
  });

  test("an address without the token says what to do", async (player, t) => {
    const server = await startNative();
    t.after(server.stop);
    await player.page.goto(new URL(server.address).origin);
    await player.sees("[role=alert]", "Open the address that “crossroads gui” printed.");
  });
});

suite("the static site", startStatic, (test) => {
  test("a crashed worker is said plainly, and replaced", async (player) => {
    await player.visit("#analyse");
    await player.sees(".lines .move");
    await player.page.getByRole("switch").uncheck();
    await player.page.workers()[1].evaluate(() => {
      TextDecoder.prototype.decode = () => {
        throw new Error("broken");
      };
    });
    await player.page.getByRole("switch").check();
    await player.sees(".notice", "The engine crashed");
    await player.press("Try again");
    await player.sees(".lines .move");
  });

  test(
    "it works offline after one visit",
    async (player, t) => {
      const host = await startStatic();
      t.after(host.stop);
      player.address = host.address;
      await player.visit();
      await player.page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
      host.stop();
      await player.page.reload();
      await player.play("e3");
      await player.page.locator(".moves .move").nth(1).waitFor();
    },
    { serviceWorkers: "allow" },
  );
});
