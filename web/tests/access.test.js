import { PHONE, RACE, startStatic, suite } from "./harness.js";

const GAME = `[White "Ann"] [FEN "${RACE}"] 1. c5 {Bold} (1. Ke6!? {[%clk 0:01:00]}) Ka1 0-1\n\n`;

suite("axe-core", startStatic, (test) => {
  for (const [title, options] of [
    ["wide and light", { colorScheme: "light" }],
    ["narrow and dark", { colorScheme: "dark", ...PHONE }],
  ]) {
    test(
      `every view, ${title}`,
      async (player) => {
        await player.visit();
        await player.newGame({ choices: ["A friend", "5+3"] });
        await player.play("e3 b6");
        await player.isAccessible();
        for (const dialog of ["New game", "Pieces, rules and keys"]) {
          await player.press(dialog);
          await player.isAccessible();
          await player.press("Close");
        }
        await player.visit("#learn");
        await player.sees(".movable");
        await player.isAccessible();
        await player.visit("#puzzles");
        await player.press("Hint");
        await player.arrow("good");
        await player.isAccessible();
        await player.visit("#setup");
        await player.isAccessible();
        await player.visit("#games");
        await player.paste(`${GAME}[White "Bad"] 1. Kh9 *\n\n${GAME}`);
        await player.sees(".standings");
        await player.isAccessible();
        await player.press("Open game 1");
        await player.press("Review this game");
        await player.sees(".faults");
        await player.sees(".lines .move");
        await player.isAccessible();
        await player.press("Menu for this move");
        await player.isAccessible();
        await player.page.keyboard.press("Escape");
        await player.press(/^Retry/);
        await player.isAccessible();
      },
      options,
    );
  }
});
