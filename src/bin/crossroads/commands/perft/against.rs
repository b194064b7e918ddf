//! `--against` with a depth: finds and explains the first position that another engine gets wrong.

use std::io::{self, Write};

use anyhow::{Error, bail, ensure};
use crossroads::perft::diagnosis::{Diagnosis, Generator, Verdict};
use crossroads::perft::{Comparison, Counter, Difference, Fault};
use crossroads::rules::Position;
use serde_json::{Value, json};

use super::args::Args;
use super::examinee::Examinee;
use super::mistakes::{self, list_or_none, names};
use crate::json;

/// Returns whether the engine agrees.
pub fn run(args: &Args, counter: &Counter, command: &str, depth: u32) -> Result<bool, Error> {
    let root = args.root()?;
    let mut engine = Examinee::start(command, args)?;
    let trial = engine.divide(&Position::default(), &[], 1)?;
    ensure!(trial.total == 0 || !trial.lines.is_empty(), "{command} prints no lines such as \"d2d4: 12\"");
    let mut diagnosis = Diagnosis::new(counter);
    let verdict = diagnosis.deepen(&mut engine, &root, depth)?;
    let causes = diagnosis.new_causes();
    let comparison = match verdict {
        Verdict::Compared(comparison) => comparison,
        // The diagnosis has the same crash in a smaller position, which makes the better message.
        Verdict::Failed(message) => bail!(causes.first().map_or(message, |cause| cause.rule.clone())),
    };

    let mut out = io::stdout().lock();
    if args.json {
        let mut report = json!({ "fen": root.to_string(), "depth": depth });
        match &comparison {
            Comparison::Agree(nodes) => report["nodes"] = json!(nodes),
            Comparison::Differ(difference) => {
                report["difference"] = difference_json(difference);
                report["causes"] = causes.into_iter().map(mistakes::to_json).collect();
            }
        }
        json::print(report)?;
    } else {
        match &comparison {
            Comparison::Agree(nodes) => writeln!(out, "Both count {nodes} at depth {depth}")?,
            Comparison::Differ(difference) => write_difference(&mut out, difference)?,
        }
        for cause in causes {
            mistakes::write(&mut out, cause)?;
        }
    }
    Ok(matches!(comparison, Comparison::Agree(_)))
}

fn difference_json(Difference { moves, position, fault }: &Difference) -> Value {
    let mut object = match fault {
        Fault::Moves { missing, extra } => json!({ "missing": names(missing), "extra": extra }),
        Fault::Count { depth, expected, found } => json!({ "depth": depth, "expected": expected, "found": found }),
    };
    object["moves"] = names(moves).into();
    object["fen"] = position.to_string().into();
    object
}

fn write_difference(out: &mut impl Write, Difference { moves, position, fault }: &Difference) -> io::Result<()> {
    writeln!(out, "Moves: {}", list_or_none(&names(moves)))?;
    match fault {
        Fault::Moves { .. } => writeln!(out, "Its moves are wrong in {position}"),
        Fault::Count { depth, expected, found } => {
            writeln!(out, "Its count at depth {depth} is wrong in {position}: expected {expected}, found {found}")
        }
    }
}
