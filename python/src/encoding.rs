//! Positions and moves as a learner sees them: observations, actions and masks.
//!
//! Red sees the board turned through 180 degrees, so both sides start from the same picture and one policy can play both.

use crossroads::{Color, Game, Move, Position};

use crate::pieces::PIECE_TYPES;
use crate::squares::{SQUARES, numbered_square, square_number};

/// The plane that follows those of the viewer's pieces and the opponent's.
const REPETITION_PLANE: usize = 2 * PIECE_TYPES.len();
const CLOCK_PLANE: usize = REPETITION_PLANE + 1;
pub const PLANES: usize = CLOCK_PLANE + 1;
pub const OBSERVATION_BYTES: usize = PLANES * SQUARES;

/// There is an action for each origin and target. A pawn has only one promotion, so that needs none of its own.
pub const ACTIONS: usize = SQUARES * SQUARES;

/// Turns a square's number into the one that `viewer` sees, or back again.
fn seen_by(viewer: Color, number: usize) -> usize {
    match viewer {
        Color::White => number,
        Color::Black => SQUARES - 1 - number,
    }
}

/// The action by which the side to move plays `mv`.
pub fn action_of(position: &Position, mv: Move) -> usize {
    let mover = position.side_to_move();
    seen_by(mover, square_number(mv.from())) * SQUARES + seen_by(mover, square_number(mv.to()))
}

/// The legal move that `action` stands for, if there is one.
pub fn move_of(position: &Position, action: usize) -> Option<Move> {
    if action >= ACTIONS {
        return None;
    }
    let mover = position.side_to_move();
    let from = numbered_square(seen_by(mover, action / SQUARES));
    let to = numbered_square(seen_by(mover, action % SQUARES));
    // An action does not say whether the move promotes, and at most one of the two is legal.
    [false, true].into_iter().map(|promotes| Move::new(from, to, promotes)).find(|&mv| position.is_legal(mv))
}

/// Writes what `viewer` sees into `planes`, which must hold [`OBSERVATION_BYTES`] zeros.
pub fn write_observation(game: &Game, viewer: Color, planes: &mut [u8]) {
    let position = game.position();
    let (planes, _) = planes.as_chunks_mut::<SQUARES>();
    for (side, color) in [viewer, !viewer].into_iter().enumerate() {
        for (kind, piece) in PIECE_TYPES.into_iter().enumerate() {
            for square in position.pieces(color, piece) {
                planes[side * PIECE_TYPES.len() + kind][seen_by(viewer, square_number(square))] = 1;
            }
        }
    }
    planes[REPETITION_PLANE].fill(game.earlier_occurrences().try_into().unwrap_or(u8::MAX));
    planes[CLOCK_PLANE].fill(position.halfmove_clock().try_into().unwrap_or(u8::MAX));
}

/// Marks the legal moves in `mask`, which must hold [`ACTIONS`] zeros.
pub fn write_mask(position: &Position, mask: &mut [u8]) {
    for &mv in &position.legal_moves() {
        mask[action_of(position, mv)] = 1;
    }
}
