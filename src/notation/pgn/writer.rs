//! PGN's export form: the seven tags of the roster, the others in ASCII order, and lines under 80 columns.
//!
//! No name or comment can break out of its quotes or braces.

use std::fmt;

use super::{Record, Variation};
use crate::notation::text::printable;
use crate::rules::{Color, Move, Piece, Position, Square};

const LINE_WIDTH: usize = 79;

/// How the pieces move, in the Betza notation from which XBoard learns them.
const MEN: &str = "P:fmWfcFifmnD;O:fsW;C:mRcpR;H:nN;V:R";

/// The tags that every game has, before `Result`, and what they say when nothing is known.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// A move that is not legal is written in coordinates, so that a reader names it.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Spelling::San)
    }
}

/// How moves are written.
#[derive(Clone, Copy, Debug, Default)]
pub enum Spelling {
    #[default]
    San,
    /// `Nd1c3`.
    Long,
    /// `d1c3`.
    Coordinates,
}

impl Record {
    pub fn write(&self, f: &mut impl fmt::Write, spelling: Spelling) -> fmt::Result {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        let fen = self.start.to_string();
        let roster = ROSTER.map(|(name, unknown)| (name, self.tags.get(name).unwrap_or(unknown)));
        let mut others = vec![
            ("FEN".to_owned(), fen.as_str()),
            ("SetUp".into(), "1"),
            ("Variant".into(), "crossroads"),
            ("VariantMen".into(), MEN),
        ];
        for (name, value) in self.tags.iter() {
            let name = name.replace(|c: char| !c.is_alphanumeric() && !"_-+#".contains(c), "_");
            let taken = roster.iter().map(|tag| tag.0).chain(["", "Result"]).chain(others.iter().map(|tag| &*tag.0));
            if !{ taken }.any(|known| known.eq_ignore_ascii_case(&name)) {
                others.push((name, value));
            }
        }
        others.sort();
        let others = others.iter().map(|(name, value)| (name.as_str(), *value));
        for (name, value) in roster.into_iter().chain([("Result", result.as_str())]).chain(others) {
            writeln!(f, "[{name} \"{}\"]", printable(value).replace('\\', r"\\").replace('"', "\\\""))?;
        }
        let mut movetext = Movetext { spelling, ..Movetext::default() };
        movetext.variation(&self.main_line, self.start.clone());
        movetext.word(&result);
        write!(f, "\n{}\n\n", movetext.wrapped())
    }
}

/// XBoard knows no river, so to it a soldier's step forward is ambiguous whenever another stands beside the target.
fn puzzles_xboard(position: &Position, mv: Move) -> bool {
    let (soldiers, to) = (position.us()[Piece::Soldier], mv.to());
    let is_beside = |other: Square| other.rank() == to.rank() && other.file().abs_diff(to.file()) == 1;
    soldiers.contains(mv.from()) && mv.from().file() == to.file() && soldiers.into_iter().any(is_beside)
}

/// The pieces of text that no line break may part.
#[derive(Default)]
struct Movetext {
    spelling: Spelling,
    words: Vec<String>,
    /// The opening parentheses that await a word.
    opened: usize,
}

impl Movetext {
    fn variation(&mut self, variation: &Variation, mut position: Position) {
        self.comments(&variation.comments);
        let mut interrupted = true;
        for ply in &variation.plies {
            let numbered = interrupted || position.side_to_move() == Color::White;
            let number = if numbered { position.move_number() + " " } else { String::new() };
            let suffix = ply.glyphs.first().and_then(|glyph| glyph.suffix());
            let name = match self.spelling {
                Spelling::San if position.is_legal(ply.mv) && puzzles_xboard(&position, ply.mv) => {
                    position.spell(ply.mv, true, false)
                }
                Spelling::San if position.is_legal(ply.mv) => position.san_unchecked(ply.mv),
                Spelling::Long if position.is_legal(ply.mv) => position.spell(ply.mv, true, true),
                _ => ply.mv.to_string(),
            };
            self.word(&format!("{number}{name}{}", suffix.unwrap_or_default()));
            for glyph in &ply.glyphs[usize::from(suffix.is_some())..] {
                self.word(&format!("${}", glyph.0));
            }
            self.comments(&ply.comments);
            for alternative in &ply.variations {
                self.opened += 1;
                self.variation(alternative, position.clone());
                if self.opened > 0 {
                    self.word("");
                }
                self.words.last_mut().into_iter().for_each(|word| word.push(')'));
            }
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            let _ = position.play(ply.mv);
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            // PGN has no escape for a brace.
            let comment = printable(comment).replace('{', "(").replace('}', ")");
            let comment = format!("{{{}}}", comment.trim());
            // With room for parentheses.
            if comment.len() <= LINE_WIDTH - 8 {
                self.word(&comment);
            } else {
                comment.split(' ').for_each(|word| self.word(word));
            }
        }
    }

    fn word(&mut self, word: &str) {
        match self.words.last_mut() {
            // At the start of a line, these would pass for a tag, an escape or the gap between games.
            Some(last)
                if self.opened == 0
                    && (word.starts_with(['[', '%']) || word.starts_with(char::is_whitespace) || word.is_empty()) =>
            {
                last.extend([" ", word])
            }
            _ => self.words.push("(".repeat(std::mem::take(&mut self.opened)) + word),
        }
    }

    fn wrapped(&self) -> String {
        let (mut text, mut column) = (String::new(), 0);
        for word in &self.words {
            let fits = column + 1 + word.len() <= LINE_WIDTH;
            if column > 0 {
                // A reader trims the lines of a comment, so a double space stays within one.
                let stays = fits || text.ends_with(char::is_whitespace);
                text.push(if stays { ' ' } else { '\n' });
                column = if stays { column + 1 } else { 0 };
            }
            text += word;
            column += word.len();
        }
        text
    }
}
