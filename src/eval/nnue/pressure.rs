//! The tactical features that tell of threats to come. Their inputs follow the others, since older networks lack them.

use std::hint::select_unpredictable;

use crate::eval::race::{STAGES, stage};
use crate::eval::side::{Side, any_of, bits};
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, King, Knight, Pawn, Queen, Soldier};
use crate::rules::{Bitboard, Piece, PositionWithAttacks, Square, attacks};

/// Where each kind of feature starts among one side's.
const TENSIONS: usize = 0;
const FENCES: usize = TENSIONS + Piece::COUNT * 8 * 6;
const X_RAYS: usize = FENCES + STAGES * 64;
const ADVANCES: usize = X_RAYS + 32;
const CRAMPS: usize = ADVANCES + 128;
const TROPISMS: usize = CRAMPS + 32;
pub const PER_SIDE: usize = TROPISMS + 6 * 10 * 6;

/// Reports the features that each side has exactly one of. The side's features start at `first` among the inputs.
#[inline(always)]
pub fn of_side(cpu: impl Cpu, side: &Side, enemy: &Side, first: usize, report: &mut impl FnMut(usize)) {
    report(first + FENCES + stage(side.king()) * 64 + fences(side, enemy));
    report(first + X_RAYS + x_rays(cpu, side, enemy));
    report(first + ADVANCES + advances(side, enemy));
    report(first + CRAMPS + cramps(side, enemy));
}

/// How many kinds of piece bear on each square.
pub struct Tension {
    attacked_twice: Bitboard,
    defended: Bitboard,
    defended_twice: Bitboard,
}

impl Tension {
    #[inline(always)]
    pub fn new(white: &Side, red: &Side) -> Self {
        let (whites, reds) = (white.pieces.all(), red.pieces.all());
        let (by_white, by_red) = (white.attacks.twice(white.pieces.king()), red.attacks.twice(red.pieces.king()));
        Self {
            attacked_twice: (whites & by_red) | (reds & by_white),
            defended: (whites & white.attacks.all) | (reds & red.attacks.all),
            defended_twice: (whites & by_white) | (reds & by_red),
        }
    }

    /// The feature of the attacked piece on `square`, whose side sees it on `rank`.
    #[inline(always)]
    pub fn of(&self, kind: usize, square: Square, rank: u8) -> usize {
        let is = |set: Bitboard| usize::from(set.contains(square));
        let counts = 3 * is(self.attacked_twice) + is(self.defended) + is(self.defended_twice);
        TENSIONS + (kind * 8 + usize::from(rank)) * 6 + counts
    }
}

/// Reports where each officer stands from the enemy king. Its feature is among those of that king's side.
#[inline(always)]
pub fn tropisms(
    state: &PositionWithAttacks,
    white: &Side,
    red: &Side,
    firsts: [usize; 2],
    report: &mut impl FnMut(usize),
) {
    let kings = [white.pieces.king(), red.pieces.king()];
    for square in white.pieces.officers() | red.pieces.officers() {
        let is_white = white.pieces.all().contains(square);
        let (king, first) = select_unpredictable(is_white, (kings[1], firsts[1]), (kings[0], firsts[0]));
        let above = i32::from(square.rank()) - i32::from(king.rank());
        let ahead = (select_unpredictable(is_white, -above, above).clamp(-3, 6) + 3) as usize;
        let kind = state.kind_on(square) - Horse as usize;
        report(first + TROPISMS + (kind * 10 + ahead) * 6 + usize::from(square.file().abs_diff(king.file())));
    }
}

/// Which kinds of enemy piece hold the six squares before the king.
#[inline(always)]
fn fences(side: &Side, enemy: &Side) -> usize {
    let (by, ahead) = (enemy.attacks, side.before_king());
    let holders = [
        by.infantry,
        by.horses | by.knights,
        by.bishops,
        by.cannons.hops,
        by.chariots | by.queens,
        attacks::king(enemy.pieces.king()),
    ];
    let road = ahead | ahead.shift(side.color.forward());
    any_of(holders.map(|held| held & road), Bitboard::EMPTY)
}

/// Which enemy pieces would give check with one piece more or fewer in between.
#[inline(always)]
fn x_rays(cpu: impl Cpu, side: &Side, enemy: &Side) -> usize {
    let (king, of, occupied) = (side.pieces.king(), enemy.pieces, side.pieces.all() | enemy.pieces.all());
    let (lines, diagonals) = (attacks::straight(cpu, king, occupied), attacks::diagonal(cpu, king, occupied));
    let aligned = [
        lines.slides & of[Cannon],
        (attacks::straight_lines(king) - lines.slides - lines.hops) & of[Cannon],
        lines.hops & (of[Chariot] | of[Queen]),
        attacks::diagonal(cpu, king, occupied - diagonals) & (of[Bishop] | of[Queen]),
        attacks::knight(king) & of[Horse],
    ];
    any_of(aligned, Bitboard::EMPTY)
}

