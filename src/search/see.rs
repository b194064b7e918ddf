//! Static exchange evaluation (SEE): who wins the captures on one square.

use crate::eval::Value;
use crate::platform::cpu::Cpu;
use crate::rules::{Move, Piece, Position, PositionWithAttacks};

/// What each piece is worth in an exchange, in the order of [`Piece::ALL`]: about the classical evaluation's material
/// half way through a game. Similar pieces are equal, so that trading them is no loss.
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
    // The surplus is how far the mover is above the threshold if the opponent does not recapture.
    let surplus = gain(position, mv) - threshold;
    if surplus < 0 {
        return false;
    }
    let can_afford_recapture = surplus >= worth(position.mover(mv)) && !mv.is_promotion();
    if can_afford_recapture || !position.may_be_taken_after(mv) {
        return true;
    }
    cpu.run_scalar(
        #[inline(always)]
        move || exchange(cpu, position, mv, surplus),
    )
}

/// Plays out the recaptures, cheapest attacker first, and returns whether the side that made `mv` has the last word.
///
/// `surplus` is always what the side that captured last can lose and still come out ahead.
#[inline(always)]
fn exchange(cpu: impl Cpu, position: &Position, mv: Move, mut surplus: Value) -> bool {
    let target = mv.to();
    let mut victim = if mv.is_promotion() { Piece::Queen } else { position.mover(mv) };
    let mut occupied = position.occupied() ^ mv.from().bitboard();
    let mut last_capturer = position.side_to_move();

    while surplus < worth(victim) {
        // Attackers are found afresh each time: a capture can clear a ray or a horse's leg, and can give a cannon its
        // screen or take it away.
        let capturer = !last_capturer;
        let side = position.side(capturer);
        let attackers = side.attackers(cpu, capturer, target, occupied - target.bitboard());
        if attackers.is_empty() {
            break;
        }

        // Each kind that attacks sets one bit, which finds the cheapest without a branch.
        let mut kinds = 0u32;
        for (place, &piece) in CHEAPEST_FIRST.iter().enumerate() {
            kinds |= u32::from(side[piece].intersects(attackers)) << place;
        }
        let piece = CHEAPEST_FIRST[kinds.trailing_zeros() as usize];
        occupied ^= (side[piece] & attackers).first().bitboard();

        // A king cannot capture a defended piece.
        if piece == Piece::King {
            let defenders =
                position.side(last_capturer).attackers(cpu, last_capturer, target, occupied - target.bitboard());
            if !defenders.is_empty() {
                break;
            }
        }

        // The surplus is now seen from the other side. One is taken off so that meeting the threshold exactly always
        // counts for the side that made `mv`.
        surplus = worth(victim) - surplus - 1;
        victim = piece;
        last_capturer = capturer;
    }
    last_capturer == position.side_to_move()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    #[track_caller]
    fn assert_gains(fen: &str, mv: &str, expected: Value) {
        let position = PositionWithAttacks::new(Portable, fen.parse().unwrap());
        let mv = position.parse_move(mv).unwrap();
        assert!(at_least(Portable, &position, mv, expected));
        assert!(!at_least(Portable, &position, mv, expected + 1));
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
