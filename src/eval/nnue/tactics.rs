//! The inputs that say how the pieces bear on each other. A single hidden layer can hardly work these out from the
//! placement, and they decide the race. One move can change any of them, so they are found afresh for each position.

use super::features::{PLACEMENTS, stage};
use crate::eval::race::Road;
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, King, Knight, Pawn, Queen, Soldier};
use crate::rules::{Bitboard, Color, Piece, PieceSet, Square, attacks};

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

const OFFICERS: [Piece; 6] = [Horse, Knight, Bishop, Cannon, Chariot, Queen];

/// Reports the inputs for the tactical features of a position in which `us`, of `color`, is to move.
#[inline(always)]
pub fn find(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet, mut report: impl FnMut(usize)) {
    let (us, them) = (Side::new(cpu, color, us, them), Side::new(cpu, !color, them, us));
    let [our_road, their_road] = Road::find([us.king(), them.king()], [us.open(&them), them.open(&us)]);
    us.features(cpu, &them, our_road, PLACEMENTS, &mut report);
    them.features(cpu, &us, their_road, PLACEMENTS + PER_SIDE, &mut report);
}

/// A side, and what it attacks with the enemy king lifted.
struct Side<'a> {
    color: Color,
    side: &'a PieceSet,
    by_infantry: Bitboard,
    by_officer: [Bitboard; OFFICERS.len()],
    held: Bitboard,
    /// Where the cannons can go, which is not what they attack.
    cannon_slides: Bitboard,
}

impl<'a> Side<'a> {
    #[inline(always)]
    fn new(cpu: impl Cpu, color: Color, side: &'a PieceSet, enemy: &PieceSet) -> Self {
        let occupied = side.all() | enemy.all() ^ enemy[King];
        let by_infantry = attacks::pawns(color, side[Pawn]) | attacks::soldiers(color, side[Soldier]);
        let (mut cannon_slides, mut cannon_hops) = (Bitboard::EMPTY, Bitboard::EMPTY);
        for square in side[Cannon] {
            let reach = attacks::straight(cpu, square, occupied);
            (cannon_slides, cannon_hops) = (cannon_slides | reach.slides, cannon_hops | reach.hops);
        }
        let by_officer = [
            side.attacks_by(cpu, color, Horse, occupied),
            side.attacks_by(cpu, color, Knight, occupied),
            side.attacks_by(cpu, color, Bishop, occupied),
            cannon_hops,
            side.attacks_by(cpu, color, Chariot, occupied),
            side.attacks_by(cpu, color, Queen, occupied),
        ];
        let held = by_officer.iter().fold(by_infantry | attacks::king(side.king()), |all, &more| all | more);
        Self { color, side, by_infantry, by_officer, held, cannon_slides }
    }

    /// The king's square, seen from our side.
    #[inline(always)]
    fn king(&self) -> Square {
        self.side.king().relative_to(self.color)
    }

    /// The squares that the king may stand on, seen from our side.
    #[inline(always)]
    fn open(&self, enemy: &Self) -> Bitboard {
        (Bitboard::BOARD - enemy.held - self.side.all()).relative_to(self.color)
    }

    #[inline(always)]
    fn features(&self, cpu: impl Cpu, enemy: &Self, road: Road, first: usize, report: &mut impl FnMut(usize)) {
        let occupied = self.side.all() | enemy.side.all();
        let (rank, stage) = (usize::from(self.king().rank()), stage(self.king()));

        report(first + ROADS + (rank * 8 + road.end) * 4 + (road.moves - (road.end - rank)).min(3));
        report(first + STEPS + stage * 32 + open_steps(self.king(), self.open(enemy)));
        report(first + CHECKS + stage * 32 + self.safe_checks(cpu, enemy, occupied));
        report(first + GUARDS + rank * 64 + bits(OFFICERS.map(|piece| !enemy.side[piece].is_empty())));

        for square in (self.side.all() ^ self.side[King]) & enemy.held {
            let threat = self.side.piece_on(square) as usize * 4 + enemy.cheapest_attacker(square);
            report(first + THREATS + threat * 2 + usize::from(self.held.contains(square)));
        }

        let [occupied, held] = [occupied, enemy.held].map(|squares| squares.relative_to(self.color));
        for pawn in self.passed_pawns(enemy) {
            let path = Bitboard::file(0).shift(pawn.index() as i8) ^ pawn.bitboard();
            let hindrances = bits([held, occupied].map(|set| path.intersects(set)));
            report(first + PASSED_PAWNS + usize::from(pawn.rank()) * 4 + hindrances);
        }
    }

    /// 0 for infantry, 1 for a minor officer, 2 for a chariot or a queen, and 3 for the king.
    #[inline(always)]
    fn cheapest_attacker(&self, square: Square) -> usize {
        let [horse, knight, bishop, cannon, chariot, queen] = self.by_officer;
        let classes = [self.by_infantry, horse | knight | bishop | cannon, chariot | queen, Bitboard::BOARD];
        bits(classes.map(|attacked| attacked.contains(square))).trailing_zeros() as usize
    }

    /// The ways in which `enemy` can give check from a square that we do not hold.
    #[inline(always)]
    fn safe_checks(&self, cpu: impl Cpu, enemy: &Self, occupied: Bitboard) -> usize {
        let [horse, knight, bishop, _, chariot, queen] = enemy.by_officer;
        let (king, safe) = (self.side.king(), !self.held - enemy.side.all());
        let (leaps, lines) = (attacks::knight(king), attacks::straight(cpu, king, occupied));
        let cannon = enemy.cannon_slides - occupied;
        let diagonal = attacks::diagonal(cpu, king, occupied) & (bishop | queen);
        let checks = [leaps & horse, leaps & knight, diagonal, lines.slides & (chariot | queen), lines.hops & cannon];
        bits(checks.map(|squares| squares.intersects(safe)))
    }

    /// The pawns that no infantry blocks and no pawn can take on the way, seen from our side.
    #[inline(always)]
    fn passed_pawns(&self, enemy: &Self) -> Bitboard {
        let infantry = self.side[Pawn] | self.side[Soldier] | enemy.side[Pawn] | enemy.side[Soldier];
        let obstacles = (infantry | attacks::pawns(enemy.color, enemy.side[Pawn])).relative_to(self.color);
        let behind = [-8, -16, -32].into_iter().fold(obstacles.shift(-8), |behind, step| behind | behind.shift(step));
        self.side[Pawn].relative_to(self.color) - behind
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
    flags.iter().rfold(0, |bits, &flag| bits << 1 | usize::from(flag))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;
    use crate::rules::Position;

    /// The mover's tactical features from `start` up to `end`, counted from `start`.
    fn found(fen: &str, start: usize, end: usize) -> Vec<usize> {
        let (position, mut features): (Position, _) = (fen.parse().unwrap(), Vec::new());
        find(Portable, position.side_to_move(), position.us(), position.them(), |input| {
            features.push(input - PLACEMENTS)
        });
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
