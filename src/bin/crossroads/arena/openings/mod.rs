//! Where games begin.

mod balanced;
mod book;

use std::collections::HashMap;
use std::path::PathBuf;

use crossroads::notation::START_FEN;
use crossroads::notation::book::Error;
use crossroads::rules::Game;

use self::balanced::Balanced;
use self::book::Book;
use super::shuffle::Generator;

/// A file of openings, and how to use it.
#[derive(Clone, Debug)]
pub struct Source {
    pub path: PathBuf,
    pub is_shuffled: bool,
    /// Longer openings are cut to this length.
    pub plies: usize,
    /// How many to pass over at first.
    pub skip: u64,
    /// An opening that is a plain FEN starts at the first move, with its clock at zero.
    pub resets_counters: bool,
}

#[derive(Default)]
pub struct Openings {
    book: Book,
    is_shuffled: bool,
    skip: u64,
    /// It lengthens the lines of the built-in book, so that they never come round again. A user's book has none.
    balanced: Option<Balanced>,
    /// After so many, the openings start again, though the book has more.
    pub limit: Option<u64>,
    /// The openings that a resumed run takes from its stored games, by index.
    pinned: HashMap<u64, Game>,
}

impl Openings {
    pub fn read(source: &Source) -> Result<Self, Error> {
        let mut book = Book::read(&source.path, source.plies)?;
        book.resets_counters = source.resets_counters;
        Ok(Self { skip: source.skip % book.count(), book, is_shuffled: source.is_shuffled, ..Self::default() })
    }

    /// Balanced openings without end.
    pub fn balanced() -> Self {
        Self { book: Book::from_text(balanced::BOOK), balanced: Some(Balanced::default()), ..Self::default() }
    }

    /// The start position alone.
    pub fn start_position() -> Self {
        Self { book: Book::from_text(START_FEN), ..Self::default() }
    }

    /// Tells these openings from others, before they are shuffled. Stored runs hold it, so it must not change.
    pub fn checksum(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{} {}", self.is_shuffled, self.skip).as_bytes());
        if self.balanced.is_none() {
            self.book.hash_into(&mut hasher);
        }
        hasher.finalize()
    }

    /// Shuffles the book, unless it is to be played in order. Returns how many random numbers that took.
    pub fn shuffle(&mut self, generator: Generator, seed: u64) -> u64 {
        match &mut self.balanced {
            Some(balanced) => balanced.seed = seed,
            None if self.is_shuffled => {}
            None => return 0,
        }
        self.book.shuffle(generator, seed);
        self.book.count() - 1
    }

    /// How many openings there are before they come round again, if they do.
    pub fn count(&self) -> Option<u64> {
        let count = self.book.count().min(self.limit.unwrap_or(u64::MAX));
        self.balanced.is_none().then_some(count)
    }

    /// Makes `game` the opening with this index, whatever the book has there.
    pub fn pin(&mut self, index: u64, game: Game) {
        self.pinned.insert(index, game);
    }

    pub fn pinned(&self, index: u64) -> Option<&Game> {
        self.pinned.get(&index)
    }

    pub fn get(&mut self, index: u64) -> Game {
        if let Some(game) = self.pinned(index) {
            return game.clone();
        }
        let count = self.count().unwrap_or(self.book.count());
        let line = self.book.get(index % count + self.skip);
        match &mut self.balanced {
            Some(balanced) => balanced.get(index, line, index / count),
            None => line,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use crossroads::{Limits, Score, Searcher};

    use super::*;

    #[test]
    fn the_balanced_openings_never_come_round_again() {
        let mut openings = Openings::balanced();
        openings.shuffle(Generator::Wyrand, 1);
        let later_laps = (1..20).flat_map(|lap| (0..5).map(move |place| 1000 * lap + place));
        let keys: HashSet<_> = (0..1000).chain(later_laps).map(|index| openings.get(index).position().key()).collect();
        assert_eq!(keys.len(), 1095);
    }

    /// The start position is worth about a pawn to White.
    #[test]
    fn the_balanced_openings_are_level_on_the_first_pass_and_on_later_ones() {
        const COUNT: i32 = 50;
        let mut openings = Openings::balanced();
        openings.shuffle(Generator::Wyrand, 1);
        let mut searcher = Searcher::with_hash(1).unwrap();
        for first in [0, 5000] {
            let mut total_lead = 0;
            for index in (first..).take(COUNT as usize) {
                let score = searcher.search(&openings.get(index), &Limits::nodes(2000)).unwrap().score();
                let Score::Centipawns(score) = score else { panic!("opening {index} is decided") };
                total_lead += score.abs();
            }
            assert!(total_lead / COUNT < 70, "the better side leads by {} on average", total_lead / COUNT);
        }
    }
}
