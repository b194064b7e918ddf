//! The generator. It reports sets of moves, so that counting them is a popcount.

use super::constraints::Threats;
use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// Receives the legal moves in disjoint sets, some of them empty. A pawn that lands on the goal rank promotes.
pub trait Sink {
    /// The `piece` on `from` may move to each of `targets`.
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard);

    /// A `piece` may reach each of `targets` from `step` indices before it.
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard);
}

/// Reports every legal move of `us`, who play `color`. The caller checks that the race is not over.
#[inline(always)]
pub fn generate(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet, sink: &mut impl Sink) {
    // The king is lifted, since it neither blocks a ray nor screens a cannon once it has moved.
    let attacked = them.attacks(cpu, !color, (us.all() | them.all()) ^ us[Piece::King]);
    generate_under(cpu, color, us, them, attacked, sink);
}

/// [`generate`], for a caller that knows what `them` attacks with our king lifted.
#[inline(always)]
pub fn generate_under(
    cpu: impl Cpu,
    color: Color,
    us: &PieceSet,
    them: &PieceSet,
    attacked: Bitboard,
    sink: &mut impl Sink,
) {
    let (king, occupied) = (us.king(), us.all() | them.all());
    sink.piece(Piece::King, king, attacks::king(king) - us.all() - attacked);

    let threats = Threats::new(!color, them, king, occupied, attacked.intersects(us[Piece::King]));
    let constraints = threats.constraints(us.all());
    unbound_moves(cpu, color, us, !constraints.bound, occupied, constraints.targets, sink);
    for from in constraints.bound {
        let piece = us.piece_on(from);
        let reached = destinations(cpu, color, piece, from, occupied);
        sink.piece(piece, from, (reached - us.all()) & threats.targets_of(from));
    }
}

/// The number of legal moves. The caller checks that the race is not over.
#[inline(always)]
pub fn count(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> u32 {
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
    generate(cpu, color, us, them, &mut counter);
    counter.0
}

/// Whether there is a legal move. Most often the king has one, which spares the rest.
#[inline(always)]
pub fn has_move(cpu: impl Cpu, color: Color, us: &PieceSet, them: &PieceSet) -> bool {
    let attacked = them.attacks(cpu, !color, (us.all() | them.all()) ^ us[Piece::King]);
    !(attacks::king(us.king()) - us.all() - attacked).is_empty() || count(cpu, color, us, them) > 0
}

/// The moves onto `targets` of the pieces in `movers`, the king aside.
#[inline(always)]
fn unbound_moves(
    cpu: impl Cpu,
    color: Color,
    us: &PieceSet,
    movers: Bitboard,
    occupied: Bitboard,
    targets: Bitboard,
    sink: &mut impl Sink,
) {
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

    for_each_kind!(piece in [Horse, Knight, Bishop, Cannon, Chariot, Queen] {
        for from in us[piece] & movers {
            sink.piece(piece, from, destinations(cpu, color, piece, from, occupied) & targets);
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

/// The squares on which `piece` promotes, whatever its colour.
#[inline(always)]
pub fn promotions(piece: Piece) -> Bitboard {
    if piece == Piece::Pawn { Bitboard::goal(Color::White) | Bitboard::goal(Color::Black) } else { Bitboard::EMPTY }
}
