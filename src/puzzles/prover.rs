//! An exhaustive search for forced wins under the full rules.
//!
//! It has no evaluation, and leaves out no move. All that it remembers is which moves to try first, so a result never
//! depends on another path's repetitions. Distances count the winner's moves, as EPD's `dm` does.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::rules::{ByColor, Color, FIFTY_MOVES, Game, MAX_MOVES, Move, Piece, Position, Square};

/// A number of nodes that is enough to prove the result of any first move in the built-in suite.
pub const MOVE_NODES: u64 = 400_000;

/// The longest win that is looked for.
const MAX_DISTANCE: u32 = 10;
/// A position that has occurred this often may not be reached again: the side that repeats it loses.
const MAX_OCCURRENCES: usize = 2;
/// Each time a move is tried, its history score loses one part in `HISTORY_DECAY`. If it succeeds, it gains the bonus.
const HISTORY_DECAY: u32 = 8;
const HISTORY_BONUS: u32 = 1024;

/// The prover has used up its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct OutOfNodes;

/// A forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Win {
    pub winner: Color,
    /// The number of the winner's moves against the longest defence. If the defender is forced to repeat, the game ends
    /// with that one further move of the defender's.
    pub distance: u32,
}

/// Proves forced wins by exhaustive search, within a budget of nodes. The [module's page](super) has an example.
pub struct Prover {
    /// The number of positions that may still be expanded.
    nodes_left: u64,
    /// The keys of the positions that could occur again, the current one included.
    path: Vec<u64>,
    /// Whether any position of `path` has occurred twice.
    has_repeated: bool,
    /// The history heuristic: how often each move has lately decided a position, by side, origin and destination.
    history: Box<ByColor<[[u32; Square::SLOTS]; Square::SLOTS]>>,
}

/// A move that is still to be tried, with its history score.
struct UntriedMove {
    mv: Move,
    history: u32,
}

impl Prover {
    /// A prover that may expand `nodes` positions in all its proofs together.
    pub fn new(nodes: u64) -> Self {
        let history = Box::new(ByColor([[[0; Square::SLOTS]; Square::SLOTS]; 2]));
        Self { nodes_left: nodes, path: Vec::new(), has_repeated: false, history }
    }

    /// Returns the side that wins after the legal move `mv`, and the best play from `mv` to the end of the game. Returns
    /// `None` if no win can be proven for either side.
    pub fn prove_move(&mut self, game: &Game, mv: Move) -> Option<(Color, Vec<Move>)> {
        let next = game.after(mv);
        let win = self.quickest_win(&next, &Color::ALL).ok()??;
        let mut line = vec![mv];
        line.extend(self.best_line(&next, win).ok()?);
        Some((win.winner, line))
    }

    /// Gives the prover a new budget. It keeps its move ordering.
    pub(super) fn set_nodes(&mut self, nodes: u64) {
        self.nodes_left = nodes;
    }

    /// The quickest win for one of `sides`, found by iterative deepening.
    pub(super) fn quickest_win(&mut self, game: &Game, sides: &[Color]) -> Result<Option<Win>, OutOfNodes> {
        for distance in 0..=MAX_DISTANCE {
            for &winner in sides {
                let win = Win { winner, distance };
                if self.proves(game, win)? {
                    return Ok(Some(win));
                }
            }
        }
        Ok(None)
    }

