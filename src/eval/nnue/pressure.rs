//! The tactical features that warn of threats to come, which are called pressure features.
//!
//! Their inputs follow all the others, because networks of format versions 1 and 2 lack them.

use std::hint::select_unpredictable;

use crate::eval::race::{STAGES, stage};
use crate::eval::side::{Side, nonempty_bits, pack_bits};
use crate::platform::cpu::Cpu;
use crate::rules::Piece::{Bishop, Cannon, Chariot, Horse, King, Knight, Pawn, Queen, Soldier};
use crate::rules::{Bitboard, Color, Piece, PositionWithAttacks, Square, attacks};

const RANKS: usize = Square::RANKS as usize;
const FILES: usize = Square::FILES as usize;
const OFFICER_KINDS: usize = 6;

/// An attacked piece is defended by no kind of piece, by one, or by several.
const DEFENDER_COUNTS: usize = 3;
/// Its class also says whether several kinds attack it.
const TENSION_CLASSES: usize = 2 * DEFENDER_COUNTS;
/// The number of values that [`fences`], [`x_rays`], [`advances`] and [`cramps`] can return.
const FENCE_VALUES: usize = 1 << 6;
const X_RAY_VALUES: usize = 1 << 5;
const ADVANCE_VALUES: usize = 1 << 7;
const CRAMP_VALUES: usize = 1 << 5;
/// King tropism tells apart the ranks from this far behind the king to this far in front of it.
const RANKS_BEHIND: u8 = 3;
const RANKS_IN_FRONT: u8 = 6;
const TROPISM_RANKS: usize = (RANKS_BEHIND + 1 + RANKS_IN_FRONT) as usize;
/// The number of values that [`place`] can return.
pub const PLACE_COUNT: usize = TROPISM_RANKS * FILES;

// Where each kind of feature starts among one side's pressure inputs.
const TENSIONS: usize = 0;
const FENCES: usize = TENSIONS + Piece::COUNT * RANKS * TENSION_CLASSES;
const X_RAYS: usize = FENCES + STAGES * FENCE_VALUES;
const ADVANCES: usize = X_RAYS + X_RAY_VALUES;
const CRAMPS: usize = ADVANCES + ADVANCE_VALUES;
const TROPISMS: usize = CRAMPS + CRAMP_VALUES;
/// The number of pressure inputs that each side has.
pub const PER_SIDE: usize = TROPISMS + OFFICER_KINDS * PLACE_COUNT;

/// Reports the features that each side has exactly one of. The side's pressure inputs start at `offset`.
#[inline(always)]
pub fn side_features(cpu: impl Cpu, side: &Side, enemy: &Side, offset: usize, report: &mut impl FnMut(usize)) {
    report(offset + FENCES + stage(side.king()) * FENCE_VALUES + fences(side, enemy));
    report(offset + X_RAYS + x_rays(cpu, side, enemy));
    report(offset + ADVANCES + advances(side, enemy));
    report(offset + CRAMPS + cramps(side, enemy));
}

/// How many kinds of piece attack and defend each piece. "Twice" means by two kinds or more.
pub struct Tension {
    attacked_twice: Bitboard,
    defended: Bitboard,
    defended_twice: Bitboard,
}

impl Tension {
    #[inline(always)]
    pub fn new(white: &Side, red: &Side) -> Self {
        let whites = white.pieces.all();
        let reds = red.pieces.all();
        let twice_by_white = white.attacks.twice(white.pieces.king());
        let twice_by_red = red.attacks.twice(red.pieces.king());
        Self {
            attacked_twice: (whites & twice_by_red) | (reds & twice_by_white),
            defended: (whites & white.attacks.all) | (reds & red.attacks.all),
            defended_twice: (whites & twice_by_white) | (reds & twice_by_red),
        }
    }

    /// The feature of the attacked piece on `square`. `rank` is its rank as its own side sees it.
    #[inline(always)]
    pub fn feature(&self, kind: usize, square: Square, rank: u8) -> usize {
        let is_in = |set: Bitboard| usize::from(set.contains(square));
        let class = DEFENDER_COUNTS * is_in(self.attacked_twice) + is_in(self.defended) + is_in(self.defended_twice);
        TENSIONS + (kind * RANKS + usize::from(rank)) * TENSION_CLASSES + class
    }
}

