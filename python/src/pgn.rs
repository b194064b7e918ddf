//! Reading and writing PGN, for `crossroads/pgn.py`.

use std::io::{self, Cursor, Read};
use std::sync::{Mutex, PoisonError};

use crossroads::pgn::{self, Ply, Reader, Record, Tags};
use crossroads::{Color, Game, GameResult};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::board::{Board, read_fen};
use crate::errors::{about, value_error};
use crate::moves::PyMove;

/// A reader of the bytes that a Python function returns. Each call returns a chunk, and an empty one ends the text.
struct Chunks {
    next_chunk: Py<PyAny>,
    chunk: Cursor<Vec<u8>>,
}

impl Read for Chunks {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.chunk.position() == self.chunk.get_ref().len() as u64 {
            let chunk = Python::attach(|py| -> PyResult<_> {
                let chunk = self.next_chunk.bind(py).call0()?;
                Ok(chunk.cast::<PyBytes>()?.as_bytes().to_vec())
            });
            self.chunk = Cursor::new(chunk.map_err(io::Error::other)?);
        }
        self.chunk.read(buffer)
    }
}

/// An iterator over the games in the chunks of bytes that a function returns.
///
/// For a bad game it yields a `ValueError` as an item, so that reading can go on. It raises an exception only if the rest
/// cannot be read.
#[pyclass(name = "Reader", module = "crossroads._native")]
pub struct PyReader {
    /// The mutex is never locked. It is here because a Python class must be `Sync`.
    reader: Mutex<Reader<'static>>,
}

#[pymethods]
impl PyReader {
    #[new]
    fn new(next_chunk: Py<PyAny>) -> Self {
        Self { reader: Mutex::new(Reader::new(Chunks { next_chunk, chunk: Cursor::default() })) }
    }

    fn __iter__(slf: Py<Self>) -> Py<Self> {
        slf
    }

    fn __next__(&mut self, py: Python<'_>) -> PyResult<Option<Py<PyAny>>> {
        match self.reader.get_mut().unwrap_or_else(PoisonError::into_inner).next() {
            None => Ok(None),
            Some(Ok(record)) => Ok(Some(Py::new(py, PyRecord { record })?.into_any())),
            // This is the function's own exception, or else the library's refusal of the text.
            Some(Err(pgn::Error::Io(error))) => Err(error.downcast::<PyErr>().unwrap_or_else(value_error)),
            Some(Err(bad_game)) => Ok(Some(value_error(bad_game).into_value(py).into_any())),
        }
    }
}

/// A game with its annotations. A `ply` counts the moves of the main line that have been played, so 0 is the start.
#[pyclass(name = "Record", module = "crossroads._native")]
pub struct PyRecord {
    record: Record,
}

impl PyRecord {
    /// The move that leads to `ply`.
    fn last_ply(&self, ply: usize) -> Option<&Ply> {
        self.record.main_line.plies.get(ply.checked_sub(1)?)
    }

    fn comments_mut(&mut self, ply: usize) -> PyResult<&mut Vec<String>> {
        let line = &mut self.record.main_line;
        let Some(index) = ply.checked_sub(1) else { return Ok(&mut line.comments) };
        let found = line.plies.get_mut(index).ok_or_else(|| PyIndexError::new_err("the game is not that long"))?;
        Ok(&mut found.comments)
    }
}

#[pymethods]
impl PyRecord {
    #[new]
    fn new(board: &Board) -> Self {
        Self { record: Record::from(&board.game) }
    }

    /// The number of moves in the main line.
    fn __len__(&self) -> usize {
        self.record.main_line.plies.len()
    }

    /// The name and the value of each tag, as they were read.
    fn tags(&self) -> Vec<(&str, &str)> {
        self.record.tags.iter().collect()
    }

    /// `1-0`, `0-1`, `1/2-1/2` or `*`.
    fn result(&self) -> String {
        self.record.result.map_or("*".into(), |result| result.to_string())
    }

    /// The board at `ply`.
    fn board(&self, ply: usize) -> Board {
        let moves = self.record.main_line.plies.iter().take(ply).map(|ply| ply.mv);
        Board { game: Game::replay(self.record.start.clone(), moves) }
    }

    /// The move that leads to `ply`.
    fn last_move(&self, ply: usize) -> Option<PyMove> {
        self.last_ply(ply).map(|ply| PyMove { mv: ply.mv })
    }

    /// The numbers of that move's glyphs.
    fn glyphs(&self, ply: usize) -> Vec<u32> {
        self.last_ply(ply).iter().flat_map(|ply| &ply.glyphs).map(|glyph| glyph.0.into()).collect()
    }

    /// The comments at `ply`, as one text.
    fn comment(&mut self, ply: usize) -> PyResult<String> {
        Ok(self.comments_mut(ply)?.join(" "))
    }

    /// Replaces the comments at `ply`.
    fn set_comment(&mut self, ply: usize, comment: String) -> PyResult<()> {
        *self.comments_mut(ply)? = if comment.is_empty() { Vec::new() } else { vec![comment] };
        Ok(())
    }

    /// The game as PGN, with `tags` in place of its own.
    fn write(&self, tags: Vec<(String, String)>) -> PyResult<String> {
        let mut record = self.record.clone();
        record.tags = Tags::default();
        for (name, value) in tags {
            record.tags.set(name, value);
        }
        if let Some(result) = record.tags.get("Result") {
            record.result = read_result(result)?;
        }
        // Only a FEN that the caller has set needs checking.
        if let Some(fen) = record.tags.get("FEN")
            && self.record.tags.get("FEN") != Some(fen)
            && read_fen(fen)?.with_rules(record.start.rules()) != record.start
        {
            return Err(value_error(about(fen, "the FEN tag is not the position that the moves start from")));
        }
        Ok(record.to_string())
    }
}

fn read_result(text: &str) -> PyResult<Option<GameResult>> {
    let results = [GameResult::Win(Color::White), GameResult::Win(Color::Black), GameResult::Draw];
    match results.into_iter().find(|result| result.to_string() == text) {
        None if text != "*" => Err(value_error(about(text, "the Result tag is not 1-0, 0-1, 1/2-1/2 or *"))),
        result => Ok(result),
    }
}
