//! The stack of accumulators, which hold the hidden layer's sums at each ply of the line being searched.
//!
//! Updates are lazy. A move only notes which inputs it changes, and the sums follow when a position is evaluated. Many
//! positions never are, because they are in check or the search has their value already.

use bytemuck::Zeroable;

use super::features::{self, OUTPUTS, Perspective};
use super::layers::{Row, activate};
use super::network::Network;
use super::tactics;
use super::weights::{Stripe, TacticalWeights, output_value};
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

/// The allocation behind [`Accumulators`]. Searches reuse it, because a new cache-aligned one for each search would
/// fragment the heap.
#[derive(Default)]
pub(crate) struct AccumulatorBuffer(Vec<Sums>);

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
    stripes: &'a [Stripe],
    tactical_weights: &'a [TacticalWeights],
    output_biases: &'a [i32; OUTPUTS],
    /// The sums of every stripe at ply 0, then those at ply 1, and so on.
    sums: Vec<Sums>,
    /// For each ply whose sums are out of date, what the move that led there changed for White and for Red.
    pending: Vec<Option<[Change; 2]>>,
    /// The inputs of the tactical features of the position that is being evaluated.
    tactics: [u16; MAX_TACTICS],
}

/// The inputs that a move switches off and on, as one side sees them.
#[derive(Clone, Copy, Default)]
struct Change {
    from: u16,
    to: u16,
    victim: Option<u16>,
}

impl Change {
    #[inline(always)]
    fn new(position: &Position, mv: Move, side: Color) -> Self {
        let perspective = Perspective::new(side, position.king(side));
        let mover = position.side_to_move();
        let piece = position.mover(mv);
        let landed = if mv.is_promotion() { Piece::Queen } else { piece };
        Self {
            from: perspective.input(mover, piece, mv.from()) as u16,
            to: perspective.input(mover, landed, mv.to()) as u16,
            victim: position.piece_on(mv.to()).map(|victim| perspective.input(!mover, victim, mv.to()) as u16),
        }
    }

    /// The incremental update: one side's sums after the move, from those `before` it.
    #[inline(always)]
    fn apply(self, stripe: &Stripe, before: &Row) -> Row {
        let row = |input: u16| &stripe.placements[usize::from(input)];
        let mut sums = *before - *row(self.from) + *row(self.to);
        if let Some(victim) = self.victim {
            sums = sums - *row(victim);
        }
        sums
    }
}

impl<'a> Accumulators<'a> {
    /// A stack that has `root` at ply 0.
    pub fn new(network: &'a Network, root: &Position) -> Self {
        Self::with_buffer(network, root, AccumulatorBuffer::default())
    }

    /// The same as [`Self::new`], but reuses the allocation of `buffer`.
    pub(crate) fn with_buffer(network: &'a Network, root: &Position, buffer: AccumulatorBuffer) -> Self {
        let stripes = network.stripes();
        let AccumulatorBuffer(mut sums) = buffer;
        sums.clear();
        sums.reserve(USUAL_PLIES * stripes.len());
        sums.extend(stripes.iter().map(|stripe| Color::ALL.map(|side| refresh(stripe, root, side))));
        let mut pending = Vec::with_capacity(USUAL_PLIES);
        pending.push(None);
        Self {
            stripes,
            tactical_weights: network.tactical_weights(),
            output_biases: network.output_biases(),
            sums,
            pending,
            tactics: [0; MAX_TACTICS],
        }
    }

    /// Returns the allocation, for [`Self::with_buffer`].
    pub(crate) fn into_buffer(self) -> AccumulatorBuffer {
        AccumulatorBuffer(self.sums)
    }

