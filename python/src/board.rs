//! `Board`, which is a [`Game`] under python-chess's names.

use std::collections::BTreeMap;

use crossroads::notation::START_FEN;
use crossroads::rules::{Rules, VARIANTS};
use crossroads::{Color, Ending, Game, Move, Outcome, Position, Square};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::{PyIterator, PyList, PyTuple};

use crate::arguments::Integer;
use crate::errors::{about, bad_san, bad_uci, illegal_move, value_error};
use crate::moves::{PyMove, move_list};
use crate::outcome::outcome_object;
use crate::pieces::{PyPiece, read_color, read_piece_type};
use crate::squares::{read_square, square_number};
use crate::svg::Picture;

/// The version of a pickled board. That holds its first FEN, and as its state this number, its moves in coordinates, and
/// whether a soldier's move resets the fifty-move count.
const PICKLE_VERSION: u32 = 1;

pub fn read_fen(fen: &str) -> PyResult<Position> {
    fen.parse().map_err(|error| value_error(about(fen, error)))
}

/// A position, and the moves that led to it.
#[pyclass(module = "crossroads")]
pub struct Board {
    pub game: Game,
}

impl Board {
    /// The move, if it is legal here.
    pub fn legal(&self, mv: &PyMove) -> PyResult<Move> {
        if self.is_legal(mv) { Ok(mv.mv) } else { Err(illegal_move(self.position(), &mv.mv.to_string())) }
    }

    pub fn position(&self) -> &Position {
        self.game.position()
    }

    fn has_ended_by(&self, ending: Ending) -> bool {
        self.game.outcome().is_some_and(|outcome| outcome.ending == ending)
    }
}

