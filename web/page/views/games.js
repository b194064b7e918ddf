// Games from files, from the clipboard and from the player's store.

import { ask } from "../api/ask.js";
import { forgetFile, keepFile, keptFile } from "../game/last-file.js";
import { treeAt } from "../game/link.js";
import { ServedGames } from "../game/served-games.js";
import { Bookmark } from "../game/store.js";
import { Tree } from "../game/tree.js";
import { Live } from "../panels/live.js";
import { StoredGames } from "../panels/stored-games.js";
import { Tournament } from "../panels/tournament.js";
import { button } from "../ui/buttons.js";
import { dialog, field } from "../ui/dialog.js";
import { h, setText } from "../ui/dom.js";
import { report } from "../ui/notice.js";
import { Task } from "../ui/task.js";
/** @import { List, ListUpdate, Row } from "../api/types.js" */
/** @import { App } from "../app/main.js" */
/** @import { ListPlace } from "../panels/tournament.js" */

/** The library's limit, known here so that a larger file is not even read. */
const MAX_MIB = 64;
const PASTED = "Pasted games";

export class Games {
  title = "Games";
  /** @type {Record<string, () => unknown>} */
  keys = {};
  #tournament = new Tournament(
    (row) => this.#openRow(row),
    () => this.#app.go("games"),
  );
  #live = new Live();
  #stored;
  #state = h("p", { class: "quiet", role: "status" });
  #picker = h("input", { type: "file", hidden: true, "aria-label": "PGN file" });
  #back = button("", () => this.#followServed());
  element = h("div", { class: "games" });
  #task = new Task();
  #opening = new Task();
  /** Whether the list is of the server's file. */
  #following;
  #served;
  /** Whether the user left this view by opening one of its games. */
  #leftForGame = false;
  /** @type {Bookmark<ListPlace>} */
  #bookmark = new Bookmark("list");
  #restored = false;
  #app;

  /** @param {App} app */
  constructor(app) {
    this.#app = app;
    this.#stored = new StoredGames(app);
    this.#served = new ServedGames(app.hello);
    this.#following = app.hello.file !== null;
    this.#back.hidden = this.#tournament.element.hidden = true;
    const open = button("Open a PGN file", () => this.chooseFile(), { icon: "open", primary: true });
    const bar = h(
      "div",
      { class: "row" },
      open,
      button("Paste", () => this.paste(), { icon: "copy" }),
      this.#back,
      this.#state,
    );
    this.element.append(bar, this.#live.element, this.#tournament.element, this.#stored.element);
    document.body.append(this.#picker);
    this.#picker.addEventListener("change", () => {
      const [file] = this.#picker.files ?? [];
      this.#picker.value = "";
      if (file) this.openFile(file).catch(report);
    });
  }

  async show() {
    this.#stored.draw();
    if (this.#leftForGame) this.#tournament.focusOpenGame();
    this.#leftForGame = false;
    await this.#restoreFile();
    if (this.#following) this.#follow(this.#task.restart());
  }

  /** Next and Previous for the game that was open before a reload. They appear once the list has been read again. */
  restoreNav() {
    this.#restorePlace().catch(report);
    return this.#tournament.nav;
  }

  async #restorePlace() {
    const place = this.#bookmark.get();
    await this.#restoreFile();
    if (this.#following) await this.#served.poll(this.#task.restart(), (...update) => this.#showUpdate(...update));
    if (place) this.#tournament.returnTo(place);
  }

  /** Lists the file that this tab had open before a reload. */
  async #restoreFile() {
    const file = !this.#restored && !this.#app.hello.live && (await keptFile());
    this.#restored = true;
    if (file) this.#showSnapshot(file.name, await ask("list", {}, { bytes: file }));
  }

  hide() {
    this.#task.stop();
  }

  chooseFile() {
    this.#picker.click();
  }

  paste() {
    const box = h("textarea", { rows: 10, autofocus: true, required: true, spellcheck: "false" });
    return dialog("Paste", [field("PGN, a list of moves, a FEN or a link", box)], {
      label: "Open",
      run: () => this.openText(box.value),
    });
  }

  /** @param {string} text */
  async openText(text) {
    const [, link] = text.match(/^\s*https?:\S*(#(?:analyse|puzzles)\?\S*)\s*$/) ?? [];
    if (link) return location.assign(link);
    // Only a FEN has slashes in its first word, where it has no brackets.
    if (!/^\s*[^\s[{]*\/[^\s/]*\//.test(text)) return this.openFile(new File([text], PASTED));
    this.#app.analyse.open(await treeAt(text));
    return this.#app.go("analyse");
  }

  /** @param {File} file */
  async openFile(file) {
    if (file.size > MAX_MIB << 20)
      throw new Error(`${file.name} is over ${MAX_MIB} MiB, which is more than the page can hold`);
    // A browser refuses to read a file that has changed since it was chosen, so the page works on a copy.
    const snapshot = new File([await file.arrayBuffer()], file.name);
    const list = await ask("list", {}, { bytes: snapshot });
    const [first] = list.rows;
    if (!list.rows.some((row) => row.pgn)) throw new Error(`${file.name}: ${first?.error ?? "there is no game"}`);
    if (list.rows.length === 1) {
      this.#app.analyse.open(new Tree(await ask("read", { pgn: first.pgn ?? "" })));
      this.#app.go("analyse");
      return;
    }
    await keepFile(snapshot);
    this.#showSnapshot(file.name, list);
    this.#app.go("games");
  }

  /**
   * @param {string} name
   * @param {List} list
   */
  #showSnapshot(name, list) {
    this.#task.stop();
    this.#served.rewind();
    this.#following = false;
    this.#restored = true;
    this.#back.textContent = `Back to ${this.#app.hello.file}`;
    this.#back.hidden = this.#app.hello.file === null;
    this.#live.element.hidden = true;
    const snapshot = `This is a snapshot of ${name}, as it was when you opened it. Open it again to see new games.`;
    this.#state.textContent = name === PASTED ? "" : snapshot;
    this.#showList(name, list);
  }

  /**
   * @param {string} name
   * @param {List} list
   */
  #showList(name, list) {
    this.#tournament.element.hidden = false;
    this.#tournament.element.classList.toggle("following", this.#following);
    this.#tournament.show(name, list.rows, list.report);
  }

  /**
   * @param {ListUpdate} update
   * @param {boolean} isNewList
   */
  #showUpdate(update, isNewList) {
    if (isNewList) this.#showList(this.#app.hello.file ?? "", update);
    else this.#tournament.update(update);
  }

  #followServed() {
    forgetFile();
    this.#following = true;
    this.#back.hidden = true;
    this.#tournament.element.hidden = true;
    this.#follow(this.#task.restart());
  }

  /** @param {AbortSignal} signal */
  async #follow(signal) {
    const { hello } = this.#app;
    const { live } = hello;
    const listEnded = new AbortController();
    if (live) this.#live.follow(AbortSignal.any([signal, listEnded.signal]));
    await this.#served.follow(
      signal,
      (update, isNewList) => {
        this.#showUpdate(update, isNewList);
        // A match has taken the place of a file, or the other way round.
        if (hello.live !== live) {
          this.#live.element.hidden = true;
          this.#follow(this.#task.restart());
        }
      },
      (status) => setText(this.#state, status),
    );
    listEnded.abort();
    // The boards get their last positions.
    if (live) await this.#live.refresh(signal);
  }

  /** @param {Row} row */
  async #openRow(row) {
    const signal = this.#opening.restart();
    const pgn = row.pgn ?? (await this.#served.pgnOf(row, signal));
    const tree = new Tree(await ask("read", { pgn }, { signal }));
    const { nav } = this.#tournament;
    nav.show(row);
    this.#bookmark.set(this.#tournament.placeOf(row));
    this.#leftForGame = true;
    this.#app.analyse.open(tree, { nav });
    this.#app.go("analyse");
  }
}
