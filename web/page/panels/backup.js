// Says where the player's games are kept, and saves or restores them as one file.

import { count } from "../game/format.js";
import { makeBackup, restoreBackup } from "../storage/backup.js";
import { announceChange, dataFolder, synchronise } from "../storage/items.js";
import { button } from "../ui/buttons.js";
import { h } from "../ui/dom.js";
import { download } from "../ui/download.js";
import { inform, sentence, warn } from "../ui/notice.js";

const MAX_MIB = 256;

async function save() {
  await synchronise();
  const date = new Date().toISOString().slice(0, 10);
  download(`crossroads-backup-${date}.json`, makeBackup(), "application/json");
}

/** @param {File} file */
async function restore(file) {
  try {
    if (file.size > MAX_MIB << 20) throw new Error(`it is over ${MAX_MIB} MiB`);
    await synchronise();
    const { restored, deleted } = restoreBackup(await file.text());
    const leftOut = deleted > 0 ? ` Left out: ${count(deleted, "game")} that you deleted.` : "";
    // If the disk does not take it, a warning says so.
    if (await synchronise()) inform(`The backup is restored, with ${count(restored, "new game")}.${leftOut}`);
  } catch (error) {
    warn(`${file.name} cannot be restored. ${sentence(error)}`);
  }
  announceChange();
}

export function backupControls() {
  const picker = h("input", { type: "file", accept: ".json,application/json" });
  picker.addEventListener("change", () => {
    const [file] = picker.files ?? [];
    picker.value = "";
    if (file) restore(file);
  });
  const folder = dataFolder();
  const place =
    folder === undefined
      ? "Your games and puzzle progress are kept in this browser, which may empty its storage. " +
        "Safari does so after a week without a visit."
      : `Your games and puzzle progress are kept on disk, in ${folder || "your data folder"}.`;
  return h(
    "div",
    { class: "row backup" },
    h("p", { class: "quiet" }, place),
    button("Save a backup", save, { icon: "save" }),
    button("Restore a backup", () => picker.click(), { icon: "open" }),
  );
}
