// Starts each back end, and drives the page in Chromium as a player would.
//
// CROSSROADS names the binary, and CHROMIUM the browser. `web/build` must have run.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { after, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";
import axe from "axe-core";
import { chromium } from "playwright-core";

export const path = (relative) => fileURLToPath(new URL(relative, import.meta.url));
export const BINARY = process.env.CROSSROADS ?? path("../../target/debug/crossroads");
export const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
/** White wins by `Ke8`. After any move that keeps the king on rank 7, Red wins first. */
export const RACE = "6/4K1/6/6/2P3/6/k5/6 w";

// No test may reach the real data folder, so every program that is started from here inherits another.
const DATA_FOLDERS = mkdtempSync(join(tmpdir(), "crossroads-data-"));
process.env.CROSSROADS_DATA = DATA_FOLDERS;
process.on("exit", () => rmSync(DATA_FOLDERS, { recursive: true, force: true }));

const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

export async function startNative(...args) {
  const port = args.includes("--port") ? [] : ["--port", "0"];
  const child = spawn(BINARY, ["gui", "--no-open", ...port, ...args], { stdio: ["ignore", "pipe", "ignore"] });
  const [address] = await once(createInterface(child.stdout), "line");
  return { address, stop: () => child.kill() && once(child, "exit") };
}

