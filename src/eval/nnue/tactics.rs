//! The inputs that say how the pieces bear on each other. A single hidden layer can hardly work these out from the
//! placement, and they decide the race. One move can change any of them, so they are found afresh for each position.

use std::hint::select_unpredictable;

use super::features::{PLACEMENTS, stage};
use crate::eval::race::Road;
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, King, Knight, Pawn, Queen, Soldier};
use crate::rules::{AttackMap, Bitboard, Color, PieceSet, Square, State, attacks};

/// Where each kind of feature starts among one side's.
const THREATS: usize = 0;
const ROADS: usize = THREATS + 8 * 4 * 2;
const STEPS: usize = ROADS + 8 * 8 * 4;
const CHECKS: usize = STEPS + 4 * 32;
const GUARDS: usize = CHECKS + 4 * 32;
const PASSED_PAWNS: usize = GUARDS + 8 * 64;
const PER_SIDE: usize = PASSED_PAWNS + 8 * 4;

/// All the network's inputs: the placements, the mover's tactical features, and the opponent's.
pub const INPUTS: usize = PLACEMENTS + 2 * PER_SIDE;
/// A threat to every piece, a passed pawn on every file, and each king's four tactical features.
#[cfg(feature = "train")]
pub const MAX_ACTIVE: usize = (Square::FILES * (Square::RANKS + 2)) as usize + 2 * 4;

/// Reports the inputs for the tactical features of a position.
#[inline(always)]
pub fn find(cpu: impl Cpu, state: &State, mut report: impl FnMut(usize)) {
    let (white, red) = (Side::new(state, Color::White), Side::new(state, Color::Black));
    white.king_features(cpu, &red, &mut report);
    red.king_features(cpu, &white, &mut report);
    let [white_road, red_road] = Road::find([white.king(), red.king()], [white.open(&red), red.open(&white)]);
    report(white.road(white_road));
    report(red.road(red_road));

    // Both sides' threats share a loop, since most of a loop's cost is in not knowing when it ends.
    let (whites, reds) = (white.threats(&red), red.threats(&white));
    let (defended, low, high) = (whites[1] | reds[1], whites[2] | reds[2], whites[3] | reds[3]);
    for square in whites[0] | reds[0] {
        let first = select_unpredictable(reds[0].contains(square), red.first, white.first);
        let victim = state.kind_on(square);
        report(
            first
                + THREATS
                + victim * 8
                + bits([defended.contains(square), low.contains(square), high.contains(square)]),
        );
    }
    white.passed_pawns(&red, &mut report);
    red.passed_pawns(&white, &mut report);
}

struct Side<'a> {
    color: Color,
    pieces: &'a PieceSet,
    attacks: &'a AttackMap,
    /// Where its features start among the inputs.
    first: usize,
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(state: &'a State, color: Color) -> Self {
        let first = PLACEMENTS + PER_SIDE * usize::from(color != state.side_to_move());
        Self { color, pieces: state.side(color), attacks: state.attacks(color), first }
    }

    /// The king's square, seen from our side.
    #[inline(always)]
    fn king(&self) -> Square {
        self.pieces.king().relative_to(self.color)
    }

    /// The squares that the king may stand on, seen from our side.
    #[inline(always)]
    fn open(&self, enemy: &Self) -> Bitboard {
        (Bitboard::BOARD - enemy.attacks.all - self.pieces.all()).relative_to(self.color)
    }

    #[inline(always)]
    fn road(&self, road: Road) -> usize {
        let rank = usize::from(self.king().rank());
        self.first + ROADS + (rank * 8 + road.end) * 4 + (road.moves - (road.end - rank)).min(3)
    }

    #[inline(always)]
    fn king_features(&self, cpu: impl Cpu, enemy: &Self, report: &mut impl FnMut(usize)) {
        let (rank, stage) = (usize::from(self.king().rank()), stage(self.king()));
        let of = enemy.pieces;
        let officers = [of[Horse], of[Knight], of[Bishop], of[Cannon], of[Chariot], of[Queen]];
        report(self.first + GUARDS + rank * 64 + any_of(officers, Bitboard::EMPTY));
        report(self.first + STEPS + stage * 32 + open_steps(self.king(), self.open(enemy)));
        report(self.first + CHECKS + stage * 32 + self.safe_checks(cpu, enemy));
    }

    /// Our attacked pieces; those of them that are defended; and the low and the high bit of their cheapest attacker's
    /// class: 0 for infantry, 1 for a minor officer, 2 for a chariot or a queen, and 3 for the king.
    #[inline(always)]
    fn threats(&self, enemy: &Self) -> [Bitboard; 4] {
        let by = enemy.attacks;
        let attacked = (self.pieces.all() ^ self.pieces[King]) & by.all;
        let past_infantry = attacked - by.infantry;
        let past_minors = past_infantry - (by.horses | by.knights | by.bishops | by.cannons.hops);
        [attacked, attacked & self.attacks.all, past_infantry - (past_minors & (by.chariots | by.queens)), past_minors]
    }

    /// The ways in which `enemy` can give check from a square that we do not hold.
    #[inline(always)]
    fn safe_checks(&self, cpu: impl Cpu, enemy: &Self) -> usize {
        let (by, king, occupied) = (enemy.attacks, self.pieces.king(), self.pieces.all() | enemy.pieces.all());
        let (leaps, lines) = (attacks::knight(king), attacks::straight(cpu, king, occupied));
        let checks = [
            leaps & by.horses,
            leaps & by.knights,
            attacks::diagonal(cpu, king, occupied) & (by.bishops | by.queens),
            lines.slides & (by.chariots | by.queens),
            lines.hops & (by.cannons.slides - occupied),
        ];
        let unsafe_squares = self.attacks.all | enemy.pieces.all();
        any_of(checks, unsafe_squares)
    }

    /// Reports the pawns that no infantry blocks and no pawn can take on the way.
    #[inline(always)]
    fn passed_pawns(&self, enemy: &Self, report: &mut impl FnMut(usize)) {
        let infantry = self.pieces[Pawn] | self.pieces[Soldier] | enemy.pieces[Pawn] | enemy.pieces[Soldier];
        let obstacles = (infantry | attacks::pawns(enemy.color, enemy.pieces[Pawn])).relative_to(self.color);
        let behind = [-8, -16, -32].into_iter().fold(obstacles.shift(-8), |behind, step| behind | behind.shift(step));
        for pawn in self.pieces[Pawn].relative_to(self.color) - behind {
            let path = (Bitboard::file(0).shift(pawn.index() as i8) ^ pawn.bitboard()).relative_to(self.color);
            let hindrances =
                bits([path.intersects(enemy.attacks.all), path.intersects(self.pieces.all() | enemy.pieces.all())]);
            report(self.first + PASSED_PAWNS + usize::from(pawn.rank()) * 4 + hindrances);
        }
    }
}

