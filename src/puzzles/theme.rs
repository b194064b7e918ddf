//! Names the idea that a solution shows. `docs/puzzles.md` states these rules.

use std::fmt;

use crate::rules::{Bitboard, Color, Ending, Game, Move, Piece, Position, Square, attacks};

/// The idea that the solution of a puzzle shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    /// The winner's king reaches the far rank.
    Race,
    /// The winner makes or removes the screen that a cannon captures over.
    CannonScreen,
    /// The winner clears or blocks a horse's leg, the square that it must pass.
    HorseLeg,
    /// The winner stalemates the defender, and has no other way to end the game with that move.
    Stalemate,
    /// At some point the defender has a move that would lose by repetition.
    Repetition,
}

impl Theme {
    /// All the themes, from the commonest to the rarest.
    pub const ALL: [Self; 5] = [Self::Race, Self::CannonScreen, Self::HorseLeg, Self::Stalemate, Self::Repetition];

    /// The rarest theme of a whole solution. A plain checkmate has none.
    pub(super) fn of(start: &Position, solution: &[Move]) -> Option<Self> {
        let mut game = Game::new(start.clone());
        let mut games = vec![game.clone()];
        for &mv in solution {
            game.play_unchecked(mv);
            games.push(game.clone());
        }
        Self::ALL.into_iter().rfind(|theme| theme.is_shown_by(&games))
    }

    /// `games` holds the game before each move of the solution, and after the last.
    fn is_shown_by(self, games: &[Game]) -> bool {
        let [.., before_last, last] = games else { return false };
        match self {
            Self::Race => ending(last) == Some(Ending::Race),
            Self::CannonScreen => changes_attack_of(Piece::Cannon, games),
            Self::HorseLeg => changes_attack_of(Piece::Horse, games),
            Self::Stalemate => {
                ending(last) == Some(Ending::Stalemate)
                    && !can_end_in(before_last, Ending::Race)
                    && !can_end_in(before_last, Ending::Checkmate)
            }
            Self::Repetition => {
                let mut defender_to_move = games[1..games.len() - 1].iter().step_by(2);
                defender_to_move.any(|game| can_end_in(game, Ending::Repetition))
            }
        }
    }

    /// The theme's name in an EPD record, such as `cannon screen`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Race => "race",
            Self::CannonScreen => "cannon screen",
            Self::HorseLeg => "horse leg",
            Self::Stalemate => "stalemate",
            Self::Repetition => "repetition",
        }
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn ending(game: &Game) -> Option<Ending> {
    game.outcome().map(|outcome| outcome.ending)
}

/// Whether some legal move ends the game in this way.
fn can_end_in(game: &Game, way: Ending) -> bool {
    game.position().legal_moves().iter().any(|&mv| ending(&game.after(mv)) == Some(way))
}

/// Whether a move of the winner's makes or breaks a screen or a leg, so that a `piece` which stays where it is comes to
/// stop the defender's king, or ceases to stop the winner's.
fn changes_attack_of(piece: Piece, games: &[Game]) -> bool {
    for ply in (0..games.len() - 1).step_by(2) {
        let before = games[ply].position();
        let after = games[ply + 1].position();
        if stops_defender(piece, before, after) || frees_winner(piece, before, &games[ply + 1..]) {
            return true;
        }
    }
    false
}

/// Whether the move from `before` to `after` lets an unmoved `piece` of the winner's attack the defender's king or a
/// square just ahead of it, which no other kind of piece attacks.
fn stops_defender(piece: Piece, before: &Position, after: &Position) -> bool {
    let winner = before.side_to_move();
    let unmoved = before.pieces(winner, piece) & after.pieces(winner, piece);
    let is_newly_barred = |square| {
        let old = attackers(before, winner, square);
        let new = attackers(after, winner, square);
        !new.is_empty() && (new - unmoved).is_empty() && !new.intersects(old)
    };
    let king = after.king(!winner);
    let is_ahead = |square: &Square| square.relative_to(winner).rank() < king.relative_to(winner).rank();
    let steps = attacks::king(king) - after.by_color(!winner);
    is_newly_barred(king) || steps.into_iter().filter(is_ahead).any(is_newly_barred)
}

/// Whether the move from `before` to the first game of `rest` ends the attack of a `piece` of the defender's on a square
/// that the winner's king uses in `rest`.
fn frees_winner(piece: Piece, before: &Position, rest: &[Game]) -> bool {
    let winner = before.side_to_move();
    let after = rest[0].position();
    let unmoved = before.pieces(!winner, piece) & after.pieces(!winner, piece);
    rest.iter().any(|game| {
        let square = game.position().king(winner);
        let former_attackers = attackers(before, !winner, square) - attackers(after, !winner, square);
        former_attackers.intersects(unmoved)
    })
}

/// The pieces of `color` that would attack the other king if it stepped to `square`.
fn attackers(position: &Position, color: Color, square: Square) -> Bitboard {
    position.attackers_among(color, square, position.occupied() - position.king(!color).bitboard())
}
