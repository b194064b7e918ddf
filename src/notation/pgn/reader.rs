//! Reads games one at a time, checks every move, and continues after a bad game.

use std::io::Read;
use std::mem::take;

use super::error::{BadGame, Error, Fault};
use super::lexer::Lexer;
use super::record::{Record, Variation};
use super::token::Token;
use super::{header, limits};
use crate::notation::text::{Lines, excerpt};
use crate::rules::{Color, GameResult, Move, Position};

/// The line breaks that make a blank line.
const BLANK_LINE: usize = 2;

/// An iterator over the games of a PGN file, or of bare move lists.
///
/// A game ends at its result, at the next game's tags, where the numbering starts again, or at a blank line before an
/// unnumbered move that can open a game. A title above a game becomes a comment before its first move.
///
/// A [`Ply`](super::Ply) holds only real moves, so a null move and the rest of its variation become a comment.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    first_line: usize,
    seen: Seen,
    one_game_a_line: bool,
    /// Comments that may be the next game's, as they stand apart from this one.
    held: Vec<String>,
    /// A fault found after the last game's result, which is the next game's.
    held_fault: Option<BadGame>,
    /// Whether a game had the same tag twice, with different values.
    has_dropped_tag: bool,
}

/// What has been read of the current game so far.
#[derive(Default)]
struct Seen {
    tags: bool,
    numbers: bool,
    /// The moves of the main line.
    plies: usize,
    /// The moves of the main line and all variations.
    moves: usize,
    result: bool,
    /// The last token, comments aside, was a number or an opening parenthesis.
    awaits_move: bool,
}

impl<'a> Reader<'a> {
    /// Reads from `source`, which needs no buffer, in any encoding that [`Lines`] reads and with any line ending.
    pub fn new(source: impl Read + Send + 'a) -> Self {
        Self::from_lines(Lines::new(source))
    }

    /// Reads from lines that the caller has opened, perhaps with a limit set by [`Lines::at_most`].
    pub fn from_lines(lines: Lines<'a>) -> Self {
        Self {
            lexer: Lexer::new(lines),
            first_line: 0,
            seen: Seen::default(),
            one_game_a_line: false,
            held: Vec::new(),
            held_fault: None,
            has_dropped_tag: false,
        }
    }

    /// Lets a line break separate two games as a blank line does, as in a list of openings.
    pub(crate) fn one_game_a_line(self) -> Self {
        Self { one_game_a_line: true, ..self }
    }

    /// The line on which the last game began.
    pub fn line(&self) -> usize {
        self.first_line
    }

    /// Whether the last game's moves were followed by a result or `*`, as they are unless it was cut short.
    pub fn ended_in_result(&self) -> bool {
        self.seen.result
    }

    /// Whether the records so far hold all of the text. A record drops lines that start with `%` or `#`, rules such as
    /// `-----`, and the earlier value of a repeated tag.
    pub fn has_kept_all(&self) -> bool {
        !self.lexer.has_skipped && !self.has_dropped_tag
    }

    /// Reads the next game, or skips it if it is faulty.
    fn read_game(&mut self) -> Result<Option<Record>, BadGame> {
        let mut record = Record::default();
        self.seen = Seen::default();
        self.lexer.begin_game();
        record.main_line.comments = take(&mut self.held);

        let has_game = self.read_header(&mut record).inspect_err(|_| self.skip_game())?;
        if !has_game {
            return Ok(None);
        }
        let start = record.start.clone();
        let after_moves = self.read_variation(&mut record.main_line, start, 0).inspect_err(|_| self.skip_game())?;

        // A fault in the result is returned last, so that the reader has moved on to the next game.
        let result = header::result(&record.tags, after_moves).map_err(|fault| match fault {
            Fault::ResultsDiffer { .. } => self.fault_here(fault),
            _ => self.fault_of_game(fault),
        });
        if self.seen.result {
            self.read_after_result(record.main_line.last_comments(), after_moves);
        } else if !self.seen.tags && self.seen.plies == 0 {
            return Err(self.fault_of_game(Fault::Empty));
        }
        record.result = result?;
        Ok(Some(record))
    }

