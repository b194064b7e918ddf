//! The comment that an engine's reply becomes.

use std::time::Duration;

use crossroads::replies::Reply;
use regex_lite::Regex;

/// A figure that a comment can hold beside the score.
#[derive(Debug)]
pub struct Figure {
    /// Its name in `-pgnout`.
    pub name: &'static str,
    label: &'static str,
    /// Its value for a reply, after which so much time is left.
    value: fn(&Reply, Duration) -> String,
}

pub const FIGURES: &[Figure] = &[
    Figure { name: "timeleft", label: "tl", value: |_, left| format!("{:.3}s", left.as_secs_f64()) },
    Figure { name: "latency", label: "latency", value: |reply, _| format!("{:.3}s", latency(reply)) },
    Figure { name: "nodes", label: "n", value: |reply, _| count(reply.figures.nodes) },
    Figure { name: "seldepth", label: "sd", value: |reply, _| count(reply.figures.seldepth) },
    Figure { name: "nps", label: "nps", value: |reply, _| count(reply.figures.nps) },
    Figure { name: "hashfull", label: "hashfull", value: |reply, _| count(reply.figures.hashfull) },
    Figure { name: "tbhits", label: "tbhits", value: |reply, _| count(reply.figures.tbhits) },
    Figure { name: "pv", label: "pv", value: |reply, _| format!("\"{:.MAX_NOTE_BYTES$}\"", reply.pv.join(" ")) },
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

impl Notes {
    /// Whether [`Self::comment`] may quote this line of an engine's.
    pub fn wants(&self, line: &str) -> bool {
        self.patterns.iter().any(|pattern| pattern.is_match(line))
    }

    /// The comment for a move, before which the engine has said `lines`.
    pub fn comment(&self, reply: &Reply, lines: &[String], time_left: Option<Duration>) -> String {
        let mut comment = reply.to_string();
        for figure in FIGURES.iter().filter(|figure| self.figures.contains(&figure.name)) {
            comment += &format!(", {}={}", figure.label, (figure.value)(reply, time_left.unwrap_or_default()));
        }
        for line in self.patterns.iter().filter_map(|pattern| lines.iter().rfind(|line| pattern.is_match(line))) {
            let limit = MAX_NOTE_BYTES / self.patterns.len();
            comment += &format!(", line=\"{line:.limit$}\"");
        }
        comment
    }
}

fn count(figure: Option<u64>) -> String {
    figure.unwrap_or(0).to_string()
}

/// How many seconds longer the move took than the engine says.
fn latency(reply: &Reply) -> f64 {
    reply.time.as_secs_f64() - reply.reported_milliseconds() as f64 / 1000.0
}
