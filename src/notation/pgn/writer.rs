//! PGN's export form: the seven tags of the roster, the others in ASCII order, and lines under 80 columns.
//!
//! No name or comment can break out of its quotes or braces.

use std::collections::BTreeMap;
use std::fmt;

use super::record::{Ply, Record, SOLDIER_RESETS_CLOCK, Variation};
use crate::notation::san::Disambiguation;
use crate::notation::text::printable;
use crate::rules::{Color, Move, Piece, Position, Rules, Square};

const LINE_WIDTH: usize = 79;
/// A comment up to this length stays on one line, which still has room for the parentheses of variations.
const UNBROKEN_COMMENT: usize = LINE_WIDTH - 8;

/// How the pieces move, in the Betza notation from which XBoard learns them.
const VARIANT_MEN: &str = "P:fmWfcFifmnD;O:fsW;C:mRcpR;H:nN;V:R";

/// The tags that every game has, before `Result`, and what they say when nothing is known.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// A move that is not legal is written in coordinates, so that reading the PGN back reports that move.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.write(f, Spelling::San)
    }
}

/// How moves are written.
#[derive(Clone, Copy, Debug, Default)]
pub enum Spelling {
    /// Standard algebraic notation: `Nc3`.
    #[default]
    San,
    /// Long algebraic notation: `Nd1c3`.
    Long,
    /// Coordinates, as in UCI: `d1c3`.
    Coordinates,
}

impl Record {
    /// Writes the game as PGN with its moves in the given spelling, and a blank line after it.
    pub fn write(&self, f: &mut impl fmt::Write, spelling: Spelling) -> fmt::Result {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        for (name, unknown) in ROSTER {
            write_tag(f, name, self.tags.get(name).unwrap_or(unknown))?;
        }
        write_tag(f, "Result", &result)?;
        for (name, value) in self.other_tags() {
            write_tag(f, &name, &value)?;
        }
        let mut movetext = Movetext { spelling, ..Movetext::default() };
        movetext.add_variation(&self.main_line, self.start.clone());
        movetext.add_word(&result);
        write!(f, "\n{}\n\n", movetext.wrapped())
    }

    /// The tags beyond the roster and `Result`, by name. Characters that a name cannot hold become underscores.
    fn other_tags(&self) -> BTreeMap<String, String> {
        let mut others = BTreeMap::from([
            ("FEN".to_owned(), self.start.to_string()),
            ("SetUp".into(), "1".into()),
            ("Variant".into(), "crossroads".into()),
            ("VariantMen".into(), VARIANT_MEN.into()),
        ]);
        if self.start.rules().contains(Rules::SOLDIER_RESETS_CLOCK) {
            others.insert(SOLDIER_RESETS_CLOCK.into(), "true".into());
        }
        for (name, value) in self.tags.iter() {
            let name = name.replace(|c: char| !c.is_alphanumeric() && !"_-+#".contains(c), "_");
            let is_same = |known: &str| known.eq_ignore_ascii_case(&name);
            let is_in_roster = is_same("Result") || ROSTER.iter().any(|(known, _)| is_same(known));
            let is_repeated = others.keys().any(|known| is_same(known));
            if !name.is_empty() && !is_in_roster && !is_repeated {
                others.insert(name, value.into());
            }
        }
        others
    }
}

fn write_tag(f: &mut impl fmt::Write, name: &str, value: &str) -> fmt::Result {
    let escaped = printable(value).replace('\\', r"\\").replace('"', "\\\"");
    writeln!(f, "[{name} \"{escaped}\"]")
}

fn spell(position: &Position, mv: Move, spelling: Spelling) -> String {
    if !position.is_legal(mv) {
        return mv.to_string();
    }
    match spelling {
        Spelling::San if is_ambiguous_to_xboard(position, mv) => position.spell(mv, Disambiguation::File),
        Spelling::San => position.san_unchecked(mv),
        Spelling::Long => position.spell(mv, Disambiguation::Square),
        Spelling::Coordinates => mv.to_string(),
    }
}

