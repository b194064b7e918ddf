//! Where games begin: a book in PGN, EPD or FEN, or random moves.

use std::path::PathBuf;

use crate::app::files;
use crate::notation::book;
use crate::rules::{Game, Move};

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

/// A FEN and moves, which is far smaller than a game: books have millions.
type Opening = (Box<str>, Box<[Move]>);

/// The default has no book, and makes its openings up.
#[derive(Default)]
pub struct Openings {
    book: Vec<Opening>,
    shuffle: bool,
    skip: u64,
    seed: u64,
}

impl Openings {
    pub fn read(source: &Source) -> Result<Self, book::Error> {
        let mut book = Vec::new();
        book::read(files::lines(&source.path)?, source.plies, |game| {
            book.push((game.start().to_string().into(), game.moves().into()));
        })?;
        Ok(Self { skip: source.skip % book.len() as u64, book, shuffle: source.shuffle, seed: 0 })
    }

    /// Tells this book from another, before it is shuffled. Stored files hold it, so it must not change.
    pub fn fingerprint(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        hasher.update(format!("{} {}", self.shuffle, self.skip).as_bytes());
        for (fen, moves) in &self.book {
            hasher.update(fen.as_bytes());
            moves.iter().for_each(|mv| hasher.update(mv.to_string().as_bytes()));
        }
        hasher.finalize()
    }

    /// Settles all that is left to chance.
    pub fn seed(&mut self, seed: u64) {
        self.seed = seed;
        if self.shuffle {
            fastrand::Rng::with_seed(seed).shuffle(&mut self.book);
        }
    }

    /// A book that runs out starts again.
    pub fn get(&self, index: u64) -> Game {
        let Some(place) = index.wrapping_add(self.skip).checked_rem(self.book.len() as u64) else {
            return random(fastrand::Rng::with_seed(fastrand::Rng::with_seed(self.seed).u64(..) ^ index).fork());
        };
        let (fen, moves) = &self.book[place as usize];
        let mut game = Game::new(fen.parse().expect("a position reads its own FEN"));
        moves.iter().for_each(|&mv| game.play_unchecked(mv));
        game
    }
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
