//! What a move's comments say. Every comment that a program writes is printed and parsed here.

use std::fmt;

use super::glyph::Glyph;
use crate::rules::{Color, Move, Position, Score};

const BOOK: &str = "book";
const WAS_BETTER: &str = " was better (";
/// No engine gives a larger score, and this one still fits into an `i32` of centipawns.
const MAX_PAWNS: f64 = 1e6;

/// One thing that is said about a move. It prints as the text that goes between PGN's braces.
///
/// [`Ply::comments`](super::Ply::comments) holds plain text, and one text may say several things.
///
/// ```
/// use crossroads::pgn::Comment;
///
/// let parts = Comment::parse("[%clk 0:01:30] A bold move");
/// assert_eq!(parts[0].comment, Comment::Clock { seconds: 90.0 });
/// assert_eq!(parts[1].comment, Comment::Words("A bold move".into()));
/// assert_eq!(Comment::Book.to_string(), "book");
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Comment {
    /// `book`: the move came from an opening book.
    Book,
    /// `+0.35/12 0.102s`: what a match runner notes of an engine's move.
    Engine {
        /// The engine's score and depth, if it gave any.
        search: Option<ScoreAtDepth>,
        /// The time that the move took.
        seconds: Option<f64>,
    },
    /// `[%eval 0.35]`: an annotator's score of the position after the move.
    Eval(Eval),
    /// `[%clk 1:02:03.5]`: the mover's clock after the move.
    Clock {
        /// The time that is left.
        seconds: f64,
    },
    /// `[%emt 0:00:03.5]`: the elapsed move time.
    MoveTime {
        /// The time that the move took.
        seconds: f64,
    },
    /// Any other command, without the `[%` and `]` around it.
    Command(String),
    /// `Blunder. Kd8 was better (#1).`: what a review found wrong with the move.
    Fault(Fault),
    /// Anything else, which is taken to be a person's words.
    Words(String),
}

/// A part of a comment's text, with its meaning.
#[derive(Clone, Debug, PartialEq)]
pub struct CommentPart {
    /// What the part says.
    pub comment: Comment,
    /// The part as it was written. Printing `comment` may spell or round it differently.
    pub text: String,
}

impl Comment {
    /// Splits the text of a comment into its parts: first its commands, then an engine's note or a review's
    /// finding, then the words.
    ///
    /// Text that only resembles a program's, such as `book, but I forgot`, stays words.
    pub fn parse(text: &str) -> Vec<CommentPart> {
        let mut parts = Vec::new();
        let rest = remove_commands(text, "[%", |command| {
            parts.push(CommentPart { comment: Self::parse_command(command), text: format!("[%{command}]") });
        });

        let mut words = rest.as_str();
        let (note, after_comma) = words.split_once(',').unwrap_or((words, ""));
        if let Some((fault, after)) = Fault::split(words) {
            let text = &words[..words.len() - after.len()];
            parts.push(CommentPart { comment: Self::Fault(fault), text: text.into() });
            words = after.trim();
        } else if let Some(comment) = Self::parse_runner_note(note, !after_comma.is_empty()) {
            // A match runner adds anything further, such as how the game ended, after a comma.
            parts.push(CommentPart { comment, text: note.into() });
            words = after_comma.trim();
        }

        if !words.is_empty() {
            parts.push(CommentPart { comment: Self::Words(words.into()), text: words.into() });
        }
        parts
    }

    /// The text of a comment without its `[%eval]` commands.
    pub(crate) fn without_eval(text: &str) -> String {
        remove_commands(text, "[%eval ", |_| {})
    }

    /// Adds each command of a comment to `commands`, as it is written, and returns the rest of the text.
    #[cfg(feature = "api")]
    pub(crate) fn take_commands(text: &str, commands: &mut Vec<String>) -> String {
        remove_commands(text, "[%", |command| commands.push(format!("[%{command}]")))
    }

    /// A person's words, with a space inside whatever would be read as a command.
    #[cfg(feature = "api")]
    pub(crate) fn escape_commands(words: &str) -> String {
        words.replace("[%", "[ %")
    }

