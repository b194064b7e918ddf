//! Static exchange evaluation: who wins the captures on one square.

use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Move, Piece, Position, PositionWithAttacks};

/// What each piece is worth in an exchange, in the order of [`Piece::ALL`]: about the classical evaluation's material
/// half way through a game. Alike pieces are equal, so that trading them is no loss.
static VALUES: [Value; Piece::KINDS] = [150, 100, 350, 490, 490, 350, 860, 1400, 0, 0];

static CHEAPEST_FIRST: [Piece; Piece::COUNT] = [
    Piece::Soldier,
    Piece::Pawn,
    Piece::Horse,
    Piece::Cannon,
    Piece::Bishop,
    Piece::Knight,
    Piece::Chariot,
    Piece::Queen,
    Piece::King,
];

#[inline(always)]
fn worth(piece: Piece) -> Value {
    VALUES[piece as usize]
}

/// The material that `mv` gains at once.
#[inline(always)]
pub fn gain(position: &Position, mv: Move) -> Value {
    let promotion = if mv.is_promotion() { worth(Piece::Queen) - worth(Piece::Pawn) } else { 0 };
    VALUES[position.kind_on(mv.to())] + promotion
}

/// Whether `mv` gains at least `threshold` when both sides go on capturing on its target for as long as it pays.
#[inline(always)]
pub fn at_least(cpu: impl Cpu, position: &PositionWithAttacks, mv: Move, threshold: Value) -> bool {
    // What the side that captured last has beyond its need, if the exchange ends here.
    let surplus = gain(position, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    if surplus >= worth(position.mover(mv)) && !mv.is_promotion() || !position.may_be_taken_after(mv) {
        return true;
    }
    cpu.run_scalar(
        #[inline(always)]
        move || exchange(cpu, position, mv, surplus),
    )
}

#[inline(always)]
fn exchange(cpu: impl Cpu, position: &Position, mv: Move, mut surplus: Value) -> bool {
    let mut victim = if mv.is_promotion() { Piece::Queen } else { position.mover(mv) };
    let mut occupied = position.occupied() ^ mv.from().bitboard();
    let mut last = position.side_to_move();
    while surplus < worth(victim) {
        // Attackers are found afresh each time: a capture can clear a ray or a horse's leg, and can give a cannon its
        // screen or take it away.
        let attackers = position.side(!last).attackers(cpu, !last, mv.to(), occupied - mv.to().bitboard());
        if attackers.is_empty() {
            break;
        }
        let side = position.side(!last);
        let mut kinds = 0u32;
        for (place, &piece) in CHEAPEST_FIRST.iter().enumerate() {
            kinds |= u32::from(side[piece].intersects(attackers)) << place;
        }
        let piece = CHEAPEST_FIRST[kinds.trailing_zeros() as usize];
        occupied ^= (side[piece] & attackers).first().bitboard();
        if piece == Piece::King
            && !position.side(last).attackers(cpu, last, mv.to(), occupied - mv.to().bitboard()).is_empty()
        {
            break;
        }
        (surplus, victim, last) = (worth(victim) - surplus - 1, piece, !last);
    }
    last == position.side_to_move()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    #[track_caller]
    fn assert_gains(fen: &str, mv: &str, expected: Value) {
        let position = PositionWithAttacks::new(Portable, fen.parse().unwrap());
        let mv = position.parse_move(mv).unwrap();
        assert!(at_least(Portable, &position, mv, expected) && !at_least(Portable, &position, mv, expected + 1));
    }

    #[test]
    fn a_cannon_loses_its_screen_when_the_screen_captures() {
        assert_gains("k1c3/6/6/2N3/6/6/6/5K w", "c5d3", 0);
        assert_gains("k1c3/6/2V3/6/2p3/6/6/5K w", "c6c4", worth(Piece::Pawn));
    }

    #[test]
    fn a_cannon_gains_an_attack_when_one_of_two_screens_leaves() {
        assert_gains("k1c3/2p3/2V3/6/2p3/6/6/5K w", "c6c4", worth(Piece::Pawn) - worth(Piece::Chariot));
    }

    #[test]
    fn a_horse_gains_an_attack_when_its_leg_clears() {
        assert_gains("1k4/2h3/2B3/3p2/6/6/6/5K w", "c6d5", worth(Piece::Pawn) - worth(Piece::Bishop));
    }

    #[test]
    fn a_king_does_not_take_a_guarded_piece() {
        assert_gains("6/2k3/2p3/6/6/2V3/2V3/5K w", "c3c6", worth(Piece::Pawn));
        assert_gains("6/2k3/2p3/6/6/2V3/6/5K w", "c3c6", worth(Piece::Pawn) - worth(Piece::Chariot));
    }
}
