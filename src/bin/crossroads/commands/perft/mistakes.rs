//! Another engine's mistakes, as text and as JSON.

use std::io::{self, Write};

use crossroads::notation::diagram;
use crossroads::notation::text::printable;
use crossroads::perft::diagnosis::Mistake;
use crossroads::rules::Move;
use serde_json::{Value, json};

pub fn names(moves: &[Move]) -> Vec<String> {
    moves.iter().map(Move::to_string).collect()
}

pub fn list_or_none(names: &[String]) -> String {
    if names.is_empty() { "none".into() } else { names.join(" ") }
}

pub fn to_json(mistake: &Mistake) -> Value {
    json!({
        "rule": mistake.rule,
        "fen": mistake.position.to_string(),
        "moves": names(&mistake.moves),
        "depth": mistake.depth,
        "missing": names(&mistake.missing),
        "extra": mistake.extra,
    })
}

/// Writes a blank line and then the mistake.
pub fn write(out: &mut impl Write, mistake: &Mistake) -> io::Result<()> {
    let label = if mistake.is_failure_to_answer() { "Crash" } else { "Rule" };
    // The message of a crash quotes the engine's standard error.
    let lines: Vec<_> = mistake.rule.lines().map(printable).collect();
    writeln!(out, "\n{label}: {}", lines.join("\n"))?;
    writeln!(out, "FEN: {}", mistake.position)?;
    writeln!(out, "\n{}\n", diagram(&mistake.position))?;
    if !mistake.moves.is_empty() {
        writeln!(out, "After: {}", names(&mistake.moves).join(" "))?;
    }
    if mistake.missing.is_empty() && mistake.extra.is_empty() {
        return writeln!(out, "Depth: {}", mistake.depth);
    }
    writeln!(out, "Missing: {}", list_or_none(&names(&mistake.missing)))?;
    writeln!(out, "Extra: {}", list_or_none(&mistake.extra))
}
