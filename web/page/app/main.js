// The page's start: it finds its back end, and shows the view that the address names.

import { ask, connect } from "../api/ask.js";
import { isStatic } from "../api/backend.js";
import { server } from "../api/server.js";
import { wasm } from "../api/wasm.js";
import { rules } from "../board/legend.js";
import { useDisk } from "../storage/items.js";
import { report, sentence } from "../ui/notice.js";
import { Analyse } from "../views/analyse.js";
import { Games } from "../views/games.js";
import { Learn } from "../views/learn.js";
import { Play } from "../views/play.js";
import { Puzzles } from "../views/puzzles.js";
import { Setup } from "../views/setup.js";
import { Shell } from "./shell.js";
/** @import { Hello } from "../api/types.js" */

/** @typedef {"play" | "learn" | "puzzles" | "analyse" | "games" | "setup"} Section */

/** @type {Section[]} */
const SECTIONS = ["play", "learn", "puzzles", "analyse", "games", "setup"];

export class App {
  #shell = new Shell({ play: "Play", learn: "Learn", puzzles: "Puzzles", analyse: "Analyse", games: "Games" });
  /** @type {Section | undefined} */
  #section;

  /** @param {Hello} hello */
  constructor(hello) {
    this.hello = hello;
    /** @type {Play} */
    this.play = new Play(this);
    /** @type {Learn} */
    this.learn = new Learn(this);
    /** @type {Puzzles} */
    this.puzzles = new Puzzles(this);
    /** @type {Analyse} */
    this.analyse = new Analyse(this);
    /** @type {Games} */
    this.games = new Games(this);
    /** @type {Setup} */
    this.setup = new Setup(this);

    window.addEventListener("hashchange", () => this.#route());
    document.addEventListener(
      "dragover",
      (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault(),
    );
    document.addEventListener("drop", (event) => {
      const [file] = event.dataTransfer?.files ?? [];
      if (!file) return;
      event.preventDefault();
      this.games.openFile(file).catch(report);
    });
    document.addEventListener("paste", (event) => {
      const text = event.clipboardData?.getData("text");
      const typing = event.target instanceof Element && event.target.closest("input, textarea, dialog");
      if (text && !typing) this.games.openText(text).catch(report);
    });
    this.#route();
  }

  /** @param {Section} section */
  go(section) {
    if (section !== this.#section) history.pushState(null, "", `#${section}`);
    this.#route();
  }

  async #route() {
    const [name, ...query] = location.hash.slice(1).split("?");
    const section = SECTIONS.find((known) => known === name) ?? (this.hello.file === null ? "play" : "games");
    // A link is read once. Edits to its game would otherwise be lost to it at the next reload.
    history.replaceState(null, "", `#${section}`);
    if (this.#section && this.#section !== section) this[this.#section].hide();
    this.#section = section;
    this.#shell.show(this[section], section === "setup" ? "analyse" : section);
    try {
      await this[section].show(new URLSearchParams(query.join("?")));
    } catch (error) {
      report(error, () => this.#route());
    }
  }
}

async function start() {
  connect(isStatic ? await wasm() : server);
  const hello = await ask("hello", {});
  Object.assign(rules, hello.rules);
  if (!isStatic) await useDisk();
  new App(hello);
  // Without a service worker, as on a host without HTTPS, the site only needs its host again at the next visit.
  if (isStatic) navigator.serviceWorker?.register("offline.js").catch(() => {});
}

start().catch((error) => {
  const loading = document.getElementById("loading");
  loading?.setAttribute("role", "alert");
  loading?.replaceChildren(sentence(error));
  if (!loading) report(error);
});
