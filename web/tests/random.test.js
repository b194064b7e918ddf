// Random sequences of moves, edits, undos, reviews, reloads and second tabs, under which no played game may change.
//
// SEED chooses other sequences, and STEPS makes them longer.

import assert from "node:assert/strict";
import { Player, onBothBackEnds } from "./harness.js";

const STEPS = Number(process.env.STEPS ?? 40);
let nextSeed = Number(process.env.SEED ?? 1);

/** A function that picks one of a list's items, by Park and Miller's generator. */
function picker(seed) {
  let state = (seed * 7919) % 2147483647;
  return (items) => {
    state = (state * 48271) % 2147483647;
    return items[state % items.length];
  };
}

/** The tags, main line, clocks and result of some PGN, without any analysis. */
function recordOf(pgn) {
  let text = pgn.replace(/\{(?!\[%clk)[^}]*\}/g, "");
  while (/\([^()]*\)/.test(text)) text = text.replace(/\([^()]*\)/g, "");
  return text.replace(/\d+\.\.\.|(?<=[\d+#])[!?]+/g, "").replace(/\s+/g, " ");
}

/** Selects each piece in turn, and returns its moves. Until the page knows them, it returns nothing. */
function listMoves() {
  const moves = [...document.querySelectorAll(".centre .movable")].flatMap((from) => {
    from.click();
    const targets = [...document.querySelectorAll(".centre .target:not(.losing)")];
    from.click();
    return targets.map((to) => from.dataset.square + to.dataset.square);
  });
  return moves.length > 0 && moves;
}

/** Brings a player's tab to the front. A tab behind it is drawn only once a second, and each click waits for that. */
async function switchTo(player) {
  await player.page.bringToFront();
  return player;
}

/** Plays any legal move, unless the game is over. */
async function tryMove(player, pick) {
  if ((await player.page.locator(".centre .movable").count()) === 0) return;
  const moves = await player.page.waitForFunction(listMoves);
  await player.click(pick(await moves.jsonValue()));
}

/** What can be done to a game on the analysis board. */
function actionsOn(player, pick) {
  const { page } = player;
  const anyOf = async (locator) => pick(await locator.all());
  const move = () => tryMove(player, pick);
  const useMenu = async () => {
    await (await anyOf(page.locator(".moves .move"))).click({ button: "right" });
    const item = await anyOf(page.getByRole("menuitem", { name: /Delete|Promote|Clear/ }));
    await (item ? item.click() : page.keyboard.press("Escape"));
  };
  return [
    move,
    move,
    useMenu,
    useMenu,
    () => page.keyboard.press("End").then(move),
    async () => (await anyOf(page.locator(".moves .move"))).click(),
    () => player.comment(pick(["book", "[%clk 0:00:01]", "1-0", "Blunder. e3 was better (#1).", ""])),
    () => player.draw(pick(["a2a4", "c5c5"])),
    () => page.keyboard.press(pick(["Control+z", "Control+z", "Control+y"])),
    async () => {
      const review = player.button("Review this game");
      if (await review.isVisible()) await review.click();
    },
    () => page.reload().then(() => player.sees(".moves .move")),
  ];
}

onBothBackEnds((test) => {
  const seed = nextSeed++;
  test(`no played game changes, with seed ${seed}`, async (first) => {
    const pick = picker(seed);
    await first.page.clock.install();
    await first.visit("#analyse");
    await first.page.getByRole("switch").uncheck();
    await first.visit("#play");
    await first.newGame({ choices: ["A friend", "30+0"], fields: { "White’s name": "Ann" } });
    const second = new Player(await first.page.context().newPage(), first.address);

    // The game is played in two tabs in turn. It only ever grows, and both tabs agree on it.
    await switchTo(first);
    await first.play("e3");
    await second.visit();
    let played = ["e3"];
    while (played.length < 6) {
      const player = await switchTo(pick([first, second]));
      if (pick([true, false, false])) await player.page.reload();
      await player.page
        .locator(".moves .move")
        .nth(played.length - 1)
        .waitFor();
      await player.sees(".status", /Paused|to move/);
      if (await player.button("Resume").isVisible()) await player.press("Resume");
      await tryMove(player, pick);
      const now = await player.moves();
      assert.deepEqual(now.slice(0, played.length), played);
      played = now;
      await (player === first ? second : first).hears("Paused");
    }
    await switchTo(first);
    await first.page.reload();
    await first.press("Resume");
    if (seed % 2 === 0) await first.page.clock.fastForward("31:00");
    else for (const label of ["Resign", "Resign"]) await first.press(label);
    await second.sees(".result");

    const openStored = async (player, index) => {
      await switchTo(player);
      await player.visit("#games");
      await player.button("Ann – Red").nth(index).click();
      await player.sees(".tools");
    };
    for (const player of [first, second]) await openStored(player, 0);
    const record = recordOf((await first.shared()).pgn);
    assert.match(record, /\[Termination "(normal|time forfeit)"\].*\[%clk .* 0-1$/);

    for (let step = 1; step <= STEPS; step++) {
      const player = await switchTo(pick([first, first, second]));
      await pick(actionsOn(player, pick))();
      const shown = (await player.moves()).map((move) => move.replace(/[!?]+$/, ""));
      assert.deepEqual(shown, played, `after step ${step}`);
      if (step % 8 === 0) assert.equal(recordOf((await player.shared()).pgn), record, `after step ${step}`);
    }

    // Two tabs that edit one game leave a copy each.
    await first.visit("#games");
    await first.sees(".stored tbody tr");
    const copies = await first.page.locator(".stored tbody tr").count();
    for (let index = 0; index < copies; index++) {
      await openStored(first, index);
      assert.equal(recordOf((await first.shared()).pgn), record);
    }
  });
});
