//! What a quiet move attacks, saves or gives away, as far as the attack maps tell. The histories cannot learn this, as
//! it changes with every position.

use super::tunables::ordering::{escape_score, racing_score, threat_score, unsafe_score};
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Chariot, King, Queen};
use crate::rules::{AttackMap, Bitboard, Color, Move, Piece, Position, PositionWithAttacks, attacks};

/// The king's rank, counted from zero, from which a step forward is a threat.
const RACING_RANK: u8 = 4;

#[inline(always)]
fn by_minors(map: &AttackMap) -> Bitboard {
    map.horses | map.knights | map.bishops | map.cannons.hops
}

/// The officers of `color` that are attacked by a cheaper piece, or attacked and not defended.
#[inline(always)]
pub fn en_prise(state: &PositionWithAttacks, color: Color) -> Bitboard {
    let (side, by) = (state.side(color), state.attacks(!color));
    (side.officers() & (by.infantry | (by.all - state.attacks(color).all)))
        | ((side[Chariot] | side[Queen]) & by_minors(by))
        | (side[Queen] & by.chariots)
}

/// Whether the king of `color` is near the river or past it, and has a step forward.
#[inline(always)]
pub fn can_advance(state: &PositionWithAttacks, color: Color) -> bool {
    let ahead = state.side(color)[King].shift(color.forward());
    let open = Bitboard::BOARD - state.attacks(!color).all - state.side(color).all();
    (ahead | ahead.sideways()).intersects(open & Bitboard::across_river(color))
}

/// Whether `mv` takes the king forward, and near enough to the goal for the opponent to have to answer.
#[inline(always)]
pub fn is_racing(position: &Position, mv: Move) -> bool {
    // Few moves land so far forward, which makes this branch an easy one to predict.
    mv.to().relative_to(position.side_to_move()).rank() > RACING_RANK
        && position.piece_on(mv.from()) == Some(King)
        && racing_targets(position).contains(mv.to())
}

#[inline(always)]
fn racing_targets(position: &Position) -> Bitboard {
    let color = position.side_to_move();
    let rank = position.us().king().relative_to(color).rank().max(RACING_RANK);
    Bitboard(!0xff << (8 * rank)).relative_to(color)
}

/// The squares that matter to the quiet moves of one position. The arrays are by the kind of piece that moves.
pub struct QuietThreats {
    en_prise: Bitboard,
    /// Where it could be won.
    unsafe_squares: [Bitboard; Piece::KINDS],
    /// Where it would be safe, and check or threaten to win an officer. For the king, where it would be racing.
    threatening: [Bitboard; Piece::KINDS],
}

impl QuietThreats {
    #[inline(always)]
    pub fn new(cpu: impl Cpu, state: &PositionWithAttacks) -> Self {
        let (color, them, occupied) = (state.side_to_move(), state.them(), state.occupied());
        let (ours, theirs, none) = (state.ours(), state.theirs(), Bitboard::EMPTY);

        // Most pieces attack the squares that they move to, so a defender there is a second attacker.
        let minor = theirs.infantry | (theirs.all - ours.twice(state.us().king()));
        let (cannon, major) = (theirs.infantry | (theirs.all - ours.all), minor | by_minors(theirs));
        let unsafe_squares = [none, none, minor, minor, minor, cannon, major, major | theirs.chariots, none, none];

        let (mut leaps, mut diagonals, mut slides, mut hops) = (none, none, none, none);
        for target in them[King] | them[Chariot] | them[Queen] | (them.officers() - theirs.all) {
            let lines = attacks::straight(cpu, target, occupied);
            leaps |= attacks::knight(target);
            diagonals |= attacks::diagonal(cpu, target, occupied);
            (slides, hops) = (slides | lines.slides, hops | lines.hops);
        }
        let targets = them.officers() | them[King];
        let (pawns, soldiers) = (attacks::pawns(!color, targets), targets.shift(-color.forward()));
        let mut threatening =
            [pawns, soldiers, leaps, leaps, diagonals, hops, slides, slides | diagonals, racing_targets(state), none];
        for kind in 0..Piece::COUNT {
            threatening[kind] -= unsafe_squares[kind];
        }
        Self { en_prise: en_prise(state, color), unsafe_squares, threatening }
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    fn state(fen: &str) -> PositionWithAttacks {
        PositionWithAttacks::new(Portable, fen.parse().unwrap())
    }

    #[test]
    fn an_officer_is_en_prise_to_a_cheaper_piece_or_without_a_defender() {
        let count = |fen| en_prise(&state(fen), Color::White).len();
        assert_eq!(count("k5/6/3p2/2N3/1P4/6/6/5K w"), 1);
        assert_eq!(count("k1v3/6/6/2N3/6/6/6/5K w"), 1);
        assert_eq!(count("k1v3/6/6/2N3/1P4/6/6/5K w"), 0);
    }

    #[test]
    fn a_quiet_move_scores_for_what_it_saves_attacks_and_gives_away() {
        let state = state("1k3v/6/3p2/2N3/6/6/V5/3K2 w");
        let threats = QuietThreats::new(Portable, &state);
        let score = |name| {
            let mv = state.parse_move(name).unwrap();
            threats.score(state.kind_on(mv.from()), mv)
        };
        assert_eq!(score("c5b3"), escape_score());
        assert_eq!(score("c5e6"), escape_score() + threat_score());
        assert_eq!(score("a2f2"), -unsafe_score());
        assert_eq!(score("d1d2"), 0);
    }
}
