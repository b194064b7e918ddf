//! `crossroads tablebase probe`: prints the value of a position and of each of its moves.

use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Error, anyhow};
use crossroads::rules::{Move, Position};
use crossroads::tablebase::{MAX_PIECES, Material, TableValue, Tablebase};
use serde_json::{Value, json};

use super::selection::missing_table;
use crate::json;

pub fn run(dir: &Path, position: &Position, prints_json: bool) -> Result<ExitCode, Error> {
    let tablebase = Tablebase::open(dir)?;
    let value = tablebase.probe(position)?.ok_or_else(|| no_table_for(position, dir))?;
    // The values are collected first, so that a missing table leaves no half of an answer.
    let mut moves = Vec::new();
    for (mv, value) in tablebase.probe_moves(position)? {
        let value = value.ok_or_else(|| no_table_for(&position.after(mv), dir))?;
        moves.push((mv, value));
    }
    if prints_json {
        json::print(to_json(position, value, &moves))?;
    } else {
        let mut out = io::stdout().lock();
        writeln!(out, "{value}")?;
        for (mv, value) in moves {
            writeln!(out, "{mv} {value}")?;
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn to_json(position: &Position, value: TableValue, moves: &[(Move, TableValue)]) -> Value {
    let mut move_objects = Vec::new();
    for &(mv, value) in moves {
        move_objects.push(json!({ "move": mv.to_string(), "value": word_for(value), "plies": value.plies() }));
    }
    json!({ "fen": position.to_string(), "value": word_for(value), "plies": value.plies(), "moves": move_objects })
}

fn word_for(value: TableValue) -> &'static str {
    match value {
        TableValue::Win(_) => "win",
        TableValue::Loss(_) => "loss",
        TableValue::Undecided => "undecided",
    }
}

fn no_table_for(position: &Position, dir: &Path) -> Error {
    match Material::of(position) {
        Some(material) => missing_table(dir, material.stored()),
        None => anyhow!("the position has {} pieces, and a table at most {MAX_PIECES}", position.occupied().len()),
    }
}
