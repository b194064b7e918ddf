//! Finds puzzles in games, and in short random variations from them.
//!
//! A position is a *close race* if both kings are near their goals. It is *sharp* if one move wins by force and every
//! other move loses. The finder gives the prover the close races of a game, and then tries variations around them, most
//! of them around those that proved sharp. Nothing but the prover judges a position, so the same games always give the
//! same puzzles.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::fmt;

use super::prover::{Prover, is_kings_advance};
use super::puzzle::{Puzzle, san_line};
use super::theme::Theme;
use crate::rules::{Color, Game, Move, Position, Rules};

/// With fewer legal moves than this there is little for a player to find.
const MIN_LEGAL_MOVES: usize = 4;
/// A king that has crossed the river has at most this many ranks left to its goal.
const RANKS_LEFT_ACROSS_RIVER: u8 = 3;
const MAX_VARIATION_PLIES: usize = 8;
/// The number of variations that a game gets for each of its close races, and the most that it gets for them all.
const TRIES_PER_CLOSE_RACE: usize = 100;
const MAX_CLOSE_RACE_TRIES: usize = 1000;
/// The number of further variations for each sharp position.
const TRIES_PER_SHARP_POSITION: usize = 50;
/// The most variations that a game gets in all.
const MAX_TRIES: usize = 6000;
/// One try in this many starts from any close race of the game, even when sharp positions are known.
const EXPLORATION_PERIOD: usize = 4;
/// Finding the line of a win may take this many times the nodes that proving it may.
const LINE_NODES_FACTOR: u64 = 4;

/// Which positions the prover is given, and how many nodes it gets for them.
struct Effort {
    /// The most ranks that the defender's king may be from its goal. From further off it seldom punishes a wrong move.
    defender_ranks_left: u8,
    /// The nodes for refuting a first move. Each move that is refuted adds as many again for the next.
    refutation_nodes: u64,
    /// The nodes for proving that the one remaining move wins.
    win_nodes: u64,
}

const IN_GAME: Effort = Effort { defender_ranks_left: 3, refutation_nodes: 60, win_nodes: 15_000 };
const IN_VARIATION: Effort = Effort { defender_ranks_left: 2, refutation_nodes: 25, win_nodes: 2000 };

impl Effort {
    /// Whether the king of the side to move is across the river, and the defender's is near its goal.
    fn is_close_race(&self, position: &Position) -> bool {
        let ranks_left = |color: Color| position.king(color).relative_to(!color).rank();
        let mover = position.side_to_move();
        ranks_left(mover) <= RANKS_LEFT_ACROSS_RIVER && ranks_left(!mover) <= self.defender_ranks_left
    }
}

/// A puzzle, and the place in a game that it comes from. It prints as an EPD record that has the place in `c0`.
#[derive(Clone)]
pub struct FoundPuzzle {
    /// The puzzle.
    pub puzzle: Puzzle,
    game_number: usize,
    /// The number of the game's plies that lead to the puzzle or to its variation.
    ply: usize,
    /// The moves from there to the puzzle, in SAN.
    variation: Vec<String>,
}

impl FoundPuzzle {
    /// A sort key that puts first the puzzle nearest to its game, and then the one with the longest solution.
    pub(super) fn preference(&self) -> impl Ord + use<> {
        (self.variation.len(), Reverse(self.puzzle.distance()), self.game_number)
    }
}

impl fmt::Display for FoundPuzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} c0 \"game {} after {} plies", self.puzzle, self.game_number, self.ply)?;
        if !self.variation.is_empty() {
            write!(f, ", then {}", self.variation.join(" "))?;
        }
        f.write_str("\";")
    }
}

/// The way to a position: the first `ply` moves of the game, and then a variation.
#[derive(Clone)]
struct Path {
    ply: usize,
    variation: Vec<Move>,
}

/// Finds at most one puzzle of each theme in a game. `game_number` names the game in the puzzles' records, and seeds
/// the choice of variations.
pub fn find(game: &Game, game_number: usize) -> Vec<FoundPuzzle> {
    let mut finder = Finder {
        game_number,
        // A puzzle is solved under the usual rules, whichever its game had.
        positions: game.positions().into_iter().map(|position| position.with_rules(Rules::empty())).collect(),
        prover: Prover::new(0),
        seen_keys: HashSet::new(),
        found: Vec::new(),
    };
    let mut close_races = Vec::new();
    let mut sharp = Vec::new();
    for ply in 0..game.moves().len() {
        if IN_GAME.is_close_race(&finder.positions[ply]) {
            let path = Path { ply, variation: Vec::new() };
            if finder.examine(&path, &IN_GAME) {
                sharp.push(path.clone());
            }
            close_races.push(path);
        }
    }
    finder.try_variations(&close_races, sharp);

    let mut puzzles = finder.found;
    puzzles.sort_by_key(|found| (found.puzzle.theme, found.preference()));
    puzzles.dedup_by_key(|found| found.puzzle.theme);
    puzzles
}

