//! What an engine says on its turn, and the comment that it becomes.

use std::collections::BTreeMap;
use std::fmt;
use std::time::Duration;

use regex_lite::Regex;

use super::like::Like;
use crossroads::notation::pgn::{Comment, ScoreAtDepth};
use crossroads::protocol::uci::Dialect;
use crossroads::rules::Score;

/// What a comment can hold beside the score: each by its name in `-pgnout` and in `info`, and its label.
pub const FIGURES: [(&str, &str); 8] = [
    ("timeleft", "tl"),
    ("latency", "latency"),
    ("nodes", "n"),
    ("seldepth", "sd"),
    ("nps", "nps"),
    ("hashfull", "hashfull"),
    ("tbhits", "tbhits"),
    ("pv", "pv"),
];
/// Keeps a game within what a reader takes, however much an engine says.
const MAX_NOTE_BYTES: usize = 2000;
/// XBoard's score for a mate in no moves.
const XBOARD_MATE: i32 = 100_000;

/// What goes into each move's comment.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// Names from [`FIGURES`].
    pub figures: Vec<&'static str>,
    /// For each, the engine's last line in which it is found is quoted.
    pub patterns: Vec<Regex>,
}

/// It prints as the start of the move's comment: `+0.35/12 0.102s`, with mates in plies.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    pub mv: String,
    pub ponder: Option<String>,
    pub score: Option<Score>,
    pub depth: u32,
    pub pv: Vec<String>,
    pub time: Duration,
    /// Whose way it is with a score that is only a bound.
    like: Like,
    has_exact_score: bool,
    /// The engine's own counts, by [`FIGURES`]. Its time stands in the place of the latency.
    counts: [u64; FIGURES.len()],
    /// By the patterns of the [`Notes`].
    quoted: BTreeMap<usize, String>,
}

/// What an `info` line says.
#[derive(Default)]
pub struct Info {
    pub score: Option<Score>,
    pub is_exact: bool,
    /// It is not about the second line or a later one.
    pub is_best: bool,
    pub pv: Vec<String>,
    depth: Option<u32>,
    counts: [Option<u64>; FIGURES.len()],
}

impl Info {
    pub fn read<'a>(mut words: impl Iterator<Item = &'a str>, dialect: Dialect, negate: bool) -> Self {
        let (mut info, mut is_in_pv) = (Self { is_exact: true, is_best: true, ..Self::default() }, false);
        while let Some(word) = words.next() {
            let mut number = || words.next().and_then(|word| word.parse::<i32>().ok());
            let signed = |number: i32| if negate { number.saturating_neg() } else { number };
            match word {
                "string" => break,
                "lowerbound" | "upperbound" => info.is_exact = false,
                "multipv" => info.is_best = number().is_none_or(|rank| rank <= 1),
                "depth" => info.depth = number().map(i32::unsigned_abs),
                "cp" => info.score = number().map(signed).map(Score::Centipawns),
                "mate" => info.score = number().map(signed).map(|distance| mate(distance, dialect)),
                "time" | "nodes" | "seldepth" | "nps" | "hashfull" | "tbhits" => {
                    let count = words.next().and_then(|count| count.parse().ok());
                    info.counts[place(if word == "time" { "latency" } else { word })] = Some(count.unwrap_or(0));
                }
                "pv" | "currmove" | "refutation" | "currline" => is_in_pv = word == "pv",
                // Some engines put the line before the score, and only a move has a digit and a letter.
                _ if is_in_pv && word.contains(char::is_numeric) && word.contains(char::is_alphabetic) => {
                    info.pv.push(word.into())
                }
                _ => {}
            }
        }
        info
    }
}

impl Reply {
    pub fn new(like: Like) -> Self {
        Self { like, ..Self::default() }
    }