/// Which of the three squares before the king, and of the two beside it, are open.
#[inline(always)]
fn open_steps(king: Square, open: Bitboard) -> usize {
    let around = (open.0 << 1 >> king.index()) as usize;
    around >> 8 & 7 | (around & 1) << 3 | (around & 4) << 2
}

/// The flags as a number, the first one lowest.
#[inline(always)]
fn bits<const N: usize>(flags: [bool; N]) -> usize {
    (0..N).map(|bit| usize::from(flags[bit]) << bit).sum()
}

/// Which of the sets have a square outside `ignored`, as [`bits`].
#[inline(always)]
fn any_of<const N: usize>(sets: [Bitboard; N], ignored: Bitboard) -> usize {
    (0..N).map(|bit| usize::from(!(sets[bit] - ignored).is_empty()) << bit).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;
    use crate::rules::Position;

    /// The mover's tactical features from `start` up to `end`, counted from `start`.
    fn found(fen: &str, start: usize, end: usize) -> Vec<usize> {
        let (position, mut features): (Position, _) = (fen.parse().unwrap(), Vec::new());
        find(Portable, &State::new(Portable, position), |input| features.push(input - PLACEMENTS));
        features.into_iter().filter(|feature| (start..end).contains(feature)).map(|feature| feature - start).collect()
    }

    #[test]
    fn a_threat_names_the_victim_the_cheapest_attacker_and_the_defence() {
        let threats = found("k1v3/6/3p2/2N3/6/6/4Bh/3K1c w", THREATS, ROADS);
        assert_eq!(threats, [Knight as usize * 8]);
        let threats = found("k1v3/6/6/2N3/1P4/6/6/3K2 w", THREATS, ROADS);
        assert_eq!(threats, [Knight as usize * 8 + 2 * 2 + 1]);
    }

    #[test]
    fn a_fence_ends_the_road_and_closes_the_steps() {
        let fen = "k5/v5/4K1/6/6/6/6/6 w";
        assert_eq!(found(fen, ROADS, STEPS), [(5 * 8 + 5) * 4]);
        assert_eq!(found(fen, STEPS, CHECKS), [3 * 32 + 0b11000]);
        assert_eq!(found(fen, CHECKS, GUARDS), [3 * 32 + 0b01000]);
        assert_eq!(found(fen, GUARDS, PASSED_PAWNS), [5 * 64 + 0b010000]);
    }

    #[test]
    fn a_pawn_is_passed_unless_infantry_stops_it() {
        assert_eq!(found("k3n1/1p4/6/6/P1P1PP/5o/6/K5 w", PASSED_PAWNS, PER_SIDE), [3 * 4 + 2, 3 * 4 + 1]);
    }
}