    /// A person's words about a move, written so that they are read back as words. PGN has no escape, so words that
    /// would pass for a program's, such as `book`, are put in quotes.
    #[cfg(feature = "api")]
    pub(crate) fn escape_words(words: &str) -> String {
        let text = Self::escape_commands(words);
        let is_plain = Self::parse(&text).iter().all(|part| matches!(part.comment, Self::Words(_)));
        if is_plain { text } else { format!("\"{text}\"") }
    }

    fn parse_command(command: &str) -> Self {
        let (name, value) = command.split_once(' ').unwrap_or((command, ""));
        let value = value.trim();
        let known = match name {
            "eval" => {
                // Some annotators add the depth after a comma.
                let (eval, _depth) = value.split_once(',').unwrap_or((value, ""));
                Eval::parse(eval).map(Self::Eval)
            }
            "clk" => parse_time(value).map(|seconds| Self::Clock { seconds }),
            "emt" => parse_time(value).map(|seconds| Self::MoveTime { seconds }),
            _ => None,
        };
        known.unwrap_or_else(|| Self::Command(command.into()))
    }

    /// Reads `book`, or an engine's score, time or both. If words follow, the note must be in a form with which no
    /// person would begin a sentence.
    fn parse_runner_note(note: &str, words_follow: bool) -> Option<Self> {
        let parse_seconds = |text: &str| parse_time(text.strip_suffix('s')?);
        match note.split_whitespace().collect::<Vec<_>>()[..] {
            [BOOK] if !words_follow => Some(Self::Book),
            [search] if search.starts_with(['+', '-']) => {
                Some(Self::Engine { search: Some(ScoreAtDepth::parse(search)?), seconds: None })
            }
            [time] => {
                let decimals = decimal_places(time.strip_suffix('s')?)?;
                let is_in_milliseconds = decimals == 3;
                if words_follow && !is_in_milliseconds {
                    return None;
                }
                Some(Self::Engine { search: None, seconds: Some(parse_seconds(time)?) })
            }
            [search, time] => {
                Some(Self::Engine { search: Some(ScoreAtDepth::parse(search)?), seconds: Some(parse_seconds(time)?) })
            }
            _ => None,
        }
    }
}

impl fmt::Display for Comment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Book => f.write_str(BOOK),
            Self::Engine { search, seconds } => match (search, seconds) {
                (Some(search), Some(seconds)) => write!(f, "{search} {seconds:.3}s"),
                (Some(search), None) => write!(f, "{search}"),
                (None, Some(seconds)) => write!(f, "{seconds:.3}s"),
                (None, None) => Ok(()),
            },
            Self::Eval(eval) => write!(f, "[%eval {eval}]"),
            Self::Clock { seconds } => write!(f, "[%clk {}]", format_time(*seconds)),
            Self::MoveTime { seconds } => write!(f, "[%emt {}]", format_time(*seconds)),
            Self::Command(command) => write!(f, "[%{command}]"),
            Self::Fault(Fault { mark, better_san, better_eval }) => {
                write!(f, "{mark}. {better_san}{WAS_BETTER}{better_eval}).")
            }
            Self::Words(words) => f.write_str(words),
        }
    }
}

/// The result of an engine's search. It prints as `+0.35/12`, or as `-M5/12` for a loss in five plies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScoreAtDepth {
    /// The score for the mover, in the position before the move.
    pub score: Score,
    /// The depth in plies.
    pub depth: u32,
}

impl ScoreAtDepth {
    fn parse(text: &str) -> Option<Self> {
        let (score, depth) = text.split_once('/')?;
        let score = match score.split_once('M') {
            Some(("+", plies)) => Score::WinIn(plies.parse().ok()?),
            Some(("-", plies)) => Score::LossIn(plies.parse().ok()?),
            // Match runners write two decimals, which tells their scores from a fraction such as `+1/2`.
            _ if decimal_places(score) == Some(2) => Score::Centipawns(parse_centipawns(score)?),
            _ => return None,
        };
        Some(Self { score, depth: depth.parse().ok()? })
    }
}

impl fmt::Display for ScoreAtDepth {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let depth = self.depth;
        match self.score {
            Score::Centipawns(0) => write!(f, "0.00/{depth}"),
            Score::Centipawns(centipawns) => write!(f, "{:+.2}/{depth}", f64::from(centipawns) / 100.0),
            Score::WinIn(plies) => write!(f, "+M{plies}/{depth}"),
            Score::LossIn(plies) => write!(f, "-M{plies}/{depth}"),
        }
    }
}