    /// Makes `child` the position at `ply + 1`. It follows from `position`, the one at `ply`, by `mv`.
    #[inline(always)]
    pub fn descend(&mut self, ply: usize, position: &Position, mv: Move, child: &Position) {
        self.set_pending(ply + 1, [Change::new(position, mv, Color::White), Change::new(position, mv, Color::Black)]);

        // When a king crosses the middle of the board, all of its side's inputs are mirrored.
        let mover = position.side_to_move();
        if Perspective::new(mover, child.king(mover)) != Perspective::new(mover, position.king(mover)) {
            self.catch_up(ply + 1);
            let sums = &mut self.sums[(ply + 1) * self.stripes.len()..];
            for (stripe, sums) in self.stripes.iter().zip(sums) {
                sums[mover as usize] = refresh(stripe, child, mover);
            }
        }
    }

    /// Follows a null move at `ply`. No piece moves, so it records a change that subtracts and adds the same row.
    pub(crate) fn descend_by_null_move(&mut self, ply: usize) {
        self.set_pending(ply + 1, [Change::default(); 2]);
    }

    #[inline(always)]
    fn set_pending(&mut self, ply: usize, changes: [Change; 2]) {
        if ply == self.pending.len() {
            self.grow();
        }
        self.pending[ply] = Some(changes);
    }

    /// Makes room for one more ply.
    #[cold]
    fn grow(&mut self) {
        self.pending.push(None);
        self.sums.resize(self.pending.len() * self.stripes.len(), Sums::zeroed());
    }

    /// Brings the sums at `ply` up to date, starting from the nearest earlier ply that is up to date.
    #[inline(always)]
    fn catch_up(&mut self, ply: usize) {
        let mut known_ply = ply;
        while self.pending[known_ply].is_some() {
            known_ply -= 1;
        }
        let stripe_count = self.stripes.len();
        while known_ply < ply {
            let [white, red] = self.pending[known_ply + 1].take().unwrap_or_default();
            let (before, after) = self.sums[known_ply * stripe_count..].split_at_mut(stripe_count);
            for ((stripe, before), after) in self.stripes.iter().zip(before).zip(after) {
                after[Color::White as usize] = white.apply(stripe, &before[Color::White as usize]);
                after[Color::Black as usize] = red.apply(stripe, &before[Color::Black as usize]);
            }
            known_ply += 1;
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
        let first_weights = &self.tactical_weights[0];
        let mut count = 0;
        tactics::find(
            cpu,
            position,
            #[inline(always)]
            |input| {
                prefetch(first_weights.row(input));
                self.tactics[count % MAX_TACTICS] = input as u16;
                count += 1;
            },
        );
        self.catch_up(ply);

        let mover = position.side_to_move();
        let bucket = features::output_bucket(mover, position.king(mover), position.king(!mover));
        let sums = &self.sums[ply * self.stripes.len()..];
        let mut total = 0;
        for (index, (stripe, sums)) in self.stripes.iter().zip(sums).enumerate() {
            let mut ours = sums[mover as usize];
            if let Some(tactical_weights) = self.tactical_weights.get(index) {
                for &input in &self.tactics[..count] {
                    ours = ours + *tactical_weights.row(input.into());
                }
            }
            total += i64::from(activate(cpu, [&ours, &sums[!mover as usize]], &stripe.outputs[bucket]));
        }
        output_value(total, self.output_biases[bucket])
    }
}

/// Computes one side's sums from scratch.
#[inline(always)]
fn refresh(stripe: &Stripe, position: &Position, side: Color) -> Row {
    let perspective = Perspective::new(side, position.king(side));
    let mut sums = stripe.biases;
    for (color, piece, square) in position.iter() {
        sums = sums + stripe.placements[perspective.input(color, piece, square)];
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
    use crate::eval::nnue::Shape;
    use crate::eval::nnue::layers::Block;
    use crate::platform::cpu::{Instructions, Portable};

    /// The same network with a block of unused units in front, so that it takes one stripe more of each kind.
    fn widened(network: &Network) -> Network {
        let Shape { hidden, tactical } = network.shape();
        let shape = Shape { hidden: hidden + Block::LEN, tactical: (tactical + Row::LEN).min(hidden + Block::LEN) };
        let weight = |row, unit: usize| unit.checked_sub(Block::LEN).map_or(0, |unit| network.weight(row, unit));
        Network::from_weights(shape, weight, *network.output_biases())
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