    /// Reads up to the first move, and returns whether there is a game.
    fn read_header(&mut self, record: &mut Record) -> Result<bool, BadGame> {
        if let Some(bad_game) = self.held_fault.take() {
            return Err(bad_game);
        }
        // The tags after a faulty one are read too, or they would pass for the next game's.
        let mut first_fault = None;
        loop {
            let token = if self.seen.tags { self.lexer.next() } else { self.lexer.next_or_title(0) };
            if !self.seen.tags {
                self.first_line = self.lexer.line_number;
            }
            let is_apart = self.is_below_blank_line();
            let fault = match token {
                Token::End if !self.seen.tags => return Ok(false),
                Token::Comment(comment) => {
                    record.main_line.comments.push(comment);
                    continue;
                }
                Token::BadComment(fault) => return Err(self.fault_here(fault)),
                Token::Tag { name, value } if !header::opens_another_game(&record.tags, &name, &value, is_apart) => {
                    self.has_dropped_tag |= record.tags.get(&name).is_some_and(|old| old != value);
                    header::add_tag(record, name, value).err()
                }
                Token::BadTag(fault) => Some(fault),
                _ => break,
            };
            self.seen.tags = true;
            if first_fault.is_none() {
                first_fault = fault.map(|fault| self.fault_here(fault));
            }
        }
        self.lexer.unread();
        if let Some(bad_game) = first_fault {
            return Err(bad_game);
        }
        header::rename_red(&mut record.tags).map_err(|fault| self.fault_of_game(fault))?;
        record.start = record.start.clone().with_rules(record.tags.rules());
        Ok(true)
    }

    /// Reads moves up to the end of the variation, and returns the result that stands there. The main line has depth 0.
    fn read_variation(
        &mut self,
        variation: &mut Variation,
        mut position: Position,
        depth: usize,
    ) -> Result<Option<GameResult>, BadGame> {
        let is_main_line = depth == 0;
        let unclosed = BadGame { line: self.lexer.line_number, fault: Fault::UnclosedVariation };
        // A variation replaces the last move, so it starts from the position before that.
        let mut before_last_move = position.clone();
        loop {
            let may_be_over = is_main_line && self.seen.plies > 0;
            let token = if may_be_over { self.lexer.next_or_title(BLANK_LINE) } else { self.lexer.next() };
            if let Token::Comment(comment) = token {
                if may_be_over && self.stands_apart() {
                    self.held.push(comment);
                } else {
                    variation.last_comments().push(comment);
                }
                continue;
            }
            let is_past_game = self.is_past_game(&token, Some(&position), depth);
            // The held comments are this game's after all, unless another game follows them.
            if !is_past_game || token == Token::End {
                variation.last_comments().append(&mut self.held);
            }
            if is_past_game {
                self.lexer.unread();
                return if is_main_line { Ok(None) } else { Err(unclosed) };
            }
            let awaited_move = self.seen.awaits_move;
            self.seen.count(&token, depth);
            match (token, variation.plies.last_mut()) {
                (Token::Word, last_ply) => {
                    self.check_length()?;
                    let is_loose_check_sign = last_ply.is_some() && matches!(self.lexer.text(), "+" | "++" | "#");
                    if !is_loose_check_sign {
                        let mv = self.parse_move(&position)?;
                        before_last_move.clone_from(&position);
                        position.play_unchecked(mv);
                        variation.plies.push(mv.into());
                    }
                }
                (Token::NullMove, _) if is_main_line => {
                    return Err(self.fault_here(Fault::NullMove(position.move_number())));
                }
                (Token::NullMove, _) => {
                    let Some(rest) = self.rest_of_variation() else { return Err(unclosed) };
                    variation.last_comments().push(format!("{} --{rest}", position.move_number()));
                    return Ok(None);
                }
                (Token::Glyph(glyph), Some(ply)) => ply.glyphs.push(glyph),
                (Token::Open, _) if depth == limits::NESTING => return Err(self.fault_here(Fault::Nesting)),
                (Token::Open, Some(ply)) => {
                    let mut alternative = Variation::default();
                    self.read_variation(&mut alternative, before_last_move.clone(), depth + 1)?;
                    if alternative.plies.is_empty() {
                        ply.comments.append(&mut alternative.comments);
                    } else {
                        ply.variations.push(alternative);
                    }
                }
                (Token::Close, _) if !is_main_line => return Ok(None),
                // This parenthesis is part of a move number, as in `1.) d4`.
                (Token::Close, _) if awaited_move => self.seen.awaits_move = true,
                (Token::Result(result), _) if is_main_line => return Ok(result),
                (Token::Open | Token::Close, _) => return Err(self.fault_here(Fault::Parenthesis)),
                (Token::BadComment(fault) | Token::BadTag(fault), _) => return Err(self.fault_here(fault)),
                _ => {}
            }
        }
    }

