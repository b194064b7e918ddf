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

pub struct Children<'a, C: Cpu> {
    cpu: C,
    /// The side that has moved.
    color: Color,
    /// Both sides as they stood in the parent.
    mover: &'a PieceSet,
    replier: &'a PieceSet,
    from: Boards<C>,
    to: Boards<C>,
    to_lines: [Boards<C>; 4],
    occupied: Boards<C>,
}

/// What the mover's pieces do to the replier's king.
struct Danger<'a, C: Cpu> {
    /// With the king lifted.
    attacked: Boards<C>,
    /// Where the pieces outside `bound` may land.
    targets: Boards<C>,
    /// The pieces with restrictions of their own.
    bound: Boards<C>,
    restrictions: &'a mut ArrayVec<Restriction<C>, 32>,
}

/// What one attacker demands: that `pieces` land on `theirs`, and all others on `others`.
struct Restriction<C: Cpu> {
    pieces: Boards<C>,
    theirs: Boards<C>,
    others: Boards<C>,
}

impl<C: Cpu> Danger<'_, C> {
    #[inline(always)]
    fn restrict(&mut self, restriction: Restriction<C>) {
        (self.targets, self.bound) = (self.targets & restriction.others, self.bound | restriction.pieces);
        self.restrictions.push(restriction);
    }
}

impl<'a, C: Cpu> Children<'a, C> {
    /// Each lane has the bits of a move that neither promotes nor wins the race.
    #[inline(always)]
    pub fn new(cpu: C, color: Color, mover: &'a PieceSet, replier: &'a PieceSet, moves: Boards<C>) -> Self {
        let to_index = cpu.shift(moves, -6);
        let (from, to) = (cpu.word(1) << (moves & cpu.word(63)), cpu.word(1) << to_index);
        let occupied = (cpu.set(mover.all() | replier.all()) ^ from) | to;
        Self { cpu, color, mover, replier, from, to, to_lines: cpu.lines_at(to_index), occupied }
    }

