//! `crossroads tablebase`: making, checking and reading endgame tables.

mod generate;
mod solver;
mod stats;
mod unpacked;
mod verify;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error, anyhow, bail};
use indicatif::ProgressBar;

use crate::terminal;
use crate::threads::Threads;
use crossroads::rules::Position;
use crossroads::tablebase::{MAX_PIECES, Material, Placement, Tablebase, file_name};

const EXAMPLES: &str = "\
Examples:
  crossroads tablebase generate tables
  crossroads tablebase generate tables --material KVOvKC
  crossroads tablebase probe tables '5k/6/6/6/6/6/6/5K w'
  crossroads tablebase verify tables";

/// Make, check and read endgame tables
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("threads", |flag| flag.global(true)))]
pub struct Args {
    #[command(subcommand)]
    command: Command,
    #[command(flatten)]
    threads: Threads,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Solve endings by backward analysis. A run that was stopped goes on where it was
    Generate(generate::Args),
    /// Print a position's value in plies, and then that of each move
    Probe {
        /// The folder of the tables
        dir: PathBuf,
        /// The position, with or without quotes
        #[arg(required = true, allow_hyphen_values = true)]
        fen: Vec<String>,
    },
    /// Check every entry against its successors. The exit status is 1 if a table is wrong
    Verify(Selection),
    /// Print each material's shares of wins and losses, and its longest win
    Stats(stats::Args),
}

#[derive(clap::Args)]
struct Selection {
    /// The folder of the tables
    dir: PathBuf,
    /// Only this ending, such as KVvKC; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    material: Vec<Material>,
}

impl Selection {
    fn open(&self) -> Result<(Tablebase, Vec<Material>), Error> {
        let tables = Tablebase::open(&self.dir)?;
        let (present, asked) = (tables.materials(), Material::in_order(self.material.iter().copied()));
        if let Some(&material) = asked.iter().find(|material| !present.contains(material)) {
            return Err(missing(&self.dir, material));
        }
        Ok((tables, if asked.is_empty() { present } else { asked }))
    }
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let pool = || args.threads.pool();
    match args.command {
        Command::Generate(args) => pool()?.install(|| generate::run(args)),
        Command::Probe { dir, fen } => probe(&dir, &fen.join(" ").parse().context("the FEN")?),
        Command::Verify(selection) => pool()?.install(|| verify::run(selection)),
        Command::Stats(args) => pool()?.install(|| stats::run(args)),
    }
}

fn probe(dir: &Path, position: &Position) -> Result<ExitCode, Error> {
    let tables = Tablebase::open(dir)?;
    let absent = |position: &Position| match Placement::of(position) {
        Some(placement) => missing(dir, placement.material.stored()),
        None => anyhow!("the position has {} pieces, and a table at most {MAX_PIECES}", position.occupied().len()),
    };
    let mut lines = vec![tables.probe(position)?.ok_or_else(|| absent(position))?.to_string()];
    for (mv, value) in tables.probe_moves(position)? {
        let Some(value) = value else { bail!(absent(&position.after(mv))) };
        lines.push(format!("{mv} {value}"));
    }
    writeln!(io::stdout(), "{}", lines.join("\n"))?;
    Ok(ExitCode::SUCCESS)
}

fn missing(dir: &Path, material: Material) -> Error {
    anyhow!("{} is missing: `generate --material {material}` makes it", dir.join(file_name(material)).display())
}

fn entries(material: Material) -> u64 {
    material.sides().map(|side| side.placements() as u64).sum()
}

fn progress(materials: &[Material]) -> ProgressBar {
    terminal::progress_bar(materials.iter().copied().map(entries).sum(), "entries")
}

/// Counts a material as done. Where no bar is drawn, as in a batch job's log, it gets a line.
fn announce(bar: &ProgressBar, material: Material, done: &str) {
    bar.inc(entries(material));
    if bar.is_hidden() {
        let percent = 100 * bar.position() / bar.length().unwrap_or(1);
        let _ = writeln!(io::stderr(), "{material} {done} ({percent}%)");
    }
}
