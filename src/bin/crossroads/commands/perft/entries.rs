//! The positions that `--suite` names, and how a wrong count of one is reported.

use std::fmt;
use std::path::Path;

use anyhow::{Context, Error, bail, ensure};
use crossroads::notation::text::{Lines, printable};
use crossroads::perft::suite::{self, BUILT_IN, BuiltIn, Case, Count};
use serde_json::{Value, json};

use super::args::Args;
use crate::files;

/// The default limit for the built-in suites. With it they take seconds, whereas their deepest count takes hours.
const BUILT_IN_MAX_NODES: u64 = 10_000_000;

/// A line of a suite, with the name of its file.
pub struct Entry {
    pub file: String,
    pub case: Case,
}

/// All the lines to check.
pub struct Entries {
    pub list: Vec<Entry>,
    /// The number of counts that were dropped for being too large.
    skipped: usize,
    max_nodes: u64,
}

impl Entries {
    /// Reads the suites that `--suite` names, or else all the built-in ones. All are read before any is counted, so
    /// that bad input shows at once.
    pub fn read(args: &Args) -> Result<Self, Error> {
        let max_nodes = args.max_nodes.unwrap_or(BUILT_IN_MAX_NODES);
        let mut entries = Self { list: Vec::new(), skipped: 0, max_nodes };
        let paths = args.suite.as_deref().unwrap_or_default();
        if paths.is_empty() {
            for built_in in BUILT_IN {
                entries.add_built_in(built_in)?;
            }
        }
        for path in paths {
            let name = printable(&path.to_string_lossy());
            if let Some(built_in) = built_in_named(path) {
                entries.add_built_in(built_in)?;
            } else if !path.exists() && path.extension().is_none() && name != "-" {
                let names: Vec<_> = BUILT_IN.iter().map(short_name).collect();
                bail!("{name} is neither a file nor a built-in suite: those are {}", names.join(", "));
            } else {
                let lines = files::lines(path).with_context(|| name.clone())?;
                entries.add(&name, lines, args.max_nodes.unwrap_or(u64::MAX))?;
            }
        }
        ensure!(!entries.list.is_empty(), "nothing to check: every count is above --max-nodes {max_nodes}");
        Ok(entries)
    }

    fn add_built_in(&mut self, built_in: &BuiltIn) -> Result<(), Error> {
        self.add(built_in.name, Lines::new(built_in.text.as_bytes()), self.max_nodes)
    }

    /// Adds a suite without its counts above `max_nodes`, and without the positions that are left with none.
    fn add(&mut self, name: &str, lines: Lines, max_nodes: u64) -> Result<(), Error> {
        let cases = suite::parse(lines).with_context(|| name.to_owned())?;
        ensure!(!cases.is_empty(), "{name}: the suite has no positions");
        for mut case in cases {
            let before = case.counts.len();
            case.counts.retain(|count| count.nodes <= max_nodes);
            self.skipped += before - case.counts.len();
            if !case.counts.is_empty() {
                self.list.push(Entry { file: name.to_owned(), case });
            }
        }
        Ok(())
    }

    /// The lines that end a report.
    pub fn summary(&self, passed: usize) -> String {
        let Self { list, skipped, max_nodes } = self;
        let score = format!("{passed} of {} positions passed", list.len());
        match skipped {
            0 => score,
            _ => format!("Counts skipped for being above --max-nodes {max_nodes}: {skipped}\n{score}"),
        }
    }

    /// The report for `--json`.
    pub fn to_json(&self, passed: usize, failures: &[WrongCount]) -> Value {
        json!({
            "positions": self.list.len(),
            "passed": passed,
            "skipped_counts": self.skipped,
            "failures": failures.iter().map(WrongCount::to_json).collect::<Value>(),
        })
    }
}

fn short_name(built_in: &BuiltIn) -> &'static str {
    built_in.name.trim_end_matches(".epd")
}

/// The built-in suite that `path` names, with or without `.epd`. A file of that name comes first.
fn built_in_named(path: &Path) -> Option<&'static BuiltIn> {
    let name = path.to_str().filter(|_| !path.is_file())?;
    BUILT_IN
        .iter()
        .find(|built_in| [built_in.name, short_name(built_in)].iter().any(|own| own.eq_ignore_ascii_case(name)))
}

/// The shallowest count of an entry that came out wrong.
pub struct WrongCount<'a> {
    pub entry: &'a Entry,
    pub expected: Count,
    /// There is no count from an engine that crashed.
    pub found: Option<u64>,
}

impl WrongCount<'_> {
    fn to_json(&self) -> Value {
        let Entry { file, case } = self.entry;
        json!({
            "file": file,
            "line": case.line,
            "fen": case.position.to_string(),
            "id": case.id,
            "depth": self.expected.depth,
            "expected": self.expected.nodes,
            "found": self.found,
        })
    }
}

impl fmt::Display for WrongCount<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Entry { file, case } = self.entry;
        let Count { depth, nodes } = self.expected;
        let found = self.found.map_or("nothing".into(), |found| found.to_string());
        write!(f, "{file}: line {}: depth {depth}: expected {nodes}, found {found}: {}", case.line, case.position)?;
        if let Some(id) = &case.id {
            write!(f, " ({id})")?;
        }
        Ok(())
    }
}