/// XBoard knows no river, so to it a soldier's step forward is ambiguous whenever another stands beside the target.
fn is_ambiguous_to_xboard(position: &Position, mv: Move) -> bool {
    let soldiers = position.us()[Piece::Soldier];
    let to = mv.to();
    let is_beside = |other: Square| other.rank() == to.rank() && other.file().abs_diff(to.file()) == 1;
    soldiers.contains(mv.from()) && mv.from().file() == to.file() && soldiers.into_iter().any(is_beside)
}

/// The moves and comments of a game, collected as words and then wrapped into lines.
#[derive(Default)]
struct Movetext {
    spelling: Spelling,
    /// The pieces of text that are never split across lines, such as a move with its number.
    words: Vec<String>,
    /// The number of opening parentheses to be put before the next word.
    pending_parentheses: usize,
}

impl Movetext {
    fn add_variation(&mut self, variation: &Variation, mut position: Position) {
        self.add_comments(&variation.comments);
        // The second player's move has a number only at the start, or after a comment or a variation.
        let mut is_interrupted = true;
        for ply in &variation.plies {
            self.add_move(ply, &position, is_interrupted || position.side_to_move() == Color::White);
            self.add_comments(&ply.comments);
            for alternative in &ply.variations {
                self.add_alternative(alternative, position.clone());
            }
            is_interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            // An illegal move leaves the position as it is.
            let _ = position.play(ply.mv);
        }
    }

    /// Adds a move and its glyphs. The first glyph is joined to the move if it is a mark such as `!?`.
    fn add_move(&mut self, ply: &Ply, position: &Position, is_numbered: bool) {
        let mut word = if is_numbered { position.move_number() + " " } else { String::new() };
        word += &spell(position, ply.mv, self.spelling);
        let mut glyphs = ply.glyphs.as_slice();
        if let Some(suffix) = glyphs.first().and_then(|glyph| glyph.suffix()) {
            word += suffix;
            glyphs = &glyphs[1..];
        }
        self.add_word(&word);
        for glyph in glyphs {
            self.add_word(&format!("${}", glyph.0));
        }
    }

    /// Adds a variation in parentheses.
    fn add_alternative(&mut self, alternative: &Variation, position: Position) {
        self.pending_parentheses += 1;
        self.add_variation(alternative, position);
        // An empty variation has had no word to carry its opening parenthesis.
        if self.pending_parentheses > 0 {
            self.add_word("");
        }
        if let Some(last) = self.words.last_mut() {
            last.push(')');
        }
    }

    fn add_comments(&mut self, comments: &[String]) {
        for comment in comments {
            // PGN has no escape for a brace.
            let comment = printable(comment).replace('{', "(").replace('}', ")");
            let comment = format!("{{{}}}", comment.trim());
            if comment.len() <= UNBROKEN_COMMENT {
                self.add_word(&comment);
            } else {
                for word in comment.split(' ') {
                    self.add_word(word);
                }
            }
        }
    }

    fn add_word(&mut self, word: &str) {
        let parentheses = std::mem::take(&mut self.pending_parentheses);
        // At the start of a line, such a word would pass for a tag, an escape or the gap between games.
        let cannot_start_line =
            word.is_empty() || word.starts_with(['[', '%']) || word.starts_with(char::is_whitespace);
        match self.words.last_mut() {
            Some(last) if parentheses == 0 && cannot_start_line => last.extend([" ", word]),
            _ => self.words.push("(".repeat(parentheses) + word),
        }
    }

    fn wrapped(&self) -> String {
        let mut text = String::new();
        let mut column = 0;
        for word in &self.words {
            if column > 0 {
                let fits = column + 1 + word.len() <= LINE_WIDTH;
                // A reader trims the lines of a comment, so breaking a line at a double space would lose a space.
                if fits || text.ends_with(char::is_whitespace) {
                    text.push(' ');
                    column += 1;
                } else {
                    text.push('\n');
                    column = 0;
                }
            }
            text += word;
            column += word.len();
        }
        text
    }
}
