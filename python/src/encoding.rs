//! Positions and moves as a learner sees them: observations, actions and masks.
//!
//! Red sees the board turned through 180 degrees, so both sides start from the same picture and one policy can play both.

use crossroads::{Color, Game, Move, Position, Square};

use crate::pieces::PIECE_TYPES;
use crate::squares::{SQUARES, square_number};

/// The plane that follows those of the viewer's pieces and the opponent's.
const REPETITION_PLANE: usize = 2 * PIECE_TYPES.len();
const CLOCK_PLANE: usize = REPETITION_PLANE + 1;
pub const PLANES: usize = CLOCK_PLANE + 1;
pub const OBSERVATION_BYTES: usize = PLANES * SQUARES;

/// There is an action for each origin and target. A pawn has only one promotion, so that needs none of its own.
pub const ACTIONS: usize = SQUARES * SQUARES;

/// The number of `square` on the board as `viewer` sees it.
fn seen_by(viewer: Color, square: Square) -> usize {
    match viewer {
        Color::White => square_number(square),
        Color::Black => SQUARES - 1 - square_number(square),
    }
}

/// The action by which the side to move plays `mv`.
pub fn action_of(position: &Position, mv: Move) -> usize {
    let mover = position.side_to_move();
    seen_by(mover, mv.from()) * SQUARES + seen_by(mover, mv.to())
}

/// The legal move that `action` stands for, if there is one.
pub fn move_of(position: &Position, action: usize) -> Option<Move> {
    position.legal_moves().into_iter().find(|&mv| action_of(position, mv) == action)
}

/// Writes what `viewer` sees into `planes`, which must hold [`OBSERVATION_BYTES`] zeros.
pub fn write_observation(game: &Game, viewer: Color, planes: &mut [u8]) {
    let position = game.position();
    let (planes, _) = planes.as_chunks_mut::<SQUARES>();
    for (side, color) in [viewer, !viewer].into_iter().enumerate() {
        for (kind, piece) in PIECE_TYPES.into_iter().enumerate() {
            for square in position.pieces(color, piece) {
                planes[side * PIECE_TYPES.len() + kind][seen_by(viewer, square)] = 1;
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
