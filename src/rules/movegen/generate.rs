//! The generator. It reports sets of moves, so that counting them is a popcount.

use super::constraints::Threats;
use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::types::{Bitboard, Color, Piece, Side, Square};

/// Receives the legal moves in disjoint sets, some of them empty. A pawn that lands on the goal rank promotes.
pub trait Sink {
    /// The `piece` on `from` may move to each of `targets`.
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard);

    /// A `piece` may reach each of `targets` from `step` indices before it.
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard);
}

/// Reports every legal move of `us`, who play `S`. The caller checks that the race is not over.
#[inline(always)]
pub fn generate<S: Side>(cpu: impl Cpu, us: &PieceSet, them: &PieceSet, sink: &mut impl Sink) {
    let (king, occupied) = (us.king(), us.all() | them.all());

    // The king is lifted, since it neither blocks a ray nor screens a cannon once it has moved.
    let attacked = them.attacks(cpu, !S::COLOR, occupied ^ us[Piece::King]);
    sink.piece(Piece::King, king, attacks::king(king) - us.all() - attacked);

    let threats = Threats::new(!S::COLOR, them, king, occupied, attacked.intersects(us[Piece::King]));
    let constraints = threats.constraints(us.all());
    unbound_moves::<S>(cpu, us, !constraints.bound, occupied, constraints.targets, sink);
    for from in constraints.bound {
        let piece = us.piece_on(from);
        let reached = destinations(cpu, S::COLOR, piece, from, occupied);
        sink.piece(piece, from, (reached - us.all()) & threats.targets_of(from));
    }
}

/// The number of legal moves. The caller checks that the race is not over.
#[inline(always)]
pub fn count<S: Side>(cpu: impl Cpu, us: &PieceSet, them: &PieceSet) -> u32 {
    struct Counter(u32);

    impl Sink for Counter {
        #[inline(always)]
        fn piece(&mut self, _: Piece, _: Square, targets: Bitboard) {
            self.0 += targets.len();
        }

        #[inline(always)]
        fn steps(&mut self, _: Piece, _: i8, targets: Bitboard) {
            self.0 += targets.len();
        }
    }

    let mut counter = Counter(0);
    generate::<S>(cpu, us, them, &mut counter);
    counter.0
}

/// The moves onto `targets` of the pieces in `movers`, the king aside.
#[inline(always)]
fn unbound_moves<S: Side>(
    cpu: impl Cpu,
    us: &PieceSet,
    movers: Bitboard,
    occupied: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
    let forward = S::COLOR.forward();

    let pawns = us[Piece::Pawn] & movers;
    let (single, double) = pawn_pushes(S::COLOR, pawns, occupied);
    sink.steps(Piece::Pawn, forward, single & targets);
    sink.steps(Piece::Pawn, 2 * forward, double & targets);
    sink.steps(Piece::Pawn, forward - 1, pawns.shift(forward - 1) & occupied & targets);
    sink.steps(Piece::Pawn, forward + 1, pawns.shift(forward + 1) & occupied & targets);

    let soldiers = us[Piece::Soldier] & movers;
    let crossed = soldiers & Bitboard::across_river(S::COLOR);
    sink.steps(Piece::Soldier, forward, soldiers.shift(forward) & targets);
    sink.steps(Piece::Soldier, -1, crossed.shift(-1) & targets);
    sink.steps(Piece::Soldier, 1, crossed.shift(1) & targets);

    for_each_kind!(piece in [Horse, Knight, Bishop, Cannon, Chariot, Queen] {
        for from in us[piece] & movers {
            sink.piece(piece, from, destinations(cpu, S::COLOR, piece, from, occupied) & targets);
        }
    });
}

/// The targets of single and of double steps.
#[inline(always)]
pub fn pawn_pushes(color: Color, pawns: Bitboard, occupied: Bitboard) -> (Bitboard, Bitboard) {
    let single = pawns.shift(color.forward()) - occupied;
    (single, (single & Bitboard::rank(color, 2)).shift(color.forward()) - occupied)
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
