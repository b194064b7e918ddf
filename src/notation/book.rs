//! Opening books: games in PGN, or a list of positions in EPD or FEN.

use std::io;

use super::epd::{self, Epd};
use super::pgn;
use super::text::{Line, Lines, excerpt};
use crate::rules::Game;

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

/// Hands each opening to `add`, cut to `plies`. There is at least one.
///
/// The content tells the format: a first line that looks like a board begins a list of positions.
pub fn read(mut lines: Lines, plies: usize, mut add: impl FnMut(Game)) -> Result<(), Error> {
    let mut count = 0;
    let mut add = |line: usize, whole: Game| {
        let over = || Error::Line(line, "the game is over within the opening; plies=N takes only its start".into());
        count += 1;
        opening(&whole, plies).map(&mut add).ok_or_else(over)
    };
    let has_content = |line: &io::Result<Line>| line.as_ref().map_or(true, |line| epd::has_content(&line.text));

    let first = lines.find(has_content).ok_or(Error::Empty)??;
    let is_board = |word: &str| word.matches('/').count() >= 3;
    let is_list = first.text.split(['[', '{', ';']).next().is_some_and(|text| text.split_whitespace().any(is_board));
    lines.unread(first);
    if is_list {
        for line in lines.filter(has_content) {
            let Line { number, text } = line?;
            add(number, read_position(&text).map_err(|cause| Error::Line(number, cause))?)?;
        }
    } else {
        let mut reader = pgn::Reader::from_lines(lines).one_game_a_line();
        while let Some(record) = reader.next() {
            add(reader.line(), record?.replay())?;
        }
    }
    if count == 0 { Err(Error::Empty) } else { Ok(()) }
}

/// The first `plies` of a game, unless it ends within them.
fn opening(whole: &Game, plies: usize) -> Option<Game> {
    let mut game = Game::new(whole.start().clone());
    let mut moves = whole.moves().iter().take(plies);
    while game.outcome().is_none() {
        let Some(&mv) = moves.next() else { return Some(game) };
        game.play_unchecked(mv);
    }
    None
}

/// Reads a FEN or an EPD record, with or without UCI's `position fen` before it and `moves` after it.
fn read_position(line: &str) -> Result<Game, String> {
    let line = ["position ", "fen "].iter().fold(line, |line, word| line.trim().strip_prefix(word).unwrap_or(line));
    let epd = line.parse::<Epd>().map_err(|error| error.to_string())?;
    let mut game = Game::new(epd.position.clone());
    for (number, text) in (1..).zip(epd.operands("moves").unwrap_or_default()) {
        let mv =
            game.position().parse_san(text).map_err(|error| format!("move {number}, {}: {error}", excerpt(text)))?;
        game.play_unchecked(mv);
    }
    Ok(game)
}

#[cfg(test)]
mod tests {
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
}