    #[inline(always)]
    pub fn count_replies(&self) -> Boards<C> {
        let (cpu, color, replier) = (self.cpu, !self.color, self.replier);
        let own = cpu.set(replier.all()) & !self.to;
        let open = cpu.set(Bitboard::BOARD) & !own;
        let restrictions = &mut ArrayVec::new();
        let (attacked, checks) = self.contact_attacks();
        let mut danger = Danger::<C> { attacked, targets: open & checks, bound: cpu.word(0), restrictions };
        self.add_blockable(&mut danger);

        let (targets, forward) = (danger.targets, color.forward());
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

        // Bound pieces are few, so they were counted as free ones, and are put right here.
        let bound = danger.bound & own;
        if !bound.is_zero() {
            for square in Bitboard(bound.union()) {
                let mut allowed = open & checks;
                for &Restriction { pieces, theirs, others } in &*danger.restrictions {
                    allowed = allowed & (pieces & cpu.set(square.bitboard())).if_zero(others, theirs);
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
        let (cpu, color, occupied, bit) = (self.cpu, !self.color, self.occupied, square.bitboard());
        let straight = [cpu.line(square, STRAIGHT[0]), cpu.line(square, STRAIGHT[1])];
        let diagonal = [cpu.line(square, DIAGONAL[0]), cpu.line(square, DIAGONAL[1])];
        match piece {
            Piece::Pawn => {
                cpu.pawn_pushes(color, cpu.set(bit), occupied) | (cpu.set(attacks::pawns(color, bit)) & occupied)
            }
            Piece::Soldier => cpu.set(attacks::soldiers(color, bit)),
            Piece::Horse => {
                // No square that a horse reaches is diagonally next to two of its legs.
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

    /// What the pieces that step or leap attack, and the targets that answer a check which nothing can block. Only the
    /// piece that has just moved can give one.
    #[inline(always)]
    fn contact_attacks(&self) -> (Boards<C>, Boards<C>) {
        let (cpu, color, mover, forward) = (self.cpu, self.color, self.mover, self.color.forward());
        let (pawns, soldiers) = (self.moved(mover[Piece::Pawn]), self.moved(mover[Piece::Soldier]));
        let (king, knights) = (self.moved(mover[Piece::King]), self.moved(mover[Piece::Knight]));
        let (crossed, behind) = (soldiers & cpu.set(Bitboard::across_river(color)), cpu.shift(king, -forward));
        let steps = cpu.sideways(cpu.shift(pawns | king, forward) | king | behind | crossed)
            | cpu.shift(soldiers | king, forward)
            | behind;

        let knight_checks = knights & cpu.set(attacks::knight(self.replier.king()));
        let checks = (steps & cpu.set(self.replier[Piece::King])) | knight_checks;
        let leaps = cpu.leaps(self.moved(mover[Piece::Horse]), knights, self.without_king());
        (steps | leaps, checks.if_zero(cpu.word(!0), self.to))
    }

    /// Adds the sliders and the cannons, and what the horses demand.
    #[inline(always)]
    fn add_blockable(&self, danger: &mut Danger<C>) {
        let (cpu, king) = (self.cpu, self.replier.king());
        let (nothing, anywhere) = (cpu.word(0), cpu.word(!0));

        for square in self.mover.straight_sliders() {
            self.add_slider(square, STRAIGHT, danger);
        }
        for square in self.mover.diagonal_sliders() {
            self.add_slider(square, DIAGONAL, danger);
        }
        for square in self.mover[Piece::Cannon] {
            let (cannon, lines, path) = self.follow(square, STRAIGHT);
            let slides = cpu.slides(lines, self.without_king());
            danger.attacked = danger.attacked | cpu.hops(lines, self.without_king(), slides);

            let screens = path & self.occupied;
            let (count, gap_or_cannon) = (screens.count_ones(), (path ^ screens) | cannon);
            let past_one = count ^ cpu.word(1);
            danger.restrict(Restriction {
                pieces: cpu.shift(count - cpu.word(1), -1).if_zero(screens, nothing),
                theirs: past_one.if_zero(!path, gap_or_cannon),
                others: screens.if_zero(!path, past_one.if_zero(gap_or_cannon, anywhere)),
            });
        }
        for square in self.mover[Piece::Horse] {
            let horse = self.moved(square.bitboard()) & cpu.set(attacks::knight(king));
            let leg = (cpu.sideways(horse) | cpu.up_and_down(horse))
                & cpu.set(attacks::diagonal_lines(king) & attacks::king(king));
            let others = (leg & !self.occupied).if_zero(anywhere, leg | horse);
            danger.restrict(Restriction { pieces: leg & self.occupied, theirs: horse, others });
        }
    }

    #[inline(always)]
    fn add_slider(&self, square: Square, directions: [usize; 2], danger: &mut Danger<C>) {
        let cpu = self.cpu;
        let (slider, lines, path) = self.follow(square, directions);
        let attacked = cpu.slides(lines, self.without_king());
        danger.attacked = danger.attacked | attacked;

        let (blockers, answers) = (path & self.occupied, path | slider);
        danger.restrict(Restriction {
            pieces: (blockers & (blockers - cpu.word(1))).if_zero(blockers, cpu.word(0)),
            theirs: answers,
            others: (attacked & cpu.set(self.replier[Piece::King])).if_zero(cpu.word(!0), answers),
        });
    }

    /// Where the mover's piece from `square` stands now, two lines through it, and the squares between it and the
    /// replier's king on either.
    #[inline(always)]
    fn follow(&self, square: Square, directions: [usize; 2]) -> (Boards<C>, [Line<Boards<C>>; 2], Boards<C>) {
        let (cpu, king, one) = (self.cpu, self.replier.king(), self.cpu.word(1));
        let (piece, has_moved) = (self.moved(square.bitboard()), cpu.set(square.bitboard()) & self.from);
        let (mut lines, mut shared) = ([cpu.line(square, 0); 2], cpu.word(0));
        for (line, direction) in lines.iter_mut().zip(directions) {
            let whole = has_moved.if_zero(cpu.line(square, direction).whole, self.to_lines[direction] ^ self.to);
            *line = cpu.line_through(piece, whole);
            shared = shared | (whole & cpu.line(king, direction).whole);
        }
        (piece, lines, shared & ((piece - one) ^ (cpu.set(king.bitboard()) - one)))
    }
}
