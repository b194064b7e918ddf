//! `--suite` alone: checks our own counts against those of EPD files.

use std::io::{self, Write};

use anyhow::Error;
use crossroads::perft::Counter;

use super::args::Args;
use super::entries::{Entries, Entry, WrongCount};
use crate::json;
use crate::terminal::progress_bar;

/// Returns whether every position passed.
pub fn run(args: &Args, counter: &Counter) -> Result<bool, Error> {
    let entries = Entries::read(args)?;
    let mut out = io::stdout().lock();
    let mut failures = Vec::new();
    let bar = progress_bar(entries.list.len() as u64, "positions");
    for entry in &entries.list {
        if let Some(failure) = check(entry, counter)? {
            if !args.json {
                bar.suspend(|| writeln!(out, "{failure}"))?;
            }
            failures.push(failure);
        }
        bar.inc(1);
    }
    drop(bar);

    let passed = entries.list.len() - failures.len();
    if args.json {
        json::print(entries.to_json(passed, &failures))?;
    } else {
        writeln!(out, "{}", entries.summary(passed))?;
    }
    Ok(failures.is_empty())
}

/// Checks an entry's counts up to the first wrong one, since the deeper ones would only repeat the fault more slowly.
fn check<'a>(entry: &'a Entry, counter: &Counter) -> Result<Option<WrongCount<'a>>, Error> {
    for &expected in &entry.case.counts {
        let found = counter.count(&entry.case.position, expected.depth)?;
        if found != expected.nodes {
            return Ok(Some(WrongCount { entry, expected, found: Some(found) }));
        }
    }
    Ok(None)
}
