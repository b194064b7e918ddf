//! All that an engine says on one turn, gathered line by line.

use std::fmt;
use std::time::Duration;

use super::info::{Figures, Info, mate_score};
use crate::notation::pgn::{Comment, ScoreAtDepth};
use crate::protocol::uci::Dialect;
use crate::rules::Score;

/// XBoard writes a mate in `n` moves as this score plus `n`.
const XBOARD_MATE: i32 = 100_000;

/// What to do with a score that is only a lower or an upper bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum BoundPolicy {
    /// Keep the last exact score.
    #[default]
    Ignore,
    /// Take it like an exact score, and also take a depth that comes without a score. Cute Chess does so.
    Accept,
    /// Take it as long as there has been no exact score. Fastchess does so.
    AcceptUntilExact,
}

/// An engine's move, with its last word on the search that found it.
///
/// It prints as the start of the move's comment in PGN, with mates in plies.
///
/// ```
/// use crossroads::protocol::uci::Dialect;
/// use crossroads::replies::Reply;
///
/// let mut reply = Reply::default();
/// reply.note("depth 12 score cp 35 pv d2d4".split(' '), Dialect::Uci, false);
/// assert_eq!(reply.to_string(), "+0.35/12 0.000s");
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The move, as the engine spells it.
    pub mv: String,
    /// The answer that the engine expects.
    pub ponder: Option<String>,
    /// The score of the best line.
    pub score: Option<Score>,
    /// The depth at which that score was found.
    pub depth: u32,
    /// The principal variation, as the engine spells its moves.
    pub pv: Vec<String>,
    /// The time that the move took, by the caller's clock.
    pub time: Duration,
    /// The last value that the engine gave for each of its figures.
    pub figures: Figures,
    bound_policy: BoundPolicy,
    has_exact_score: bool,
}

impl Reply {
    /// A reply of which nothing has been heard yet.
    pub fn new(bound_policy: BoundPolicy) -> Self {
        Self { bound_policy, ..Self::default() }
    }

    /// Takes in any line of a UCI or USI engine's turn, and returns whether it is the `bestmove` that ends the turn.
    pub fn read_uci(&mut self, line: &str, dialect: Dialect, negate: bool) -> bool {
        let mut words = line.split_ascii_whitespace();
        match words.next() {
            Some("info") => self.note(words, dialect, negate),
            Some("bestmove") => {
                self.mv = words.next().unwrap_or_default().into();
                if words.next() == Some("ponder") {
                    self.ponder = words.next().map(String::from);
                }
                return true;
            }
            _ => {}
        }
        false
    }

    /// The same for an XBoard engine. In place of a move, [`Self::mv`] may then hold `resign` or a result.
    pub fn read_cecp(&mut self, line: &str, negate: bool) -> bool {
        let mut words = line.split_ascii_whitespace();
        self.mv = match words.next() {
            Some("move") => words.next().unwrap_or_default().into(),
            Some(ending @ ("resign" | "1-0" | "0-1" | "1/2-1/2")) => ending.into(),
            // An engine that rejects a legal move cannot play on.
            Some("Illegal") => "resign".into(),
            _ => {
                self.note_thinking(line, negate);
                return false;
            }
        };
        true
    }

    /// Takes in the words of an `info` line, if it is about the best move. The arguments are those of [`Info::read`].
    pub fn note<'a>(&mut self, words: impl Iterator<Item = &'a str>, dialect: Dialect, negate: bool) {
        let info = Info::read(words, dialect, negate);
        if !info.is_best {
            return;
        }
        self.figures.update(info.figures);

        let accepts_bound = match self.bound_policy {
            BoundPolicy::Ignore => false,
            BoundPolicy::Accept => true,
            BoundPolicy::AcceptUntilExact => !self.has_exact_score,
        };
        let takes_score = info.score.is_some() && (info.is_exact || accepts_bound);
        if takes_score || self.bound_policy == BoundPolicy::Accept {
            self.depth = info.depth.unwrap_or(self.depth);
        }
        if takes_score {
            self.has_exact_score = info.is_exact;
            self.score = info.score;
            self.pv = info.pv;
        }
    }

    /// Takes in XBoard's thinking output, `DEPTH SCORE CENTISECONDS NODES MOVES`, and ignores any other line. A final
    /// `!` or `?` marks the score as a bound, which is left out.
    pub fn note_thinking(&mut self, line: &str, negate: bool) {
        let mut words = line.split_ascii_whitespace();
        let mut number = || words.next()?.trim_end_matches(['.', '&']).parse::<i64>().ok();
        let Some(depth) = number() else { return };
        let Some(score) = number() else { return };
        let Some(centiseconds) = number() else { return };
        let Some(nodes) = number() else { return };
        self.figures.time = Some(centiseconds.unsigned_abs().saturating_mul(10));
        self.figures.nodes = Some(nodes.unsigned_abs());

        let is_bound = line.trim_end().ends_with(['!', '?']);
        if !is_bound
            && let Ok(depth) = u32::try_from(depth)
            && let Ok(score) = i32::try_from(score)
        {
            self.score = Some(xboard_score(if negate { score.saturating_neg() } else { score }));
            self.depth = depth;
            self.pv = words.map(String::from).collect();
        }
    }

    /// The nodes that the engine last reported, or 0.
    pub fn nodes(&self) -> u64 {
        self.figures.nodes.unwrap_or(0)
    }

    /// How long the engine says that the move took, or 0.
    pub fn reported_milliseconds(&self) -> u64 {
        self.figures.time.unwrap_or(0)
    }
}

fn xboard_score(score: i32) -> Score {
    if score.unsigned_abs() < XBOARD_MATE.unsigned_abs() {
        return Score::Centipawns(score);
    }
    // Like UCI, XBoard counts the distance in moves.
    mate_score(score - score.signum() * XBOARD_MATE, Dialect::Uci)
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
    fn bounds_are_taken_as_the_policy_says() {
        let lines = ["depth 2 score cp 5 lowerbound", "depth 2 score cp 7", "depth 3 score cp 9 upperbound", "depth 4"];
        let comments = |policy| {
            let mut reply = Reply::new(policy);
            lines.map(|line| {
                reply.note(line.split(' '), Dialect::Uci, false);
                reply.to_string().replace(" 0.000s", "")
            })
        };
        assert_eq!(comments(BoundPolicy::Accept), ["+0.05/2", "+0.07/2", "+0.09/3", "+0.09/4"]);
        assert_eq!(comments(BoundPolicy::AcceptUntilExact), ["+0.05/2", "+0.07/2", "+0.07/2", "+0.07/2"]);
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
