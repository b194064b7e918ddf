//! What is under threat, and how the race stands, as far as the attack maps tell.

use crate::rules::Piece::{Chariot, King, Queen};
use crate::rules::{AttackMap, Bitboard, Color, Move, Position, State};

/// The king's rank, counted from zero, from which a step forward is a threat.
const RACING_RANK: u8 = 4;

#[inline(always)]
fn by_minors(map: &AttackMap) -> Bitboard {
    map.horses | map.knights | map.bishops | map.cannons.hops
}

/// The officers of `color` that are attacked by a cheaper piece, or attacked and not defended.
#[inline(always)]
pub fn en_prise(state: &State, color: Color) -> Bitboard {
    let (side, by) = (state.side(color), state.attacks(!color));
    (side.officers() & (by.infantry | (by.all - state.attacks(color).all)))
        | ((side[Chariot] | side[Queen]) & by_minors(by))
        | (side[Queen] & by.chariots)
}

/// Whether the king of `color` is near the river or past it, and has a step forward.
#[inline(always)]
pub fn can_advance(state: &State, color: Color) -> bool {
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    fn state(fen: &str) -> State {
        State::new(Portable, fen.parse().unwrap())
    }

    #[test]
    fn an_officer_is_en_prise_to_a_cheaper_piece_or_without_a_defender() {
        let count = |fen| en_prise(&state(fen), Color::White).len();
        assert_eq!(count("k5/6/3p2/2N3/1P4/6/6/5K w"), 1);
        assert_eq!(count("k1v3/6/6/2N3/6/6/6/5K w"), 1);
        assert_eq!(count("k1v3/6/6/2N3/1P4/6/6/5K w"), 0);
    }
}
