//! The evaluation by explicit terms, which needs no network.
//!
//! It is a sum of weights, each of which lies between two values: one for the opening, and one for an ending without
//! officers. `crossroads fit classical` finds them, on the network's scale.

mod features;
mod runaway;
pub mod tables;
#[rustfmt::skip]
mod weights;

pub use features::count;
use tables::{Table, Term};
use weights::WEIGHTS;

use super::{MAX_EVAL, Value};
use crate::platform::cpu::{Cpu, Portable, dispatch};
use crate::rules::{ByColor, Piece, Position, PositionWithAttacks};

/// The phase of the start.
pub const FULL_PHASE: i32 = 32;
/// What each piece adds to the phase.
const PHASE: [i32; Piece::COUNT] = [0, 0, 2, 3, 3, 2, 6, 10, 0];

/// How much is left to stop and to attack the kings with, up to [`FULL_PHASE`].
#[inline(always)]
pub fn phase(position: &Position) -> i32 {
    let of = |&piece: &Piece| PHASE[piece as usize] * position.by_piece(piece).len() as i32;
    Piece::ALL.iter().map(of).sum::<i32>().min(FULL_PHASE)
}

/// A sum of weights.
#[derive(Clone, Copy, Default)]
struct Sum(i32, i32);

impl Sum {
    #[inline(always)]
    fn add(&mut self, table: Table, index: usize, times: i32) {
        let (opening, ending) = WEIGHTS[table.first() + index];
        (self.0, self.1) = (self.0 + times * i32::from(opening), self.1 + times * i32::from(ending));
    }

    /// Its value, times [`FULL_PHASE`].
    #[inline(always)]
    fn at(self, phase: i32) -> i32 {
        self.0 * phase + self.1 * (FULL_PHASE - phase)
    }
}

/// The position's worth to the side to move.
pub fn evaluate(position: &Position) -> Value {
    dispatch!(|cpu| evaluate_on(cpu, &PositionWithAttacks::new(cpu, position.clone())))
}

#[inline(always)]
pub fn evaluate_on(cpu: impl Cpu, state: &PositionWithAttacks) -> Value {
    let (mut sums, mover) = (ByColor([Sum::default(); 2]), state.side_to_move());
    cpu.run_scalar(
        #[inline(always)]
        || {
            count(
                cpu,
                state,
                #[inline(always)]
                |color, table, index, times| sums[color].add(table, index, times),
            )
        },
    );
    let phase = phase(state);
    let [ours, theirs] = [mover, !mover].map(|color| sums[color].at(phase) + runaway::bonus(state, color) * FULL_PHASE);
    ((ours - theirs) / FULL_PHASE).clamp(-MAX_EVAL, MAX_EVAL)
}

/// Each side's value for each of [`Term::ALL`].
pub fn terms(position: &Position) -> ByColor<[f64; Term::ALL.len()]> {
    let (mut sums, cpu) = (ByColor([[Sum::default(); Term::ALL.len()]; 2]), Portable);
    count(cpu, &PositionWithAttacks::new(cpu, position.clone()), |color, table, index, times| {
        sums[color][table.term() as usize].add(table, index, times);
    });
    ByColor::from_fn(|color| {
        let mut terms = sums[color].map(|sum| f64::from(sum.at(phase(position))) / f64::from(FULL_PHASE));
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
                count(Portable, &PositionWithAttacks::new(Portable, position.clone()), |_, table, index, _| {
                    assert!(index < table.len(), "{table:?} in {position}");
                });
                let (terms, mover) = (terms(&position), position.side_to_move());
                let total = terms[mover].iter().sum::<f64>() - terms[!mover].iter().sum::<f64>();
                assert_eq!((total as Value).clamp(-MAX_EVAL, MAX_EVAL), evaluate(&position), "{position}");
                let Some(&mv) = rng.choice(position.legal_moves().iter()) else { break };
                position.play_unchecked(mv);
            }
        }
    }
}
