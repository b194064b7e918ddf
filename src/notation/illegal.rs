//! Why a move is illegal, in a player's words.

use super::prose::movement;
use crate::platform::cpu::Portable;
use crate::rules::{Bitboard, Color, Move, Piece, Position, Square, attacks};

/// Reads a move as a player types it, or says why it cannot be played. People also type `d2 d4`, and `2. Nc3` with its number.
pub fn parse_typed_move(position: &Position, text: &str) -> Result<Move, String> {
    let unnumbered = text.trim().strip_prefix(&position.move_number()).unwrap_or(text);
    let spelling: String = unnumbered.split_whitespace().collect();
    position.parse_san(&spelling).map_err(|error| match Illegality::of_text(position, &spelling) {
        Some(illegality) => illegality.to_string(),
        None => error.to_string(),
    })
}

/// The rule that a move breaks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Illegality {
    #[error("you have no piece on {0}")]
    NoPiece(Square),
    #[error("you have no {0} that fits this move")]
    NoSuchPiece(Piece),
    #[error("a move with no letter is a pawn's, so the soldier's is O{0}")]
    SoldierUnnamed(Square),
    #[error("a {0} {movement}", movement = movement(*.0))]
    Shape(Piece),
    #[error("a soldier steps sideways only once it is across the river")]
    River,
    #[error("your own {0} is on {1}")]
    OwnPiece(Piece, Square),
    #[error("the {0}'s way is blocked on {1}")]
    Blocked(Piece, Square),
    #[error("the horse's leg on {0} is blocked")]
    Leg(Square),
    #[error("a cannon needs a screen to capture")]
    NoScreen,
    #[error("a cannon jumps exactly one piece, not {0}")]
    Screens(u32),
    #[error("a cannon jumps only to capture, and {0} is in the way")]
    IdleJump(Square),
    #[error("a pawn moves diagonally only to capture, and there is no en passant")]
    NothingToCapture,
    #[error("your king would be in check from the {0} on {1}")]
    Check(Piece, Square),
}

impl Illegality {
    /// How close the move comes to being legal. A move that fails only because of check comes closest.
    pub fn nearness(self) -> u8 {
        match self {
            Self::Check(..) => 2,
            Self::Shape(_) | Self::River => 0,
            _ => 1,
        }
    }

    /// Explains a text that names a square but no legal move to it. Where it fits several pieces, the player most
    /// likely meant the one that comes nearest to making the move.
    fn of_text(position: &Position, text: &str) -> Option<Self> {
        let end = text.rfind(|c: char| c.is_ascii_digit())?;
        let (origin, to) = text[..=end].split_at_checked(end.checked_sub(1)?)?;
        let to: Square = to.parse().ok()?;
        let origin = origin.trim_end_matches(['x', 'X', '-', ':']);
        if let Ok(from) = origin.parse() {
            return Self::of_move(position, from, to);
        }
        let named = origin.chars().next().filter(|c| !matches!(c, 'a'..='f')).and_then(Piece::from_letter);
        let piece = named.unwrap_or(Piece::Pawn);
        // The file or rank that the piece is said to leave. A pawn's step stays on the file of its target.
        let origin_hint = match origin {
            "" => to.to_string()[..1].to_owned(),
            _ => origin.get(usize::from(named.is_some())..)?.to_ascii_lowercase(),
        };
        if !matches!(origin_hint.as_bytes(), [] | [b'a'..=b'f' | b'1'..=b'8'] | [b'a'..=b'f', b'1'..=b'8']) {
            return None;
        }
        let fitting = |piece| position.us()[piece].into_iter().filter(|from| from.to_string().contains(&origin_hint));
        if named.is_none() && fitting(Piece::Soldier).any(|from| position.is_legal(Move::new(from, to, false))) {
            return Some(Self::SoldierUnnamed(to));
        }
        let mut faults = Vec::new();
        for from in fitting(piece) {
            faults.push(Self::of_move(position, from, to)?);
        }
        Some(faults.into_iter().max_by_key(|fault| fault.nearness()).unwrap_or(Self::NoSuchPiece(piece)))
    }

    /// The rule that the move from `from` to `to` breaks, or `None` if it is legal.
    pub fn of_move(position: &Position, from: Square, to: Square) -> Option<Self> {
        let color = position.side_to_move();
        let Some((_, piece)) = position.piece_at(from).filter(|&(owner, _)| owner == color) else {
            return Some(Self::NoPiece(from));
        };
        if !reach(color, piece, from).contains(to) {
            let sidestep = piece == Piece::Soldier && from.bitboard().sideways().contains(to);
            return Some(if sidestep { Self::River } else { Self::Shape(piece) });
        }
        if let Some((_, own)) = position.piece_at(to).filter(|&(owner, _)| owner == color) {
            return Some(Self::OwnPiece(own, to));
        }
        Self::obstruction(position, piece, from, to).or_else(|| Self::king_left_in_check(position, from, to))
    }

    /// What stands in the way of a move that has the right shape, or is missing from its path.
    fn obstruction(position: &Position, piece: Piece, from: Square, to: Square) -> Option<Self> {
        let occupied = position.occupied();
        let captures = occupied.contains(to);
        let obstacles = attacks::between(from, to) & occupied;
        let nearest = obstacles.into_iter().min_by_key(|square| square.index().abs_diff(from.index()));
        match piece {
            Piece::Knight => None,
            Piece::Horse => nearest.map(Self::Leg),
            Piece::Cannon if captures => match obstacles.len() {
                0 => Some(Self::NoScreen),
                1 => None,
                screens => Some(Self::Screens(screens)),
            },
            Piece::Cannon => nearest.map(Self::IdleJump),
            Piece::Pawn if from.file() != to.file() => (!captures).then_some(Self::NothingToCapture),
            Piece::Pawn => nearest.or(captures.then_some(to)).map(|square| Self::Blocked(piece, square)),
            _ => nearest.map(|square| Self::Blocked(piece, square)),
        }
    }

    fn king_left_in_check(position: &Position, from: Square, to: Square) -> Option<Self> {
        let mut after = position.after(Move::new(from, to, false));
        after.pass();
        let checker = after.checkers().into_iter().next()?;
        Some(Self::Check(after.piece_on(checker)?, checker))
    }
}

/// The squares to which the piece could move if the other pieces stood just where it needs them.
fn reach(color: Color, piece: Piece, from: Square) -> Bitboard {
    let attacks = |piece| attacks::of(Portable, color, piece, from, from.bitboard());
    match piece {
        Piece::Cannon => attacks(Piece::Chariot),
        Piece::Pawn => {
            let step = from.bitboard().shift(color.forward());
            let double_step = (step & Bitboard::rank(color, 2)).shift(color.forward());
            attacks(piece) | step | double_step
        }
        _ => attacks(piece),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exactly_the_illegal_moves_have_a_fault() {
        let mut rng = fastrand::Rng::with_seed(7);
        for _ in 0..10 {
            let mut position = Position::default();
            for _ in 0..150 {
                let moves = position.legal_moves();
                let Some(&next) = rng.choice(&moves) else { break };
                for (from, to) in Square::all().flat_map(|from| Square::all().map(move |to| (from, to))) {
                    let legal = moves.iter().any(|mv| (mv.from(), mv.to()) == (from, to));
                    assert_eq!(Illegality::of_move(&position, from, to).is_none(), legal, "{from}{to} in {position}");
                }
                position.play_unchecked(next);
            }
        }
    }
}
