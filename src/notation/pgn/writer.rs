//! PGN's export form. No name or comment can break out of its quotes or braces.

use std::fmt;

use super::{Record, Variation};
use crate::rules::{Color, Position};

const LINE_WIDTH: usize = 79;

/// The tags that every game has, before `Result`, and what they say when nothing is known.
const ROSTER: [(&str, &str); 6] =
    [("Event", "?"), ("Site", "?"), ("Date", "????.??.??"), ("Round", "?"), ("White", "?"), ("Black", "?")];

/// A move that is not legal is written in coordinates, so that a reader names it.
impl fmt::Display for Record {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let result = self.result.map_or("*".into(), |result| result.to_string());
        let fen = self.start.to_string();
        let roster = ROSTER.map(|(name, unknown)| (name, self.tags.get(name).unwrap_or(unknown)));
        let derived = [("Result", result.as_str()), ("Variant", "crossroads"), ("SetUp", "1"), ("FEN", &fen)];
        let fixed = || roster.into_iter().chain(derived);
        let others = self.tags.iter().filter(|(name, _)| !fixed().any(|(known, _)| known.eq_ignore_ascii_case(name)));
        for (name, value) in fixed().chain(others) {
            let value = value.replace('\\', r"\\").replace('"', "\\\"").replace(char::is_control, " ");
            writeln!(f, "[{name} \"{value}\"]")?;
        }
        let mut movetext = Movetext::default();
        movetext.variation(&self.main_line, self.start.clone());
        movetext.word(&result);
        write!(f, "\n{}\n\n", movetext.text)
    }
}

#[derive(Default)]
struct Movetext {
    text: String,
    line_start: usize,
    /// The next word follows an opening parenthesis.
    joined: bool,
}

impl Movetext {
    fn variation(&mut self, variation: &Variation, mut position: Position) {
        self.comments(&variation.comments);
        let mut interrupted = true;
        for ply in &variation.plies {
            let numbered = interrupted || position.side_to_move() == Color::White;
            let number = if numbered { position.move_number() + " " } else { String::new() };
            let suffix = ply.glyphs.first().and_then(|glyph| glyph.suffix());
            let name = position.san(ply.mv).unwrap_or_else(|_| ply.mv.to_string());
            self.word(&format!("{number}{name}{}", suffix.unwrap_or_default()));
            for glyph in &ply.glyphs[usize::from(suffix.is_some())..] {
                self.word(&format!("${}", glyph.0));
            }
            self.comments(&ply.comments);
            for alternative in &ply.variations {
                self.word("(");
                self.joined = true;
                self.variation(alternative, position.clone());
                self.joined = false;
                self.text.push(')');
            }
            interrupted = !ply.comments.is_empty() || !ply.variations.is_empty();
            let _ = position.play(ply.mv);
        }
    }

    fn comments(&mut self, comments: &[String]) {
        for comment in comments {
            // PGN has no escape for a brace.
            let comment = comment.replace('{', "(").replace('}', ")").replace(char::is_control, " ");
            let comment = format!("{{{}}}", comment.trim());
            if comment.len() <= LINE_WIDTH {
                self.word(&comment);
            } else {
                comment.split(' ').for_each(|word| self.word(word));
            }
        }
    }

    fn word(&mut self, word: &str) {
        if !std::mem::take(&mut self.joined) && !self.text.is_empty() {
            // At the start of a line, these would pass for a tag, an escape or the gap between games.
            let may_lead = !word.is_empty() && !word.starts_with(['[', '%']);
            if may_lead && self.text.len() - self.line_start + 1 + word.len() > LINE_WIDTH {
                self.text.push('\n');
                self.line_start = self.text.len();
            } else {
                self.text.push(' ');
            }
        }
        self.text += word;
    }
}
