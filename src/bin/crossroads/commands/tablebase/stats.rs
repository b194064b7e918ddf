//! `crossroads tablebase stats`: each material's shares and longest win.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Error;
use rayon::prelude::*;

use super::unpacked::Unpacked;
use super::{Selection, progress};
use crate::terminal;
use crossroads::rules::Color;
use crossroads::tablebase::{Material, Placement, TableValue};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    selection: Selection,
    /// Count only the positions with each king on its own first rank, where neither leads the race
    #[arg(long)]
    level: bool,
}

#[derive(Clone, Copy, Default)]
struct Counts {
    /// Won, undecided and lost.
    positions: [u64; 3],
    /// The longest win's distance and number.
    longest: Option<(u32, usize)>,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let (tables, materials) = args.selection.open()?;
    let header = ["To move first", "Positions", "Won", "Undecided", "Lost", "Longest win", "From"];
    let mut rows = vec![header.map(String::from).to_vec()];
    let bar = progress(&materials);
    for material in materials {
        let values = Unpacked::read(&tables, [material])?;
        for side in material.sides() {
            rows.push(count(side, &values, args.level).row(side));
            bar.inc(side.placements() as u64);
        }
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "{}", terminal::table(rows, &[0, 6]))?;
    Ok(ExitCode::SUCCESS)
}

fn count(side: Material, values: &Unpacked, level: bool) -> Counts {
    let add = |mut counts: Counts, index| {
        let placement = Placement::at(side, index);
        let at_start = |color| placement.king(color).relative_to(color).rank() == 0;
        if (!level || Color::ALL.into_iter().all(at_start)) && placement.is_valid() {
            match values.value(placement) {
                TableValue::Win(plies) => {
                    counts.positions[0] += 1;
                    counts.longest = counts.longest.max(Some((plies, index)));
                }
                TableValue::Undecided => counts.positions[1] += 1,
                TableValue::Loss(_) => counts.positions[2] += 1,
            }
        }
        counts
    };
    (0..side.placements()).into_par_iter().fold(Counts::default, add).reduce(Counts::default, |a, b| Counts {
        positions: std::array::from_fn(|kind| a.positions[kind] + b.positions[kind]),
        longest: a.longest.max(b.longest),
    })
}

impl Counts {
    fn row(self, side: Material) -> Vec<String> {
        let total: u64 = self.positions.iter().sum();
        let mut row = vec![side.to_string(), total.to_string()];
        row.extend(self.positions.map(|count| format!("{:.1}%", 100.0 * count as f64 / total as f64)));
        row.extend(
            match self.longest.and_then(|(plies, index)| Some((plies, Placement::at(side, index).position()?))) {
                Some((plies, position)) => [plies.to_string(), position.to_string()],
                None => ["-".into(), String::new()],
            },
        );
        row
    }
}