/// A score as `[%eval]` gives it. It prints as `0.35`, as `#3` if White wins, or as `#-2` if Red does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Eval {
    /// An estimate, from White's side.
    Centipawns(i32),
    /// A forced win.
    Win {
        /// The side that wins.
        winner: Color,
        /// The number of full moves to the end of the game.
        moves: u32,
    },
}

impl Eval {
    pub(crate) fn parse(text: &str) -> Option<Self> {
        if let Some(moves) = text.strip_prefix("#-") {
            Some(Self::Win { winner: Color::Black, moves: moves.parse().ok()? })
        } else if let Some(moves) = text.strip_prefix('#') {
            Some(Self::Win { winner: Color::White, moves: moves.parse().ok()? })
        } else {
            parse_centipawns(text).map(Self::Centipawns)
        }
    }
}

impl fmt::Display for Eval {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Centipawns(centipawns) => write!(f, "{:.2}", f64::from(centipawns) / 100.0),
            Self::Win { winner: Color::White, moves } => write!(f, "#{moves}"),
            Self::Win { winner: Color::Black, moves } => write!(f, "#-{moves}"),
        }
    }
}

/// A review's finding against a move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// How bad the move was.
    pub mark: Mark,
    /// The move that should have been played, in SAN.
    pub better_san: String,
    /// The score that the better move would have kept.
    pub better_eval: Eval,
}

impl Fault {
    /// The better move, if it is legal in `position`, which is the one before the faulty move.
    pub fn better_move(&self, position: &Position) -> Option<Move> {
        position.parse_san(&self.better_san).ok()
    }

    /// Reads the finding with which a comment begins, and returns it with the rest of the text.
    pub(crate) fn split(text: &str) -> Option<(Self, &str)> {
        let (name, rest) = text.split_once(". ")?;
        let mark = Mark::parse(name)?;
        let (san, rest) = rest.split_once(WAS_BETTER)?;
        let (eval, rest) = rest.split_once(").")?;
        if san.contains(char::is_whitespace) {
            return None;
        }
        Some((Self { mark, better_san: san.into(), better_eval: Eval::parse(eval)? }, rest))
    }
}

/// How bad a move was. It prints as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// `?!`
    Inaccuracy,
    /// `?`
    Mistake,
    /// `??`
    Blunder,
}

impl Mark {
    const ALL: [Self; 3] = [Self::Inaccuracy, Self::Mistake, Self::Blunder];

    /// The glyph that PGN has for this mark.
    pub fn glyph(self) -> Glyph {
        match self {
            Self::Inaccuracy => Glyph(6),
            Self::Mistake => Glyph(2),
            Self::Blunder => Glyph(4),
        }
    }

    pub(crate) fn parse(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|mark| mark.name() == name)
    }

    fn name(self) -> &'static str {
        match self {
            Self::Inaccuracy => "Inaccuracy",
            Self::Mistake => "Mistake",
            Self::Blunder => "Blunder",
        }
    }
}

impl fmt::Display for Mark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Returns `text` without the commands that begin with `opening`, and passes the rest of each one to `on_command`.
fn remove_commands(text: &str, opening: &str, mut on_command: impl FnMut(&str)) -> String {
    let mut kept = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once(opening)
        && let Some((command, after)) = after.split_once(']')
    {
        on_command(command);
        kept += before;
        rest = after.trim_start();
    }
    kept += rest;
    kept.trim().into()
}

/// The number of characters after the decimal point, if there is one.
fn decimal_places(number: &str) -> Option<usize> {
    number.split_once('.').map(|(_, decimals)| decimals.len())
}

/// Reads a score that is written in pawns.
fn parse_centipawns(text: &str) -> Option<i32> {
    let pawns: f64 = text.parse().ok()?;
    (pawns.abs() < MAX_PAWNS).then(|| (pawns * 100.0).round() as i32)
}

