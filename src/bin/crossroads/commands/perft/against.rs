//! `--against`: finds and reports the first position that another engine gets wrong.

use std::io::{self, Write};

use anyhow::{Error, ensure};
use crossroads::notation::diagram;
use crossroads::perft::{self, Comparison, Counter, Difference, Fault};
use crossroads::rules::Move;
use serde_json::{Value, json};

use super::args::{Args, JSON_FORMAT};
use super::other_engine::OtherEngine;

/// Returns whether the engine agrees.
pub fn run(args: &Args, counter: &Counter, command: &str, depth: u32) -> Result<bool, Error> {
    let root = args.root()?;
    let mut engine = OtherEngine::start(command, args)?;
    let comparison = perft::first_difference(counter, &root, depth, |moves, depth| {
        let answer = engine.ask(&root, moves, depth)?;
        ensure!(answer.total == 0 || !answer.lines.is_empty(), "{command} prints no lines such as \"d2d4: 12\"");
        Ok(answer)
    })?;

    let mut out = io::stdout().lock();
    if args.json {
        let mut report = json!({ "format": JSON_FORMAT, "fen": root.to_string(), "depth": depth });
        match &comparison {
            Comparison::Agree(nodes) => report["nodes"] = json!(nodes),
            Comparison::Differ(difference) => report["difference"] = difference_json(difference),
        }
        writeln!(out, "{report}")?;
    } else {
        match &comparison {
            Comparison::Agree(nodes) => writeln!(out, "Both count {nodes} at depth {depth}")?,
            Comparison::Differ(difference) => write_difference(&mut out, difference)?,
        }
    }
    Ok(matches!(comparison, Comparison::Agree(_)))
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

fn list_or_none(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(" ") }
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
    writeln!(out, "FEN: {position}")?;
    writeln!(out, "\n{}\n", diagram(position))?;
    match fault {
        Fault::Moves { missing, extra } => {
            writeln!(out, "Missing: {}", list_or_none(&names(missing)))?;
            writeln!(out, "Extra: {}", list_or_none(extra))
        }
        Fault::Count { depth, expected, found } => {
            writeln!(
                out,
                "Its moves are right, but its count at depth {depth} is not: expected {expected}, found {found}"
            )
        }
    }
}
