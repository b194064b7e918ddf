//! The comment that an engine's reply becomes.

use std::collections::BTreeMap;
use std::time::Duration;

use crossroads::replies::Reply;
use regex_lite::Regex;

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

/// What goes into each move's comment.
#[derive(Clone, Debug, Default)]
pub struct Notes {
    /// Names from [`FIGURES`].
    pub figures: Vec<&'static str>,
    /// For each, the engine's last line in which it is found is quoted.
    pub patterns: Vec<Regex>,
}

/// The lines of one turn that its comment quotes, by the index of the pattern that each matched.
#[derive(Default)]
pub struct Quotes(BTreeMap<usize, String>);

impl Quotes {
    pub fn add_if_wanted(&mut self, line: &str, notes: &Notes) {
        for (index, pattern) in notes.patterns.iter().enumerate() {
            if pattern.is_match(line) {
                let limit = MAX_NOTE_BYTES / notes.patterns.len();
                self.0.insert(index, format!(", line=\"{line:.limit$}\""));
            }
        }
    }
}

pub fn comment(reply: &Reply, quotes: &Quotes, notes: &Notes, time_left: Option<Duration>) -> String {
    let mut comment = reply.to_string();
    let count = |figure: Option<u64>| figure.unwrap_or(0).to_string();
    for (name, label) in FIGURES.into_iter().filter(|(name, _)| notes.figures.contains(name)) {
        let value = match name {
            "timeleft" => format!("{:.3}s", time_left.unwrap_or_default().as_secs_f64()),
            "latency" => format!("{:.3}s", reply.time.as_secs_f64() - reply.reported_milliseconds() as f64 / 1000.0),
            "nodes" => count(reply.figures.nodes),
            "seldepth" => count(reply.figures.seldepth),
            "nps" => count(reply.figures.nps),
            "hashfull" => count(reply.figures.hashfull),
            "tbhits" => count(reply.figures.tbhits),
            "pv" => format!("\"{:.MAX_NOTE_BYTES$}\"", reply.pv.join(" ")),
            _ => unreachable!("{name} is not among the figures"),
        };
        comment += &format!(", {label}={value}");
    }
    comment.extend(quotes.0.values().map(String::as_str));
    comment
}
