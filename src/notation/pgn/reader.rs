//! Reads games one at a time, checks every move, and goes on after a bad game.

use std::io::Read;
use std::mem::take;

use super::error::{BadGame, Error, Fault};
use super::lexer::Lexer;
use super::token::Token;
use super::{Record, Variation, header, limits};
use crate::notation::text::{Lines, excerpt};
use crate::rules::{Color, GameResult, Position};

/// The line breaks that make a blank line.
const BLANK_LINE: usize = 2;

/// An iterator over the games of a PGN file, or of bare move lists.
///
/// A game ends at its result, at the next game's tags, where the numbering starts again, or at a blank line before an
/// unnumbered move that can open a game. A title above a game is a comment before its first move. So is a variation
/// from a null move on, since a [`Ply`](super::Ply) holds only real moves.
pub struct Reader<'a> {
    lexer: Lexer<'a>,
    first_line: usize,
    seen: Seen,
    one_game_a_line: bool,
    /// Comments that may be the next game's, as they stand apart from this one.
    held: Vec<String>,
    held_fault: Option<BadGame>,
    has_dropped_tag: bool,
}

/// What the current game has had so far.
#[derive(Default)]
struct Seen {
    tags: bool,
    numbers: bool,
    plies: usize,
    /// The moves in variations too.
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

    pub fn from_lines(lines: Lines<'a>) -> Self {
        let (first_line, seen, one_game_a_line, held, held_fault, has_dropped_tag) = Default::default();
        Self { lexer: Lexer::new(lines), first_line, seen, one_game_a_line, held, held_fault, has_dropped_tag }
    }

    /// Lets a line break part two games as a blank line does, as in a list of openings.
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

    /// Whether the records so far hold all of the text. They have no place for escaped lines, or for a tag twice.
    pub fn has_kept_all(&self) -> bool {
        !self.lexer.has_skipped && !self.has_dropped_tag
    }

    fn read(&mut self) -> Result<Option<Record>, BadGame> {
        let mut record = Record::default();
        self.seen = Seen::default();
        self.lexer.begin_game();
        record.main_line.comments = take(&mut self.held);
        let last = self.header(&mut record).and_then(|is_game| {
            is_game.then(|| self.variation(&mut record.main_line, record.start.clone(), 0)).transpose()
        });
        let Some(last) = last.inspect_err(|_| self.skip_game())? else { return Ok(None) };
        let result = header::result(&record.tags, last).map_err(|fault| match fault {
            Fault::Result(..) => self.bad(fault),
            _ => BadGame { line: self.first_line, fault },
        });
        if self.seen.result {
            self.remarks(record.main_line.last_comments(), last);
        } else if !self.seen.tags && self.seen.plies == 0 {
            return Err(BadGame { line: self.first_line, fault: Fault::Empty });
        }
        Ok(Some(Record { result: result?, ..record }))
    }

