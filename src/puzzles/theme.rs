//! What a solution turns on. `docs/puzzles.md` states these rules.

use std::fmt;

use crate::rules::{Bitboard, Color, Ending, Game, Move, Piece, Position, Square, attacks};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Theme {
    Race,
    CannonScreen,
    HorseLeg,
    Stalemate,
    Repetition,
}

impl Theme {
    /// The commonest first.
    pub const ALL: [Self; 5] = [Self::Race, Self::CannonScreen, Self::HorseLeg, Self::Stalemate, Self::Repetition];

    /// The rarest theme of a whole solution. A plain checkmate has none.
    pub fn of(start: &Position, line: &[Move]) -> Option<Self> {
        // The game before each move, and after the last.
        let games: Vec<_> =
            (0..=line.len()).map(|plies| Game::replay(start.clone(), line[..plies].iter().copied())).collect();
        let ending = |game: &Game| game.outcome().map(|outcome| outcome.ending);
        let can_end_in =
            |game: &Game, way| game.position().legal_moves().iter().any(|&mv| ending(&game.after(mv)) == Some(way));
        let [.., before_last, last] = &games[..] else { return None };
        Self::ALL.into_iter().rfind(|theme| match theme {
            Self::Race => ending(last) == Some(Ending::Race),
            Self::CannonScreen => turns_on(Piece::Cannon, &games),
            Self::HorseLeg => turns_on(Piece::Horse, &games),
            Self::Stalemate => {
                ending(last) == Some(Ending::Stalemate)
                    && !can_end_in(before_last, Ending::Race)
                    && !can_end_in(before_last, Ending::Checkmate)
            }
            Self::Repetition => games[1..line.len()].iter().step_by(2).any(|game| can_end_in(game, Ending::Repetition)),
        })
    }

    pub fn name(self) -> &'static str {
        ["race", "cannon screen", "horse leg", "stalemate", "repetition"][self as usize]
    }
}

impl fmt::Display for Theme {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Whether a move of the winner's makes or breaks a screen or a leg, so that a `piece` which stays where it is comes to
/// stop the defender's king, or ceases to stop the winner's.
fn turns_on(piece: Piece, games: &[Game]) -> bool {
    let winner = games[0].position().side_to_move();
    (0..games.len() - 1).step_by(2).any(|ply| {
        let (before, after) = (games[ply].position(), games[ply + 1].position());
        let unmoved = |color| before.pieces(color, piece) & after.pieces(color, piece);

        let king = after.king(!winner);
        let is_ahead = |square: &Square| square.relative_to(winner).rank() < king.relative_to(winner).rank();
        let steps = (attacks::king(king) - after.by_color(!winner)).into_iter().filter(is_ahead);
        let is_barred = |square| {
            let now = attackers(after, winner, square);
            !now.is_empty() && (now - unmoved(winner)).is_empty() && !now.intersects(attackers(before, winner, square))
        };

        let mut path = games[ply + 1..].iter().map(|game| game.position().king(winner));
        let is_freed = |square| {
            (attackers(before, !winner, square) - attackers(after, !winner, square)).intersects(unmoved(!winner))
        };
        steps.chain([king]).any(is_barred) || path.any(is_freed)
    })
}

/// The pieces of `color` that would attack the other king if it stepped to `square`.
fn attackers(position: &Position, color: Color, square: Square) -> Bitboard {
    position.attackers_among(color, square, position.occupied() - position.king(!color).bitboard())
}