    /// Whether the game is won that soon, or sooner, against every defence.
    pub(super) fn proves(&mut self, game: &Game, win: Win) -> Result<bool, OutOfNodes> {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner == Some(win.winner));
        }
        let position = game.position();
        self.path = [game.repeatable_keys(), &[position.key()]].concat();
        self.has_repeated = self.path.iter().any(|&key| self.occurrences(key) > 1);
        if position.side_to_move() == win.winner {
            self.wins(position, win.distance)
        } else {
            self.loses(position, win.distance)
        }
    }

    /// The rest of a game whose quickest win is `win`, with the longest defence.
    pub(super) fn best_line(&mut self, game: &Game, mut win: Win) -> Result<Vec<Move>, OutOfNodes> {
        let mut played = game.clone();
        while played.outcome().is_none() {
            let mv = self.best_move(&played, win)?;
            if played.position().side_to_move() == win.winner {
                win.distance -= 1;
            }
            played.play_unchecked(mv);
        }
        Ok(played.moves()[game.moves().len()..].to_vec())
    }

    /// The next move of [`Prover::best_line`]. Among equally good moves, one that wins at once is preferred, and then
    /// the most forcing.
    fn best_move(&mut self, game: &Game, win: Win) -> Result<Move, OutOfNodes> {
        let position = game.position();
        let mut moves = position.legal_moves().to_vec();
        moves.sort_by_key(|&mv| (!position.after(mv).is_lost(), Reverse(forcing_score(position, mv)), mv.to_bits()));
        if win.distance > 0 {
            // After the winner's move the win must be one move shorter, and after the defender's it must not be.
            let shorter = Win { distance: win.distance - 1, ..win };
            let is_winner = position.side_to_move() == win.winner;
            for &mv in &moves {
                if self.proves(&game.after(mv), shorter)? == is_winner {
                    return Ok(mv);
                }
            }
        }
        Ok(moves[0])
    }

    /// Whether the side to move wins within `distance`.
    fn wins(&mut self, position: &Position, distance: u32) -> Result<bool, OutOfNodes> {
        if distance == 0 {
            return Ok(false);
        }
        self.nodes_left = self.nodes_left.checked_sub(1).ok_or(OutOfNodes)?;
        let moves = position.legal_moves();
        if position.winning_move(&moves).is_some() {
            return Ok(true);
        }
        // The only other win in one move leaves the defender nothing but a third occurrence, which needs a position
        // that has occurred twice. Most defences fail soon, so the short wins are tried first.
        let fewest_moves_left = if self.has_repeated { 0 } else { 1 };
        for moves_left in fewest_moves_left..distance {
            if self.any_move(position, &moves, |prover, next| prover.attack_wins(next, moves_left))? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the side to move, which has a move, loses within `distance`.
    fn loses(&mut self, position: &Position, distance: u32) -> Result<bool, OutOfNodes> {
        let moves = position.legal_moves();
        let holds = self.any_move(position, &moves, |prover, next| prover.defence_holds(next, distance))?;
        Ok(!holds)
    }

    /// Whether the attacker, who has just moved to `next`, wins within `distance` more moves.
    fn attack_wins(&mut self, next: &Position, distance: u32) -> Result<bool, OutOfNodes> {
        if self.occurrences(next.key()) >= MAX_OCCURRENCES || next.halfmove_clock() >= FIFTY_MOVES {
            return Ok(false);
        }
        self.visit(next, |prover| prover.loses(next, distance))
    }

    /// Whether the defender, who has just moved to `next`, survives `distance` more moves.
    fn defence_holds(&mut self, next: &Position, distance: u32) -> Result<bool, OutOfNodes> {
        if next.is_lost() {
            return Ok(true);
        }
        if self.occurrences(next.key()) >= MAX_OCCURRENCES {
            return Ok(false);
        }
        if next.halfmove_clock() >= FIFTY_MOVES {
            return Ok(true);
        }
        let attacker_wins = self.visit(next, |prover| prover.wins(next, distance))?;
        Ok(!attacker_wins)
    }

    /// Whether `succeeds` accepts the position after any of `moves`, which are tried in the order of their history.
    fn any_move(
        &mut self,
        position: &Position,
        moves: &[Move],
        succeeds: impl Fn(&mut Self, &Position) -> Result<bool, OutOfNodes>,
    ) -> Result<bool, OutOfNodes> {
        let mut untried: ArrayVec<_, MAX_MOVES> =
            moves.iter().map(|&mv| UntriedMove { mv, history: *self.history(position, mv) }).collect();
        while let Some(mv) = take_best(&mut untried) {
            let succeeded = succeeds(self, &position.after(mv))?;
            let history = self.history(position, mv);
            *history -= *history / HISTORY_DECAY;
            if succeeded {
                *history += HISTORY_BONUS;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Runs `search` with `position` on the path.
    fn visit<T>(&mut self, position: &Position, search: impl FnOnce(&mut Self) -> T) -> T {
        let had_repeated = self.has_repeated;
        self.has_repeated |= self.occurrences(position.key()) > 0;
        self.path.push(position.key());
        let result = search(self);
        self.path.pop();
        self.has_repeated = had_repeated;
        result
    }

    fn occurrences(&self, key: u64) -> usize {
        self.path.iter().filter(|&&earlier| earlier == key).count()
    }

    fn history(&mut self, position: &Position, mv: Move) -> &mut u32 {
        &mut self.history[position.side_to_move()][mv.from().index()][mv.to().index()]
    }
}

/// Removes the move with the best history. The moves' bits break ties, so the generator's order does not matter.
fn take_best(untried: &mut ArrayVec<UntriedMove, MAX_MOVES>) -> Option<Move> {
    let (index, _) = untried.iter().enumerate().max_by_key(|(_, entry)| (entry.history, entry.mv.to_bits()))?;
    Some(untried.swap_remove(index).mv)
}

/// How forcing a move looks. A step of the king towards its goal and a capture each count twice as much as a check.
fn forcing_score(position: &Position, mv: Move) -> u32 {
    let advances = is_kings_advance(position, mv);
    let captures = position.piece_on(mv.to()).is_some();
    let checks = position.after(mv).in_check();
    2 * u32::from(advances) + 2 * u32::from(captures) + u32::from(checks)
}

/// Whether the move takes the king a rank nearer to its goal.
pub(super) fn is_kings_advance(position: &Position, mv: Move) -> bool {
    let rank = |square: Square| square.relative_to(position.side_to_move()).rank();
    position.mover(mv) == Piece::King && rank(mv.to()) > rank(mv.from())
}
