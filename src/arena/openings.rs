//! Where games begin: a book in PGN, EPD or FEN, or random moves.

use std::io;
use std::path::PathBuf;

use crate::board::Position;
use crate::game::{Game, pgn};
use crate::text::{Line, Lines, excerpt};
use crate::types::Move;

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

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error(transparent)]
    Pgn(#[from] pgn::Error),
    #[error("line {0}: {1}")]
    Line(usize, String),
    #[error("it holds no opening")]
    Empty,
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
    /// The content tells the format: a first line that looks like a board begins a list of positions.
    pub fn read(source: &Source) -> Result<Self, Error> {
        let mut book = Vec::new();
        let mut add = |line: usize, whole: Game| {
            let mut game = Game::new(whole.start().clone());
            let mut moves = whole.moves().iter().take(source.plies);
            while game.outcome().is_none() {
                let Some(&mv) = moves.next() else {
                    book.push((game.start().to_string().into(), game.moves().into()));
                    return Ok(());
                };
                game.play_unchecked(mv);
            }
            Err(Error::Line(line, "the game is over within the opening; plies=N takes only its start".into()))
        };
        let mut lines = Lines::open(&source.path)?;
        let first = lines.find(|line| line.as_ref().map_or(true, has_content)).ok_or(Error::Empty)??;
        let is_board = |word: &str| word.matches('/').count() >= 3;
        let is_list =
            first.text.split(['[', '{', ';']).next().is_some_and(|text| text.split_whitespace().any(is_board));
        lines.unread(first);
        if is_list {
            for line in lines.filter(|line| line.as_ref().map_or(true, has_content)) {
                let Line { number, text } = line?;
                add(number, read_position(&text).map_err(|cause| Error::Line(number, cause))?)?;
            }
        } else {
            let mut reader = pgn::Reader::new(lines).one_game_a_line();
            while let Some(record) = reader.next() {
                add(reader.line(), record?.game())?;
            }
        }
        if book.is_empty() {
            return Err(Error::Empty);
        }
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

fn has_content(line: &Line) -> bool {
    let text = line.text.trim_start();
    !(text.is_empty() || text.starts_with(['#', '%', ';']) || text.starts_with("//"))
}

/// Reads a FEN or an EPD record, with or without UCI's `position fen` before it and `moves` after it.
fn read_position(line: &str) -> Result<Game, String> {
    let line = line.trim().trim_matches(['"', '\'', ',']);
    let line = line.split_once(" #").map_or(line, |(before, _)| before);
    let (head, operations) = line.split_once(';').unwrap_or((line, ""));
    let words: Vec<_> = head.split_whitespace().skip_while(|word| matches!(*word, "position" | "fen")).collect();
    let is_field = |index: usize, word: &str| {
        let stray = word.chars().all(|c| "KQkq".contains(c)) || matches!(word.as_bytes(), [b'a'..=b'h', b'3' | b'6']);
        word != "moves" && (index < 2 || index < 4 && stray || !word.starts_with(char::is_alphabetic))
    };
    let (fields, rest) = words.split_at((0..).zip(&words).take_while(|&(index, word)| is_field(index, word)).count());

    let mut fen = fields.join(" ");
    let rest = rest.join(" ");
    let operand =
        |opcode| operations.split(';').chain([rest.as_str()]).find_map(|text| text.trim().strip_prefix(opcode));
    if fields.len() == 4 && fields[3].parse::<u32>().is_err() {
        fen += &format!(" {} {}", operand("hmvc ").unwrap_or("0"), operand("fmvn ").unwrap_or("1"));
    }
    let mut game = Game::new(fen.parse::<Position>().map_err(|error| error.to_string())?);
    for (number, text) in (1..).zip(operand("moves ").unwrap_or_default().split_whitespace()) {
        let mv =
            game.position().parse_san(text).map_err(|error| format!("move {number}, {}: {error}", excerpt(text)))?;
        game.play_unchecked(mv);
    }
    Ok(game)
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
    fn positions_are_read_in_every_common_dress() {
        let board = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB";
        for (before, after, expected) in [
            ("", "", "w - - 0 1 []"),
            ("\"", " b - - 3 9\"", "b - - 3 9 []"),
            ("", " b - - bm c5; id \"x\"; hmvc 4; fmvn 7;", "b - - 4 7 []"),
            ("", " w KQkq - 1 2 ;D1 12 ;D2 144", "w - - 1 2 []"),
            ("", " w c0 \"x\";", "w - - 0 1 []"),
            ("position fen ", " w moves d2d4 c5 # why", "w - - 0 1 [d2d4, c7c5]"),
        ] {
            let game = read_position(&format!("{before}{board}{after}")).unwrap();
            assert_eq!(format!("{} {:?}", game.start(), game.moves()), format!("{board} {expected}"));
        }
    }

    #[test]
    fn made_up_openings_vary_with_the_index_and_the_seed() {
        let openings =
            |seed| (0..100).map(move |index| Openings { seed, ..Openings::default() }.get(index).moves().to_vec());
        assert_eq!(openings(1).chain(openings(2)).chain(openings(1)).collect::<HashSet<_>>().len(), 200);
    }
}
