//! The positions after several moves of one parent, one in each lane, and the legal moves of each.
//!
//! The lanes differ only in the square that was left and the one that was reached, so each piece is visited once for
//! all of them. The restrictions on the replies are those of `constraints`.

use arrayvec::ArrayVec;

use super::boards::{BoardOps, Boards, DIAGONAL, Line, STRAIGHT};
use crate::platform::cpu::{Cpu, Words};
use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// One parent's children, a lane each.
pub struct Children<'a, C: Cpu> {
    cpu: C,
    /// The side that has moved.
    color: Color,
    /// Both sides as they stood in the parent.
    mover: &'a PieceSet,
    replier: &'a PieceSet,
    /// The square that each lane's move left, and the one that it reached.
    from: Boards<C>,
    to: Boards<C>,
    /// The four lines through `to`.
    to_lines: [Boards<C>; 4],
    occupied: Boards<C>,
}

/// The mover's attacks, checks and pins on the replier's king.
struct Danger<'a, C: Cpu> {
    /// The squares that they attack, with the king lifted off the board.
    attacked: Boards<C>,
    /// Where the pieces outside `bound` may land.
    targets: Boards<C>,
    /// The pinned pieces, and a checking cannon's screen. Each has targets of its own.
    bound: Boards<C>,
    restrictions: &'a mut ArrayVec<Restriction<C>, 32>,
}

/// What one attacker demands of the replier's pieces.
struct Restriction<C: Cpu> {
    /// The pieces between it and the king.
    pinned: Boards<C>,
    /// Where those may land.
    pinned_targets: Boards<C>,
    /// Where all other pieces may land.
    other_targets: Boards<C>,
}

/// One of the mover's sliders or cannons.
struct Attacker<C: Cpu> {
    piece: Boards<C>,
    /// The two lines that it moves along.
    lines: [Line<Boards<C>>; 2],
    /// The squares between it and the replier's king, if they share one of those lines.
    path: Boards<C>,
}

impl<C: Cpu> Danger<'_, C> {
    #[inline(always)]
    fn restrict(&mut self, restriction: Restriction<C>) {
        self.targets = self.targets & restriction.other_targets;
        self.bound = self.bound | restriction.pinned;
        self.restrictions.push(restriction);
    }
}

impl<'a, C: Cpu> Children<'a, C> {
    /// Each lane of `moves` has the bits of a move that neither promotes nor wins the race.
    #[inline(always)]
    pub fn new(cpu: C, color: Color, mover: &'a PieceSet, replier: &'a PieceSet, moves: Boards<C>) -> Self {
        let to_index = cpu.shift(moves, -6);
        let from = cpu.word(1) << (moves & cpu.word(63));
        let to = cpu.word(1) << to_index;
        let occupied = (cpu.set(mover.all() | replier.all()) ^ from) | to;
        Self { cpu, color, mover, replier, from, to, to_lines: cpu.lines_at(to_index), occupied }
    }

    /// The number of legal moves in each child.
    #[inline(always)]
    pub fn count_replies(&self) -> Boards<C> {
        let Self { cpu, replier, .. } = *self;
        let color = !self.color;
        let own = cpu.set(replier.all()) & !self.to;
        let open = cpu.set(Bitboard::BOARD) & !own;
        let restrictions = &mut ArrayVec::new();
        let (attacked, checks) = self.contact_attacks();
        let mut danger = Danger::<C> { attacked, targets: open & checks, bound: cpu.word(0), restrictions };
        self.add_blockable(&mut danger);

        let targets = danger.targets;
        let forward = color.forward();
        let mut replies = (cpu.set(attacks::king(replier.king())) & !own & !danger.attacked).count_ones();

        // Pushes land on empty squares and captures on full ones, so they can share a count.
        let pawns = cpu.set(replier[Piece::Pawn]) & !self.to;
        let pushes = cpu.pawn_pushes(color, pawns, self.occupied);
        replies = replies
            + ((pushes | (cpu.shift(pawns, forward - 1) & self.occupied)) & targets).count_ones()
            + (cpu.shift(pawns, forward + 1) & self.occupied & targets).count_ones();

        let soldiers = cpu.set(replier[Piece::Soldier]) & !self.to;
        replies = replies + (cpu.shift(soldiers, forward) & targets).count_ones();
        if replier[Piece::Soldier].intersects(Bitboard::across_river(color)) {
            let crossed = soldiers & cpu.set(Bitboard::across_river(color));
            replies = replies
                + (cpu.shift(crossed, -1) & targets).count_ones()
                + (cpu.shift(crossed, 1) & targets).count_ones();
        }

        for_each_kind!(piece in [Horse, Knight, Bishop, Cannon, Chariot, Queen] {
            for square in replier[piece] {
                replies = replies + self.unless_taken(square, (self.destinations(piece, square) & targets).count_ones());
            }
        });

        // Bound pieces are few, so they were counted as free ones above, and their counts are corrected here.
        let bound = danger.bound & own;
        if !bound.is_zero() {
            for square in Bitboard(bound.union()) {
                let mut allowed = open & checks;
                for &Restriction { pinned, pinned_targets, other_targets } in &*danger.restrictions {
                    allowed = allowed & (pinned & cpu.set(square.bitboard())).if_zero(other_targets, pinned_targets);
                }
                let reached = self.destinations(replier.piece_on(square), square);
                replies = replies
                    + self.unless_taken(square, (reached & allowed).count_ones() - (reached & targets).count_ones());
            }
        }
        replies
    }

