// The messages between the page and the library. `src/api` is their other end.

/**
 * @typedef {"w" | "b"} Side
 * @typedef {{ start: string, moves: string[], tags?: [string, string][] }} Line A position, with the moves that led
 *   to it. The tags say by which rules its game is played.
 * @typedef {{ text: string, chances: number }} Score From White's side, with the chances per mille.
 * @typedef {{ result: string, ending: string, text: string }} Verdict
 * @typedef {{ fen: string, check?: boolean, outcome?: Verdict }} Snapshot
 * @typedef {Snapshot & { uci: string, san: string }} Step A move, and where it leads.
 * @typedef {Snapshot & { moves: Step[] }} Position
 * @typedef {{ source: "openings", moves: { step: Step, score: Score, plies: number }[] }} Openings
 * @typedef {{ step: Step, result: "win" | "loss" | "open", text: string }} TableMove
 * @typedef {{ source: "tables", summary: string, moves: TableMove[] }} Tables
 */

/**
 * @typedef {object} Notes
 * @property {number[]} [glyphs] The marks that people gave the move.
 * @property {string[]} [comments] The words.
 * @property {string[]} [data] What programs wrote, from which the rest is read.
 * @property {Score} [score] That of the engine that played the move, or of some other program.
 * @property {number} [depth]
 * @property {number} [time] The seconds that the move took.
 * @property {number} [clock] The seconds left after it.
 * @property {boolean} [book]
 * @property {Finding} [review]
 * @property {boolean} [suggested] Whether the move is only there as part of a review's better line.
 */

/**
 * @typedef {object} Fault What a review found wrong with a move.
 * @property {"Inaccuracy" | "Mistake" | "Blunder"} mark
 * @property {string} uci The move that it preferred.
 * @property {string} san
 * @property {Score} score That move's.
 * @property {string} eval The same score, spelled as in `[%eval]`.
 *
 * @typedef {{ eval?: string, score?: Score, fault?: Fault }} Finding What a review found about a move.
 * @typedef {{ review: Finding, better: Step[] }} MoveReview
 * @typedef {{ eval?: string, fault?: Omit<Fault, "uci" | "score"> }} GivenFinding
 */

/**
 * @typedef {Step & Notes & { variations?: Variation[] }} Ply
 * @typedef {{ comments?: string[], plies: Ply[] }} Variation
 * @typedef {{ tags: [string, string][], start: Snapshot, verdict: Verdict | null, data?: string[], line: Variation }} Game
 * @typedef {Pick<Ply, "uci" | "glyphs" | "comments" | "data" | "suggested"> &
 *   { review?: GivenFinding, variations?: GivenVariation[] }} GivenPly
 * @typedef {{ comments?: string[], plies: GivenPly[] }} GivenVariation
 *
 * @typedef {object} GivenGame
 * @property {[string, string][]} tags
 * @property {string} start
 * @property {string} [result]
 * @property {boolean} [played] Whether the main line is the record of a game. Only the page reads this.
 * @property {string[]} [data] The commands before the first move.
 * @property {GivenVariation} line
 */

/**
 * @typedef {object} Row
 * @property {number} id The game's place in the file, counted from one.
 * @property {number} number The same, except in a running match, where it is the game's number in the schedule.
 * @property {string} white
 * @property {string} red
 * @property {string} result
 * @property {string} ending
 * @property {number} plies
 * @property {number} [partner] The id of the other game of its pair, if that game came first.
 * @property {string} [error] Why the game cannot be read, or is not counted.
 * @property {string} [pgn] The server's own games have none, and are asked for one by one.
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
 * @property {string | null} last_move In UCI.
 * @property {Snapshot} position
 * @property {string | null} result It is `*` for a game that was stopped, and `null` while the game goes on.
 */

/**
 * The parts of what `crossroads report --json` prints. `docs/tournaments.md` describes them.
 * @typedef {Record<"games" | "wins" | "draws" | "losses" | "points" | "score", number>} Counts
 * @typedef {Counts & Record<"elo" | "elo_margin", number | null>} Results
 * @typedef {Results & { rank: number, name: string, forfeits: number, against: Record<string, Results> }} Player
 * @typedef {Results & Record<"nelo" | "nelo_margin" | "los", number | null>
 *   & { first: string, second: string, pentanomial: number[] | null, unpaired_games: number }} Duel
 * @typedef {Record<"elo0" | "elo1" | "alpha" | "beta" | "llr" | "lower_bound" | "upper_bound", number>
 *   & { model: string, by_pairs: boolean, accepted: "H0" | "H1" | null }} Sprt
 */

/**
 * @typedef {object} Report
 * @property {number} games
 * @property {Player[]} players
 * @property {Duel | null} duel
 * @property {Sprt | null} sprt
 * @property {Record<string, number>} endings
 * @property {number} white_wins
 * @property {number} red_wins
 * @property {number} draws
 * @property {{ bad: number, unfinished: number, copies: number }} left_out
 * @property {number} runs
 * @property {boolean} sprts_differ
 * @property {[number, number][]} llr_history Numbers of games, each with the SPRT's ratio after them.
 */

/**
 * @typedef {{ rows: Row[], report: Report }} List
 * @typedef {{ list: number, complete: boolean }} Cursor How far a served list has come. Only the server reads the rest.
 * @typedef {List & { kept: number, cursor: Cursor }} ListUpdate Its rows come after the first `kept` of the old ones.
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
 * @property {[{ line: Line }, Openings | Tables | { source: "error", text: string } | null, Solving]} explore
 * @property {[{ line: Line, text: string }, Step, never]} move
 * @property {[{}, List, never]} list
 * @property {[{ cursor?: Cursor }, ListUpdate | null, never]} follow
 * @property {[{ cursor?: Cursor, id: number }, string, never]} pgn
 * @property {[{}, LiveGame[], never]} live
 * @property {[{ pgn: string }, Game, never]} read
 * @property {[{ game: GivenGame }, Game, never]} replay
 * @property {[{ game: GivenGame }, string, never]} write
 * @property {[Search, Analysis, Analysis | Solving]} search
 * @property {[{ line: Line, tried: string, best: string }, { good: boolean, score: Score }, never]} attempt
 * @property {[{ line: Line, nodes: number }, MoveReview[], [number, number]]} review
 * @property {[{}, Puzzle[], never]} puzzles
 * @property {[{ line: Line, tried: string }, Proof | null, never]} prove
 */

/**
 * Carries a message to the library, and passes on each line of the reply.
 * @typedef {(kind: keyof Asks, message: Blob, onLine: (line: string) => void, signal?: AbortSignal) => Promise<void>} Transport
 */

export {};
