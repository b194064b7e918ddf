//! `--against`: finds and reports the first position that another engine gets wrong.

use std::io::{self, Write};

use anyhow::{Error, ensure};
use serde_json::{Value, json};

use super::args::{Args, JSON_FORMAT};
use super::other_engine::OtherEngine;
use crossroads::notation::diagram;
use crossroads::perft;
use crossroads::perft::{Counter, Difference, Fault};
use crossroads::rules::Move;

/// Returns whether the engine agrees.
pub fn run(args: &Args, counter: &Counter, command: &str, depth: u32) -> Result<bool, Error> {
    let root = args.root()?;
    let mut engine = OtherEngine::start(command, args)?;
    let result = perft::first_difference(counter, &root, depth, |moves, depth| {
        let answer = engine.ask(&root, moves, depth)?;
        ensure!(answer.total == 0 || !answer.lines.is_empty(), "{command} prints no lines such as \"d2d4: 12\"");
        Ok(answer)
    })?;

    let mut out = io::stdout().lock();
    let mut report = json!({ "format": JSON_FORMAT, "fen": root.to_string(), "depth": depth });
    match &result {
        Ok(nodes) if args.json => report["nodes"] = json!(nodes),
        Err(difference) if args.json => report["difference"] = object(difference),
        Ok(nodes) => writeln!(out, "Both count {nodes} at depth {depth}")?,
        Err(difference) => write_text(&mut out, difference)?,
    }
    if args.json {
        writeln!(out, "{report}")?;
    }
    Ok(result.is_ok())
}

fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

fn object(Difference { moves, position, fault }: &Difference) -> Value {
    let mut object = match fault {
        Fault::Moves { missing, extra } => json!({ "missing": names(missing), "extra": extra }),
        Fault::Count { depth, expected, found } => json!({ "depth": depth, "expected": expected, "found": found }),
    };
    object["moves"] = names(moves).into();
    object["fen"] = position.to_string().into();
    object
}

fn write_text(out: &mut impl Write, Difference { moves, position, fault }: &Difference) -> io::Result<()> {
    let list = |names: &[String]| if names.is_empty() { "none".into() } else { names.join(" ") };
    writeln!(out, "Moves: {}\nFEN: {position}\n\n{}\n", list(&names(moves)), diagram(position))?;
    match fault {
        Fault::Moves { missing, extra } => writeln!(out, "Missing: {}\nExtra: {}", list(&names(missing)), list(extra)),
        Fault::Count { depth, expected, found } => {
            writeln!(
                out,
                "Its moves are right, but its count at depth {depth} is not: expected {expected}, found {found}"
            )
        }
    }
}
