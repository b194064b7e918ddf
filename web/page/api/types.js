// The messages between the page and the library. `src/api` is their other end.

/**
 * @typedef {"w" | "b"} Side
 * @typedef {{ start: string, moves: string[], tags?: [string, string][] }} Line A position, with the moves that led
 *   to it. The tags say by which rules its game is played.
 * @typedef {{ text: string, chances: number }} Score From White's side, with the chances per mille.
 * @typedef {{ result: string, ending: string, text: string }} Verdict
 * @typedef {{ fen: string, check?: boolean, outcome?: Verdict }} Snapshot
 * @typedef {Snapshot & { uci: string, san: string }} Step A move, and where it leads.
 * @typedef {Snapshot & { moves: Step[], known: Openings | Tables | { source: "error", text: string } | null }} Position
 * @typedef {{ source: "openings", moves: { uci: string, score: Score, plies: number }[] }} Openings
 * @typedef {{ source: "tables", moves: { uci: string, result: string, plies: number | null }[] }} Tables
 */

/**
 * @typedef {object} Notes
 * @property {number[]} [glyphs]
 * @property {string[]} [comments] The words.
 * @property {string[]} [data] What programs wrote, from which the rest is read.
 * @property {Score} [score]
 * @property {number} [depth]
 * @property {number} [time] The seconds that the move took.
 * @property {number} [clock] The seconds left after it.
 * @property {boolean} [book]
 * @property {boolean} [reviewed]
 * @property {Fault} [fault]
 */

/**
 * @typedef {object} Fault What a review found wrong with a move.
 * @property {"Inaccuracy" | "Mistake" | "Blunder"} mark
 * @property {string} uci The move that it preferred.
 * @property {string} san
 * @property {string} comment The one among the move's comments that says so.
 */

/**
 * @typedef {Step & Notes & { variations?: Variation[] }} Ply
 * @typedef {{ comments?: string[], plies: Ply[] }} Variation
 * @typedef {{ tags: [string, string][], start: Snapshot, verdict: Verdict | null, line: Variation }} Game
 * @typedef {Pick<Ply, "uci" | "glyphs" | "comments" | "data"> & { variations?: GivenVariation[] }} GivenPly
 * @typedef {{ comments?: string[], plies: GivenPly[] }} GivenVariation
 * @typedef {{ tags: [string, string][], start: string, result?: string, line: GivenVariation }} GivenGame
 */

/**
 * @typedef {object} Row
 * @property {number} number
 * @property {string} white
 * @property {string} red
 * @property {string} result
 * @property {string} ending
 * @property {number} plies
 * @property {string} about
 * @property {string} [error] Why the game cannot be read, or is not counted.
 * @property {string} [pgn]
 */

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {number} wins
 * @property {number} draws
 * @property {number} losses
 * @property {number | null} elo
 * @property {number | null} margin
 */

/**
 * @typedef {object} LivePlayer An engine in a game in progress, with what it said of its last move.
 * @property {string} name
 * @property {number | null} clock The seconds left.
 * @property {Score | null} score
 * @property {number | null} depth
 * @property {string[]} line In SAN, beginning with that move.
 */

/**
 * @typedef {object} LiveGame
 * @property {number} number
 * @property {LivePlayer} white
 * @property {LivePlayer} red
 * @property {string} start
 * @property {{ uci: string, san: string }[]} moves
 * @property {Snapshot} position
 */

/**
 * @typedef {object} Standings
 * @property {Player[]} players
 * @property {[string, number][]} endings
 * @property {number} white
 * @property {number} draws
 * @property {number} red
 * @property {number} copies The games that are left out because they repeat earlier ones.
 */

/**
 * @typedef {{ kept: number, rows: Row[], standings: Standings, known?: unknown }} List
 * @typedef {{ depth: number, nodes: number, milliseconds: number, lines: { score: Score, steps: Step[] }[] }} Analysis
 * @typedef {{ line: Line, lines?: number, level?: number, milliseconds?: number, clock?: number[], solve?: boolean }} Search
 * @typedef {{ solving: string, done: number, total: number }} Solving An ending is being solved before the search.
 * @typedef {{ start: string, pieces: { letter: string, name: string, movement: string }[], endings: string[] }} Rules
 * @typedef {{ id: string, theme: string, start: Snapshot, steps: Step[] }} Puzzle
 * @typedef {{ wins: boolean, steps: Step[] }} Proof A move that wins or loses by force, and the rest of the game.
 * @typedef {{ name: string, threads: number, file: string | null, live: boolean, rules: Rules }} Hello
 */

/**
 * Each request, its result, and its progress.
 * @typedef {object} Asks
 * @property {[{}, Hello, never]} hello
 * @property {[{ line: Line }, Position, never]} position
 * @property {[{ line: Line, text: string }, Step, never]} move
 * @property {[{}, List, never]} list
 * @property {[{ known: unknown }, List | null, never]} follow
 * @property {[{}, LiveGame[], never]} live
 * @property {[{ pgn: string }, Game, never]} read
 * @property {[{ game: GivenGame }, Game, never]} replay
 * @property {[{ game: GivenGame }, string, never]} write
 * @property {[Search, Analysis, Analysis | Solving]} search
 * @property {[{ line: Line, tried: string, best: string }, { good: boolean, score: Score }, never]} attempt
 * @property {[{ game: GivenGame, nodes: number }, Game, [number, number]]} review
 * @property {[{}, Puzzle[], never]} puzzles
 * @property {[{ line: Line, tried: string }, Proof | null, never]} prove
 */

/**
 * Carries a message to the library, and passes on each line of the reply.
 * @typedef {(kind: keyof Asks, message: Blob, onLine: (line: string) => void, signal?: AbortSignal) => Promise<void>} Transport
 */

export {};