/// How much of the infantry can advance unopposed and how much is undefended, and what a sound advance would attack.
#[inline(always)]
fn advances(side: &Side, enemy: &Side) -> usize {
    let (color, own, occupied) = (side.color, side.pieces, side.pieces.all() | enemy.pieces.all());
    let sound = (Bitboard::BOARD - occupied) - (enemy.attacks.all - side.attacks.all);
    let (pawns, soldiers) = (own[Pawn].shift(color.forward()) & sound, attacks::soldiers(color, own[Soldier]) & sound);
    let (steps, attacked) = (pawns | soldiers, attacks::pawns(color, pawns) | attacks::soldiers(color, soldiers));
    let up_to_three = |set: Bitboard| set.len().min(3) as usize;
    let flags = [
        steps.intersects(enemy.attacks.all),
        attacked.intersects(enemy.pieces.officers()),
        attacked.intersects(enemy.pieces[King]),
    ];
    bits(flags) * 16
        + up_to_three(steps - enemy.attacks.all) * 4
        + up_to_three((own[Pawn] | own[Soldier]) - side.attacks.all)
}

/// Which kinds of officer have no more than one safe move.
#[inline(always)]
fn cramps(side: &Side, enemy: &Side) -> usize {
    let (own, by, safe) = (side.pieces, side.attacks, Bitboard::BOARD - side.pieces.all() - enemy.attacks.all);
    let is_cramped = |piece: Piece, moves: Bitboard| !own[piece].is_empty() & !(moves & safe).has_several();
    bits([
        is_cramped(Horse, by.horses),
        is_cramped(Knight, by.knights),
        is_cramped(Bishop, by.bishops),
        is_cramped(Cannon, by.cannons.slides - enemy.pieces.all()),
        is_cramped(Chariot, by.chariots),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;
    use crate::rules::Color;

    /// What `find` makes of the position, given White and then Red.
    fn of<T>(fen: &str, find: impl Fn(&PositionWithAttacks, &Side, &Side) -> T) -> T {
        let state = PositionWithAttacks::new(Portable, fen.parse().unwrap());
        find(&state, &Side::new(&state, Color::White), &Side::new(&state, Color::Black))
    }

    #[test]
    fn a_tension_counts_the_kinds_of_attacker_and_of_defender() {
        let c5 = "c5".parse().unwrap();
        let counts = |fen| of(fen, |_, white, red| Tension::new(white, red).of(0, c5, 0) - TENSIONS);
        assert_eq!(counts("k1v3/6/6/2N3/6/6/6/5K w"), 0);
        assert_eq!(counts("k1v3/6/3p2/2N3/1P4/6/6/5K w"), 3 + 1);
        assert_eq!(counts("k1v3/6/6/2N3/1P4/6/6/2V2K w"), 2);
    }

    #[test]
    fn an_officer_is_placed_from_the_enemy_king() {
        let found = of("1k4/6/3N2/6/6/6/6/v4K w", |state, white, red| {
            let mut found = Vec::new();
            tropisms(state, white, red, [0, 1000], &mut |input| found.push(input - TROPISMS));
            found
        });
        assert_eq!(found, [(4 * 10 + 3) * 6 + 5, 1000 + (10 + 3 + 2) * 6 + 2]);
    }

    #[test]
    fn the_king_knows_who_holds_its_road_and_who_aims_at_it() {
        assert_eq!(of("k5/v5/3p2/6/4K1/6/6/6 w", |_, white, red| fences(white, red)), 0b000001);
        assert_eq!(of("k5/p4p/6/6/6/6/6/4K1 w", |_, white, red| fences(white, red)), 0, "attacks off the board");
        assert_eq!(of("k5/v5/6/4K1/6/6/6/6 w", |_, white, red| fences(white, red)), 0b010000);
        assert_eq!(of("k3c1/6/6/b5/6/6/3P2/v1N1K1 w", |_, white, red| x_rays(Portable, white, red)), 0b01101);
    }

    #[test]
    fn an_advance_may_threaten_and_an_officer_may_be_shut_in() {
        let fen = "k5/6/6/3n2/6/2P3/OO4/VN3K w";
        assert_eq!(of(fen, |_, white, red| advances(white, red)), 0b010 * 16 + 3 * 4 + 1);
        assert_eq!(of(fen, |_, white, red| cramps(white, red)), 0b10000);
    }
}
