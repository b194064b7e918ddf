//! The stack of accumulators, which hold the hidden layer's sums at each ply of the line being searched.
//!
//! A move updates them at once. Few positions go unevaluated, so putting that off would cost more than it saves.

use bytemuck::Zeroable;

use super::features::{self, OUTPUTS, Perspective};
use super::layers::{Row, activate};
use super::network::Network;
use super::tactics;
use super::weights::{Stripe, output_value};
use crate::eval::{Value, wdl};
use crate::platform::cpu::{Cpu, dispatch};
use crate::platform::memory::prefetch;
use crate::rules::{Color, Move, Piece, Position, PositionWithAttacks, Score};

/// The plies for which a new stack has room. It grows if a line is longer.
const USUAL_PLIES: usize = 16;
/// Room for the tactical features of any position. A power of two makes the bounds check a mask.
const MAX_TACTICS: usize = tactics::MAX_ACTIVE.next_power_of_two();

/// White's sums and Red's, for the units of one stripe.
type Sums = [Row; 2];

/// Both sides' accumulators at each ply of a line, for evaluating the positions of a search.
///
/// ```
/// use crossroads::eval::nnue::Accumulators;
/// use crossroads::{Network, Position};
///
/// let network = Network::embedded();
/// let root = Position::default();
/// let mut accumulators = Accumulators::new(&network, &root);
///
/// let mv = root.parse_san("e3")?;
/// let child = root.after(mv);
/// accumulators.descend(0, &root, mv, &child);
/// assert_eq!(accumulators.evaluate(&child, 1), network.value(&child));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Accumulators<'a> {
    stripes: Vec<StripeStack<'a>>,
    output_biases: &'a [i32; OUTPUTS],
    /// The inputs of the tactical features of the position that is being evaluated.
    tactics: [u16; MAX_TACTICS],
}

/// The weights of one stripe, and its sums at each ply.
struct StripeStack<'a> {
    weights: &'a Stripe,
    sums: Vec<Sums>,
}

impl<'a> Accumulators<'a> {
    /// A stack that has `root` at ply 0.
    pub fn new(network: &'a Network, root: &Position) -> Self {
        let stripes = network.stripes().iter().map(|weights| StripeStack::new(weights, root)).collect();
        Self { stripes, output_biases: network.output_biases(), tactics: [0; MAX_TACTICS] }
    }

    /// Updates the accumulators of `ply + 1` for a move. `position` is the one at `ply`, and `child` the one after
    /// `mv`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, position: &Position, mv: Move, child: &Position) {
        for stripe in &mut self.stripes {
            stripe.descend(ply, position, mv, child);
        }
    }

    /// Updates the accumulators of `ply + 1` for a null move.
    pub(crate) fn descend_by_null_move(&mut self, ply: usize) {
        for stripe in &mut self.stripes {
            let (before, after) = stripe.parent_and_child(ply);
            *after = *before;
        }
    }

    /// The value for the side to move in `position`, which must be the position at `ply` of the line.
    pub fn evaluate(&mut self, position: &Position, ply: usize) -> Value {
        dispatch!(|cpu| self.evaluate_on(cpu, &PositionWithAttacks::new(cpu, position.clone()), ply))
    }

    /// The same as [`Self::evaluate`], for a caller that has found the attacks and enabled the instructions of `cpu`.
    #[inline(always)]
    pub(crate) fn evaluate_on(&mut self, cpu: impl Cpu, position: &PositionWithAttacks, ply: usize) -> Value {
        // Most rows are not in the nearest cache, so each is fetched while the other features are being found.
        let first_stripe = self.stripes[0].weights;
        let mut count = 0;
        tactics::find(
            cpu,
            position,
            #[inline(always)]
            |input| {
                prefetch(&first_stripe.inputs[input]);
                self.tactics[count % MAX_TACTICS] = input as u16;
                count += 1;
            },
        );

        let mover = position.side_to_move();
        let bucket = features::output_bucket(mover, position.king(mover), position.king(!mover));
        let mut total = 0;
        for StripeStack { weights, sums } in &self.stripes {
            let sums = &sums[ply];
            let mut ours = sums[mover as usize];
            for &input in &self.tactics[..count] {
                ours = ours + weights.inputs[usize::from(input)];
            }
            total += i64::from(activate(cpu, [&ours, &sums[!mover as usize]], &weights.outputs[bucket]));
        }
        output_value(total, self.output_biases[bucket])
    }
}

impl<'a> StripeStack<'a> {
    fn new(weights: &'a Stripe, root: &Position) -> Self {
        let mut sums = Vec::with_capacity(USUAL_PLIES);
        sums.push(Color::ALL.map(|side| refresh(weights, root, side)));
        Self { weights, sums }
    }

    /// The sums at `ply`, and the room for those one ply below.
    #[inline(always)]
    fn parent_and_child(&mut self, ply: usize) -> (&Sums, &mut Sums) {
        if self.sums.len() == ply + 1 {
            self.grow();
        }
        let (above, below) = self.sums.split_at_mut(ply + 1);
        (&above[ply], &mut below[0])
    }

