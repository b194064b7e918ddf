//! The move generator. It reports sets of moves as bitboards, so that bulk counting is a popcount for each set.

use super::constraints::Threats;
use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// Receives the legal moves in disjoint sets, some of them empty. A pawn that lands on the goal rank promotes.
pub trait Sink {
    /// Whether a second officer of one kind is reported as if it were pinned. Games rarely have one, and a large sink is
    /// compiled into much better code without a loop around it.
    const ONE_OF_EACH_KIND: bool = false;

    /// The `piece` on `from` may move to each of `targets`.
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard);

    /// Each of `targets` can be reached by a `piece` from the square whose index is less by `step`.
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard);

    /// The same as [`Sink::piece`], for a pinned piece. Those are rare, and may be of any kind but the king.
    #[inline(always)]
    fn bound_piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        self.piece(piece, from, targets);
    }
}

/// Reports every legal move of `us`, who play `color`. The race must not be over.
#[inline(always)]
pub fn generate(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet, sink: &mut impl Sink) {
    let attacked = king_danger(cpu, color, us, them);
    generate_under(cpu, color, us, them, attacked, sink);
}

/// The squares on which our king would be in check. They are found with the king taken off the board, since it
/// neither blocks a ray nor screens a cannon once it has moved.
#[inline(always)]
fn king_danger(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> Bitboard {
    let occupied = (us.all() | them.all()) ^ us[Piece::King];
    them.attacks(cpu, !color, occupied)
}

/// Like [`generate`], for a caller that already has the squares of [`king_danger`] in `attacked`.
#[inline(always)]
pub fn generate_under(
    cpu: impl Cpu,
    color: Color,
    us: &PieceSet,
    them: &PieceSet,
    attacked: Bitboard,
    sink: &mut impl Sink,
) {
    let king = us.king();
    let occupied = us.all() | them.all();
    sink.piece(Piece::King, king, attacks::king(king) - us.all() - attacked);

    let in_check = attacked.intersects(us[Piece::King]);
    let threats = Threats::new(!color, them, king, occupied, in_check);
    let constraints = threats.constraints(us.all());
    let left_out = unpinned_moves(cpu, color, us, !constraints.bound, occupied, constraints.targets, sink);
    for from in constraints.bound | left_out {
        let piece = us.piece_on(from);
        let reached = destinations(cpu, color, piece, from, occupied);
        sink.bound_piece(piece, from, (reached - us.all()) & threats.targets_of(from));
    }
}

/// The number of legal moves. The race must not be over.
#[inline(always)]
pub fn count(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> u32 {
    struct Counter {
        moves: u32,
    }

    impl Sink for Counter {
        #[inline(always)]
        fn piece(&mut self, _: Piece, _: Square, targets: Bitboard) {
            self.moves += targets.len();
        }

        #[inline(always)]
        fn steps(&mut self, _: Piece, _: i8, targets: Bitboard) {
            self.moves += targets.len();
        }
    }

    cpu.run_scalar(
        #[inline(always)]
        || {
            let mut counter = Counter { moves: 0 };
            generate(cpu, color, us, them, &mut counter);
            counter.moves
        },
    )
}

/// Whether there is a legal move. The king usually has one, and then the other pieces need not be looked at.
#[inline(always)]
pub fn has_move(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> bool {
    let attacked = king_danger(cpu, color, us, them);
    let king_targets = attacks::king(us.king()) - us.all() - attacked;
    !king_targets.is_empty() || count(cpu, color, us, them) > 0
}

/// Reports the moves onto `targets` of the pieces in `movers`, apart from the king. It returns the officers that it left
/// out because of [`Sink::ONE_OF_EACH_KIND`].
#[inline(always)]
fn unpinned_moves<S: Sink>(
    cpu: impl Cpu,
    color: Color,
    us: &PieceSet,
    movers: Bitboard,
    occupied: Bitboard,
    targets: Bitboard,
    sink: &mut S,
) -> Bitboard {
    let forward = color.forward();

    let pawns = us[Piece::Pawn] & movers;
    let (single, double) = pawn_pushes(color, pawns, occupied);
    sink.steps(Piece::Pawn, forward, single & targets);
    sink.steps(Piece::Pawn, 2 * forward, double & targets);
    sink.steps(Piece::Pawn, forward - 1, pawns.shift(forward - 1) & occupied & targets);
    sink.steps(Piece::Pawn, forward + 1, pawns.shift(forward + 1) & occupied & targets);

    let soldiers = us[Piece::Soldier] & movers;
    let crossed = soldiers & Bitboard::across_river(color);
    sink.steps(Piece::Soldier, forward, soldiers.shift(forward) & targets);
    sink.steps(Piece::Soldier, -1, crossed.shift(-1) & targets);
    sink.steps(Piece::Soldier, 1, crossed.shift(1) & targets);

    let mut left_out = Bitboard::EMPTY;
    for_each_kind!(piece in [Horse, Knight, Bishop, Cannon, Chariot, Queen] {
        let officers = us[piece] & movers;
        for from in officers {
            sink.piece(piece, from, destinations(cpu, color, piece, from, occupied) & targets);
            if S::ONE_OF_EACH_KIND {
                left_out |= officers.without_first();
                break;
            }
        }
    });
    left_out
}

/// Where `pawns` land by a single step, and where by a double step.
#[inline(always)]
pub fn pawn_pushes(color: Color, pawns: Bitboard, occupied: Bitboard) -> (Bitboard, Bitboard) {
    let single = pawns.shift(color.forward()) - occupied;
    let on_third_rank = single & Bitboard::rank(color, 2);
    let double = on_third_rank.shift(color.forward()) - occupied;
    (single, double)
}

/// Where a piece could move if every other piece were an enemy and it had no king to protect.
#[inline(always)]
pub fn destinations(cpu: impl Cpu, color: Color, piece: Piece, from: Square, occupied: Bitboard) -> Bitboard {
    match piece {
        Piece::Pawn => {
            let (single, double) = pawn_pushes(color, from.bitboard(), occupied);
            single | double | (attacks::pawns(color, from.bitboard()) & occupied)
        }
        Piece::Cannon => {
            let reach = attacks::straight(cpu, from, occupied);
            (reach.slides - occupied) | (reach.hops & occupied)
        }
        _ => attacks::of(cpu, color, piece, from, occupied),
    }
}

/// The squares on which `piece` promotes, whatever its colour.
#[inline(always)]
pub fn promotions(piece: Piece) -> Bitboard {
    if piece == Piece::Pawn { Bitboard::goal(Color::White) | Bitboard::goal(Color::Black) } else { Bitboard::EMPTY }
}
