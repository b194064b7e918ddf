//! What a quiet move attacks, saves or gives away, as far as the attack maps tell. It takes the policy's place in check
//! and under a race threat.

use super::tunables::ordering::{escape_score, racing_score, threat_score, unsafe_score};
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, King, Knight, Pawn, Queen, Soldier};
use crate::rules::{Bitboard, Move, Piece, Position, PositionWithAttacks, attacks};

/// The first rank across the river, counted from zero. A king's step forward is racing if it lands beyond this rank.
const RACING_RANK: u8 = 4;

/// Whether `mv` takes the king forward, onto one of the last three ranks.
#[inline(always)]
pub fn is_racing(position: &Position, mv: Move) -> bool {
    // Few moves land so far forward, which makes this branch an easy one to predict.
    mv.to().relative_to(position.side_to_move()).rank() > RACING_RANK
        && position.piece_on(mv.from()) == Some(King)
        && racing_targets(position).contains(mv.to())
}

/// The squares on which a move of our king is racing: those ahead of both the king and [`RACING_RANK`].
#[inline(always)]
fn racing_targets(position: &Position) -> Bitboard {
    let color = position.side_to_move();
    let rank = position.us().king().relative_to(color).rank().max(RACING_RANK);
    let above_first_rank = !0xff;
    Bitboard(above_first_rank << (8 * rank)).relative_to(color)
}

/// A set of squares for each kind of piece.
type SquaresByKind = [Bitboard; Piece::KINDS];

/// The squares that matter to the quiet moves of one position.
pub struct QuietThreats {
    /// Our officers that the opponent threatens to win.
    en_prise: Bitboard,
    /// Where a piece of ours could be won.
    unsafe_squares: SquaresByKind,
    /// Where it would be safe, and give check or threaten to win an officer. For the king, where it would be racing.
    threatening: SquaresByKind,
}

impl QuietThreats {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, position: &PositionWithAttacks) -> Self {
        let unsafe_squares = unsafe_squares(position);
        let mut threatening = threatening_squares(cpu, position);
        for kind in 0..Piece::COUNT {
            threatening[kind] -= unsafe_squares[kind];
        }
        Self { en_prise: position.en_prise(position.side_to_move()), unsafe_squares, threatening }
    }

    /// What to add to the history of `mv`, which a piece of this `kind` makes.
    #[inline(always)]
    pub fn score(&self, kind: usize, mv: Move) -> i32 {
        let for_threat = if kind == King as usize { racing_score() } else { threat_score() };
        i32::from(self.en_prise.contains(mv.from())) * escape_score()
            + i32::from(self.threatening[kind].contains(mv.to())) * for_threat
            - i32::from(self.unsafe_squares[kind].contains(mv.to())) * unsafe_score()
    }
}

/// The squares on which each kind of officer would be attacked by a cheaper piece, or attacked and not defended.
#[inline(always)]
fn unsafe_squares(position: &PositionWithAttacks) -> SquaresByKind {
    let ours = position.ours();
    let theirs = position.theirs();
    // A piece attacks the squares that it moves to, so it is defended there only if we attack the square twice. The
    // cannon is the exception, because it captures differently from how it moves.
    let for_minor = theirs.infantry | (theirs.all - ours.twice(position.us().king()));
    let for_cannon = theirs.infantry | (theirs.all - ours.all);
    let for_chariot = for_minor | theirs.minors();

    let mut squares = [Bitboard::EMPTY; Piece::KINDS];
    squares[Horse as usize] = for_minor;
    squares[Knight as usize] = for_minor;
    squares[Bishop as usize] = for_minor;
    squares[Cannon as usize] = for_cannon;
    squares[Chariot as usize] = for_chariot;
    squares[Queen as usize] = for_chariot | theirs.chariots;
    squares
}

/// The squares from which each kind of piece would attack something that is worth attacking.
#[inline(always)]
fn threatening_squares(cpu: impl Cpu, position: &PositionWithAttacks) -> SquaresByKind {
    let color = position.side_to_move();
    let them = position.them();
    let occupied = position.occupied();

    // An officer threatens the king, the major pieces, and any officer that is not defended.
    let mut leaps = Bitboard::EMPTY;
    let mut diagonals = Bitboard::EMPTY;
    let mut slides = Bitboard::EMPTY;
    let mut hops = Bitboard::EMPTY;
    for target in them[King] | them[Chariot] | them[Queen] | (them.officers() - position.theirs().all) {
        let lines = attacks::straight(cpu, target, occupied);
        leaps |= attacks::knight(target);
        diagonals |= attacks::diagonal(cpu, target, occupied);
        slides |= lines.slides;
        hops |= lines.hops;
    }
    // A pawn or soldier is cheaper than every officer, defended or not.
    let infantry_targets = them.officers() | them[King];

    let mut squares = [Bitboard::EMPTY; Piece::KINDS];
    squares[Pawn as usize] = attacks::pawns(!color, infantry_targets);
    squares[Soldier as usize] = infantry_targets.shift(-color.forward());
    squares[Horse as usize] = leaps;
    squares[Knight as usize] = leaps;
    squares[Bishop as usize] = diagonals;
    squares[Cannon as usize] = hops;
    squares[Chariot as usize] = slides;
    squares[Queen as usize] = slides | diagonals;
    squares[King as usize] = racing_targets(position);
    squares
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    fn position(fen: &str) -> PositionWithAttacks {
        PositionWithAttacks::new(Portable, fen.parse().unwrap())
    }

    #[test]
    fn a_quiet_move_scores_for_what_it_saves_attacks_and_gives_away() {
        let position = position("1k3v/6/3p2/2N3/6/6/V5/3K2 w");
        let threats = QuietThreats::new(Portable, &position);
        let score = |name| {
            let mv = position.parse_move(name).unwrap();
            threats.score(position.kind_on(mv.from()), mv)
        };
        assert_eq!(score("c5b3"), escape_score());
        assert_eq!(score("c5e6"), escape_score() + threat_score());
        assert_eq!(score("a2f2"), -unsafe_score());
        assert_eq!(score("d1d2"), 0);
    }
}
