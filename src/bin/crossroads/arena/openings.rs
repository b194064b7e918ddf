//! Where games begin: a book in PGN, EPD or FEN, or random moves.

use std::collections::TryReserveError;
use std::ops::Range;
use std::path::PathBuf;

use crossroads::notation::book;
use crossroads::notation::text::too_long;
use crossroads::rules::{Game, Move};

use super::like::Like;
use super::schedule::Schedule;
use super::shuffle::shuffle;
use crate::files;

const RANDOM_PLIES: usize = 6;

/// A file of openings, and how to use it.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub shuffle: bool,
    /// Longer openings are cut to this length.
    pub plies: usize,
    /// How many to pass over at first.
    pub skip: u64,
}

/// Where an opening's FEN and moves lie among those of all. That is far smaller than a game, and books have millions.
struct Opening {
    fen: Range<u32>,
    moves: Range<u32>,
    /// It is a line with a FEN's counters, which Cute Chess does not read, and not with EPD's `hmvc` and `fmvn`.
    is_fen: bool,
}

/// The default has no book, and makes its openings up.
#[derive(Default)]
pub struct Openings {
    book: Vec<Opening>,
    fens: Vec<u8>,
    moves: Vec<Move>,
    shuffle: bool,
    skip: u64,
    seed: u64,
    /// Each such FEN starts at the first move, with its clock at zero.
    drops_counters: bool,
    /// After so many, the openings start again, though the book has more.
    cycle: Option<u64>,
}

impl Openings {
    pub fn read(source: &Source) -> Result<Self, book::Error> {
        if source.path.metadata().is_ok_and(|metadata| metadata.len() > book::MAX_BYTES) {
            return Err(too_long("the file", book::MAX_BYTES).into());
        }
        let mut openings = Self { shuffle: source.shuffle, ..Self::default() };
        book::read(files::lines(&source.path)?, source.plies, |game, line| {
            Ok(openings.add(&game, line.is_some_and(|line| !line.contains("hmvc") && !line.contains("fmvn")))?)
        })?;
        Ok(Self { skip: source.skip % openings.book.len() as u64, ..openings })
    }

    /// The first position alone.
    pub fn start() -> Result<Self, TryReserveError> {
        let mut openings = Self::default();
        openings.add(&Game::default(), false).map(|()| openings)
    }

    /// Whether any opening has moves, and whether any starts after the first move.
    pub fn lengths(&self) -> (bool, bool) {
        (!self.moves.is_empty(), self.book.iter().any(|opening| !self.parts(opening).0.ends_with(b" 1")))
    }

    /// Whether it is a list of FENs in which a clock of the fifty moves has begun.
    pub fn has_clocks(&self) -> bool {
        let mut fens = self.book.iter().filter(|opening| opening.is_fen).map(|opening| self.parts(opening).0);
        fens.any(|fen| fen.rsplit(|&byte| byte == b' ').nth(1) != Some(b"0"))
    }

    pub fn count(&self) -> usize {
        self.book.len()
    }

    fn add(&mut self, game: &Game, is_fen: bool) -> Result<(), TryReserveError> {
        let fen = game.start().to_string();
        let fen = match self.book.last().filter(|last| self.parts(last).0 == fen.as_bytes()) {
            Some(last) => last.fen.clone(),
            None => append(&mut self.fens, fen.as_bytes())?,
        };
        let moves = append(&mut self.moves, game.moves())?;
        self.book.try_reserve(1).map(|()| self.book.push(Opening { fen, moves, is_fen }))
    }

    fn parts(&self, Opening { fen, moves, .. }: &Opening) -> (&[u8], &[Move]) {
        (&self.fens[fen.start as usize..fen.end as usize], &self.moves[moves.start as usize..moves.end as usize])
    }

    /// Tells this book from another, before it is shuffled. Stored files hold it, so it must not change.
    pub fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{} {}", self.shuffle, self.skip).as_bytes());
        for (fen, moves) in self.book.iter().map(|opening| self.parts(opening)) {
            hasher.update(fen);
            moves.iter().for_each(|mv| hasher.update(mv.to_string().as_bytes()));
        }
        hasher.finalize()
    }

    /// Settles all that is left to chance. Returns how many of the seed's numbers another runner takes for that.
    pub fn seed(&mut self, seed: u64, schedule: &Schedule) -> usize {
        let like = schedule.closely_like();
        self.seed = seed;
        self.drops_counters = like == Like::Cutechess;
        let is_cut = like == Like::Fastchess && self.book.len() > schedule.rounds as usize;
        self.cycle = is_cut.then_some(schedule.rounds.into());
        if !self.shuffle {
            return 0;
        }
        shuffle(&mut self.book, like, seed);
        self.book.len().saturating_sub(1)
    }

    /// A book that runs out starts again.
    pub fn get(&self, index: u64) -> Game {
        let index = self.cycle.map_or(index, |cycle| index % cycle);
        let Some(place) = index.wrapping_add(self.skip).checked_rem(self.book.len() as u64) else {
            return random(fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..) ^ index).fork());
        };
        let opening = &self.book[place as usize];
        let (fen, moves) = self.parts(opening);
        let fen = String::from_utf8_lossy(fen);
        let fen = fen.rsplitn(3, ' ').last().filter(|_| self.drops_counters && opening.is_fen).unwrap_or(&fen);
        let mut game = Game::new(fen.parse().expect("a position reads its own FEN"));
        moves.iter().for_each(|&mv| game.play_unchecked(mv));
        game
    }
}

/// Returns the place of the new items, which the limits of a book keep within 32 bits.
fn append<T: Copy>(all: &mut Vec<T>, items: &[T]) -> Result<Range<u32>, TryReserveError> {
    all.try_reserve(items.len())?;
    all.extend_from_slice(items);
    Ok((all.len() - items.len()) as u32..all.len() as u32)
}

/// Random moves that leave the material even: nothing has been taken, and nothing can be at once.
fn random(mut rng: fastrand::Rng) -> Game {
    loop {
        let mut game = Game::default();
        let is_capture = |game: &Game, mv: &Move| game.position().piece_on(mv.to()).is_some();
        for _ in 0..RANDOM_PLIES {
            let quiet: Vec<_> = game.position().legal_moves().into_iter().filter(|mv| !is_capture(&game, mv)).collect();
            rng.choice(quiet).inspect(|&mv| game.play_unchecked(mv));
        }
        if game.outcome().is_none() && !game.position().legal_moves().iter().any(|mv| is_capture(&game, mv)) {
            return game;
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;

    #[test]
    fn made_up_openings_vary_with_the_index_and_the_seed() {
        let openings =
            |seed| (0..100).map(move |index| Openings { seed, ..Openings::default() }.get(index).moves().to_vec());
        assert_eq!(openings(1).chain(openings(2)).chain(openings(1)).collect::<HashSet<_>>().len(), 200);
    }
}
