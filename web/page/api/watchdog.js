// Notices when the back end has gone away, even while the page has nothing to ask of it.

import { rules } from "../board/legend.js";
import { ask } from "./ask.js";

const INTERVAL_MILLISECONDS = 1000;
/** How many intervals an answer may take. */
const PATIENCE = 5;

/**
 * Asks a small question each second, until `signal` is aborted.
 * @param {AbortSignal} signal
 * @param {{ answered: () => void, lost: (error: unknown) => void }} events
 */
export function watchBackEnd(signal, { answered, lost }) {
  let intervalsWaited = 0;
  const timer = setInterval(async () => {
    intervalsWaited++;
    if (intervalsWaited > PATIENCE) lost(new Error("The engine does not answer."));
    if (intervalsWaited > 1) return;
    try {
      await ask("position", { line: { start: rules.start, moves: [] } }, { signal });
      intervalsWaited = 0;
      answered();
    } catch (error) {
      if (!signal.aborted) lost(error);
    }
  }, INTERVAL_MILLISECONDS);
  signal.addEventListener("abort", () => clearInterval(timer));
}