    fn check_length(&self) -> Result<(), BadGame> {
        if self.seen.plies > limits::PLIES {
            return Err(self.fault_here(Fault::Plies));
        }
        if self.seen.moves > limits::MOVES {
            return Err(self.fault_here(Fault::Moves));
        }
        Ok(())
    }

    /// Reads the last token as a move in `position`.
    fn parse_move(&self, position: &Position) -> Result<Move, BadGame> {
        let text = self.lexer.text();
        position.parse_san(text).map_err(|cause| {
            self.fault_here(Fault::Move { number: position.move_number(), text: excerpt(text), cause })
        })
    }

    /// The rest of a variation as unchecked text, or `None` if it is never closed.
    fn rest_of_variation(&mut self) -> Option<String> {
        let mut text = String::new();
        let mut depth = 1;
        self.seen.awaits_move = false;
        loop {
            let token = self.lexer.next();
            if self.is_past_game(&token, None, depth) {
                self.lexer.unread();
                return None;
            }
            depth = depth_after(&token, depth);
            if depth == 0 {
                return Some(text);
            }
            match token {
                Token::Comment(comment) => text.extend([" (", &comment, ")"]),
                Token::BadComment(_) => return None,
                _ => text.extend([" ", self.lexer.text().trim_end()]),
            }
        }
    }

    /// Adds the comments after a result to `comments`, but holds those that stand apart for the next game, if any.
    fn read_after_result(&mut self, comments: &mut Vec<String>, result: Option<GameResult>) {
        loop {
            match self.lexer.next_or_title(0) {
                Token::Comment(comment) if self.stands_apart() => self.held.push(comment),
                Token::Comment(comment) => comments.push(comment),
                // Some write the result twice on a line, as in `1-0 (1-0)`.
                Token::Result(again) if self.lexer.breaks == 0 && (again.is_none() || again == result) => {}
                Token::BadComment(fault) => {
                    self.held_fault = Some(self.fault_here(fault));
                    return;
                }
                Token::End => {
                    comments.append(&mut self.held);
                    return;
                }
                _ => {
                    self.lexer.unread();
                    return;
                }
            }
        }
    }

    /// Whether the last token is below a blank line or, in a game without tags, on a later line.
    fn stands_apart(&self) -> bool {
        let min_breaks = if self.seen.tags { BLANK_LINE } else { 1 };
        self.lexer.breaks >= min_breaks
    }

    fn is_below_blank_line(&self) -> bool {
        self.lexer.breaks >= BLANK_LINE
    }

    /// Whether `token` belongs to the next game. After a fault, the position is not known.
    fn is_past_game(&self, token: &Token, position: Option<&Position>, depth: usize) -> bool {
        let may_be_over = self.seen.plies > 0 && !self.seen.awaits_move;
        match token {
            Token::End | Token::Tag { .. } => true,
            Token::BadTag(_) => self.is_below_blank_line(),
            Token::Number { value: 1, reply: false } => may_be_over && self.number_one_opens_game(position, depth),
            Token::Word => may_be_over && depth == 0 && self.word_opens_game(position),
            _ => false,
        }
    }