    /// Where the replier's piece could move if every other piece were an enemy and it had no king to protect.
    #[inline(always)]
    fn destinations(&self, piece: Piece, square: Square) -> Boards<C> {
        let Self { cpu, occupied, .. } = *self;
        let color = !self.color;
        let bit = square.bitboard();
        let straight = [cpu.line(square, STRAIGHT[0]), cpu.line(square, STRAIGHT[1])];
        let diagonal = [cpu.line(square, DIAGONAL[0]), cpu.line(square, DIAGONAL[1])];
        match piece {
            Piece::Pawn => {
                cpu.pawn_pushes(color, cpu.set(bit), occupied) | (cpu.set(attacks::pawns(color, bit)) & occupied)
            }
            Piece::Soldier => cpu.set(attacks::soldiers(color, bit)),
            Piece::Horse => {
                // Each target of a horse is diagonally next to exactly one of its legs, so the free legs select the
                // targets.
                let legs = cpu.set(bit.sideways() | bit.shift(8) | bit.shift(-8)) & !occupied;
                cpu.set(attacks::knight(square)) & cpu.sideways(cpu.up_and_down(legs))
            }
            Piece::Knight => cpu.set(attacks::knight(square)),
            Piece::Bishop => cpu.slides(diagonal, occupied),
            Piece::Cannon => {
                let slides = cpu.slides(straight, occupied);
                (slides & !occupied) | (cpu.hops(straight, occupied, slides) & occupied)
            }
            Piece::Chariot => cpu.slides(straight, occupied),
            Piece::Queen => cpu.slides(straight, occupied) | cpu.slides(diagonal, occupied),
            Piece::King => cpu.set(attacks::king(square)),
        }
    }

    /// `count`, or zero in the lanes whose move captured the piece on `square`.
    #[inline(always)]
    fn unless_taken(&self, square: Square, count: Boards<C>) -> Boards<C> {
        (self.to & self.cpu.set(square.bitboard())).if_zero(count, self.cpu.word(0))
    }

    /// Where the mover's `pieces` stand now.
    #[inline(always)]
    fn moved(&self, pieces: Bitboard) -> Boards<C> {
        let pieces = self.cpu.set(pieces);
        (pieces & self.from).if_zero(pieces, pieces ^ self.from ^ self.to)
    }

    #[inline(always)]
    fn without_king(&self) -> Boards<C> {
        self.occupied ^ self.cpu.set(self.replier[Piece::King])
    }

    /// Returns the squares that the mover's stepping and leaping pieces attack, and a check mask. An unblockable check
    /// can come only from the piece that has just moved, so the mask is that piece's square, or else every square.
    #[inline(always)]
    fn contact_attacks(&self) -> (Boards<C>, Boards<C>) {
        let Self { cpu, color, mover, .. } = *self;
        let forward = color.forward();
        let pawns = self.moved(mover[Piece::Pawn]);
        let soldiers = self.moved(mover[Piece::Soldier]);
        let king = self.moved(mover[Piece::King]);
        let knights = self.moved(mover[Piece::Knight]);
        let crossed = soldiers & cpu.set(Bitboard::across_river(color));
        let behind = cpu.shift(king, -forward);
        let steps = cpu.sideways(cpu.shift(pawns | king, forward) | king | behind | crossed)
            | cpu.shift(soldiers | king, forward)
            | behind;

        let knight_checks = knights & cpu.set(attacks::knight(self.replier.king()));
        let checks = (steps & cpu.set(self.replier[Piece::King])) | knight_checks;
        let leaps = cpu.leaps(self.moved(mover[Piece::Horse]), knights, self.without_king());
        (steps | leaps, checks.if_zero(cpu.word(!0), self.to))
    }

