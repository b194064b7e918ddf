//! `--suite`: our counts, or another engine's, against those of EPD files.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Error, ensure};
use serde_json::json;

use super::args::{Args, JSON_FORMAT};
use super::other_engine::OtherEngine;
use crate::files;
use crate::terminal::progress_bar;
use crossroads::notation::text::{Lines, printable};
use crossroads::perft::suite::Case;
use crossroads::perft::{Counter, suite};

/// Keeps the built-in suites, whose deepest count takes hours, to seconds.
const BUILT_IN_MAX_NODES: u64 = 10_000_000;

/// Returns whether every position passed.
pub fn run(args: &Args, counter: &Counter) -> Result<bool, Error> {
    let files = args.suite.as_deref().unwrap_or_default();
    let max_nodes = args.max_nodes.unwrap_or(if files.is_empty() { BUILT_IN_MAX_NODES } else { u64::MAX });
    let mut cases = read(files)?;
    let all_counts = |cases: &[(String, Case)]| cases.iter().map(|(_, case)| case.counts.len()).sum::<usize>();
    let before = all_counts(&cases);
    cases.retain_mut(|(_, case)| {
        case.counts.retain(|&(_, nodes)| nodes <= max_nodes);
        !case.counts.is_empty()
    });
    ensure!(!cases.is_empty(), "nothing to check: every count is above --max-nodes {max_nodes}");
    let skipped = before - all_counts(&cases);

    let mut engine = args.against.as_ref().map(|command| OtherEngine::start(command, args)).transpose()?;
    let mut out = io::stdout().lock();
    let mut failures = Vec::new();
    let bar = progress_bar(cases.len() as u64, "positions");
    for (file, Case { line, position, id, counts }) in &cases {
        for &(depth, expected) in counts {
            let found = match &mut engine {
                Some(engine) => engine.ask(position, &[], depth).with_context(|| format!("{file}: line {line}"))?.total,
                None => counter.count(position, depth)?,
            };
            if found == expected {
                continue;
            }
            if !args.json {
                let id = id.as_ref().map(|id| format!(" ({id})")).unwrap_or_default();
                bar.suspend(|| {
                    writeln!(
                        out,
                        "{file}: line {line}: depth {depth}: expected {expected}, found {found}: {position}{id}"
                    )
                })?;
            }
            failures.push(json!({
                "file": file, "line": line, "fen": position.to_string(), "id": id,
                "depth": depth, "expected": expected, "found": found,
            }));
            // The deeper counts would only repeat the fault, more slowly.
            break;
        }
        bar.inc(1);
    }
    drop(bar);

    let (positions, passed) = (cases.len(), cases.len() - failures.len());
    if args.json {
        let report = json!({
            "format": JSON_FORMAT, "positions": positions, "passed": passed, "skipped_counts": skipped, "failures": failures,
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

/// Every case with the name of its file. All are read before any is counted, so that bad input shows at once.
fn read(files: &[PathBuf]) -> Result<Vec<(String, Case)>, Error> {
    let mut cases = Vec::new();
    let mut add = |name: String, lines: io::Result<Lines>| {
        let parsed = suite::parse(lines.with_context(|| name.clone())?).with_context(|| name.clone())?;
        ensure!(!parsed.is_empty(), "{name}: the suite has no positions");
        cases.extend(parsed.into_iter().map(|case| (name.clone(), case)));
        Ok(())
    };
    if files.is_empty() {
        suite::BUILT_IN.iter().try_for_each(|&(name, text)| add(name.into(), Ok(Lines::new(text.as_bytes()))))?;
    }
    files.iter().try_for_each(|path| add(printable(&path.to_string_lossy()), files::lines(path)))?;
    Ok(cases)
}
