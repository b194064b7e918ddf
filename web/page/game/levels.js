// The engine's levels that have names.

export const FULL_STRENGTH = 20;

/** The weakest first. */
export const NAMED_LEVELS = new Map([
  [-20, "Beginner"],
  [-10, "Easy"],
  [2, "Medium"],
  [8, "Hard"],
  [14, "Expert"],
  [FULL_STRENGTH, "Strongest"],
]);

/** @param {number} level */
export const engineName = (level) => `Crossroads (${NAMED_LEVELS.get(level) ?? `level ${level}`})`;