    #[cold]
    fn grow(&mut self) {
        self.sums.push(Sums::zeroed());
    }

    /// The incremental update: computes the sums of `child` from those of `position` and the move in between.
    #[inline(always)]
    fn descend(&mut self, ply: usize, position: &Position, mv: Move, child: &Position) {
        let stripe = self.weights;
        let (before, after) = self.parent_and_child(ply);
        let mover = position.side_to_move();
        let piece = position.mover(mv);
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        for side in Color::ALL {
            let perspective = Perspective::new(side, position.king(side));
            let row = |color, piece, square| &stripe.inputs[perspective.input(color, piece, square)];
            let mut sums = before[side as usize] - *row(mover, piece, mv.from()) + *row(mover, landed, mv.to());
            if let Some(victim) = position.piece_on(mv.to()) {
                sums = sums - *row(!mover, victim, mv.to());
            }
            after[side as usize] = sums;
        }

        // When a king crosses the middle of the board, all of its side's inputs are mirrored.
        if Perspective::new(mover, child.king(mover)) != Perspective::new(mover, position.king(mover)) {
            after[mover as usize] = refresh(stripe, child, mover);
        }
    }
}

/// Computes one side's sums from scratch.
#[inline(always)]
fn refresh(stripe: &Stripe, position: &Position, side: Color) -> Row {
    let perspective = Perspective::new(side, position.king(side));
    let mut sums = stripe.biases;
    for (color, piece, square) in position.iter() {
        sums = sums + stripe.inputs[perspective.input(color, piece, square)];
    }
    sums
}

impl Network {
    /// What `position` is worth to the side to move, without looking ahead. It does not notice that a game is over.
    ///
    /// ```
    /// use crossroads::{Network, Position};
    ///
    /// let queen_ahead: Position = "bknhcv/pppooo/6/6/6/2Q3/OOOPPP/VCHNKB w".parse()?;
    /// assert!(Network::embedded().evaluate(&queen_ahead).wdl().win > 900);
    /// # Ok::<(), crossroads::FenError>(())
    /// ```
    pub fn evaluate(&self, position: &Position) -> Score {
        wdl::estimate(self.value(position))
    }

    /// The same as [`Network::evaluate`], in the network's own units.
    pub fn value(&self, position: &Position) -> Value {
        Accumulators::new(self, position).evaluate(position, 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::nnue::layers::Block;
    use crate::platform::cpu::{Instructions, Portable};

    /// The same network, with a block of unused units at the start of each row. It takes two stripes.
    fn widened(network: &Network) -> Network {
        let mut weights = Vec::new();
        for row in network.rows() {
            weights.extend([0; Block::LEN]);
            weights.extend(row.iter().flat_map(|block| block.0));
        }
        Network::from_weights(network.hidden_units() + Block::LEN, &weights, *network.output_biases()).unwrap()
    }

    /// Plays and takes back random moves, and now and then compares the updated value with a fresh, portable one.
    fn check_random_walk(instructions: Instructions, network: &Network, rng: &mut fastrand::Rng) {
        let embedded = Network::embedded();
        let mut line = vec![Position::default()];
        let mut accumulators = Accumulators::new(network, &line[0]);
        for _ in 0..200 {
            if rng.u8(..8) == 0 {
                line.truncate(line.len().saturating_sub(3).max(1));
            }
            let ply = line.len() - 1;
            let position = &line[ply];
            if rng.u8(..3) == 0 {
                let with_attacks = PositionWithAttacks::new(Portable, position.clone());
                let fresh = Accumulators::new(&embedded, position).evaluate_on(Portable, &with_attacks, 0);
                let updated = dispatch!(instructions, |cpu| accumulators.evaluate_on(cpu, &with_attacks, ply));
                assert_eq!(updated, fresh, "{position}");
            }
            let Some(&mv) = rng.choice(position.legal_moves().iter()) else { break };
            let is_null_move = !position.in_check() && rng.u8(..16) == 0;
            let mut child = position.clone();
            if is_null_move {
                child.pass();
                accumulators.descend_by_null_move(ply);
            } else {
                child.play_unchecked(mv);
                dispatch!(instructions, |_cpu| accumulators.descend(ply, position, mv, &child));
            }
            line.push(child);
        }
    }

    #[test]
    fn updated_sums_give_the_same_value_as_fresh_ones_at_any_width_on_any_instruction_set() {
        let network = Network::embedded();
        let wider = widened(&network);
        assert_eq!(wider.stripes().len(), network.stripes().len() + 1);

        let mut rng = fastrand::Rng::with_seed(7);
        for instructions in Instructions::available() {
            for _ in 0..15 {
                check_random_walk(instructions, &network, &mut rng);
                check_random_walk(instructions, &wider, &mut rng);
            }
        }
    }
}