    /// Takes the exact score of the best line, with its depth and moves, from the rest of an `info` line. Cute Chess
    /// also takes a bound and a depth alone, and fastchess a bound if it has nothing better.
    pub fn note<'a>(&mut self, words: impl Iterator<Item = &'a str>, dialect: Dialect, negate: bool) {
        let Info { score, is_exact, is_best: true, pv, depth, counts } = Info::read(words, dialect, negate) else {
            return;
        };
        self.counts = std::array::from_fn(|place| counts[place].unwrap_or(self.counts[place]));
        if self.like == Like::Cutechess {
            self.depth = depth.unwrap_or(self.depth);
        }
        if score.is_some()
            && (is_exact || self.like == Like::Cutechess || self.like == Like::Fastchess && !self.has_exact_score)
        {
            self.has_exact_score = is_exact;
            (self.score, self.depth, self.pv) = (score, depth.unwrap_or(self.depth), pv);
        }
    }

    /// Takes XBoard's `DEPTH SCORE CENTISECONDS NODES MOVES`, unless a last `!` or `?` marks it as a bound.
    pub fn note_thinking(&mut self, line: &str, negate: bool) {
        let mut words = line.split_ascii_whitespace();
        let mut number = || words.next()?.trim_end_matches(['.', '&']).parse::<i64>().ok();
        let (Some(depth), Some(score), Some(time), Some(nodes)) = (number(), number(), number(), number()) else {
            return;
        };
        (*self.count_mut("latency"), *self.count_mut("nodes")) =
            (time.unsigned_abs().saturating_mul(10), nodes.unsigned_abs());
        if let (Ok(depth), Ok(score), false) =
            (u32::try_from(depth), i32::try_from(score), line.trim_end().ends_with(['!', '?']))
        {
            let score = if negate { score.saturating_neg() } else { score };
            let is_mate = score.unsigned_abs() >= XBOARD_MATE.unsigned_abs();
            self.score = Some(if is_mate {
                mate(score - score.signum() * XBOARD_MATE, Dialect::Uci)
            } else {
                Score::Centipawns(score)
            });
            self.depth = depth;
        }
    }

    pub fn quote_if_wanted(&mut self, line: &str, notes: &Notes) {
        for (place, _) in notes.patterns.iter().enumerate().filter(|(_, pattern)| pattern.is_match(line)) {
            self.quoted.insert(place, format!(", line=\"{line:.0$}\"", MAX_NOTE_BYTES / notes.patterns.len()));
        }
    }

    /// The nodes that the engine last told of.
    pub fn nodes(&self) -> u64 {
        self.counts[place("nodes")]
    }

    /// How long the engine says that the move took.
    pub fn reported_milliseconds(&self) -> u64 {
        self.counts[place("latency")]
    }

    pub fn comment(&self, notes: &Notes, time_left: Option<Duration>) -> String {
        let mut comment = self.to_string();
        for (name, label) in FIGURES.into_iter().filter(|(name, _)| notes.figures.contains(name)) {
            let value = match name {
                "timeleft" => format!("{:.3}s", time_left.unwrap_or_default().as_secs_f64()),
                "latency" => format!("{:.3}s", self.time.as_secs_f64() - self.reported_milliseconds() as f64 / 1000.0),
                "pv" => format!("\"{:.MAX_NOTE_BYTES$}\"", self.pv.join(" ")),
                _ => self.counts[place(name)].to_string(),
            };
            comment += &format!(", {label}={value}");
        }
        self.quoted.values().fold(comment, |comment, line| comment + line)
    }

    fn count_mut(&mut self, name: &str) -> &mut u64 {
        &mut self.counts[place(name)]
    }
}

fn place(name: &str) -> usize {
    FIGURES.iter().position(|figure| figure.0 == name).expect("the name is among the figures")
}

fn mate(distance: i32, dialect: Dialect) -> Score {
    let length = distance.unsigned_abs();
    match (dialect, distance > 0) {
        (Dialect::Uci, true) => Score::WinIn(2 * length - 1),
        (Dialect::Uci, false) => Score::LossIn(length.saturating_mul(2)),
        (Dialect::Usi, true) => Score::WinIn(length),
        (Dialect::Usi, false) => Score::LossIn(length),
    }
}

impl fmt::Display for Reply {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let search = self.score.map(|score| ScoreAtDepth { score, depth: self.depth });
        Comment::Engine { search, seconds: Some(self.time.as_secs_f64()) }.fmt(f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_an_exact_score_of_the_best_line_is_noted() {
        let mut reply = Reply::default();
        for (line, dialect, negate, comment) in [
            ("depth 3 multipv 1 score cp -5 pv d2d4", Dialect::Uci, false, "-0.05/3"),
            ("depth 4 multipv 2 score cp 9", Dialect::Uci, false, "-0.05/3"),
            ("depth 4 score mate 5 lowerbound pv d2d4", Dialect::Uci, false, "-0.05/3"),
            ("depth 4 score upperbound cp -900", Dialect::Usi, false, "-0.05/3"),
            ("string score cp 9", Dialect::Uci, false, "-0.05/3"),
            ("depth 5 score mate 3", Dialect::Uci, false, "+M5/5"),
            ("depth 5 score mate 3", Dialect::Usi, true, "-M3/5"),
            ("score mate -2147483648", Dialect::Uci, false, "-M4294967295/5"),
        ] {
            reply.note(line.split(' '), dialect, negate);
            assert_eq!(reply.to_string(), format!("{comment} 0.000s"));
        }
    }

    #[test]
    fn the_others_take_bounds() {
        let lines = ["depth 2 score cp 5 lowerbound", "depth 2 score cp 7", "depth 3 score cp 9 upperbound", "depth 4"];
        let comments = |like| {
            let mut reply = Reply::new(like);
            lines.map(|line| {
                reply.note(line.split(' '), Dialect::Uci, false);
                reply.to_string().replace(" 0.000s", "")
            })
        };
        assert_eq!(comments(Like::Cutechess), ["+0.05/2", "+0.07/2", "+0.09/3", "+0.09/4"]);
        assert_eq!(comments(Like::Fastchess), ["+0.05/2", "+0.07/2", "+0.07/2", "+0.07/2"]);
    }

    #[test]
    fn xboards_thinking_is_noted_unless_it_is_a_bound() {
        let mut reply = Reply::default();
        for (line, comment) in
            [("3 -5 0 90 d2d4", "-0.05/3"), ("4 70 1 99 d2d4!", "-0.05/3"), ("5. 100002 1 99 d4", "+M3/5")]
        {
            reply.note_thinking(line, false);
            assert_eq!(reply.to_string(), format!("{comment} 0.000s"));
        }
    }
}