/// Reads `1:02:03.4`, `2:03.4` or `3.4` as seconds.
fn parse_time(text: &str) -> Option<f64> {
    let mut seconds = 0.0;
    for field in text.split(':') {
        let value: f64 = field.parse().ok()?;
        if value < 0.0 {
            return None;
        }
        seconds = 60.0 * seconds + value;
    }
    seconds.is_finite().then_some(seconds)
}

/// Writes seconds as `1:02:03.4`.
fn format_time(seconds: f64) -> String {
    let tenths = (seconds * 10.0).round() as u64;
    let seconds = tenths / 10;
    let minutes = seconds / 60;
    let hours = minutes / 60;
    format!("{hours}:{:02}:{:02}.{}", minutes % 60, seconds % 60, tenths % 10)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Vec<Comment> {
        Comment::parse(text).into_iter().map(|part| part.comment).collect()
    }

    fn words(text: &str) -> Comment {
        Comment::Words(text.into())
    }

    fn engine(score: Score, depth: u32, seconds: Option<f64>) -> Comment {
        Comment::Engine { search: Some(ScoreAtDepth { score, depth }), seconds }
    }

    #[test]
    fn every_kind_prints_and_parses() {
        let fault = Fault { mark: Mark::Blunder, better_san: "Kd8".into(), better_eval: Eval::Centipawns(-28) };
        for (text, comment) in [
            ("book", Comment::Book),
            ("+0.35/12 0.102s", engine(Score::Centipawns(35), 12, Some(0.102))),
            ("0.00/1 0.000s", engine(Score::Centipawns(0), 1, Some(0.0))),
            ("+M5/9 2.000s", engine(Score::WinIn(5), 9, Some(2.0))),
            ("-M4/9", engine(Score::LossIn(4), 9, None)),
            ("0.250s", Comment::Engine { search: None, seconds: Some(0.25) }),
            ("[%eval -1.10]", Comment::Eval(Eval::Centipawns(-110))),
            ("[%eval #3]", Comment::Eval(Eval::Win { winner: Color::White, moves: 3 })),
            ("[%eval #-0]", Comment::Eval(Eval::Win { winner: Color::Black, moves: 0 })),
            ("[%clk 1:02:03.5]", Comment::Clock { seconds: 3723.5 }),
            ("[%emt 0:00:59.5]", Comment::MoveTime { seconds: 59.5 }),
            ("[%cal Ge2e4]", Comment::Command("cal Ge2e4".into())),
            ("[%clk soon]", Comment::Command("clk soon".into())),
            ("Blunder. Kd8 was better (-0.28).", Comment::Fault(fault)),
            ("Bold", words("Bold")),
        ] {
            assert_eq!(comment.to_string(), text);
            assert_eq!(parse(text), [comment]);
        }
    }

    #[test]
    fn words_that_resemble_a_programs_stay_words() {
        for text in [
            "book, but I forgot",
            "bookish",
            "+1/2, roughly",
            "+1/2",
            "+0.5/2, roughly",
            "1/2 90s",
            "90s",
            "2.5s, far too quick",
            "Mistake. Ke6 was better (obviously).",
            "Mistake. Almost anything was better (0.28).",
            "[%eval 0.35",
        ] {
            assert_eq!(parse(text), [words(text)]);
        }
    }

    #[test]
    fn one_text_may_say_several_things() {
        assert_eq!(parse("0.00/1 0s, Draw"), [engine(Score::Centipawns(0), 1, Some(0.0)), words("Draw")]);
        assert_eq!(parse("+0.00/1 0s"), parse("0.00/1 0s"));
        assert_eq!(parse("0.250s, n=9"), [Comment::Engine { search: None, seconds: Some(0.25) }, words("n=9")]);

        let merged = Comment::parse("[%eval #-1] Blunder. Kd8 was better (#1). I saw it (too late).");
        assert!(matches!(merged[1].comment, Comment::Fault(_)));
        assert_eq!(merged[1].text, "Blunder. Kd8 was better (#1).");
        assert_eq!(merged[2].comment, words("I saw it (too late)."));

        let parts = Comment::parse("Good, [%eval +0.5,20] I think");
        assert_eq!(parts[0].comment, Comment::Eval(Eval::Centipawns(50)));
        assert_eq!(parts[0].text, "[%eval +0.5,20]");
        assert_eq!(parts[1].comment, words("Good, I think"));
    }
}