/** The plainest of hosts: a sub-path, no special header, and no type for WebAssembly. It may redirect some paths. */
export async function startStatic(redirects = {}) {
  const server = createServer((request, response) => {
    try {
      const Location = redirects[request.url];
      if (Location) return response.writeHead(308, { Location }).end();
      const file = request.url.match(/^\/some\/where\/([^?]*)/)[1] || "index.html";
      const body = readFileSync(join(path("../dist"), file));
      response.writeHead(200, { "Content-Type": TYPES[extname(file)] ?? "application/octet-stream" }).end(body);
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const stop = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/some/where/`, stop };
}

export function launch() {
  const executablePath = process.env.CHROMIUM ?? execFileSync("which", ["chromium"], { encoding: "utf8" }).trim();
  return chromium.launch({ executablePath, args: ["--disable-gpu"] });
}

/** A folder that lasts as long as a test. */
export function folder(t) {
  const made = mkdtempSync(join(tmpdir(), "crossroads-"));
  t.after(() => rmSync(made, { recursive: true }));
  return made;
}

/** The folder in which any `crossroads` that this test starts keeps its games. */
export const dataFolder = () => process.env.CROSSROADS_DATA;

export class Player {
  #visited;

  constructor(page, address) {
    Object.assign(this, { page, address });
  }

  async visit(hash = "") {
    // The page takes the token out of its address, and giving it again would reload the page.
    await this.page.goto((this.#visited === this.address ? this.address.split("?")[0] : this.address) + hash);
    this.#visited = this.address;
    await this.page.locator("main > div").waitFor();
  }

  async analyse(pgn) {
    await this.visit(`#analyse?${new URLSearchParams({ pgn })}`);
    await this.sees(".moves .move");
  }

  square = (name) => this.page.locator(`.centre [data-square=${name}]`);
  button = (name) => this.page.getByRole("button", { name, exact: typeof name === "string" });
  press = (name) => this.button(name).last().click();
  sees = (selector, hasText) => this.page.locator(selector, { hasText }).first().waitFor();
  hears = (text) => this.sees(".status", text);
  finds = (square, piece) => this.page.locator(`.centre [aria-label^="${square}, ${piece}"]`).waitFor();
  arrow = (kind, move) => this.sees(`.arrows .${kind}${move ? `[data-move="${move}"]` : ""}`);
  moves = () => this.page.locator(".moves > .move > :first-child").allTextContents();

  move = (san) => this.page.locator(".moves .move", { hasText: san }).first();

  /** Chooses an item of a move's menu. */
  async menu(san, item) {
    await this.move(san).click({ button: "right" });
    await this.page.getByRole("menuitem", { name: item }).click();
  }

  async comment(text) {
    await this.press("Comment on this move");
    await this.page.locator("dialog textarea").fill(text);
    await this.press("Save");
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  /** Draws an arrow, or a circle if the move goes nowhere. */
  async draw(move) {
    await this.square(move.slice(0, 2)).hover();
    await this.page.mouse.down({ button: "right" });
    await this.square(move.slice(2)).hover();
    await this.page.mouse.up({ button: "right" });
  }

  async click(move) {
    await this.page.locator(`[data-square=${move.slice(0, 2)}].movable`).click();
    await this.square(move.slice(2)).click();
  }

  async type(move) {
    await this.sees(".movable");
    await this.page.getByLabel("Type a move").fill(move);
    await this.page.keyboard.press("Enter");
  }

  /** Types moves that must be taken. */
  async play(moves) {
    for (const move of moves.split(" ")) {
      const played = await this.page.locator(".moves .move").count();
      await this.type(move);
      await this.page.locator(".moves .move").nth(played).waitFor();
    }
  }

  async newGame({ choices = [], fields = {} }) {
    await this.press("New game");
    for (const name of choices) await this.page.getByRole("radio", { name, exact: true }).check();
    for (const [name, value] of Object.entries(fields)) await this.page.getByLabel(name).first().fill(value);
    await this.press("Start");
    await this.page.locator("dialog").waitFor({ state: "detached" });
  }

  async paste(text) {
    await this.press("Paste");
    await this.page.locator("dialog textarea").fill(text);
    await this.page.locator("dialog").getByRole("button", { name: "Open" }).click();
  }

  /** The link, the FEN and the PGN. */
  async shared() {
    await this.press("Share");
    await this.sees("dialog");
    const value = (name) => this.page.getByRole("textbox", { name, exact: true }).inputValue();
    const [link, fen, pgn] = await Promise.all(["Link", "FEN", "PGN"].map(value));
    await this.press("Close");
    await this.page.locator("dialog").waitFor({ state: "detached" });
    return { link, fen, pgn: pgn.replaceAll("\n", " ") };
  }

  /** The text of a stored item, such as `puzzles`, once the back end has every change. */
  async stored(key) {
    const file = join(dataFolder(), `${key}.json`);
    if (!this.address.includes("token")) return this.page.evaluate((name) => localStorage[`crossroads.${name}`], key);
    await this.hasSaved();
    return existsSync(file) ? readFileSync(file, "utf8") : undefined;
  }

  /** Waits until `crossroads gui` has all of the page's games and progress. */
  hasSaved = () =>
    this.page.waitForFunction(() => !Object.keys(localStorage).some((key) => /^crossroads\.(game|puzzles)/.test(key)));

  /** axe-core finds nothing serious, and the page is no wider than its screen. */
  async isAccessible() {
    await this.page.evaluate(axe.source);
    const { violations } = await this.page.evaluate(() =>
      window.axe.run({ preload: false, resultTypes: ["violations"] }),
    );
    const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`)),
      [],
    );
    assert.equal(await this.page.evaluate(() => document.documentElement.scrollWidth), this.page.viewportSize().width);
  }
}

/**
 * Declares tests that each get a new browser profile, data folder and server. They fail on any error in the page and on
 * any request elsewhere.
 */
export function suite(title, start, declare) {
  describe(title, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());
    declare((name, run, options) =>
      test(name, async (t) => {
        const usual = { viewport: { width: 1280, height: 800 }, reducedMotion: "reduce", serviceWorkers: "block" };
        const context = await browser.newContext({ ...usual, ...options });
        const faults = [];
        t.after(() => context.close());
        process.env.CROSSROADS_DATA = join(mkdtempSync(join(DATA_FOLDERS, "test-")), "data");
        const host = await start?.();
        t.after(() => host?.stop());
        context.on("weberror", (error) => faults.push(error.error().stack));
        context.on(
          "request",
          (request) => /^https?:\/\/(?!127\.0\.0\.1:)/.test(request.url()) && faults.push(request.url()),
        );
        await run(new Player(await context.newPage(), host?.address), t);
        assert.deepEqual(faults, []);
      }),
    );
  });
}

export function onBothBackEnds(declare) {
  suite("native", startNative, declare);
  suite("WebAssembly", startStatic, declare);
}
