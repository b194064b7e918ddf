//! The tactical features: the inputs that say how the pieces attack each other, and how the race stands.
//!
//! A single hidden layer can hardly work these out from where the pieces stand, yet they decide the race. One move can
//! change any of them, so they are found afresh for each position.

use std::hint::select_unpredictable;

use super::features::PLACEMENTS;
use super::pressure::{self, Tension};
use crate::eval::race::{Road, STAGES, stage};
use crate::eval::side::{Side, Threats, nonempty_bits};
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, Knight, Queen};
use crate::rules::{Bitboard, Color, Piece, PositionWithAttacks, Square};

const RANKS: usize = Square::RANKS as usize;
/// A king's [`Road`] towards its goal may take more moves than a straight walk: none, one, two, or more.
const DETOURS: usize = 4;
/// The number of values of [`Side::open_steps`].
const STEP_VALUES: usize = 1 << 5;
/// The number of values of [`Side::safe_checks`].
const CHECK_VALUES: usize = 1 << 5;
/// The number of sets of the six kinds of officer.
const OFFICER_SETS: usize = 1 << 6;
/// The number of values of [`Side::hindrances`].
const HINDRANCE_VALUES: usize = 1 << 2;

// Where each kind of feature starts among one side's tactical inputs. The king has no threat feature.
const THREATS: usize = 0;
const ROADS: usize = THREATS + (Piece::COUNT - 1) * Threats::CLASSES;
const STEPS: usize = ROADS + RANKS * RANKS * DETOURS;
const CHECKS: usize = STEPS + STAGES * STEP_VALUES;
const GUARDS: usize = CHECKS + STAGES * CHECK_VALUES;
const PASSED_PAWNS: usize = GUARDS + RANKS * OFFICER_SETS;
const PER_SIDE: usize = PASSED_PAWNS + RANKS * HINDRANCE_VALUES;

/// The number of piece-square inputs, tactical inputs of the side to move, and tactical inputs of its opponent.
pub const INPUTS_BEFORE_PRESSURE: usize = PLACEMENTS + 2 * PER_SIDE;
/// The number of all the network's inputs, which end with both sides' pressure inputs.
pub const INPUTS: usize = INPUTS_BEFORE_PRESSURE + 2 * pressure::PER_SIDE;

// Stored networks depend on the layout.
const _: () = assert!(INPUTS == 5584);

/// The most inputs that [`find`] can report: three for a piece on every square, one for a passed pawn of each side on
/// every file, and eight more for each side.
pub const MAX_ACTIVE: usize = Square::FILES as usize * (3 * RANKS + 2) + 2 * 8;

/// Where one side's inputs start.
#[derive(Clone, Copy)]
struct Offsets {
    tactics: usize,
    pressure: usize,
}

impl Offsets {
    /// The side to move has the first half of each group of inputs.
    #[inline(always)]
    fn new(color: Color, side_to_move: Color) -> Self {
        let half = usize::from(color != side_to_move);
        Self { tactics: PLACEMENTS + PER_SIDE * half, pressure: INPUTS_BEFORE_PRESSURE + pressure::PER_SIDE * half }
    }
}

/// Calls `report` with the input of each tactical feature of the position, including the pressure features.
#[inline(always)]
pub fn find(cpu: impl Cpu, position: &PositionWithAttacks, mut report: impl FnMut(usize)) {
    let white = Side::new(position, Color::White);
    let red = Side::new(position, Color::Black);
    let white_offsets = Offsets::new(Color::White, position.side_to_move());
    let red_offsets = Offsets::new(Color::Black, position.side_to_move());

    let open_squares = [white.open_squares(&red), red.open_squares(&white)];
    let [white_road, red_road] = Road::find([white.king(), red.king()], open_squares);
    report(white_offsets.tactics + road_feature(&white, white_road));
    report(red_offsets.tactics + road_feature(&red, red_road));

    king_features(cpu, &white, &red, white_offsets.tactics, &mut report);
    pressure::side_features(cpu, &white, &red, white_offsets.pressure, &mut report);
    king_features(cpu, &red, &white, red_offsets.tactics, &mut report);
    pressure::side_features(cpu, &red, &white, red_offsets.pressure, &mut report);
    pressure::tropisms(position, &white, &red, white_offsets.pressure, red_offsets.pressure, &mut report);

    // Both sides' threats share one loop, because most of a short loop's cost is the mispredicted branch at its end.
    let threats = white.threats(&red).union(red.threats(&white));
    let tension = Tension::new(&white, &red);
    for square in threats.attacked {
        let is_red = red.pieces.all().contains(square);
        let offsets = select_unpredictable(is_red, red_offsets, white_offsets);
        let relative = select_unpredictable(is_red, square.relative_to(Color::Black), square);
        let kind = position.kind_on(square);
        report(offsets.tactics + THREATS + kind * Threats::CLASSES + threats.class(square));
        report(offsets.pressure + tension.feature(kind, square, relative.rank()));
    }

    passed_pawns(&white, &red, white_offsets.tactics, &mut report);
    passed_pawns(&red, &white, red_offsets.tactics, &mut report);
}

/// The feature for the king's rank, the rank on which its road ends, and the detour that it needs.
#[inline(always)]
fn road_feature(side: &Side, road: Road) -> usize {
    let rank = usize::from(side.king().rank());
    let detour = road.moves - (road.end - rank);
    ROADS + (rank * RANKS + road.end) * DETOURS + detour.min(DETOURS - 1)
}

/// Reports which officers the king faces, where it can step, and how it can be checked. The side's tactical inputs
/// start at `offset`.
#[inline(always)]
fn king_features(cpu: impl Cpu, side: &Side, enemy: &Side, offset: usize, report: &mut impl FnMut(usize)) {
    let rank = usize::from(side.king().rank());
    let stage = stage(side.king());
    let theirs = enemy.pieces;
    let officers = [theirs[Horse], theirs[Knight], theirs[Bishop], theirs[Cannon], theirs[Chariot], theirs[Queen]];
    report(offset + GUARDS + rank * OFFICER_SETS + nonempty_bits(officers, Bitboard::EMPTY));
    report(offset + STEPS + stage * STEP_VALUES + side.open_steps(enemy));
    report(offset + CHECKS + stage * CHECK_VALUES + side.safe_checks(cpu, enemy));
}

#[inline(always)]
fn passed_pawns(side: &Side, enemy: &Side, offset: usize, report: &mut impl FnMut(usize)) {
    for pawn in side.passed_pawns(enemy) {
        let rank = usize::from(pawn.rank());
        report(offset + PASSED_PAWNS + rank * HINDRANCE_VALUES + side.hindrances(enemy, pawn));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;
    use crate::rules::Position;

    /// The mover's tactical features from `start` up to `end`, counted from `start`.
    fn found(fen: &str, start: usize, end: usize) -> Vec<usize> {
        let position: Position = fen.parse().unwrap();
        let mut features = Vec::new();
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
