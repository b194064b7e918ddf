//! The inputs that say how the pieces bear on each other. A single hidden layer can hardly work these out from the
//! placement, and they decide the race. One move can change any of them, so they are found afresh for each position.

use std::hint::select_unpredictable;

use super::features::PLACEMENTS;
use super::pressure::{self, Tension};
use crate::eval::race::{Road, stage};
use crate::eval::side::{Side, any_of};
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, Knight, Queen};
use crate::rules::{Bitboard, Color, PositionWithAttacks};

/// Where each kind of feature starts among one side's.
const THREATS: usize = 0;
const ROADS: usize = THREATS + 8 * 4 * 2;
const STEPS: usize = ROADS + 8 * 8 * 4;
const CHECKS: usize = STEPS + 4 * 32;
const GUARDS: usize = CHECKS + 4 * 32;
const PASSED_PAWNS: usize = GUARDS + 8 * 64;
const PER_SIDE: usize = PASSED_PAWNS + 8 * 4;

/// The placements, the mover's tactical features and the opponent's.
pub const INPUTS_BEFORE_PRESSURE: usize = PLACEMENTS + 2 * PER_SIDE;
/// All the network's inputs: those, and both sides' features of pressure.
pub const INPUTS: usize = INPUTS_BEFORE_PRESSURE + 2 * pressure::PER_SIDE;
/// Three features for every piece, a passed pawn of each side on every file, and each side's eight others.
#[cfg(feature = "train")]
pub const MAX_ACTIVE: usize = (crate::rules::Square::FILES * (3 * crate::rules::Square::RANKS + 2)) as usize + 2 * 8;

/// Reports the inputs for the tactical features of a position.
#[inline(always)]
pub fn find(cpu: impl Cpu, state: &PositionWithAttacks, mut report: impl FnMut(usize)) {
    let (white, red) = (Side::new(state, Color::White), Side::new(state, Color::Black));
    let first = |color| PLACEMENTS + PER_SIDE * usize::from(color != state.side_to_move());
    let (white_first, red_first) = (first(Color::White), first(Color::Black));
    king_features(cpu, &white, &red, white_first, &mut report);
    king_features(cpu, &red, &white, red_first, &mut report);
    let [white_road, red_road] = Road::find([white.king(), red.king()], [white.open(&red), red.open(&white)]);
    report(white_first + road(&white, white_road));
    report(red_first + road(&red, red_road));

    let first = |color| INPUTS_BEFORE_PRESSURE + pressure::PER_SIDE * usize::from(color != state.side_to_move());
    let (white_pressure, red_pressure) = (first(Color::White), first(Color::Black));
    pressure::of_side(cpu, &white, &red, white_pressure, &mut report);
    pressure::of_side(cpu, &red, &white, red_pressure, &mut report);
    pressure::tropisms(state, &white, &red, [white_pressure, red_pressure], &mut report);

    // Both sides' threats share a loop, since most of a loop's cost is in not knowing when it ends.
    let (threats, tension) = (white.threats(&red).union(red.threats(&white)), Tension::new(&white, &red));
    for square in threats.attacked {
        let as_red = (red_first, red_pressure, square.relative_to(Color::Black));
        let (first, pressure, seen) =
            select_unpredictable(red.pieces.all().contains(square), as_red, (white_first, white_pressure, square));
        let kind = state.kind_on(square);
        report(first + THREATS + kind * 8 + threats.class(square));
        report(pressure + tension.of(kind, square, seen.rank()));
    }
    passed_pawns(&white, &red, white_first, &mut report);
    passed_pawns(&red, &white, red_first, &mut report);
}

#[inline(always)]
fn road(side: &Side, road: Road) -> usize {
    let rank = usize::from(side.king().rank());
    ROADS + (rank * 8 + road.end) * 4 + (road.moves - (road.end - rank)).min(3)
}

/// The side's features start at `first` among the inputs.
#[inline(always)]
fn king_features(cpu: impl Cpu, side: &Side, enemy: &Side, first: usize, report: &mut impl FnMut(usize)) {
    let (rank, stage, of) = (usize::from(side.king().rank()), stage(side.king()), enemy.pieces);
    let officers = [of[Horse], of[Knight], of[Bishop], of[Cannon], of[Chariot], of[Queen]];
    report(first + GUARDS + rank * 64 + any_of(officers, Bitboard::EMPTY));
    report(first + STEPS + stage * 32 + side.open_steps(enemy));
    report(first + CHECKS + stage * 32 + side.safe_checks(cpu, enemy));
}

#[inline(always)]
fn passed_pawns(side: &Side, enemy: &Side, first: usize, report: &mut impl FnMut(usize)) {
    for pawn in side.passed_pawns(enemy) {
        report(first + PASSED_PAWNS + usize::from(pawn.rank()) * 4 + side.hindrances(enemy, pawn));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;
    use crate::rules::Position;

    /// The mover's tactical features from `start` up to `end`, counted from `start`.
    fn found(fen: &str, start: usize, end: usize) -> Vec<usize> {
        let (position, mut features): (Position, _) = (fen.parse().unwrap(), Vec::new());
        find(Portable, &PositionWithAttacks::new(Portable, position), |input| features.push(input - PLACEMENTS));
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
