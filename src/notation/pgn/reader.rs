//! Reads games one at a time, checks every move, and goes on after a bad game.

use std::io::{self, Read};

use super::lexer::{Lexer, Token, read_result};
use super::{Record, Tags, Variation};
use crate::notation::text::{Lines, excerpt};
use crate::notation::{FenError, SanError};
use crate::rules::{GameResult, Position};

/// Variations are read, written and dropped by recursion.
const MAX_NESTING: usize = 100;
/// Tags are found by a scan.
const MAX_TAGS: usize = 1000;

/// Why a [`Reader`] has no game to give.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The input failed, and no game follows.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// One game is unusable, and the reader has moved on to the next.
    #[error(transparent)]
    Game(#[from] BadGame),
}

/// A game that cannot be read. It prints as `line 12: move 3... Nf9: illegal in this position`.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("line {line}: {fault}")]
pub struct BadGame {
    line: usize,
    fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
enum Fault {
    #[error("move {number} {text}: {cause}")]
    Move { number: String, text: String, cause: SanError },
    #[error("{0} is not a tag such as [White \"Name\"]")]
    Tag(String),
    #[error("the game has over {MAX_TAGS} tags")]
    Tags,
    #[error("FEN tag: {0}")]
    Fen(FenError),
    #[error("the variant is {0}, not crossroads")]
    Variant(String),
    #[error("a comment is never closed")]
    Comment,
    #[error("a variation is never closed")]
    Unclosed,
    #[error("a parenthesis is out of place")]
    Parenthesis,
    #[error("variations are nested over {MAX_NESTING} deep")]
    Nesting,
    #[error("the moves end in {0}, but the Result tag says {1}")]
    Result(GameResult, GameResult),
}

/// An iterator over the games of a PGN file, or of bare move lists.
///
/// A game ends at its result or at the next game's tags. One without tags also ends where the numbering starts again,
/// or, if it has no numbers, at a blank line before a move that can open a game.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    first_line: usize,
    tagged: bool,
    numbered: bool,
    has_moves: bool,
    has_result: bool,
    /// The line breaks that can part two games with neither tags nor numbers.
    gap: usize,
    /// What the search for the last game's remarks found of the next game.
    held: Vec<String>,
    held_fault: Option<BadGame>,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer, in UTF-8, UTF-16 or Latin-1 and with any line ending.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self::from_lines(Lines::new(source))
    }

    pub(crate) fn from_lines(lines: Lines<'a>) -> Self {
        Self {
            lexer: Lexer::new(lines),
            first_line: 0,
            tagged: false,
            numbered: false,
            has_moves: false,
            has_result: false,
            gap: 2,
            held: Vec::new(),
            held_fault: None,
        }
    }

    /// Takes each line of moves without tags or numbers for a game, as in a list of openings.
    pub(crate) fn one_game_a_line(self) -> Self {
        Self { gap: 1, ..self }
    }

    /// The line on which the last game began.
    pub fn line(&self) -> usize {
        self.first_line
    }

    /// Whether the last game's moves were followed by a result or `*`, as they are unless it was cut short.
    pub(crate) fn ended_in_result(&self) -> bool {
        self.has_result
    }

    fn read(&mut self) -> Result<Option<Record>, BadGame> {
        let mut record = Record::default();
        (self.tagged, self.numbered, self.has_moves, self.has_result) = Default::default();
        record.main_line.comments = std::mem::take(&mut self.held);
        self.held_fault.take().map_or(Ok(()), Err)?;
        if !self.header(&mut record)? {
            return Ok(None);
        }
        let last = self.variation(&mut record.main_line, record.start.clone(), 0).inspect_err(|_| self.skip_game())?;
        let tagged = record.tags.get("Result").and_then(|text| read_result(text.trim()));
        let result = match (last, tagged) {
            (Some(last), Some(tagged)) if last != tagged => Err(self.bad(Fault::Result(last, tagged))),
            _ => Ok(last.or(tagged)),
        };
        if self.has_result {
            self.remarks(record.main_line.last_comments());
        }
        record.result = result?;
        Ok(Some(record))
    }

    /// Reads the comments after a result. Those below a blank line, or without tags on a later line, are held for the
    /// next game if there is one.
    fn remarks(&mut self, remarks: &mut Vec<String>) {
        loop {
            match self.lexer.next() {
                Token::Comment(remark) if self.held.is_empty() && self.lexer.breaks <= self.tagged.into() => {
                    remarks.push(remark);
                }
                Token::Comment(comment) => self.held.push(comment),
                Token::UnclosedComment => return self.held_fault = Some(self.bad(Fault::Comment)),
                Token::End => return remarks.append(&mut self.held),
                _ => return self.lexer.unread(),
            }
        }
    }

    /// Reads up to the first move, and says whether there is a game.
    fn header(&mut self, record: &mut Record) -> Result<bool, BadGame> {
        let mut first_fault = None;
        loop {
            let token = self.lexer.next();
            if !self.tagged {
                self.first_line = self.lexer.line_number;
            }
            let fault = match token {
                Token::End if !self.tagged => return Ok(false),
                Token::Comment(comment) => {
                    record.main_line.comments.push(comment);
                    continue;
                }
                Token::UnclosedComment => return Err(self.bad(Fault::Comment)),
                Token::Tag(name, value) if !opens_another_game(&name, &record.tags) => {
                    add_tag(record, name, value).err()
                }
                Token::BadTag => Some(Fault::Tag(excerpt(self.lexer.text()))),
                _ => break,
            };
            self.tagged = true;
            first_fault = first_fault.or(fault.map(|fault| self.bad(fault)));
        }
        self.lexer.unread();
        first_fault.map_or(Ok(true), Err).inspect_err(|_| self.skip_game())
    }

    /// Reads moves up to the end of the variation, and returns the result that stands there.
    fn variation(
        &mut self,
        variation: &mut Variation,
        mut position: Position,
        depth: usize,
    ) -> Result<Option<GameResult>, BadGame> {
        let mut before = position.clone();
        let first_line = self.lexer.line_number;
        loop {
            let token = self.lexer.next();
            // Red's first move may repeat the number 1.
            let awaits_reply = position.fullmove_number() == 1 && self.lexer.breaks == 0 || depth > 0;
            if self.is_past_game(&token, awaits_reply) {
                self.lexer.unread();
                return if depth == 0 { Ok(None) } else { Err(BadGame { line: first_line, fault: Fault::Unclosed }) };
            }
            match (token, variation.plies.last_mut()) {
                (Token::Word, _) => {
                    self.has_moves = true;
                    let mv = position.parse_san(self.lexer.text()).map_err(|cause| self.bad_move(&position, cause))?;
                    before.clone_from(&position);
                    position.play_unchecked(mv);
                    variation.plies.push(mv.into());
                }
                (Token::Number(1..), _) => self.numbered = true,
                (Token::Comment(comment), Some(ply)) => ply.comments.push(comment),
                (Token::Comment(comment), None) => variation.comments.push(comment),
                (Token::Glyph(glyph), Some(ply)) => ply.glyphs.push(glyph),
                (Token::Open, _) if depth == MAX_NESTING => return Err(self.bad(Fault::Nesting)),
                (Token::Open, Some(ply)) => {
                    let mut alternative = Variation::default();
                    self.variation(&mut alternative, before.clone(), depth + 1)?;
                    ply.variations.push(alternative);
                }
                (Token::Close, _) if depth > 0 => return Ok(None),
                (Token::Result(result), _) if depth == 0 => {
                    self.has_result = true;
                    return Ok(result);
                }
                (Token::Open | Token::Close, _) => return Err(self.bad(Fault::Parenthesis)),
                (Token::UnclosedComment, _) => return Err(self.bad(Fault::Comment)),
                (Token::BadTag, _) => return Err(self.bad(Fault::Tag(excerpt(self.lexer.text())))),
                _ => {}
            }
        }
    }

    /// Whether `token` belongs to the next game. The number 1 does not where the caller expects it.
    fn is_past_game(&self, token: &Token, expects_one: bool) -> bool {
        match token {
            Token::End | Token::Tag(..) => true,
            Token::BadTag => self.lexer.breaks > 1,
            _ if self.tagged || !self.has_moves => false,
            Token::Number(1) => !expects_one && !self.lexer.numbers_a_reply(),
            Token::Word if !self.numbered && self.lexer.breaks >= self.gap => {
                self.gap == 1 || Position::default().parse_san(self.lexer.text()).is_ok()
            }
            _ => false,
        }
    }

    fn skip_game(&mut self) {
        loop {
            let token = self.lexer.next();
            if self.is_past_game(&token, self.lexer.breaks == 0) {
                return self.lexer.unread();
            }
            // A result may also close a variation, or be followed by remarks.
            if matches!(token, Token::Result(_)) && !self.tagged {
                return;
            }
        }
    }

    fn bad_move(&self, position: &Position, cause: SanError) -> BadGame {
        self.bad(Fault::Move { number: position.move_number(), text: excerpt(self.lexer.text()), cause })
    }

    fn bad(&self, fault: Fault) -> BadGame {
        BadGame { line: self.lexer.line_number, fault }
    }
}

/// Tags with no moves after them run into the next game's.
fn opens_another_game(name: &str, tags: &Tags) -> bool {
    name == "Event" && tags.get(name).is_some()
}

fn add_tag(record: &mut Record, name: String, value: String) -> Result<(), Fault> {
    if name.eq_ignore_ascii_case("FEN") {
        record.start = value.parse().map_err(Fault::Fen)?;
    } else if name.eq_ignore_ascii_case("Variant") {
        let letters = value.to_ascii_lowercase().replace(|c: char| !c.is_alphanumeric(), "");
        if !["", "crossroads", "crossroadschess", "dualchess", "fromposition"].contains(&letters.as_str()) {
            return Err(Fault::Variant(excerpt(&value)));
        }
    } else if record.tags.iter().len() >= MAX_TAGS {
        return Err(Fault::Tags);
    }
    record.tags.set(name, value);
    Ok(())
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.read();
        // A game that reached its result is whole, whatever befell the input after it.
        self.lexer
            .failure
            .take_if(|_| !self.has_result)
            .map_or_else(|| game.map_err(Error::Game), |error| Err(error.into()))
            .transpose()
    }
}
