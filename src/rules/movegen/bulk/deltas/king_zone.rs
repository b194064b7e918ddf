//! The enemy king's replies, summed over all our moves.
//!
//! The king's *steps* are the squares next to it that its own pieces do not stand on. Most moves of an officer or of
//! our king change only the moved piece's own attacks on the steps. Those attacks are looked up only for the piece's
//! *posts*, the few squares from which it could attack a step. A move that could change the attacks of another piece is
//! listed as a [`Recount`], and the king's moves after it are counted afresh.

use std::hint::select_unpredictable;

use arrayvec::ArrayVec;

use crate::platform::cpu::Cpu;
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::movegen::MAX_MOVES;
use crate::rules::movegen::constraints::Sensitive;
use crate::rules::movegen::generate::{Sink, promotions};
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// The position after one move, in which the king's moves are counted afresh.
pub struct Recount {
    /// All pieces but the king, which neither blocks a ray nor screens a cannon once it has moved.
    occupied: Bitboard,
    /// The steps that none of the pieces looked at so far attacks.
    safe: Bitboard,
}

/// The squares next to the enemy king, and the moves that could change our attacks on them.
pub struct KingZone<'a, C> {
    cpu: C,
    color: Color,
    us: &'a PieceSet,
    /// All pieces but that king.
    occupied: Bitboard,
    /// The squares next to the king that its own pieces do not stand on.
    steps: Bitboard,
    /// The king's own pieces next to it.
    shelter: Bitboard,
    /// The steps that we do not attack.
    safe: Bitboard,
    /// The steps that several of our pieces attack. All the infantry counts as one piece.
    attacked_twice: Bitboard,
    /// The squares that are joined to a step by a rank or file, by a diagonal, and by a knight's leap.
    straight: Bitboard,
    diagonal: Bitboard,
    leaps: Bitboard,
    /// The squares on which any move matters, because it captures the shelter, or blocks or opens an officer's attack.
    sensitive: Sensitive,
    /// The officers whose attacks a piece could change by landing on one of the sensitive squares.
    blockable: Bitboard,
    /// How many more steps the king has, summed over the moves that are not in `recounts`.
    delta: i32,
    recounts: &'a mut ArrayVec<Recount, MAX_MOVES>,
}

impl<'a, C: Cpu> KingZone<'a, C> {
    #[inline(always)]
    pub fn new(
        cpu: C,
        color: Color,
        us: &'a PieceSet,
        them: &PieceSet,
        recounts: &'a mut ArrayVec<Recount, MAX_MOVES>,
    ) -> Self {
        recounts.clear();
        let neighbors = attacks::king(them.king());
        let shelter = neighbors & them.all();
        let mut zone = Self {
            cpu,
            color,
            us,
            occupied: (us.all() | them.all()) ^ them[Piece::King],
            steps: neighbors ^ shelter,
            shelter,
            safe: (neighbors ^ shelter)
                - attacks::pawns(color, us[Piece::Pawn])
                - attacks::soldiers(color, us[Piece::Soldier]),
            attacked_twice: Bitboard::EMPTY,
            straight: Bitboard::EMPTY,
            diagonal: Bitboard::EMPTY,
            leaps: Bitboard::EMPTY,
            sensitive: Sensitive { origins: Bitboard::EMPTY, targets: shelter },
            blockable: Bitboard::EMPTY,
            delta: 0,
            recounts,
        };
        for step in zone.steps {
            zone.add_posts(step);
        }
        zone.add_attacks(attacks::king(us.king()));
        for_each_kind!(piece in [Horse, Knight, Bishop, Cannon, Chariot, Queen] {
            for square in us[piece] & zone.posts(piece) {
                zone.add_attacks(attacks::of(cpu, color, piece, square, zone.occupied));
                if piece != Piece::Knight {
                    zone.add_paths(piece, square);
                }
            }
        });
        zone
    }

    /// The squares from which `piece` could attack a step if nothing stood in the way.
    #[inline(always)]
    fn posts(&self, piece: Piece) -> Bitboard {
        match piece {
            Piece::Pawn => attacks::pawns(!self.color, self.steps),
            Piece::Soldier => self.steps.shift(-self.color.forward()) | self.steps.sideways(),
            Piece::Horse | Piece::Knight => self.leaps,
            Piece::Bishop => self.diagonal,
            Piece::Cannon | Piece::Chariot => self.straight,
            Piece::Queen => self.straight | self.diagonal,
            Piece::King => {
                let row = self.steps | self.steps.sideways();
                row | row.up_and_down()
            }
        }
    }

