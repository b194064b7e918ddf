//! The module `crossroads._native`: the library's types as Python sees them. The Python code in `package/` builds on it,
//! and `package/crossroads/_native.pyi` gives its types.

mod arguments;
mod batch;
mod board;
mod encoding;
mod errors;
mod interrupt;
mod moves;
mod outcome;
mod perft;
mod pgn;
mod pieces;
mod search;
mod squares;
mod svg;

#[pyo3::pymodule]
mod _native {
    #[pymodule_export]
    use crate::batch::{Batch, action_mask, action_to_move, move_to_action, observation};
    #[pymodule_export]
    use crate::board::{Board, LegalMoveGenerator};
    #[pymodule_export]
    use crate::errors::{AmbiguousMoveError, IllegalMoveError, InvalidMoveError};
    #[pymodule_export]
    use crate::moves::PyMove;
    #[pymodule_export]
    use crate::perft::{divide, perft};
    #[pymodule_export]
    use crate::pgn::{PyReader, PyRecord};
    #[pymodule_export]
    use crate::pieces::PyPiece;
    #[pymodule_export]
    use crate::search::{PyLine, PyReport, PySearcher, wdl};
    #[pymodule_export]
    use crate::squares::{parse_square, square, square_file, square_name, square_rank};

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const STARTING_FEN: &str = crossroads::notation::START_FEN;
    #[pymodule_export]
    const FIFTY_MOVES: u32 = crossroads::rules::FIFTY_MOVES;
    #[pymodule_export]
    const PLANES: usize = crate::encoding::PLANES;
    #[pymodule_export]
    const ACTIONS: usize = crate::encoding::ACTIONS;
}