#[pymethods]
impl Board {
    /// The game's name in UCI. python-chess's `engine` module reads this and `chess960` from every board that it is given.
    #[classattr]
    fn uci_variant() -> &'static str {
        VARIANTS[0]
    }

    #[classattr]
    fn chess960() -> bool {
        false
    }

    #[new]
    #[pyo3(signature = (fen = START_FEN))]
    fn new(fen: &str) -> PyResult<Self> {
        Ok(Self { game: Game::new(read_fen(fen)?) })
    }

    /// Sets up a position, and forgets the moves.
    fn set_fen(&mut self, fen: &str) -> PyResult<()> {
        *self = Self::new(fen)?;
        Ok(())
    }

    /// Sets up the start of the game, and forgets the moves.
    fn reset(&mut self) {
        self.game = Game::default();
    }

    /// The position as FEN. The keywords are python-chess's, and change nothing in this game.
    #[pyo3(signature = (*, shredder = false, en_passant = "legal"))]
    fn fen(&self, shredder: bool, en_passant: &str) -> String {
        let _ = (shredder, en_passant);
        self.position().to_string()
    }

    /// The side to move: `WHITE` or `BLACK`.
    #[getter]
    fn turn(&self) -> bool {
        self.position().side_to_move() == Color::White
    }

    /// The plies counted towards the fifty-move draw.
    #[getter]
    fn halfmove_clock(&self) -> u32 {
        self.position().halfmove_clock()
    }

    /// The number of the move, which starts at 1 and grows after each move of Red's.
    #[getter]
    fn fullmove_number(&self) -> u32 {
        self.position().fullmove_number()
    }

    /// The plies since the start of the game, going by the move number.
    fn ply(&self) -> u64 {
        2 * u64::from(self.fullmove_number().saturating_sub(1)) + u64::from(!self.turn())
    }

    /// The piece on a square, or `None`.
    fn piece_at(&self, square: Integer) -> PyResult<Option<PyPiece>> {
        let found = self.position().piece_at(read_square(square)?);
        Ok(found.map(|(color, piece)| PyPiece { piece, color }))
    }

    /// A dictionary of the pieces by square.
    fn piece_map(&self) -> BTreeMap<usize, PyPiece> {
        self.position().iter().map(|(color, piece, square)| (square_number(square), PyPiece { piece, color })).collect()
    }

    /// The squares of one side's pieces of one kind.
    fn pieces(&self, piece_type: Integer, color: bool) -> PyResult<Vec<usize>> {
        let squares = self.position().pieces(read_color(color), read_piece_type(piece_type)?);
        Ok(squares.into_iter().map(square_number).collect())
    }

    /// The square of one side's king.
    fn king(&self, color: bool) -> usize {
        square_number(self.position().king(read_color(color)))
    }

    /// The legal moves, as a view that follows the board. It can be iterated, counted, and asked with `in`.
    #[getter]
    fn legal_moves(slf: Py<Self>) -> LegalMoveGenerator {
        LegalMoveGenerator { board: slf }
    }

    /// Whether the move is among the legal moves.
    fn is_legal(&self, r#move: &PyMove) -> bool {
        self.position().is_legal(r#move.mv)
    }

    /// Whether the move lands on a piece of the other side.
    fn is_capture(&self, r#move: &PyMove) -> bool {
        let position = self.position();
        position.by_color(!position.side_to_move()).contains(r#move.mv.to())
    }

    /// The legal move with these coordinates, such as `d2d4`.
    fn parse_uci(&self, uci: &str) -> PyResult<PyMove> {
        let position = self.position();
        let mv = position.parse_move(uci.trim()).map_err(|error| bad_uci(position, uci, error))?;
        Ok(PyMove { mv })
    }

    /// The legal move with this SAN, such as `Oa3`.
    fn parse_san(&self, san: &str) -> PyResult<PyMove> {
        let position = self.position();
        let mv = position.parse_san(san.trim()).map_err(|error| bad_san(position, san, error))?;
        Ok(PyMove { mv })
    }

    /// The SAN of a legal move.
    fn san(&self, r#move: &PyMove) -> PyResult<String> {
        Ok(self.position().san_unchecked(self.legal(r#move)?))
    }

    /// Plays a move. An illegal one raises `IllegalMoveError`, and leaves the board as it is.
    fn push(&mut self, r#move: &PyMove) -> PyResult<()> {
        self.game.play_unchecked(self.legal(r#move)?);
        Ok(())
    }

    /// Plays a move that is given in coordinates, and returns it.
    fn push_uci(&mut self, uci: &str) -> PyResult<PyMove> {
        self.parse_uci(uci).inspect(|parsed| self.game.play_unchecked(parsed.mv))
    }

    /// Plays a move that is given in SAN, and returns it.
    fn push_san(&mut self, san: &str) -> PyResult<PyMove> {
        self.parse_san(san).inspect(|parsed| self.game.play_unchecked(parsed.mv))
    }

    /// Takes back the last move, and returns it. Raises `IndexError` if there is none.
    fn pop(&mut self) -> PyResult<PyMove> {
        let last = self.peek()?;
        self.game.undo();
        Ok(last)
    }

    /// The last move. Raises `IndexError` if there is none.
    fn peek(&self) -> PyResult<PyMove> {
        let &mv = self.game.moves().last().ok_or_else(|| PyIndexError::new_err("no move has been played"))?;
        Ok(PyMove { mv })
    }

    /// A new list of the moves played.
    #[getter]
    fn move_stack<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        move_list(py, self.game.moves())
    }

    /// Whether the king of the side to move is attacked.
    fn is_check(&self) -> bool {
        self.position().in_check()
    }

    /// Whether the game has ended by checkmate.
    fn is_checkmate(&self) -> bool {
        self.has_ended_by(Ending::Checkmate)
    }

    /// Whether the game has ended by stalemate, which the side to move loses.
    fn is_stalemate(&self) -> bool {
        self.has_ended_by(Ending::Stalemate)
    }

    /// Whether the position has now occurred at least `count` times.
    #[pyo3(signature = (count = Integer::from(3)))]
    fn is_repetition(&self, count: Integer) -> PyResult<bool> {
        Ok(self.game.earlier_occurrences() + 1 >= count.within("count", 0..=u32::MAX as usize)?)
    }

    /// Whether any of the five endings applies. None has to be claimed, so `claim_draw` changes nothing.
    #[pyo3(signature = (*, claim_draw = false))]
    fn is_game_over(&self, claim_draw: bool) -> bool {
        let _ = claim_draw;
        self.game.outcome().is_some()
    }

    /// How the game has ended, or `None` while it goes on.
    #[pyo3(signature = (*, claim_draw = false))]
    fn outcome<'py>(&self, py: Python<'py>, claim_draw: bool) -> PyResult<Option<Bound<'py, PyAny>>> {
        let _ = claim_draw;
        self.game.outcome().map(|outcome| outcome_object(py, outcome)).transpose()
    }

    /// `1-0`, `0-1` or `1/2-1/2`, or `*` while the game goes on.
    #[pyo3(signature = (*, claim_draw = false))]
    fn result(&self, claim_draw: bool) -> &'static str {
        let _ = claim_draw;
        self.game.outcome().map_or("*", Outcome::result)
    }

    /// A new board with the first position, before any move.
    fn root(&self) -> Self {
        Self { game: Game::new(self.game.start().clone()) }
    }

    /// A copy. With `stack=False` it has no moves, and so knows of no earlier position that could be repeated.
    #[pyo3(signature = (*, stack = true))]
    fn copy(&self, stack: bool) -> Self {
        Self { game: if stack { self.game.clone() } else { Game::new(self.position().clone()) } }
    }

    fn __copy__(&self) -> Self {
        self.copy(true)
    }

    fn __deepcopy__(&self, memo: &Bound<'_, PyAny>) -> Self {
        let _ = memo;
        self.copy(true)
    }

    /// Boards are equal if their FENs are.
    fn __eq__(&self, other: &Self) -> bool {
        // A FEN does not give the rules, which a board can have from a PGN tag.
        self.position().clone().with_rules(other.position().rules()) == *other.position()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        let moves: Vec<String> = self.game.moves().iter().map(Move::to_string).collect();
        let arguments = (self.game.start().to_string(),);
        let soldier_resets_clock = self.position().rules().contains(Rules::SOLDIER_RESETS_CLOCK);
        let state = (PICKLE_VERSION, moves.join(" "), soldier_resets_clock);
        (py.get_type::<Self>(), arguments, state).into_pyobject(py)
    }

    fn __setstate__(&mut self, state: &Bound<'_, PyTuple>) -> PyResult<()> {
        let version: u32 = state.get_item(0)?.extract()?;
        if version != PICKLE_VERSION {
            return Err(value_error(format!("the board is pickled in version {version}, not {PICKLE_VERSION}")));
        }
        let (_, moves, soldier_resets_clock): (u32, String, bool) = state.extract()?;
        let mut rules = Rules::empty();
        rules.set(Rules::SOLDIER_RESETS_CLOCK, soldier_resets_clock);
        self.game = Game::new(self.game.start().clone().with_rules(rules));
        for uci in moves.split_whitespace() {
            self.push_uci(uci)?;
        }
        Ok(())
    }

    fn __repr__(&self) -> String {
        format!("Board('{}')", self.position())
    }

    fn __str__(&self) -> String {
        let symbol = |square| self.position().piece_at(square).map_or('.', |(color, piece)| piece.letter(color));
        let mut rows = Vec::new();
        for rank in (0..Square::RANKS).rev() {
            let squares = Square::all().filter(|square| square.rank() == rank);
            let symbols: Vec<String> = squares.map(|square| symbol(square).into()).collect();
            rows.push(symbols.join(" "));
        }
        rows.join("\n")
    }

    /// The board as an SVG image, which is how a notebook shows it.
    fn _repr_svg_(&self) -> String {
        Picture { game: &self.game }.to_string()
    }
}

/// The legal moves of a board, whatever its position is when they are asked for.
#[pyclass(module = "crossroads", frozen)]
pub struct LegalMoveGenerator {
    board: Py<Board>,
}

#[pymethods]
impl LegalMoveGenerator {
    /// The number of legal moves.
    fn count(&self, py: Python<'_>) -> PyResult<usize> {
        Ok(self.board.try_borrow(py)?.position().legal_moves().len())
    }

    fn __len__(&self, py: Python<'_>) -> PyResult<usize> {
        self.count(py)
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyIterator>> {
        let moves = self.board.try_borrow(py)?.position().legal_moves();
        move_list(py, &moves)?.try_iter()
    }

    fn __contains__(&self, py: Python<'_>, r#move: &PyMove) -> PyResult<bool> {
        Ok(self.board.try_borrow(py)?.is_legal(r#move))
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let board = self.board.try_borrow(py)?;
        let position = board.position();
        let sans: Vec<String> = position.legal_moves().iter().map(|&mv| position.san_unchecked(mv)).collect();
        Ok(format!("<LegalMoveGenerator ({})>", sans.join(", ")))
    }
}
