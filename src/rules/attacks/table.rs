//! Tables by square.

/// Builds a table at compile time, with `$fill` in the padding files.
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