/// King tropism: reports where each officer stands relative to the enemy king.
///
/// The feature belongs to that king's side. Each side's pressure inputs start at its offset.
#[inline(always)]
pub fn tropisms(
    position: &PositionWithAttacks,
    white: &Side,
    red: &Side,
    white_offset: usize,
    red_offset: usize,
    report: &mut impl FnMut(usize),
) {
    let seen_by_white = places_from_king(Color::White, white.pieces.king());
    let seen_by_red = places_from_king(Color::Black, red.pieces.king());
    for square in white.pieces.officers() | red.pieces.officers() {
        let is_white = white.pieces.all().contains(square);
        let places = select_unpredictable(is_white, seen_by_red, seen_by_white);
        let offset = select_unpredictable(is_white, red_offset, white_offset);
        let officer = position.kind_on(square) - Horse as usize;
        report(offset + TROPISMS + officer * PLACE_COUNT + usize::from(places[square.index()]));
    }
}

/// The [`place`] of each square, as the king of `color` on `king` sees it.
#[inline(always)]
pub fn places_from_king(color: Color, king: Square) -> &'static [u8; Square::SLOTS] {
    &PLACES[color as usize][king.index()]
}

/// The [`place`] of each square, by the colour and the square of the king.
static PLACES: [[[u8; Square::SLOTS]; Square::SLOTS]; 2] = {
    let mut places = [[[0; Square::SLOTS]; Square::SLOTS]; 2];
    let mut pair = 0;
    while pair < Square::SLOTS * Square::SLOTS {
        let king = Square::from_index(pair / Square::SLOTS);
        let square = Square::from_index(pair % Square::SLOTS);
        places[Color::White as usize][king.index()][square.index()] = place(Color::White, king, square);
        places[Color::Black as usize][king.index()][square.index()] = place(Color::Black, king, square);
        pair += 1;
    }
    places
};

/// Numbers `square` by how many ranks it is in front of the king of `color`, and by how many files they are apart.
const fn place(color: Color, king: Square, square: Square) -> u8 {
    let king_rank = king.relative_to(color).rank();
    let rank = (square.relative_to(color).rank() + RANKS_BEHIND).saturating_sub(king_rank);
    let rank = if rank < TROPISM_RANKS as u8 { rank } else { TROPISM_RANKS as u8 - 1 };
    rank * Square::FILES + square.file().abs_diff(king.file())
}

/// Six bits that say which kinds of enemy piece fence the king in, by attacking any of the six squares in front of it.
#[inline(always)]
fn fences(side: &Side, enemy: &Side) -> usize {
    let by = enemy.attacks;
    let attacks_by_kind = [
        by.infantry,
        by.horses | by.knights,
        by.bishops,
        by.cannons.hops,
        by.chariots | by.queens,
        attacks::king(enemy.pieces.king()),
    ];
    let next_rank = side.in_front_of_king();
    let next_two_ranks = next_rank | next_rank.shift(side.color.forward());
    nonempty_bits(attacks_by_kind.map(|attacked| attacked & next_two_ranks), Bitboard::EMPTY)
}

/// Five bits that say which enemy pieces would give check with one piece more or fewer in between.
#[inline(always)]
fn x_rays(cpu: impl Cpu, side: &Side, enemy: &Side) -> usize {
    let king = side.pieces.king();
    let theirs = enemy.pieces;
    let occupied = side.pieces.all() | theirs.all();
    let lines = attacks::straight(cpu, king, occupied);
    let diagonals = attacks::diagonal(cpu, king, occupied);
    let aligned = [
        // A cannon with no screen.
        lines.slides & theirs[Cannon],
        // A cannon with too many screens.
        (attacks::straight_lines(king) - lines.slides - lines.hops) & theirs[Cannon],
        // A slider behind one piece, on a rank or file and then on a diagonal.
        lines.hops & (theirs[Chariot] | theirs[Queen]),
        attacks::diagonal(cpu, king, occupied - diagonals) & (theirs[Bishop] | theirs[Queen]),
        // A horse that is blocked.
        attacks::knight(king) & theirs[Horse],
    ];
    nonempty_bits(aligned, Bitboard::EMPTY)
}