    /// Adds the attacks, checks and pins of the sliders and the cannons, and the checks and pins of the horses.
    #[inline(always)]
    fn add_blockable(&self, danger: &mut Danger<C>) {
        let cpu = self.cpu;
        let king = self.replier.king();
        let nothing = cpu.word(0);
        let anywhere = cpu.word(!0);

        for square in self.mover.straight_sliders() {
            self.add_slider(square, STRAIGHT, danger);
        }
        for square in self.mover.diagonal_sliders() {
            self.add_slider(square, DIAGONAL, danger);
        }
        for square in self.mover[Piece::Cannon] {
            let Attacker { piece: cannon, lines, path } = self.follow(square, STRAIGHT);
            let slides = cpu.slides(lines, self.without_king());
            danger.attacked = danger.attacked | cpu.hops(lines, self.without_king(), slides);

            let screens = path & self.occupied;
            let gap_or_cannon = (path ^ screens) | cannon;
            let count = screens.count_ones();
            // These two are zero in the lanes that have one screen, and in those that have one or two.
            let unless_one = count ^ cpu.word(1);
            let unless_one_or_two = cpu.shift(count - cpu.word(1), -1);
            danger.restrict(Restriction {
                pinned: unless_one_or_two.if_zero(screens, nothing),
                pinned_targets: unless_one.if_zero(!path, gap_or_cannon),
                other_targets: screens.if_zero(!path, unless_one.if_zero(gap_or_cannon, anywhere)),
            });
        }
        for square in self.mover[Piece::Horse] {
            let horse = self.moved(square.bitboard()) & cpu.set(attacks::knight(king));
            let leg = (cpu.sideways(horse) | cpu.up_and_down(horse))
                & cpu.set(attacks::diagonal_lines(king) & attacks::king(king));
            let other_targets = (leg & !self.occupied).if_zero(anywhere, leg | horse);
            danger.restrict(Restriction { pinned: leg & self.occupied, pinned_targets: horse, other_targets });
        }
    }

    #[inline(always)]
    fn add_slider(&self, square: Square, directions: [usize; 2], danger: &mut Danger<C>) {
        let cpu = self.cpu;
        let Attacker { piece: slider, lines, path } = self.follow(square, directions);
        let attacked = cpu.slides(lines, self.without_king());
        danger.attacked = danger.attacked | attacked;

        let blockers = path & self.occupied;
        let answers = path | slider;
        danger.restrict(Restriction {
            pinned: (blockers & (blockers - cpu.word(1))).if_zero(blockers, cpu.word(0)),
            pinned_targets: answers,
            other_targets: (attacked & cpu.set(self.replier[Piece::King])).if_zero(cpu.word(!0), answers),
        });
    }

    /// The mover's piece that stood on `square` in the parent, as it stands in each child.
    #[inline(always)]
    fn follow(&self, square: Square, directions: [usize; 2]) -> Attacker<C> {
        let cpu = self.cpu;
        let king = self.replier.king();
        let one = cpu.word(1);
        let piece = self.moved(square.bitboard());
        let has_moved = cpu.set(square.bitboard()) & self.from;
        let mut lines = [cpu.line(square, 0); 2];
        let mut shared = cpu.word(0);
        for (line, direction) in lines.iter_mut().zip(directions) {
            let whole = has_moved.if_zero(cpu.line(square, direction).whole, self.to_lines[direction] ^ self.to);
            *line = cpu.line_through(piece, whole);
            shared = shared | (whole & cpu.line(king, direction).whole);
        }
        let indices_between = (piece - one) ^ (cpu.set(king.bitboard()) - one);
        Attacker { piece, lines, path: shared & indices_between }
    }
}
