//! `--suite`: checks our counts, or another engine's, against those of EPD files.

use std::fmt;
use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Error, ensure};
use crossroads::notation::text::{Lines, printable};
use crossroads::perft::suite::{Case, Count};
use crossroads::perft::{Counter, suite};
use serde_json::{Value, json};

use super::args::{Args, JSON_FORMAT};
use super::other_engine::OtherEngine;
use crate::files;
use crate::terminal::progress_bar;

/// The default limit for the built-in suites. With it they take seconds, whereas their deepest count takes hours.
const BUILT_IN_MAX_NODES: u64 = 10_000_000;

/// A line of a suite, with the name of its file.
struct Entry {
    file: String,
    case: Case,
}

/// The shallowest count of an entry that came out wrong.
struct Failure<'a> {
    entry: &'a Entry,
    depth: u32,
    expected: u64,
    found: u64,
}

impl Failure<'_> {
    fn to_json(&self) -> Value {
        let Entry { file, case } = self.entry;
        json!({
            "file": file,
            "line": case.line,
            "fen": case.position.to_string(),
            "id": case.id,
            "depth": self.depth,
            "expected": self.expected,
            "found": self.found,
        })
    }
}

impl fmt::Display for Failure<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { entry, depth, expected, found } = self;
        let Entry { file, case } = entry;
        write!(f, "{file}: line {}: depth {depth}: expected {expected}, found {found}: {}", case.line, case.position)?;
        if let Some(id) = &case.id {
            write!(f, " ({id})")?;
        }
        Ok(())
    }
}

/// Returns whether every position passed.
pub fn run(args: &Args, counter: &Counter) -> Result<bool, Error> {
    let paths = args.suite.as_deref().unwrap_or_default();
    let default_max_nodes = if paths.is_empty() { BUILT_IN_MAX_NODES } else { u64::MAX };
    let max_nodes = args.max_nodes.unwrap_or(default_max_nodes);
    let mut entries = read_suites(paths)?;
    let skipped = drop_counts_above(max_nodes, &mut entries);
    ensure!(!entries.is_empty(), "nothing to check: every count is above --max-nodes {max_nodes}");

    let mut engine = args.against.as_ref().map(|command| OtherEngine::start(command, args)).transpose()?;
    let mut out = io::stdout().lock();
    let mut failures = Vec::new();
    let bar = progress_bar(entries.len() as u64, "positions");
    for entry in &entries {
        if let Some(failure) = check(entry, counter, engine.as_mut())? {
            if !args.json {
                bar.suspend(|| writeln!(out, "{failure}"))?;
            }
            failures.push(failure);
        }
        bar.inc(1);
    }
    drop(bar);

    let positions = entries.len();
    let passed = positions - failures.len();
    if args.json {
        let report = json!({
            "format": JSON_FORMAT,
            "positions": positions,
            "passed": passed,
            "skipped_counts": skipped,
            "failures": failures.iter().map(Failure::to_json).collect::<Value>(),
        });
        writeln!(out, "{report}")?;
    } else {
        if skipped > 0 {
            writeln!(out, "Counts skipped for being above --max-nodes {max_nodes}: {skipped}")?;
        }
        writeln!(out, "{passed} of {positions} positions passed")?;
    }
    Ok(failures.is_empty())
}

/// Checks an entry's counts with `engine` if there is one, and with `counter` otherwise. It stops at the first wrong
/// count, since the deeper ones would only repeat the fault more slowly.
fn check<'a>(
    entry: &'a Entry,
    counter: &Counter,
    mut engine: Option<&mut OtherEngine>,
) -> Result<Option<Failure<'a>>, Error> {
    let Entry { file, case } = entry;
    for &Count { depth, nodes: expected } in &case.counts {
        let found = match &mut engine {
            Some(engine) => {
                let answer = engine.ask(&case.position, &[], depth);
                answer.with_context(|| format!("{file}: line {}", case.line))?.total
            }
            None => counter.count(&case.position, depth)?,
        };
        if found != expected {
            return Ok(Some(Failure { entry, depth, expected, found }));
        }
    }
    Ok(None)
}

/// Drops the counts above `max_nodes`, and the entries that are left with none. Returns how many counts were dropped.
fn drop_counts_above(max_nodes: u64, entries: &mut Vec<Entry>) -> usize {
    let mut dropped = 0;
    for Entry { case, .. } in entries.iter_mut() {
        let before = case.counts.len();
        case.counts.retain(|count| count.nodes <= max_nodes);
        dropped += before - case.counts.len();
    }
    entries.retain(|entry| !entry.case.counts.is_empty());
    dropped
}

/// Reads the suites at `paths`, or the built-in ones if there are no paths. All are read before any is counted, so that
/// bad input shows at once.
fn read_suites(paths: &[PathBuf]) -> Result<Vec<Entry>, Error> {
    let mut entries = Vec::new();
    if paths.is_empty() {
        for built_in in suite::BUILT_IN {
            entries.extend(read_suite(built_in.name, Lines::new(built_in.text.as_bytes()))?);
        }
    }
    for path in paths {
        let name = printable(&path.to_string_lossy());
        let lines = files::lines(path).with_context(|| name.clone())?;
        entries.extend(read_suite(&name, lines)?);
    }
    Ok(entries)
}

fn read_suite(name: &str, lines: Lines) -> Result<Vec<Entry>, Error> {
    let cases = suite::parse(lines).with_context(|| name.to_owned())?;
    ensure!(!cases.is_empty(), "{name}: the suite has no positions");
    Ok(cases.into_iter().map(|case| Entry { file: name.to_owned(), case }).collect())
}
