//! Tells what programs wrote into a move's comments from what people wrote.

use serde::Serialize;

use super::score::ScoreView;
use crate::review::Evaluation;
use crate::rules::{Color, Score};

#[derive(Default, Serialize)]
pub struct Notes {
    /// The words.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    comments: Vec<String>,
    /// The rest as it was written, to be written back. The fields below are read from it.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    data: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<ScoreView>,
    #[serde(skip_serializing_if = "Option::is_none")]
    depth: Option<u32>,
    /// The seconds that the move took.
    #[serde(skip_serializing_if = "Option::is_none")]
    time: Option<f64>,
    /// The seconds left after it.
    #[serde(skip_serializing_if = "Option::is_none")]
    clock: Option<f64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    book: bool,
    /// The score is a review's, and not a player's.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    reviewed: bool,
}

impl Notes {
    pub fn of(comments: &[String], mover: Color) -> Self {
        let mut notes = Self::default();
        for comment in comments {
            let words = notes.take_commands(comment);
            let words = notes.take_report(words.trim(), mover).trim();
            if !words.is_empty() {
                notes.comments.push(words.into());
            }
        }
        notes
    }

    /// Reads each `[%name value]`, and returns what is left.
    fn take_commands(&mut self, comment: &str) -> String {
        let (mut words, mut rest) = (String::new(), comment);
        while let Some((before, after)) = rest.split_once("[%")
            && let Some((command, after)) = after.split_once(']')
        {
            match command.split_once(' ').map(|(name, value)| (name, value.trim())) {
                Some(("eval", value)) => {
                    self.score = read_evaluation(value).map(ScoreView::from);
                    (self.reviewed, self.depth) = (self.score.is_some(), None);
                }
                Some(("clk", value)) => self.clock = read_time(value),
                Some(("emt", value)) => self.time = read_time(value),
                _ => {}
            }
            self.data.push(format!("[%{command}]"));
            words += before;
            rest = after.trim_start();
        }
        words + rest
    }

    /// Reads what a match writes, `+1.10/12 0.35s` or `book`, and returns what follows its comma.
    fn take_report<'a>(&mut self, comment: &'a str, mover: Color) -> &'a str {
        let (report, rest) = comment.split_once(',').unwrap_or((comment, ""));
        let seconds = |text: &str| text.strip_suffix('s').and_then(read_time);
        let search = |text: &str| {
            let (score, depth) = text.split_once('/')?;
            Some((Evaluation { score: read_score(score)?, side: mover }, depth.parse().ok()?))
        };
        let (found, time) = match report.split_whitespace().collect::<Vec<_>>()[..] {
            ["book"] => (None, None),
            [time] if time.contains('.') && seconds(time).is_some() => (None, seconds(time)),
            [found] if found.starts_with(['+', '-']) && search(found).is_some() => (search(found), None),
            [found, time] if search(found).is_some() && seconds(time).is_some() => (search(found), seconds(time)),
            _ => return comment,
        };
        if let Some((evaluation, depth)) = found.filter(|_| !self.reviewed) {
            // A player counts to the end from before its move.
            let score = match evaluation.score {
                Score::WinIn(plies) => Score::WinIn(plies.saturating_sub(1)),
                Score::LossIn(plies) => Score::LossIn(plies.saturating_sub(1)),
                estimate => estimate,
            };
            (self.score, self.depth) = (Some(Evaluation { score, ..evaluation }.into()), Some(depth));
        }
        self.time = time.or(self.time);
        self.book |= report.trim() == "book";
        self.data.push(report.into());
        rest
    }
}

/// `0.35`, `#3` or `#-2`, with or without a depth after a comma.
fn read_evaluation(text: &str) -> Option<Evaluation> {
    let text = text.split(',').next()?;
    let Some(moves) = text.strip_prefix('#') else {
        return Some(Evaluation { score: read_pawns(text)?, side: Color::White });
    };
    let (side, moves) = moves.strip_prefix('-').map_or((Color::White, moves), |moves| (Color::Black, moves));
    Some(Evaluation { score: Score::WinIn(moves.parse::<u32>().ok()?.saturating_mul(2)), side })
}

/// `+1.10`, or `-M5` in plies.
fn read_score(text: &str) -> Option<Score> {
    match text.split_once('M') {
        Some(("+", plies)) => plies.parse().ok().map(Score::WinIn),
        Some(("-", plies)) => plies.parse().ok().map(Score::LossIn),
        _ => read_pawns(text),
    }
}

fn read_pawns(text: &str) -> Option<Score> {
    let pawns = text.parse::<f64>().ok().filter(|pawns| pawns.abs() < 1e6)?;
    Some(Score::Centipawns((pawns * 100.0).round() as i32))
}

/// The seconds in `1:02:03.4`, or any end of that.
fn read_time(text: &str) -> Option<f64> {
    let add = |total: f64, part: &str| Some(60.0 * total + part.parse::<f64>().ok().filter(|part| *part >= 0.0)?);
    text.split(':').try_fold(0.0, add).filter(|seconds| seconds.is_finite())
}
