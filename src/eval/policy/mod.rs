//! A small network that says how likely each quiet move is to be the best.
//!
//! The pieces on the board and what a move leaves, reaches and attacks all feed one hidden layer. After a ReLU its units
//! are weighed by a row for the piece and its target, which gives the move's logit.

pub mod features;

use super::nnue::layers::Block;
use crate::platform::cpu::{Cpu, Shorts};
use crate::rules::movegen::MoveSets;
use crate::rules::{Move, State};
use features::{Features, ROWS};

/// A weight, a hidden unit or a logit of 1, in integers.
pub const ONE: i32 = 256;
/// Far past any logit that a game gives.
pub const MAX_LOGIT: i32 = 16 * ONE;

/// Written by `crossroads fit policy`.
static WEIGHTS: [Block; ROWS] = bytemuck::must_cast(*include_bytes!("default.policy"));

/// The policy in one position.
pub struct Policy<'a> {
    rows: &'a [Block; ROWS],
    features: Features<'a>,
    sums: Block,
}

impl<'a> Policy<'a> {
    #[inline(always)]
    pub fn new(state: &'a State) -> Self {
        Self::with_weights(&WEIGHTS, state)
    }

    #[inline(always)]
    pub fn with_weights(rows: &'a [Block; ROWS], state: &'a State) -> Self {
        let (features, mut sums) = (Features::new(state), Block([0; Block::LEN]));
        features.of_position(
            #[inline(always)]
            |input| sums = sums.plus(rows[input]),
        );
        Self { rows, features, sums }
    }

    /// Reports each quiet move of `moves` with its logit.
    #[inline(always)]
    pub fn rate(&self, cpu: impl Cpu, moves: &MoveSets, mut report: impl FnMut(Move, i32)) {
        let rows = self.rows;
        moves.for_each_quiet(
            #[inline(always)]
            |piece, from, targets| {
                let [first, second] = self.features.of_origin(cpu, piece, from);
                let lifted = self.sums.plus(rows[first]).plus(rows[second]);
                for to in targets {
                    let [first, second, third] = self.features.of_target(cpu, piece, from, to);
                    let sums = lifted.plus(rows[first]).plus(rows[second]).plus(rows[third]);
                    report(Move::new(from, to, false), logit(cpu, &sums, &rows[self.features.output(piece, to)]));
                }
            },
        );
    }
}

#[inline(always)]
fn logit<C: Cpu>(cpu: C, sums: &Block, weights: &Block) -> i32 {
    let mut total = C::Shorts::zero_sums(cpu);
    for lane in (0..Block::LEN).step_by(C::Shorts::LANES) {
        total =
            C::Shorts::load(cpu, &sums.0[lane..]).clip(i16::MAX).dot(C::Shorts::load(cpu, &weights.0[lane..]), total);
    }
    (C::Shorts::total(cpu, total) >> ONE.ilog2()).clamp(-MAX_LOGIT, MAX_LOGIT)
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::platform::cpu::{Instructions, Portable, dispatch};
    use crate::rules::{Color, Position};

    #[inline(always)]
    fn logits(cpu: impl Cpu, position: &Position) -> HashMap<Move, i32> {
        let (state, mut moves, mut logits) = (State::new(cpu, position.clone()), MoveSets::new(), HashMap::new());
        moves.generate(cpu, &state);
        Policy::new(&state).rate(cpu, &moves, |mv, logit| logits.extend([(mv, logit)]));
        logits
    }

    #[test]
    fn both_colours_get_the_same_logits_on_every_instruction_set() {
        let mut rng = fastrand::Rng::with_seed(6);
        let flip = |mv: Move| Move::new(mv.from().relative_to(Color::Black), mv.to().relative_to(Color::Black), false);
        for instructions in Instructions::available().flat_map(|set| [set; 8]) {
            let mut position = Position::default();
            while let Some(&next) = rng.choice(position.legal_moves().iter()).filter(|_| position.halfmove_clock() < 50)
            {
                let flipped = logits(Portable, &position.flipped()).into_iter().map(|(mv, logit)| (flip(mv), logit));
                assert_eq!(dispatch!(instructions, |cpu| logits(cpu, &position)), flipped.collect(), "{position}");
                position.play_unchecked(next);
            }
        }
    }

    #[test]
    fn the_likeliest_move_saves_a_piece_or_runs_for_the_goal() {
        let likeliest =
            |fen: &str| logits(Portable, &fen.parse().unwrap()).into_iter().max_by_key(|&(_, logit)| logit).unwrap().0;
        assert_eq!(likeliest("bknhcv/pp1ooo/6/2p3/3N2/6/OOOPPP/VCH1KB w").from().to_string(), "d4");
        assert_eq!(likeliest("6/p5/6/1k4/4K1/6/5P/6 w").to().rank(), 4);
    }
}
