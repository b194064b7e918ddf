//! The policy's inputs, which the engine and the trainer share. Each is a row of the weights.

use crate::eval::nnue::features::{PLACEMENTS, View};
use crate::eval::side::Side;
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Chariot, King, Queen};
use crate::rules::{Color, Piece, Square, State, attacks};

/// The placements of the mover's pieces, which come before the opponent's.
pub const OWN_PLACEMENTS: usize = PLACEMENTS / 2;
/// The inputs that eight flags make for one kind of piece.
const FLAGS: usize = 256;
/// The places of a square from a king, without left or right.
const OFFSETS: usize = (Square::FILES * (2 * Square::RANKS - 1)) as usize;

/// Where each kind of input starts. The placements come first.
pub const ORIGINS: usize = PLACEMENTS;
const ORIGIN_CONTROL: usize = ORIGINS + OWN_PLACEMENTS;
const TARGET_CONTROL: usize = ORIGIN_CONTROL + Piece::COUNT * FLAGS;
const VICTIMS: usize = TARGET_CONTROL + Piece::COUNT * FLAGS;
const KING_OFFSETS: usize = VICTIMS + Piece::COUNT * FLAGS;
pub const OUTPUTS: usize = KING_OFFSETS + Piece::COUNT * OFFSETS;
pub const ROWS: usize = OUTPUTS + OWN_PLACEMENTS;

/// What the quiet moves of one position share.
pub struct Features<'a> {
    state: &'a State,
    view: View,
    /// Who holds a square, and whether it is in the way of our king or of their cannon.
    control: [u64; 8],
    /// What there is to attack or defend.
    victims: [u64; 8],
}

impl<'a> Features<'a> {
    #[inline(always)]
    pub fn new(state: &'a State) -> Self {
        let (color, us, them) = (state.side_to_move(), state.us(), state.them());
        let (ours, theirs) = (state.ours(), state.theirs());
        let past_infantry = theirs.all - theirs.infantry;
        let past_minors = past_infantry - (theirs.horses | theirs.knights | theirs.bishops | theirs.cannons.hops);
        let (side, enemy) = (Side::new(state, color), Side::new(state, !color));
        let control = [
            // These three name the cheapest attacker.
            theirs.all,
            past_infantry - (past_minors & (theirs.chariots | theirs.queens)),
            past_minors,
            enemy.attacked_twice(),
            ours.all,
            side.attacked_twice(),
            side.before_king(),
            theirs.cannons.slides | theirs.cannons.hops,
        ];
        let majors = them[Chariot] | them[Queen];
        let victims = [
            them[King],
            majors,
            them.officers() - majors,
            them.all() - them[King] - theirs.all,
            us.all() & theirs.all,
            enemy.before_king() - ours.all,
            enemy.before_king(),
            them.all() & ours.all,
        ];
        Self {
            state,
            view: View::new(color, us.king()),
            control: control.map(|set| set.0),
            victims: victims.map(|set| set.0),
        }
    }

    /// Reports the inputs of the position itself.
    #[inline(always)]
    pub fn of_position(&self, mut report: impl FnMut(usize)) {
        let red = self.state.side(Color::Black).all();
        for square in self.state.occupied() {
            let piece = self.state.piece_on(square).unwrap_or(Piece::Pawn);
            report(self.view.input(Color::ALL[usize::from(red.contains(square))], piece, square));
        }
    }

    /// The inputs for moving `piece` away from `square`.
    #[inline(always)]
    pub fn of_origin(&self, cpu: impl Cpu, piece: Piece, square: Square) -> [usize; 2] {
        let control = cpu.intersecting(&self.control, square.bitboard().0);
        [ORIGINS + self.placement(piece, square), ORIGIN_CONTROL + piece as usize * FLAGS + usize::from(control)]
    }

    /// The inputs for its arrival on `to`.
    #[inline(always)]
    pub fn of_target(&self, cpu: impl Cpu, piece: Piece, from: Square, to: Square) -> [usize; 3] {
        let (state, color) = (self.state, self.state.side_to_move());
        let attacked = attacks::of(cpu, color, piece, to, state.occupied() ^ from.bitboard());
        let (seen, king) = (to.relative_to(color), state.them().king().relative_to(color));
        let offset =
            (Square::RANKS - 1 + seen.rank() - king.rank()) * Square::FILES + seen.file().abs_diff(king.file());
        [
            TARGET_CONTROL + piece as usize * FLAGS + usize::from(cpu.intersecting(&self.control, to.bitboard().0)),
            VICTIMS + piece as usize * FLAGS + usize::from(cpu.intersecting(&self.victims, attacked.0)),
            KING_OFFSETS + piece as usize * OFFSETS + usize::from(offset),
        ]
    }

    /// The row that weighs the hidden units for that arrival.
    #[inline(always)]
    pub fn output(&self, piece: Piece, to: Square) -> usize {
        OUTPUTS + self.placement(piece, to)
    }

    #[inline(always)]
    fn placement(&self, piece: Piece, square: Square) -> usize {
        self.view.input(self.state.side_to_move(), piece, square)
    }
}
