//! What the king's safety demands of the other pieces.
//!
//! Each enemy piece that lines up with the king restricts where some of our pieces may land, and a move is legal if
//! it meets every restriction. That covers the cases that chess lacks: a piece pinned twice, a square on which
//! nothing may land, and one move that answers a double check.

use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// The enemy pieces that bear on our king.
#[derive(Clone, Copy)]
pub struct Threats {
    king: Square,
    occupied: Bitboard,
    /// Checking pieces that cannot be blocked.
    contact: Bitboard,
    /// Sliders and horses that would give check on an empty board.
    blockable: Bitboard,
    /// Cannons on the king's file or rank.
    cannons: Bitboard,
}

/// All restrictions, summed up.
pub struct Constraints {
    /// Where the pieces outside `bound` may land.
    pub targets: Bitboard,
    /// The pieces with restrictions of their own: see [`Threats::targets_of`].
    pub bound: Bitboard,
}

/// A move that leaves one of `origins` or lands on one of `targets` may change the restrictions.
pub struct Sensitive {
    pub origins: Bitboard,
    pub targets: Bitboard,
}

enum Restriction {
    /// Every piece except `exempt` must land on `targets`.
    All { exempt: Bitboard, targets: Bitboard },
    /// These pieces must land on `targets`.
    Only { pieces: Bitboard, targets: Bitboard },
}

impl Threats {
    #[inline(always)]
    pub fn new(enemy: Color, them: &PieceSet, king: Square, occupied: Bitboard, in_check: bool) -> Self {
        let straight = attacks::straight_lines(king);
        Self {
            king,
            occupied,
            contact: if in_check { them.contact_attackers(enemy, king) } else { Bitboard::EMPTY },
            blockable: (straight & them.straight_sliders())
                | (attacks::diagonal_lines(king) & them.diagonal_sliders())
                | (attacks::knight(king) & them[Piece::Horse]),
            cannons: straight & them[Piece::Cannon],
        }
    }

    #[inline(always)]
    pub fn constraints(&self, ours: Bitboard) -> Constraints {
        let mut all = Constraints { targets: Bitboard::BOARD - ours, bound: Bitboard::EMPTY };
        if (self.contact | self.blockable | self.cannons).is_empty() {
            return all;
        }
        self.for_each(
            #[inline(always)]
            |restriction| match restriction {
                Restriction::All { targets, .. } => all.targets &= targets,
                Restriction::Only { pieces, .. } => all.bound |= pieces & ours,
            },
        );
        all
    }

    /// What the enemy, were it to move, would have to disturb to change what these pieces demand.
    #[inline(always)]
    pub fn sensitive(&self) -> Sensitive {
        let mut sensitive = Sensitive { origins: Bitboard::EMPTY, targets: Bitboard::EMPTY };
        for attacker in self.blockable | self.cannons {
            let path = attacks::between(attacker, self.king);
            let blockers = (path & self.occupied).len();
            let most_that_constrain = 1 + u32::from(self.cannons.contains(attacker));
            if blockers <= most_that_constrain {
                sensitive.origins |= attacker.bitboard();
                sensitive.targets |= path;
            }
            if blockers <= most_that_constrain + 1 {
                sensitive.origins |= path;
            }
        }
        sensitive
    }

    /// Where the piece on `origin` may land, as far as the king is concerned.
    #[inline(always)]
    pub fn targets_of(&self, origin: Square) -> Bitboard {
        let mut allowed = Bitboard::BOARD;
        self.for_each(
            #[inline(always)]
            |restriction| match restriction {
                Restriction::All { exempt, targets } if !exempt.contains(origin) => allowed &= targets,
                Restriction::Only { pieces, targets } if pieces.contains(origin) => allowed &= targets,
                _ => {}
            },
        );
        allowed
    }

    #[inline(always)]
    fn for_each(&self, mut restrict: impl FnMut(Restriction)) {
        let exempt = Bitboard::EMPTY;
        for checker in self.contact {
            restrict(Restriction::All { exempt, targets: checker.bitboard() });
        }
        for attacker in self.blockable {
            let path = attacks::between(attacker, self.king);
            let (blockers, targets) = (path & self.occupied, path | attacker.bitboard());
            if blockers.is_empty() {
                restrict(Restriction::All { exempt, targets });
            } else if !blockers.has_several() {
                restrict(Restriction::Only { pieces: blockers, targets });
            }
        }
        for cannon in self.cannons {
            let path = attacks::between(cannon, self.king);
            let screens = path & self.occupied;
            // Taking a screen does not add one, so only the empty squares of the path count.
            let gap_or_cannon = (path ^ screens) | cannon.bitboard();
            if screens.is_empty() {
                restrict(Restriction::All { exempt, targets: !path });
            } else if !screens.has_several() {
                restrict(Restriction::All { exempt: screens, targets: gap_or_cannon });
                restrict(Restriction::Only { pieces: screens, targets: !path });
            } else if !screens.without_first().has_several() {
                restrict(Restriction::Only { pieces: screens, targets: gap_or_cannon });
            }
        }
    }
}
