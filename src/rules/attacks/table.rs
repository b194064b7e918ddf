//! Helpers for filling lookup tables at compile time, where `for` loops and closures are not allowed.

/// Builds an array with `$entry` for each square of the board, and `$fill` in the padding files.
macro_rules! by_square {
    ($fill:expr, |$square:ident| $entry:expr) => {{
        let mut table = [$fill; Square::SLOTS];
        let mut squares = Bitboard::BOARD;
        while !squares.is_empty() {
            let $square = squares.first();
            table[$square.index()] = $entry;
            squares = squares.without_first();
        }
        table
    }};
}
pub(super) use by_square;

/// The subset of `set` that follows `subset`, by the carry-rippler trick. Starting from zero, it visits every subset
/// in the order of their PEXT indices, and then returns to zero.
pub const fn next_subset(subset: u64, set: u64) -> u64 {
    subset.wrapping_sub(set) & set
}
