//! Checks and pins: what the king's safety demands of the other pieces.
//!
//! Each enemy piece that lines up with the king restricts where some of our pieces may land, and a move is legal if it
//! meets every restriction. Besides the checks and pins of chess, this covers the cases that cannons and horses add: a
//! piece that is pinned twice, a square on which nothing may land because it would become a cannon's screen, and one
//! move that answers a double check.

use crate::rules::attacks;
use crate::rules::board::PieceSet;
use crate::rules::types::{Bitboard, Color, Piece, Square};

/// The enemy pieces that give check to our king, or could if other pieces moved.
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

/// The sum of all the restrictions.
pub struct Constraints {
    /// The check mask: where the pieces outside `bound` may land.
    pub targets: Bitboard,
    /// The pinned pieces, and a checking cannon's screen. Each has targets of its own, from [`Threats::targets_of`].
    pub bound: Bitboard,
}

/// The squares that matter to some attacks. A move that neither leaves one of `origins` nor lands on one of `targets`
/// keeps them as they are.
pub struct Sensitive {
    pub origins: Bitboard,
    pub targets: Bitboard,
}

/// What one enemy piece demands of our pieces.
enum Restriction {
    /// Every piece except `exempt` must land on `targets`.
    All { exempt: Bitboard, targets: Bitboard },
    /// These pieces must land on `targets`.
    Only { pieces: Bitboard, targets: Bitboard },
}

impl Threats {
    /// Finds the pieces of `them`, who play `enemy`, that bear on our `king`. If `in_check` is false, the search for
    /// checks that cannot be blocked is skipped.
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

    /// The threats after the enemy, who plays `enemy`, has moved `piece`. We must not be in check before that.
    #[inline(always)]
    pub fn after(&self, enemy: Color, piece: Piece, from: Square, to: Square) -> Self {
        let king = self.king;
        let target = to.bitboard();
        let straight = target & attacks::straight_lines(king);
        let diagonal = target & attacks::diagonal_lines(king);
        let mut after = Self {
            king,
            occupied: (self.occupied ^ from.bitboard()) | target,
            contact: Bitboard::EMPTY,
            blockable: self.blockable - from.bitboard(),
            cannons: self.cannons - from.bitboard(),
        };
        match piece {
            Piece::Pawn => {
                after.contact = target & attacks::pawns(!enemy, king.bitboard());
                after.blockable |= (straight | diagonal) & Bitboard::goal(enemy);
            }
            Piece::Soldier if attacks::soldiers(enemy, target).contains(king) => after.contact = target,
            Piece::Knight => after.contact = target & attacks::knight(king),
            Piece::Horse => after.blockable |= target & attacks::knight(king),
            Piece::Bishop => after.blockable |= diagonal,
            Piece::Cannon => after.cannons |= straight,
            Piece::Chariot => after.blockable |= straight,
            Piece::Queen => after.blockable |= straight | diagonal,
            Piece::Soldier | Piece::King => {}
        }
        after
    }

    /// The squares of both sides' pieces.
    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.occupied
    }

    /// Sums up the restrictions on our pieces, which stand on `ours`.
    #[inline(always)]
    pub fn constraints(&self, ours: Bitboard) -> Constraints {
        let mut sum = Constraints { targets: Bitboard::BOARD - ours, bound: Bitboard::EMPTY };
        if (self.contact | self.blockable | self.cannons).is_empty() {
            return sum;
        }
        self.for_each_restriction(
            #[inline(always)]
            |restriction| match restriction {
                Restriction::All { targets, .. } => sum.targets &= targets,
                Restriction::Only { pieces, .. } => sum.bound |= pieces & ours,
            },
        );
        sum
    }

    /// The squares on which a move by the enemy could change the restrictions on our pieces, which stand on `ours`. We
    /// must not be in check.
    #[inline(always)]
    pub fn sensitive(&self, ours: Bitboard) -> Sensitive {
        let mut sensitive = Sensitive { origins: Bitboard::EMPTY, targets: Bitboard::EMPTY };
        for attacker in self.blockable | self.cannons {
            let path = attacks::between(attacker, self.king);
            let blockers = (path & self.occupied).len();
            // A slider or a horse pins through one piece at most, and a cannon through two.
            let max_blockers = 1 + u32::from(self.cannons.contains(attacker));
            let could_pin = path.intersects(ours);
            if blockers == 0 || (blockers <= max_blockers && could_pin) {
                sensitive.origins |= attacker.bitboard();
                sensitive.targets |= path;
            }
            if blockers <= max_blockers + u32::from(could_pin) {
                sensitive.origins |= path;
            }
        }
        sensitive
    }

    /// Where the piece on `origin` may land, as far as the king is concerned.
    #[inline(always)]
    pub fn targets_of(&self, origin: Square) -> Bitboard {
        let mut allowed = Bitboard::BOARD;
        self.for_each_restriction(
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
    fn for_each_restriction(&self, mut restrict: impl FnMut(Restriction)) {
        let exempt = Bitboard::EMPTY;
        // A check that cannot be blocked is answered only by capturing the checker.
        for checker in self.contact {
            restrict(Restriction::All { exempt, targets: checker.bitboard() });
        }
        for attacker in self.blockable {
            let path = attacks::between(attacker, self.king);
            let blockers = path & self.occupied;
            let targets = path | attacker.bitboard();
            if blockers.is_empty() {
                // This is a check, which must be blocked or captured.
                restrict(Restriction::All { exempt, targets });
            } else if !blockers.has_several() {
                // The only blocker is pinned.
                restrict(Restriction::Only { pieces: blockers, targets });
            }
        }
        for cannon in self.cannons {
            let path = attacks::between(cannon, self.king);
            let screens = path & self.occupied;
            // Capturing a screen does not add one, so only the empty squares of the path count.
            let gap_or_cannon = (path ^ screens) | cannon.bitboard();
            if screens.is_empty() {
                // A piece that landed on the path would become the cannon's screen.
                restrict(Restriction::All { exempt, targets: !path });
            } else if !screens.has_several() {
                // This is a check. Another piece may add a second screen or capture the cannon, or the screen may
                // leave the path.
                restrict(Restriction::All { exempt: screens, targets: gap_or_cannon });
                restrict(Restriction::Only { pieces: screens, targets: !path });
            } else if !screens.without_first().has_several() {
                // With two screens both are pinned, since either would leave the other as the only one.
                restrict(Restriction::Only { pieces: screens, targets: gap_or_cannon });
            }
        }
    }
}
