//! Lists of positions, one to a line: a FEN, an EPD record or UCI's `position` command, and any moves after it.
//!
//! ```
//! use crossroads::notation::{position_list, text::Lines};
//!
//! let mut lines = Lines::new("6/6/k3K1/6/6/6/6/6 w\n6/6 w\nposition startpos moves d2d4".as_bytes());
//! assert!(position_list::is_list(&mut lines));
//! let is_good: Vec<_> = position_list::read(lines).map(|entry| entry.is_ok()).collect();
//! assert_eq!(is_good, [true, false, true]);
//! ```

use std::io;

use super::epd::{self, Epd};
use super::text::{Line, Lines, excerpt};
use super::{START_FEN, shape};
use crate::rules::Game;

/// The most lines that are held in memory while looking for a file's first position or game.
const MAX_LINES_AHEAD: usize = 10_000;

/// One line of a list.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The line's number, counted from one.
    pub line: usize,
    /// The operand of EPD's `id`.
    pub id: Option<String>,
    /// The position, with any moves that follow it played.
    pub game: Game,
}

/// Why a list gives no position.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The list cannot be read any further.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A line is unusable. The next one may be good.
    #[error("line {number}: {cause}")]
    Line {
        /// The line's number, counted from one.
        number: usize,
        /// What is wrong with it.
        cause: String,
    },
}

/// Whether a position comes before any tag, comment or move of PGN. No line is used up.
pub fn is_list(lines: &mut Lines) -> bool {
    for ahead in 0..MAX_LINES_AHEAD {
        let Some(Line { text, .. }) = lines.peek(ahead) else { break };
        if !epd::has_content(text) {
            continue;
        }
        if is_position(text) {
            return true;
        }
        let first_word = text.split_whitespace().next().unwrap_or_default();
        if text.contains(['[', '{']) || shape::is_move_or_number(first_word) {
            break;
        }
    }
    false
}

/// Takes the lines of prose above the first position, such as the heading of a spreadsheet's column.
pub fn take_title(lines: &mut Lines) -> Vec<Line> {
    let length = epd::skip_preamble(lines, is_position);
    epd::content(lines.take(length)).flatten().collect()
}

/// Reads each line that is not blank or a comment.
pub fn read(lines: Lines) -> impl Iterator<Item = Result<Entry, Error>> {
    epd::content(lines).map(|line| {
        let line = line?;
        read_position(&line).map_err(|cause| Error::Line { number: line.number, cause })
    })
}

/// Whether a line gives a position. A board within a PGN tag or a comment does not count.
pub(super) fn is_position(line: &str) -> bool {
    let before_tags_and_comments = line.split(['[', '{', ';']).next().unwrap_or_default();
    let has_board = before_tags_and_comments.split_whitespace().any(shape::is_board);
    has_board || strip_word(without_command(line), "startpos").is_some()
}

/// What follows `word` and any colon, if `line` starts with that word in any letter case.
fn strip_word<'a>(line: &'a str, word: &str) -> Option<&'a str> {
    let (first, rest) = line.trim_start().split_at_checked(word.len())?;
    let is_whole = rest.is_empty() || rest.starts_with(|c: char| c.is_whitespace() || c == ':');
    (first.eq_ignore_ascii_case(word) && is_whole).then(|| rest.trim_start_matches(':'))
}

/// `line` without the words that lead up to a position in UCI or XBoard.
fn without_command(mut line: &str) -> &str {
    for word in ["position", "setboard", "fen"] {
        line = strip_word(line, word).unwrap_or(line);
    }
    line
}

/// Reads a FEN, an EPD record or UCI's `position` command, and any moves after it.
pub(super) fn read_position(line: &Line) -> Result<Entry, String> {
    let text = without_command(&line.text);
    let epd = match strip_word(text, "startpos") {
        Some(rest) => format!("{START_FEN} {rest}").parse::<Epd>(),
        None => text.parse(),
    };
    let epd = epd.map_err(|error| error.to_string())?;
    let id = epd.operands("id").map(|words| words.join(" "));
    let mut game = Game::new(epd.position);
    for operation in &epd.operations {
        if operation.opcode.eq_ignore_ascii_case(epd::MOVES) {
            play_moves(&mut game, &operation.operands)?;
        } else if operation.may_hide_moves() {
            return Err(format!("{} has moves after it: write `moves` to play them", excerpt(&operation.opcode)));
        }
    }
    Ok(Entry { line: line.number, id, game })
}

/// Plays a list of moves, which may have move numbers and a result.
fn play_moves(game: &mut Game, operands: &[String]) -> Result<(), String> {
    for word in operands.iter().flat_map(|operand| operand.split_whitespace()) {
        let san = shape::after_move_number(word).unwrap_or(word);
        if matches!(san, "" | "*" | "1-0" | "0-1" | "1/2-1/2") {
            continue;
        }
        let number = game.moves().len() + 1;
        let mv = game.position().parse_san(san).map_err(|error| format!("move {number}, {}: {error}", excerpt(san)))?;
        game.play_unchecked(mv);
    }
    Ok(())
}
