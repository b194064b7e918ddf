//! An exhaustive search for forced wins under the full rules.
//!
//! It has no evaluation, and leaves out no move. All that it remembers is which moves to try first, so a result never
//! depends on another path's repetitions. Distances count the winner's moves, as `dm` does.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::rules::{ByColor, Color, FIFTY_MOVES, Game, MAX_MOVES, Move, Piece, Position, Square};

/// No longer win is looked for.
const MAX_DISTANCE: u32 = 10;

/// The prover has used up its nodes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutOfNodes;

/// A forced win.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Win {
    pub winner: Color,
    /// The winner's moves against the longest defence. A defender who has to repeat moves once more.
    pub distance: u32,
}

pub struct Prover {
    /// The positions that it may still open.
    pub nodes: u64,
    /// The keys of the positions that could occur again, with the current one.
    path: Vec<u64>,
    /// Whether any of them has occurred twice.
    has_repeated: bool,
    /// How often each move has lately decided a position, by side and squares.
    merit: Box<ByColor<[[u32; Square::SLOTS]; Square::SLOTS]>>,
}

impl Prover {
    pub fn new(nodes: u64) -> Self {
        let merit = Box::new(ByColor([[[0; Square::SLOTS]; Square::SLOTS]; 2]));
        Self { nodes, path: Vec::new(), has_repeated: false, merit }
    }

    /// Who wins after `mv`, if that can be proven, and the best play from `mv` to the end of the game.
    pub fn prove_move(&mut self, game: &Game, mv: Move) -> Option<(Color, Vec<Move>)> {
        let next = game.after(mv);
        let win = self.quickest(&next, &Color::ALL).ok()??;
        Some((win.winner, [vec![mv], self.line(&next, win).ok()?].concat()))
    }

    /// The quickest win for one of `sides`.
    pub fn quickest(&mut self, game: &Game, sides: &[Color]) -> Result<Option<Win>, OutOfNodes> {
        for distance in 0..=MAX_DISTANCE {
            for &winner in sides {
                if self.proves(game, Win { winner, distance })? {
                    return Ok(Some(Win { winner, distance }));
                }
            }
        }
        Ok(None)
    }

    /// Whether the game is won that soon, or sooner, against every defence.
    pub fn proves(&mut self, game: &Game, Win { winner, distance }: Win) -> Result<bool, OutOfNodes> {
        if let Some(outcome) = game.outcome() {
            return Ok(outcome.winner == Some(winner));
        }
        let position = game.position();
        self.path = [game.repeatable_keys(), &[position.key()]].concat();
        self.has_repeated = self.path.iter().any(|&key| self.occurrences(key) > 1);
        if position.side_to_move() == winner { self.wins(position, distance) } else { self.loses(position, distance) }
    }

    /// The rest of a game whose quickest win is `win`, with the longest defence.
    pub fn line(&mut self, game: &Game, mut win: Win) -> Result<Vec<Move>, OutOfNodes> {
        let mut played = game.clone();
        while played.outcome().is_none() {
            let position = played.position();
            let (is_winner, sooner) = (position.side_to_move() == win.winner, win.distance.checked_sub(1));
            let mut moves = position.legal_moves().to_vec();
            moves.sort_by_key(|&mv| (!position.after(mv).is_lost(), Reverse(force(position, mv)), mv.to_bits()));
            // The winner's move must leave one move less to play, and the defender's must not.
            let mut best = moves[0];
            if let Some(distance) = sooner {
                for mv in moves {
                    if self.proves(&played.after(mv), Win { distance, ..win })? == is_winner {
                        best = mv;
                        break;
                    }
                }
            }
            win.distance -= u32::from(is_winner);
            played.play_unchecked(best);
        }
        Ok(played.moves()[game.moves().len()..].to_vec())
    }

    /// Whether the side to move wins within `distance`.
    fn wins(&mut self, position: &Position, distance: u32) -> Result<bool, OutOfNodes> {
        if distance == 0 {
            return Ok(false);
        }
        self.nodes = self.nodes.checked_sub(1).ok_or(OutOfNodes)?;
        let moves = position.legal_moves();
        if position.winning_move(&moves).is_some() {
            return Ok(true);
        }
        // With one move, the only other win is to leave the defender nothing but a repetition. Most defences fail
        // soon, so the short wins are tried first.
        for left in u32::from(!self.has_repeated)..distance {
            let wins = |prover: &mut Self, next: &Position| match prover.occurrences(next.key()) {
                2.. => Ok(false),
                _ if next.halfmove_clock() >= FIFTY_MOVES => Ok(false),
                _ => prover.visit(next, |prover| prover.loses(next, left)),
            };
            if self.any(position, &moves, wins)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether the side to move, which has a move, loses within `distance`.
    fn loses(&mut self, position: &Position, distance: u32) -> Result<bool, OutOfNodes> {
        let holds = |prover: &mut Self, next: &Position| match prover.occurrences(next.key()) {
            _ if next.is_lost() => Ok(true),
            2.. => Ok(false),
            _ if next.halfmove_clock() >= FIFTY_MOVES => Ok(true),
            _ => prover.visit(next, |prover| Ok(!prover.wins(next, distance)?)),
        };
        Ok(!self.any(position, &position.legal_moves(), holds)?)
    }

    /// Whether `test` accepts the position after any of `moves`. The likeliest are tried first.
    fn any(
        &mut self,
        position: &Position,
        moves: &[Move],
        test: impl Fn(&mut Self, &Position) -> Result<bool, OutOfNodes>,
    ) -> Result<bool, OutOfNodes> {
        let mut untried: ArrayVec<_, MAX_MOVES> =
            moves.iter().map(|&mv| (*self.merit(position, mv), mv.to_bits(), mv)).collect();
        while let Some(index) = (0..untried.len()).max_by_key(|&index| (untried[index].0, untried[index].1)) {
            let (.., mv) = untried.swap_remove(index);
            let accepted = test(self, &position.after(mv))?;
            let merit = self.merit(position, mv);
            *merit = *merit - *merit / 8 + if accepted { 1024 } else { 0 };
            if accepted {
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

    fn merit(&mut self, position: &Position, mv: Move) -> &mut u32 {
        &mut self.merit[position.side_to_move()][mv.from().index()][mv.to().index()]
    }
}

/// How forcing a move looks, which chooses among those that are equally good.
fn force(position: &Position, mv: Move) -> u32 {
    let (captures, checks) = (position.piece_on(mv.to()).is_some(), position.after(mv).in_check());
    2 * u32::from(is_kings_advance(position, mv)) + 2 * u32::from(captures) + u32::from(checks)
}

pub fn is_kings_advance(position: &Position, mv: Move) -> bool {
    let rank = |square: Square| square.relative_to(position.side_to_move()).rank();
    position.mover(mv) == Piece::King && rank(mv.to()) > rank(mv.from())
}