    /// Reads up to the first move, and says whether there is a game.
    fn header(&mut self, record: &mut Record) -> Result<bool, BadGame> {
        self.held_fault.take().map_or(Ok(()), Err)?;
        let mut first_fault = None;
        loop {
            let token = if self.seen.tags { self.lexer.next() } else { self.lexer.next_or_title(0) };
            if !self.seen.tags {
                self.first_line = self.lexer.line_number;
            }
            let is_apart = self.lexer.breaks >= BLANK_LINE;
            let fault = match token {
                Token::End if !self.seen.tags => return Ok(false),
                Token::Comment(comment) => {
                    record.main_line.comments.push(comment);
                    continue;
                }
                Token::BadComment(fault) => return Err(self.bad(fault)),
                Token::Tag(name, value) if !header::opens_another_game(&record.tags, &name, &value, is_apart) => {
                    self.has_dropped_tag |= record.tags.get(&name).is_some_and(|old| old != value);
                    header::add_tag(record, name, value).err()
                }
                Token::BadTag(fault) => Some(fault),
                _ => break,
            };
            self.seen.tags = true;
            first_fault = first_fault.or(fault.map(|fault| self.bad(fault)));
        }
        self.lexer.unread();
        first_fault.map_or(Ok(()), Err)?;
        header::rename_red(&mut record.tags).map(|()| true).map_err(|fault| BadGame { line: self.first_line, fault })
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
            let may_be_over = depth == 0 && self.seen.plies > 0;
            let token = if may_be_over { self.lexer.next_or_title(BLANK_LINE) } else { self.lexer.next() };
            if let Token::Comment(comment) = token {
                let is_held = may_be_over && self.stands_apart();
                if is_held { &mut self.held } else { variation.last_comments() }.push(comment);
                continue;
            }
            let is_past = self.is_past_game(&token, Some(&position), depth);
            if !is_past || token == Token::End {
                variation.last_comments().append(&mut self.held);
            }
            if is_past {
                self.lexer.unread();
                return if depth == 0 { Ok(None) } else { Err(BadGame { line: first_line, fault: Fault::Unclosed }) };
            }
            let awaited_move = self.note(&token, depth);
            match (token, variation.plies.last_mut()) {
                (Token::Word, _) if self.seen.plies > limits::PLIES => return Err(self.bad(Fault::Plies)),
                (Token::Word, _) if self.seen.moves > limits::MOVES => return Err(self.bad(Fault::Moves)),
                (Token::Word, Some(_)) if matches!(self.lexer.text(), "+" | "++" | "#") => {}
                (Token::Word, _) => {
                    let mv = position.parse_san(self.lexer.text()).map_err(|cause| {
                        let (number, text) = (position.move_number(), excerpt(self.lexer.text()));
                        self.bad(Fault::Move { number, text, cause })
                    })?;
                    before.clone_from(&position);
                    position.play_unchecked(mv);
                    variation.plies.push(mv.into());
                }
                (Token::NullMove, _) if depth == 0 => return Err(self.bad(Fault::NullMove(position.move_number()))),
                (Token::NullMove, _) => {
                    let rest = self.rest_as_text().ok_or(BadGame { line: first_line, fault: Fault::Unclosed })?;
                    variation.last_comments().push(format!("{} --{rest}", position.move_number()));
                    return Ok(None);
                }
                (Token::Glyph(glyph), Some(ply)) => ply.glyphs.push(glyph),
                (Token::Open, _) if depth == limits::NESTING => return Err(self.bad(Fault::Nesting)),
                (Token::Open, Some(ply)) => {
                    let mut alternative = Variation::default();
                    self.variation(&mut alternative, before.clone(), depth + 1)?;
                    if alternative.plies.is_empty() {
                        ply.comments.append(&mut alternative.comments);
                    } else {
                        ply.variations.push(alternative);
                    }
                }
                (Token::Close, _) if depth > 0 => return Ok(None),
                // As in `1.) d4`.
                (Token::Close, _) if awaited_move => self.seen.awaits_move = true,
                (Token::Result(result), _) if depth == 0 => return Ok(result),
                (Token::Open | Token::Close, _) => return Err(self.bad(Fault::Parenthesis)),
                (Token::BadComment(fault) | Token::BadTag(fault), _) => return Err(self.bad(fault)),
                _ => {}
            }
        }
    }

    /// Counts a token of the current game, and returns whether a move was due.
    fn note(&mut self, token: &Token, depth: usize) -> bool {
        let (seen, is_word) = (&mut self.seen, *token == Token::Word);
        seen.moves += usize::from(is_word);
        seen.plies += usize::from(is_word && depth == 0);
        seen.numbers |= matches!(token, Token::Number { .. });
        seen.result |= matches!(token, Token::Result(_)) && depth == 0;
        std::mem::replace(&mut seen.awaits_move, matches!(token, Token::Number { .. } | Token::Open))
    }

    /// The rest of a variation, unchecked, unless it is never closed.
    fn rest_as_text(&mut self) -> Option<String> {
        let (mut text, mut depth) = (String::new(), 1_usize);
        self.seen.awaits_move = false;
        loop {
            let token = self.lexer.next();
            if self.is_past_game(&token, None, depth) {
                self.lexer.unread();
                return None;
            }
            depth = depth + usize::from(token == Token::Open) - usize::from(token == Token::Close);
            match token {
                _ if depth == 0 => return Some(text),
                Token::Comment(comment) => text.extend([" (", &comment, ")"]),
                Token::BadComment(_) => return None,
                _ => text.extend([" ", self.lexer.text().trim_end()]),
            }
        }
    }

    /// Reads the comments after a result, and holds those that stand apart for the next game, if there is one.
    fn remarks(&mut self, remarks: &mut Vec<String>, result: Option<GameResult>) {
        loop {
            match self.lexer.next_or_title(0) {
                Token::Comment(comment) => {
                    if self.stands_apart() { &mut self.held } else { &mut *remarks }.push(comment)
                }
                Token::BadComment(fault) => return self.held_fault = Some(self.bad(fault)),
                Token::Result(again) if self.lexer.breaks == 0 && (again.is_none() || again == result) => {}
                Token::End => return remarks.append(&mut self.held),
                _ => return self.lexer.unread(),
            }
        }
    }

    /// Whether the last token is below a blank line or, in a game without tags, on a later line.
    fn stands_apart(&self) -> bool {
        self.lexer.breaks > usize::from(self.seen.tags)
    }

    /// Whether `token` belongs to the next game. After a fault, the position is not known.
    fn is_past_game(&self, token: &Token, position: Option<&Position>, depth: usize) -> bool {
        let Seen { tags, numbers, plies, awaits_move, .. } = self.seen;
        let is_below_blank = self.lexer.breaks >= BLANK_LINE;
        let opens_game = |word: &str| Position::default().parse_san(word).is_ok();
        let goes_on = |word: &str| position.is_some_and(|position| position.parse_san(word).is_ok());
        match token {
            Token::End | Token::Tag(..) => true,
            Token::BadTag(_) => is_below_blank,
            _ if plies == 0 || awaits_move => false,
            Token::Number { value: 1, reply: false } => match position {
                _ if depth > 0 => is_below_blank,
                None => self.stands_apart(),
                // Some give the second ply the number 1 too.
                Some(position) if plies == 1 || position.fullmove_number() == 1 => {
                    self.lexer.next_word().is_some_and(|word| opens_game(word) && (is_below_blank || !goes_on(word)))
                }
                // A bare 1 at the end is a torn result.
                Some(_) => self.lexer.text().len() > 1,
            },
            Token::Word if depth == 0 => {
                let is_listed = self.one_game_a_line && self.lexer.breaks > 0 && (numbers || !tags);
                let word = self.lexer.text();
                // In a numbered game, only a reply goes without a number.
                let is_reply =
                    || numbers && position.is_none_or(|at| at.side_to_move() == Color::Black && goes_on(word));
                is_listed && !numbers || (is_listed || is_below_blank) && opens_game(word) && !is_reply()
            }
            _ => false,
        }
    }

    fn skip_game(&mut self) {
        let mut depth = 0_usize;
        self.seen.awaits_move = false;
        while !self.seen.result {
            let token = self.lexer.next();
            if self.is_past_game(&token, None, depth) {
                return self.lexer.unread();
            }
            // The fault may have been within a variation, whose result is not the game's.
            let closes_variation = matches!(token, Token::Result(_)) && self.lexer.is_before_parenthesis();
            depth = (depth + usize::from(token == Token::Open)).saturating_sub(usize::from(token == Token::Close));
            if !closes_variation && !matches!(token, Token::Comment(_)) {
                self.note(&token, depth);
            }
        }
        self.remarks(&mut Vec::new(), None);
    }

    fn bad(&self, fault: Fault) -> BadGame {
        BadGame { line: self.lexer.line_number, fault }
    }
}

impl Iterator for Reader<'_> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let game = self.read();
        // A game that reached its result is whole, whatever befell the input after it.
        let failure = self.lexer.failure.take_if(|_| !self.seen.result);
        failure.map_or_else(|| game.map_err(Error::Game), |error| Err(error.into())).transpose()
    }
}