/// The state of the search for puzzles in one game.
struct Finder {
    game_number: usize,
    /// The positions of the game, by ply.
    positions: Vec<Position>,
    prover: Prover,
    seen_keys: HashSet<u64>,
    found: Vec<FoundPuzzle>,
}

impl Finder {
    /// Examines random variations. The neighbours of a sharp position are often sharp too, so each one that is found
    /// earns more tries and becomes a starting point for them.
    fn try_variations(&mut self, close_races: &[Path], mut sharp: Vec<Path>) {
        let mut rng = fastrand::Rng::with_seed(self.game_number as u64);
        let close_race_tries = MAX_CLOSE_RACE_TRIES.min(TRIES_PER_CLOSE_RACE * close_races.len());
        for tried in 0..MAX_TRIES {
            if tried >= close_race_tries + TRIES_PER_SHARP_POSITION * sharp.len() {
                break;
            }
            let origins = if sharp.is_empty() || tried % EXPLORATION_PERIOD == 0 { close_races } else { &sharp };
            // A `u32` is drawn so that the choice is the same on processors of 32 and 64 bits.
            let origin = origins[rng.u32(..origins.len() as u32) as usize].clone();
            if let Some(path) = self.random_neighbour(origin, &mut rng)
                && self.examine(&path, &IN_VARIATION)
            {
                sharp.push(path);
            }
        }
    }

    fn position(&self, path: &Path) -> Position {
        let mut position = self.positions[path.ply].clone();
        for &mv in &path.variation {
            position.play_unchecked(mv);
        }
        position
    }

    /// Takes back up to two moves, and plays up to three at random.
    fn random_neighbour(&self, mut path: Path, rng: &mut fastrand::Rng) -> Option<Path> {
        for _ in 0..rng.u8(0..=2) {
            if path.variation.pop().is_none() {
                path.ply = path.ply.checked_sub(1)?;
            }
        }
        for _ in 0..rng.u8(1..=3) {
            let moves = sorted_moves(&self.position(&path));
            path.variation.push(rng.choice(moves)?);
        }
        (path.variation.len() <= MAX_VARIATION_PLIES).then_some(path)
    }

    /// Returns whether the position is sharp and was not seen before. If it also makes a puzzle, that is recorded.
    fn examine(&mut self, path: &Path, effort: &Effort) -> bool {
        let position = self.position(path);
        if !effort.is_close_race(&position) || !self.seen_keys.insert(position.key()) {
            return false;
        }
        let Some(solution) = self.solve(&position, effort) else { return false };
        if let Some(theme) = puzzle_theme(&position, &solution) {
            self.found.push(FoundPuzzle {
                puzzle: Puzzle { position, solution, theme },
                game_number: self.game_number,
                ply: path.ply,
                variation: san_line(&self.positions[path.ply], &path.variation),
            });
        }
        true
    }

    /// The winning line, if the position is proven to be sharp. A win in one move is too easy to count.
    fn solve(&mut self, position: &Position, effort: &Effort) -> Option<Vec<Move>> {
        let game = Game::new(position.clone());
        let moves = sorted_moves(position);
        if moves.len() < MIN_LEGAL_MOVES || game.outcome().is_some() || position.winning_move(&moves).is_some() {
            return None;
        }
        let best = self.only_unrefuted_move(&game, &moves, effort)?;
        let next = game.after(best);

        self.prover.set_nodes(effort.win_nodes);
        let win = self.prover.quickest_win(&next, &Color::ALL).ok()??;
        if win.winner != position.side_to_move() {
            return None;
        }
        self.prover.set_nodes(LINE_NODES_FACTOR * effort.win_nodes);
        let mut solution = vec![best];
        solution.extend(self.prover.best_line(&next, win).ok()?);
        Some(solution)
    }

    /// The move that is not proven to lose, if there is exactly one.
    fn only_unrefuted_move(&mut self, game: &Game, moves: &[Move], effort: &Effort) -> Option<Move> {
        let defender = !game.position().side_to_move();
        let mut refuted = 0;
        let mut unrefuted = None;
        for &mv in moves {
            self.prover.set_nodes((1 + refuted) * effort.refutation_nodes);
            if let Ok(Some(_)) = self.prover.quickest_win(&game.after(mv), &[defender]) {
                refuted += 1;
            } else if unrefuted.is_some() {
                return None;
            } else {
                unrefuted = Some(mv);
            }
        }
        unrefuted
    }
}

/// The legal moves, in an order that does not depend on the move generator.
fn sorted_moves(position: &Position) -> Vec<Move> {
    let mut moves = position.legal_moves().to_vec();
    moves.sort_by_key(|mv| mv.to_bits());
    moves
}

/// The theme of a solution, if it is worth a puzzle. A race that starts with the king's only step forward is not.
fn puzzle_theme(position: &Position, solution: &[Move]) -> Option<Theme> {
    let theme = Theme::of(position, solution)?;
    let advances = position.legal_moves().into_iter().filter(|&mv| is_kings_advance(position, mv));
    let is_obvious = theme == Theme::Race && advances.eq([solution[0]]);
    if is_obvious { None } else { Some(theme) }
}
