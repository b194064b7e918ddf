//! The last three plies of the perft tree. They are counted on one thread with no cache, and from the two sides' pieces
//! alone, without the rest of a position.

use crate::platform::cpu::dispatch;
use crate::rules::movegen::{Scratch, count_replies};
use crate::rules::{Color, Move, Piece, PieceSet, Position, Square};

/// The greatest depth that [`count`] takes. Such a tree is counted in microseconds.
pub const DEPTH: u32 = 3;

/// The perft count of a tree of at most [`DEPTH`] plies.
pub fn count(position: &Position, depth: u32) -> u64 {
    debug_assert!(depth <= DEPTH);
    match depth {
        0 => 1,
        1 => position.count_legal_moves().into(),
        2 => two_plies(position),
        _ => two_plies_after(position, &position.legal_moves()),
    }
}

fn two_plies(position: &Position) -> u64 {
    let color = position.side_to_move();
    let white = position.us().relative_to(color);
    let red = position.them().relative_to(color);
    dispatch!(|cpu| count_replies(cpu, &white, &red, &mut Scratch::new())).into()
}

/// The sum of the counts at depth 2 after each of `moves`, which must be legal.
pub fn two_plies_after(position: &Position, moves: &[Move]) -> u64 {
    // The board is seen from the side that replies, so that it is White's turn after each move.
    let replier = !position.side_to_move();
    let mut white = position.them().relative_to(replier);
    let mut red = position.us().relative_to(replier);
    let mut scratch = Scratch::new();
    let mut nodes = 0;
    dispatch!(|cpu| for &mv in moves {
        let change = Change::new(position, mv, replier);
        change.toggle(&mut red, &mut white);
        nodes += u64::from(count_replies(cpu, &white, &red, &mut scratch));
        change.toggle(&mut red, &mut white);
    });
    nodes
}

/// What a move does to the two sides.
struct Change {
    piece: Piece,
    landed: Piece,
    victim: Option<Piece>,
    from: Square,
    to: Square,
}

impl Change {
    /// The change by `mv`, with its squares as `viewer` sees them.
    #[inline(always)]
    fn new(position: &Position, mv: Move, viewer: Color) -> Self {
        let piece = position.mover(mv);
        Self {
            piece,
            landed: if mv.is_promotion() { Piece::Queen } else { piece },
            victim: position.piece_on(mv.to()),
            from: mv.from().relative_to(viewer),
            to: mv.to().relative_to(viewer),
        }
    }

    /// Makes the move, or takes it back if it has been made.
    #[inline(always)]
    fn toggle(&self, mover: &mut PieceSet, other: &mut PieceSet) {
        mover.toggle(self.piece, self.from.bitboard());
        mover.toggle(self.landed, self.to.bitboard());
        if let Some(victim) = self.victim {
            other.toggle(victim, self.to.bitboard());
        }
    }
}
