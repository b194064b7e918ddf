//! Opening books: games in PGN, or a list of positions in EPD or FEN.

use std::io;

use super::position_list::{is_position, read_position};
use super::text::Lines;
use super::{epd, pgn};
use crate::rules::Game;

/// The longest book that is read.
pub const MAX_BYTES: u64 = 512 << 20;
const MAX_OPENINGS: usize = 5_000_000;

/// Why a book cannot be used.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The book cannot be read, or is too long.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A game in a book in PGN is faulty.
    #[error(transparent)]
    Pgn(#[from] pgn::Error),
    /// An opening is unusable.
    #[error("line {number}: {cause}")]
    Line {
        /// The line on which the opening starts, counted from one.
        number: usize,
        /// What is wrong with it.
        cause: String,
    },
    /// The book has no opening at all.
    #[error("it holds no opening")]
    Empty,
}

/// Reads a book, and calls `add` with the first `plies` of each opening. If the book is a list of positions, `add` also
/// gets the text of the opening's line.
///
/// A book is a list of positions if a board or a `position` command comes first after any title, and otherwise is PGN.
///
/// ```
/// use crossroads::notation::{book, text::Lines};
///
/// let mut lengths = Vec::new();
/// book::read(Lines::new("d3 c6 e3\nd4".as_bytes()), 2, |opening, _| {
///     lengths.push(opening.moves().len());
///     Ok(())
/// })?;
/// assert_eq!(lengths, [2, 1]);
/// # Ok::<(), book::Error>(())
/// ```
pub fn read(
    lines: Lines,
    plies: usize,
    mut add: impl FnMut(Game, Option<&str>) -> io::Result<()>,
) -> Result<(), Error> {
    let mut count = 0;
    let mut check_and_add = |number: usize, whole: Game, text: Option<&str>| {
        count += 1;
        if count > MAX_OPENINGS {
            return Err(Error::Line { number, cause: format!("the book has over {MAX_OPENINGS} openings") });
        }
        let Some(opening) = opening(&whole, plies) else {
            let cause = "the game is over within the opening; plies=N takes only its start".into();
            return Err(Error::Line { number, cause });
        };
        Ok(add(opening, text)?)
    };

    let mut lines = lines.at_most(MAX_BYTES);
    let title_lines = epd::skip_preamble(&mut lines, is_position);
    if lines.peek(title_lines).is_some_and(|line| is_position(&line.text)) {
        for line in epd::content(lines.skip(title_lines)) {
            let line = line?;
            let entry = read_position(&line).map_err(|cause| Error::Line { number: line.number, cause })?;
            check_and_add(line.number, entry.game, Some(&line.text))?;
        }
    } else {
        let mut reader = pgn::Reader::from_lines(lines).one_game_a_line();
        while let Some(record) = reader.next() {
            check_and_add(reader.line(), record?.replay(), None)?;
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

#[cfg(test)]
mod tests {
    use super::*;

    const BOARD: &str = "bknhcv/pppooo/6/6/6/6/OOOPPP/VCHNKB";

    /// The openings of a book in which `@` stands for the starting board, or else its error.
    fn openings(text: &str) -> String {
        let mut found = Vec::new();
        let result = read(Lines::new(text.replace('@', BOARD).as_bytes()), usize::MAX, |game, _| {
            found.push(format!("{} {:?}", game.start(), game.moves()).replace(&format!("{BOARD} "), ""));
            Ok(())
        });
        result.map_or_else(|error| error.to_string(), |()| found.join("; "))
    }

    #[test]
    fn positions_are_read_in_every_common_form() {
        for (line, expected) in [
            ("@", "w - - 0 1 []"),
            ("\"@ b - - 3 9\"", "b - - 3 9 []"),
            ("@ b - - bm c5; id \"x\"; hmvc 4; fmvn 7;", "b - - 4 7 []"),
            ("@ w KQkq - 1 2 ;D1 12 ;D2 144", "w - - 1 2 []"),
            ("@ w c0 \"x\"; c3 \"d4\"; c4 best moves here; d3 1995", "w - - 0 1 []"),
            ("@ w - - id \"a; moves d2d3\"; c0 “b; moves d4”; c1 \"\\\"; moves e3\";", "w - - 0 1 []"),
            ("@ w - - name \"d4 c5\"", "w - - 0 1 []"),
            ("position startpos", "w - - 0 1 []"),
            ("@ b - - 0 1 c6", "b - - 0 1 [c7c6]"),
            ("@ b - - 0 1 1... c6 2. d3", "b - - 0 1 [c7c6, d2d3]"),
            ("@ w e3", "w - - 0 1 [e2e3]"),
        ] {
            assert_eq!(openings(line), expected, "{line}");
        }
    }

    #[test]
    fn the_moves_after_a_position_are_played() {
        for line in [
            "@ w - - 0 1 d2d3 c7c6",
            "@ w - - 0 1 Moves d2d3 c7c6",
            "@ w - - d3 c6",
            "@ w - - 0 1 D3 C6",
            "@ d2d3 c7c6",
            "@ w - - 0 1 1.d3 c6 *",
            "@ w - - 0 1 ; 1) d3 c6",
            "\"@ w - - 0 1\",\"d3 c6\"",
            "@ w - - id \"x\" moves: d3, c6",
            "position fen @ w moves d2d3 c6 # why",
            "Position startpos moves d2d3 c7c6",
            "startpos d2d3 c7c6",
            "FEN: @ w - - 0 1 moves \"d3 c6\";",
        ] {
            assert_eq!(openings(line), "w - - 0 1 [d2d3, c7c6]", "{line}");
        }
    }

    #[test]
    fn each_line_is_an_opening_of_its_own() {
        for book in [
            "{first} d3 c6\n{second} e3 b6",
            "1. d3 c6\ne3 b6",
            "d3 c6 # solid\n1. e3 b6 // sharp",
            "1. d3\nc6 {x}\n{y}\n1) e3\nb6",
            "My book\n=======\n\nd3 c6\ne3 b6",
            "Replies to d4\n# note\nposition startpos moves d2d3 c7c6\n@ w e3 b6",
            "fen,moves\n@ w,d3 c6\n@ w,e3 b6",
            "```\nd3 c6\ne3 b6\n```",
            "```\n@ w d3 c6\n@ w e3 b6\n```",
        ] {
            assert_eq!(openings(book), "w - - 0 1 [d2d3, c7c6]; w - - 0 1 [e2e3, b7b6]", "{book}");
        }
        for book in
            ["[FEN \"@ w\"]\n[FEN \"@ b\"]", "Title\n[SetUp \"1\"] [FEN \"@ w\"]\n\n[SetUp \"1\"] [FEN \"@ b\"]"]
        {
            assert_eq!(openings(book), "w - - 0 1 []; b - - 0 1 []", "{book}");
        }
    }

    #[test]
    fn what_may_be_an_opening_is_never_passed_over() {
        for (book, error) in [
            ("@ w - - 0 1 d2d5", "line 1: move 1, d2d5: illegal"),
            ("@ w - - 0 1 line d3 c6", "line 1: line has moves after it"),
            ("@ w\nnot a position\n@ b", "line 2: the board has 1 ranks"),
            ("d3 c6\nnot an opening\ne3 b6", "line 2: move 1. not:"),
            ("dd9 c6\ne3 b6", "line 1: move 1. dd9:"),
            ("d3 c6 *\n12", "line 2: there are neither tags nor moves"),
            ("Only a title", "line 1: move 1. Only:"),
        ] {
            assert!(openings(book).starts_with(error), "{book}: {}", openings(book));
        }
    }
}
