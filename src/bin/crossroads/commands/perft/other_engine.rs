//! Another engine, asked for its `go perft`.

use std::time::{Duration, Instant};

use anyhow::{Context, Error, anyhow, bail, ensure};

use super::args::Args;
use crate::arena::driver::{Driver, Launch};
use crate::terminal::warn;
use crossroads::notation::text::excerpt;
use crossroads::perft::Divided;
use crossroads::rules::{Move, Position};

pub struct OtherEngine {
    driver: Driver,
    timeout: Duration,
}

impl OtherEngine {
    pub fn start(command: &str, args: &Args) -> Result<Self, Error> {
        let launch =
            Launch { options: args.option.iter().map(|text| read_option(text)).collect(), ..Launch::new(command) };
        let driver = Driver::start(&launch).map_err(|error| anyhow!("{command} {error}"))?;
        for (name, _) in launch.options.iter().filter(|(name, _)| !driver.has_option(name)) {
            warn(format_args!("{command} does not list the option {name}"));
        }
        // An engine that lacks the command may start an endless search, which is not worth the full wait.
        let timeout = Duration::from_secs(args.timeout.into());
        let mut engine = Self { driver, timeout: timeout.min(launch.timeout) };
        engine.ask(&Position::default(), &[], 1)?;
        engine.timeout = timeout;
        Ok(engine)
    }

    /// Its counts after `moves` from `root`.
    pub fn ask(&mut self, root: &Position, moves: &[Move], depth: u32) -> Result<Divided, Error> {
        // Most engines take `go perft 0` for a search.
        if depth == 0 {
            return Ok(Divided { lines: Vec::new(), total: 1 });
        }
        let list: String = moves.iter().map(|mv| format!(" {mv}")).collect();
        let position = format!("position fen {root}{}{list}", if moves.is_empty() { "" } else { " moves" });
        self.driver.send(&format!("{position}\ngo perft {depth}"));
        let answer = self.read_answer();
        answer.map_err(|error| {
            anyhow!("{} {error} after `{position}` and `go perft {depth}`", self.driver.launch().command)
        })
    }

    fn read_answer(&mut self) -> Result<Divided, Error> {
        let deadline = Instant::now().checked_add(self.timeout);
        let mut lines = Vec::new();
        loop {
            if let Some(total) = read_line(&self.driver.read_line(deadline)?, &mut lines)? {
                return Ok(Divided { lines, total });
            }
        }
    }
}

/// Reads a line of the answer to `go perft`: a move's count is added to `moves`, and the total is returned.
pub fn read_line(line: &str, moves: &mut Vec<(String, u64)>) -> Result<Option<u64>, Error> {
    let line = line.to_lowercase();
    let words: Vec<_> = line.split(|c: char| c.is_whitespace() || c == ':').filter(|word| !word.is_empty()).collect();
    let count = |text: &str| {
        text.replace([',', '_'], "").parse().with_context(|| format!("prints no count in \"{}\"", excerpt(&line)))
    };
    match words[..] {
        ["nodes", "searched", total, ..] | ["nodes" | "total", total] => return count(total).map(Some),
        [name, nodes] if looks_like_move(name) => moves.push((excerpt(name), count(nodes)?)),
        ["bestmove", ..] => bail!("answers with a move, not with counts,"),
        _ => ensure!(!line.starts_with("info string error"), "says \"{}\"", excerpt(&line)),
    }
    Ok(None)
}

/// A button has no value.
pub fn read_option(text: &str) -> (String, Option<String>) {
    match text.split_once('=') {
        Some((name, value)) => (name.trim().into(), Some(value.trim().into())),
        None => (text.trim().into(), None),
    }
}

/// Squares off the board pass too: a move that wraps round its edge must be reported, not ignored.
fn looks_like_move(word: &str) -> bool {
    word.len() >= 4 && matches!(word.as_bytes(), [b'a'..=b'z', b'0'..=b'9', ..])
}