    /// Whether the last token, the move number 1, starts another game.
    fn number_one_opens_game(&self, position: Option<&Position>, depth: usize) -> bool {
        if depth > 0 {
            return self.is_below_blank_line();
        }
        let Some(position) = position else { return self.stands_apart() };
        // Some people give the second ply the number 1 too, so there the move after the number decides.
        if self.seen.plies == 1 || position.fullmove_number() == 1 {
            let Some(word) = self.lexer.next_word() else { return false };
            return is_first_move(word) && (self.is_below_blank_line() || position.parse_san(word).is_err());
        }
        // A bare 1 at the end is what is left of a result that was cut short.
        self.lexer.text().len() > 1
    }

    /// Whether the last token, a move without a number, starts another game.
    fn word_opens_game(&self, position: Option<&Position>) -> bool {
        let Seen { tags, numbers, .. } = self.seen;
        let starts_line_of_list = self.one_game_a_line && self.lexer.breaks > 0 && (numbers || !tags);
        if starts_line_of_list && !numbers {
            return true;
        }
        if !starts_line_of_list && !self.is_below_blank_line() {
            return false;
        }
        // In a numbered game, only the second player's move goes without a number.
        let word = self.lexer.text();
        let is_legal_reply =
            |position: &Position| position.side_to_move() == Color::Black && position.parse_san(word).is_ok();
        let is_reply = numbers && position.is_none_or(is_legal_reply);
        is_first_move(word) && !is_reply
    }

    /// Moves past the rest of a faulty game.
    fn skip_game(&mut self) {
        let mut depth = 0;
        self.seen.awaits_move = false;
        while !self.seen.result {
            let token = self.lexer.next();
            if self.is_past_game(&token, None, depth) {
                self.lexer.unread();
                return;
            }
            // The fault may have been within a variation, whose result is not the game's.
            let closes_variation = matches!(token, Token::Result(_)) && self.lexer.is_before_parenthesis();
            depth = depth_after(&token, depth);
            if !closes_variation && !matches!(token, Token::Comment(_)) {
                self.seen.count(&token, depth);
            }
        }
        self.read_after_result(&mut Vec::new(), None);
    }

    /// A fault on the line of the last token.
    fn fault_here(&self, fault: Fault) -> BadGame {
        BadGame { line: self.lexer.line_number, fault }
    }

    /// A fault of the game as a whole, which is reported at its first line.
    fn fault_of_game(&self, fault: Fault) -> BadGame {
        BadGame { line: self.first_line, fault }
    }
}

impl Seen {
    /// Counts a token of the current game, at this depth of variations.
    fn count(&mut self, token: &Token, depth: usize) {
        match token {
            Token::Word => {
                self.moves += 1;
                self.plies += usize::from(depth == 0);
            }
            Token::Number { .. } => self.numbers = true,
            Token::Result(_) if depth == 0 => self.result = true,
            _ => {}
        }
        self.awaits_move = matches!(token, Token::Number { .. } | Token::Open);
    }
}

/// Whether `word` is a legal move in the starting position.
fn is_first_move(word: &str) -> bool {
    Position::default().parse_san(word).is_ok()
}

/// The depth of variations after `token`.
fn depth_after(token: &Token, depth: usize) -> usize {
    match token {
        Token::Open => depth + 1,
        Token::Close => depth.saturating_sub(1),
        _ => depth,
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.read_game();
        // A game that reached its result is whole, so a failure of the input after it waits for the next call.
        if !self.seen.result
            && let Some(error) = self.lexer.failure.take()
        {
            return Some(Err(Error::Io(error)));
        }
        game.map_err(Error::Game).transpose()
    }
}