    #[inline(always)]
    fn add_posts(&mut self, step: Square) {
        self.straight |= attacks::straight_lines(step);
        self.diagonal |= attacks::diagonal_lines(step);
        self.leaps |= attacks::knight(step);
    }

    #[inline(always)]
    fn add_attacks(&mut self, attacked: Bitboard) {
        self.attacked_twice |= attacked - self.safe;
        self.safe -= attacked;
    }

    /// Marks the squares between an officer and the steps that it aims at, where one piece more or fewer would matter.
    #[inline(always)]
    fn add_paths(&mut self, piece: Piece, square: Square) {
        for step in attacks::range(piece, square) & self.steps {
            let path = attacks::between(square, step);
            let mut blockers = path & self.occupied;
            // A cannon's first screen does not block it.
            if piece == Piece::Cannon {
                blockers = blockers.without_first();
            }
            if blockers.is_empty() {
                self.sensitive.targets |= path;
                self.blockable |= square.bitboard();
            }
            if !blockers.has_several() {
                self.sensitive.origins |= path;
            }
        }
    }

    /// Lists a move, with the attacks of the moved piece, the infantry and our king already taken into account.
    #[inline(always)]
    pub fn add_recount(&mut self, piece: Piece, from: Square, to: Square) {
        let Self { cpu, color, us, .. } = *self;
        let occupied = (self.occupied ^ from.bitboard()) | to.bitboard();
        let unmoved = |kind: Piece| if kind == piece { us[kind] ^ from.bitboard() } else { us[kind] };
        let mut attacked = attacks::of(cpu, color, piece, to, occupied)
            | attacks::pawns(color, unmoved(Piece::Pawn))
            | attacks::soldiers(color, unmoved(Piece::Soldier));
        if piece != Piece::King {
            attacked |= attacks::king(us.king());
        }
        if promotions(piece).contains(to) {
            attacked |= attacks::of(cpu, color, Piece::Queen, to, occupied);
        }
        let steps = self.steps | (self.shelter & to.bitboard());
        self.recounts.push(Recount { occupied, safe: steps - attacked });
    }

    /// The number of the king's legal moves, summed over the positions after each of our moves. `moves` is their
    /// number, and all of them must have been passed to this [`Sink`].
    #[inline(always)]
    pub fn count_steps(self, moves: i32) -> i32 {
        let Self { cpu, color, us, recounts, .. } = self;
        let unlisted = moves - recounts.len() as i32;
        let mut steps = unlisted * self.safe.len() as i32 + self.delta;
        if recounts.is_empty() {
            return steps;
        }

        let neighbors = self.steps | self.shelter;
        for_each_kind!(piece in [Horse, Knight, Bishop, Cannon, Chariot, Queen] {
            for square in us[piece] {
                if !attacks::range(piece, square).intersects(neighbors) {
                    continue;
                }
                for recount in &mut *recounts {
                    let attacked = attacks::of(cpu, color, piece, square, recount.occupied);
                    let has_stayed = recount.occupied.contains(square);
                    recount.safe -= select_unpredictable(has_stayed, attacked, Bitboard::EMPTY);
                }
            }
        });
        for recount in &*recounts {
            steps += recount.safe.len() as i32;
        }
        steps
    }
}

impl<C: Cpu> Sink for KingZone<'_, C> {
    #[inline(always)]
    fn piece(&mut self, piece: Piece, from: Square, targets: Bitboard) {
        let Self { cpu, color, occupied, .. } = *self;
        let listed = if self.sensitive.origins.contains(from) {
            targets
        } else if self.blockable == from.bitboard() {
            // A piece cannot block itself.
            targets & self.shelter
        } else {
            targets & self.sensitive.targets
        };
        for to in listed {
            self.add_recount(piece, from, to);
        }

        let others = targets ^ listed;
        let posts = self.posts(piece);
        let mut safe = self.safe;
        if posts.contains(from) {
            // The steps that only this piece attacks become safe when it leaves.
            let released = (self.steps & attacks::of(cpu, color, piece, from, occupied)) - self.attacked_twice;
            safe |= released;
            self.delta += (others.len() * released.len()) as i32;
        }
        for to in others & posts {
            self.delta -= (safe & attacks::of(cpu, color, piece, to, occupied ^ from.bitboard())).len() as i32;
        }
    }

    #[inline(always)]
    fn steps(&mut self, piece: Piece, step: i8, targets: Bitboard) {
        let posts = self.posts(piece);
        let by_origin = (posts | self.sensitive.origins).shift(step);
        let by_target = posts | self.sensitive.targets | promotions(piece);
        for to in targets & (by_origin | by_target) {
            self.add_recount(piece, to.offset(-step), to);
        }
    }
}
