// The knock of a piece on the board.

import { recall } from "./settings.js";
/** @import { Step } from "../api/types.js" */

/** @type {AudioContext | undefined} */
let context;

/** @param {Step} step */
export function playMoveSound(step) {
  if (!recall("sound", true) || !navigator.userActivation?.hasBeenActive) return;
  context ??= new AudioContext();
  const pitches = step.outcome
    ? [392, 494, 587]
    : step.check
      ? [260, 390]
      : step.san.includes("x")
        ? [150, 190]
        : [210];
  for (const [index, frequency] of pitches.entries()) {
    const [start, length] = [context.currentTime + index * (step.outcome ? 0.11 : 0.05), step.outcome ? 0.35 : 0.08];
    const [tone, volume] = [new OscillatorNode(context, { type: "triangle", frequency }), new GainNode(context)];
    volume.gain.setValueAtTime(0.25, start).exponentialRampToValueAtTime(0.001, start + length);
    tone.connect(volume).connect(context.destination);
    tone.start(start);
    tone.stop(start + length);
  }
}
