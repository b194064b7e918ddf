//! `crossroads tablebase stats`: prints each material's shares of wins and losses, and its longest win.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Error;
use crossroads::platform::Pool;
use crossroads::tablebase::{Material, Sample, Statistics, UnpackedTables, statistics};

use super::progress;
use super::selection::Selection;
use crate::terminal;

const HEADER: [&str; 7] = ["To move first", "Positions", "Won", "Undecided", "Lost", "Longest win", "From"];
/// The columns that hold text and not numbers: the material and the FEN.
const TEXT_COLUMNS: [usize; 2] = [0, 6];

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Count only the positions with each king on its own first rank, where neither leads the race
    #[arg(long)]
    level: bool,
}

pub fn run(args: Args, pool: &Pool) -> Result<ExitCode, Error> {
    let (tablebase, materials) = args.selection.open()?;
    let sample = if args.level { Sample::LevelRace } else { Sample::All };
    let mut rows = vec![HEADER.map(String::from).to_vec()];
    let bar = progress::start(&materials);
    for material in materials {
        let tables = UnpackedTables::read(&tablebase, [material])?;
        for side in material.sides() {
            rows.push(row(side, &statistics(side, sample, &tables, pool)?));
            bar.inc(side.placements() as u64);
        }
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "{}", terminal::table(rows, &TEXT_COLUMNS))?;
    Ok(ExitCode::SUCCESS)
}

fn row(side: Material, counts: &Statistics) -> Vec<String> {
    let total = counts.positions();
    let share = |count: u64| format!("{:.1}%", 100.0 * count as f64 / total as f64);
    let mut row =
        vec![side.to_string(), total.to_string(), share(counts.won), share(counts.undecided), share(counts.lost)];
    match &counts.longest_win {
        Some(win) => row.extend([win.plies.to_string(), win.position.to_string()]),
        None => row.extend(["-".into(), String::new()]),
    }
    row
}