/// Seven bits about the infantry's moves.
///
/// The lowest two count the undefended infantry, and the next two the moves to squares that the enemy does not attack.
/// The top three say whether a safe move goes to a contested square, attacks an officer, or gives check.
#[inline(always)]
fn advances(side: &Side, enemy: &Side) -> usize {
    let Side { color, pieces: ours, .. } = *side;
    let occupied = ours.all() | enemy.pieces.all();
    // A square is safe unless the enemy attacks it and we do not.
    let safe = (Bitboard::BOARD - occupied) - (enemy.attacks.all - side.attacks.all);
    let pawn_moves = ours[Pawn].shift(color.forward()) & safe;
    let soldier_moves = attacks::soldiers(color, ours[Soldier]) & safe;
    let moves = pawn_moves | soldier_moves;
    let attacked_after_move = attacks::pawns(color, pawn_moves) | attacks::soldiers(color, soldier_moves);

    let up_to_three = |set: Bitboard| set.len().min(3) as usize;
    let undefended = up_to_three((ours[Pawn] | ours[Soldier]) - side.attacks.all);
    let unopposed = up_to_three(moves - enemy.attacks.all);
    let flags = pack_bits([
        moves.intersects(enemy.attacks.all),
        attacked_after_move.intersects(enemy.pieces.officers()),
        attacked_after_move.intersects(enemy.pieces[King]),
    ]);
    (flags << 4) + (unopposed << 2) + undefended
}

/// Five bits that say which kinds of officer are cramped, which means that they have at most one safe move.
#[inline(always)]
fn cramps(side: &Side, enemy: &Side) -> usize {
    let Side { pieces: ours, attacks: by, .. } = *side;
    let safe = Bitboard::BOARD - ours.all() - enemy.attacks.all;
    let is_cramped = |piece: Piece, moves: Bitboard| !ours[piece].is_empty() & !(moves & safe).has_several();
    pack_bits([
        is_cramped(Horse, by.horses),
        is_cramped(Knight, by.knights),
        is_cramped(Bishop, by.bishops),
        is_cramped(Cannon, by.cannons.slides - enemy.pieces.all()),
        is_cramped(Chariot, by.chariots),
    ])
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    /// Calls `find` with the position, White and Red.
    fn with_sides<T>(fen: &str, find: impl Fn(&PositionWithAttacks, &Side, &Side) -> T) -> T {
        let state = PositionWithAttacks::new(Portable, fen.parse().unwrap());
        find(&state, &Side::new(&state, Color::White), &Side::new(&state, Color::Black))
    }

    #[test]
    fn a_tension_counts_the_kinds_of_attacker_and_of_defender() {
        let c5 = "c5".parse().unwrap();
        let counts = |fen| with_sides(fen, |_, white, red| Tension::new(white, red).feature(0, c5, 0) - TENSIONS);
        assert_eq!(counts("k1v3/6/6/2N3/6/6/6/5K w"), 0);
        assert_eq!(counts("k1v3/6/3p2/2N3/1P4/6/6/5K w"), 3 + 1);
        assert_eq!(counts("k1v3/6/6/2N3/1P4/6/6/2V2K w"), 2);
    }

    #[test]
    fn an_officer_is_placed_from_the_enemy_king() {
        let found = with_sides("1k4/6/3N2/6/6/6/6/v4K w", |state, white, red| {
            let mut found = Vec::new();
            tropisms(state, white, red, 0, 1000, &mut |input| found.push(input - TROPISMS));
            found
        });
        assert_eq!(found, [(4 * 10 + 3) * 6 + 5, 1000 + (10 + 3 + 2) * 6 + 2]);
    }

    #[test]
    fn the_king_knows_who_holds_its_road_and_who_aims_at_it() {
        assert_eq!(with_sides("k5/v5/3p2/6/4K1/6/6/6 w", |_, white, red| fences(white, red)), 0b000001);
        assert_eq!(
            with_sides("k5/p4p/6/6/6/6/6/4K1 w", |_, white, red| fences(white, red)),
            0,
            "attacks off the board"
        );
        assert_eq!(with_sides("k5/v5/6/4K1/6/6/6/6 w", |_, white, red| fences(white, red)), 0b010000);
        assert_eq!(with_sides("k3c1/6/6/b5/6/6/3P2/v1N1K1 w", |_, white, red| x_rays(Portable, white, red)), 0b01101);
    }

    #[test]
    fn an_advance_may_threaten_and_an_officer_may_be_shut_in() {
        let fen = "k5/6/6/3n2/6/2P3/OO4/VN3K w";
        assert_eq!(with_sides(fen, |_, white, red| advances(white, red)), 0b010 * 16 + 3 * 4 + 1);
        assert_eq!(with_sides(fen, |_, white, red| cramps(white, red)), 0b10000);
    }
}
