//! The openings of a book in PGN, EPD or FEN.

use std::collections::TryReserveError;
use std::ops::Range;
use std::path::Path;

use crossroads::notation::book;
use crossroads::notation::text::{Lines, too_long};
use crossroads::rules::{Game, Move};

use crate::arena::shuffle::Generator;
use crate::files;

/// Where an opening's FEN and moves lie among those of all. That is far smaller than a game, and books have millions.
struct Opening {
    fen: Range<u32>,
    moves: Range<u32>,
    /// It is a line with a FEN's counters, and not with EPD's `hmvc` and `fmvn`.
    is_fen: bool,
}

#[derive(Default)]
pub struct Book {
    openings: Vec<Opening>,
    fens: Vec<u8>,
    moves: Vec<Move>,
    /// An opening that is a plain FEN starts at the first move, with its clock at zero.
    pub resets_counters: bool,
}

impl Book {
    /// Reads a file, and cuts each opening to `plies`.
    pub fn read(path: &Path, plies: usize) -> Result<Self, book::Error> {
        if path.metadata().is_ok_and(|metadata| metadata.len() > book::MAX_BYTES) {
            return Err(too_long("the file", book::MAX_BYTES).into());
        }
        Self::from_lines(files::lines(path)?, plies)
    }

    /// A book that is built into the program.
    pub fn from_text(text: &'static str) -> Self {
        Self::from_lines(Lines::new(text.as_bytes()), usize::MAX).expect("a built-in book is valid")
    }

    fn from_lines(lines: Lines, plies: usize) -> Result<Self, book::Error> {
        let mut book = Self::default();
        book::read(lines, plies, |game, line| {
            let is_fen = line.is_some_and(|line| !line.contains("hmvc") && !line.contains("fmvn"));
            Ok(book.add(&game, is_fen)?)
        })?;
        Ok(book)
    }

    fn add(&mut self, game: &Game, is_fen: bool) -> Result<(), TryReserveError> {
        let fen = game.start().to_string();
        let fen = match self.openings.last().filter(|last| self.fen(last) == fen.as_bytes()) {
            Some(last) => last.fen.clone(),
            None => append(&mut self.fens, fen.as_bytes())?,
        };
        let moves = append(&mut self.moves, game.moves())?;
        self.openings.try_reserve(1)?;
        self.openings.push(Opening { fen, moves, is_fen });
        Ok(())
    }

    fn fen(&self, opening: &Opening) -> &[u8] {
        &self.fens[opening.fen.start as usize..opening.fen.end as usize]
    }

    fn moves(&self, opening: &Opening) -> &[Move] {
        &self.moves[opening.moves.start as usize..opening.moves.end as usize]
    }

    /// The number of openings, which is never zero.
    pub fn count(&self) -> u64 {
        self.openings.len() as u64
    }

    /// Adds every opening to a checksum. Stored runs hold that, so it must not change.
    pub fn hash_into(&self, hasher: &mut crc32fast::Hasher) {
        for opening in &self.openings {
            hasher.update(self.fen(opening));
            self.moves(opening).iter().for_each(|mv| hasher.update(mv.to_string().as_bytes()));
        }
    }

    pub fn shuffle(&mut self, generator: Generator, seed: u64) {
        generator.shuffle(&mut self.openings, seed);
    }

    /// A book that runs out starts again.
    pub fn get(&self, index: u64) -> Game {
        let opening = &self.openings[(index % self.count()) as usize];
        let fen = String::from_utf8_lossy(self.fen(opening));
        let without_counters = fen.rsplitn(3, ' ').last().filter(|_| self.resets_counters && opening.is_fen);
        let start = without_counters.unwrap_or(&fen).parse().expect("a position reads its own FEN");
        Game::replay(start, self.moves(opening).iter().copied())
    }
}

/// Returns the place of the new items, which the limits of a book keep within 32 bits.
fn append<T: Copy>(all: &mut Vec<T>, items: &[T]) -> Result<Range<u32>, TryReserveError> {
    all.try_reserve(items.len())?;
    all.extend_from_slice(items);
    Ok((all.len() - items.len()) as u32..all.len() as u32)
}
