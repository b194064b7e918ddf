//! The classical evaluation: a sum of explicit terms, which needs no network.
//!
//! It is a tapered evaluation. Each weight has one value for the opening and one for an ending without officers, and
//! the game phase blends the two. `crossroads fit classical` fits the weights, on the network's scale.

pub(crate) mod features;
mod runaway;
pub(crate) mod tables;
#[rustfmt::skip]
mod weights;

use tables::{Term, WeightTable};
use weights::WEIGHTS;

use super::{MAX_EVAL, Value};
use crate::platform::cpu::{Cpu, Portable, dispatch};
use crate::rules::{ByColor, Piece, Position, PositionWithAttacks};

/// The game phase of the start position.
pub(crate) const FULL_PHASE: i32 = 32;

/// What a piece adds to the game phase.
#[inline(always)]
const fn phase_weight(piece: Piece) -> i32 {
    match piece {
        Piece::Pawn | Piece::Soldier | Piece::King => 0,
        Piece::Horse | Piece::Cannon => 2,
        Piece::Knight | Piece::Bishop => 3,
        Piece::Chariot => 6,
        Piece::Queen => 10,
    }
}

/// The game phase, which falls from [`FULL_PHASE`] to zero as the officers leave the board.
#[inline(always)]
pub(crate) fn phase(position: &Position) -> i32 {
    let mut phase = 0;
    for &piece in &Piece::ALL {
        phase += phase_weight(piece) * position.by_piece(piece).len() as i32;
    }
    phase.min(FULL_PHASE)
}

/// A sum of weights, kept apart for the opening and the ending.
#[derive(Clone, Copy, Default)]
struct TaperedSum {
    opening: i32,
    ending: i32,
}

impl TaperedSum {
    #[inline(always)]
    fn add(&mut self, table: WeightTable, index: usize, times: i32) {
        let (opening, ending) = WEIGHTS[table.offset() + index];
        self.opening += times * i32::from(opening);
        self.ending += times * i32::from(ending);
    }

    /// Blends the two sums by the game phase. The result is [`FULL_PHASE`] times too large.
    #[inline(always)]
    fn blend(self, phase: i32) -> i32 {
        self.opening * phase + self.ending * (FULL_PHASE - phase)
    }
}

/// What `position` is worth to the side to move.
///
/// ```
/// use crossroads::Position;
/// use crossroads::eval::classical;
///
/// let queen_ahead: Position = "bknhcv/pppooo/6/6/6/2Q3/OOOPPP/VCHNKB w".parse()?;
/// assert!(classical::evaluate(&queen_ahead) > classical::evaluate(&Position::default()));
/// # Ok::<(), crossroads::FenError>(())
/// ```
pub fn evaluate(position: &Position) -> Value {
    dispatch!(|cpu| evaluate_on(cpu, &PositionWithAttacks::new(cpu, position.clone())))
}

/// The same as [`evaluate`], for a caller that has already chosen an instruction set and found the attacks.
#[inline(always)]
pub(crate) fn evaluate_on(cpu: impl Cpu, position: &PositionWithAttacks) -> Value {
    let mut sums = ByColor([TaperedSum::default(); 2]);
    cpu.run_scalar(
        #[inline(always)]
        || {
            features::count(
                cpu,
                position,
                #[inline(always)]
                |color, table, index, times| sums[color].add(table, index, times),
            )
        },
    );
    let phase = phase(position);
    let us = position.side_to_move();
    let ours = sums[us].blend(phase) + runaway::bonus(position, us) * FULL_PHASE;
    let theirs = sums[!us].blend(phase) + runaway::bonus(position, !us) * FULL_PHASE;
    ((ours - theirs) / FULL_PHASE).clamp(-MAX_EVAL, MAX_EVAL)
}

/// Each side's value for each term, in the order of [`Term::ALL`].
pub(crate) fn terms(position: &Position) -> ByColor<[f64; Term::ALL.len()]> {
    let mut sums = ByColor([[TaperedSum::default(); Term::ALL.len()]; 2]);
    let with_attacks = PositionWithAttacks::new(Portable, position.clone());
    features::count(Portable, &with_attacks, |color, table, index, times| {
        sums[color][table.term() as usize].add(table, index, times);
    });
    let phase = phase(position);
    ByColor::from_fn(|color| {
        let mut terms = sums[color].map(|sum| f64::from(sum.blend(phase)) / f64::from(FULL_PHASE));
        terms[Term::Lead as usize] += f64::from(runaway::bonus(position, color));
        terms
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_feature_is_within_its_table_and_the_terms_add_up() {
        let mut rng = fastrand::Rng::with_seed(2);
        let crowded = ["qqqqqk/qqqqqq/6/6/6/6/QQQQQQ/KQQQQQ w", "5k/6/CCC3/HHH3/NNN3/BBB3/VVV3/K5 b"];
        let starts = crowded.map(|fen| fen.parse().unwrap()).into_iter().chain(vec![Position::default(); 30]);
        for mut position in starts {
            for _ in 0..200 {
                features::count(
                    Portable,
                    &PositionWithAttacks::new(Portable, position.clone()),
                    |_, table, index, _| {
                        assert!(index < table.len(), "{table:?} in {position}");
                    },
                );
                let terms = terms(&position);
                let mover = position.side_to_move();
                let total = terms[mover].iter().sum::<f64>() - terms[!mover].iter().sum::<f64>();
                assert_eq!((total as Value).clamp(-MAX_EVAL, MAX_EVAL), evaluate(&position), "{position}");
                let Some(&mv) = rng.choice(position.legal_moves().iter()) else { break };
                position.play_unchecked(mv);
            }
        }
    }
}
