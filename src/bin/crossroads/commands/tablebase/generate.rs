//! `crossroads tablebase generate`: which tables to make, and in what order.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error};
use indicatif::ProgressBar;
use rayon::prelude::*;

use super::solver::solve;
use super::unpacked::Unpacked;
use super::{announce, progress};
use crate::files;
use crate::shard::Shard;
use crossroads::tablebase::{MAX_PIECES, Material, Table, Tablebase, file_name};

#[derive(clap::Args)]
pub struct Args {
    /// The folder for the tables. Those that it has already are kept
    dir: PathBuf,
    /// Also solve this ending, such as KVOvKC, and those that it depends on; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    material: Vec<Material>,
    /// Solve every ending of up to this many pieces, kings included
    #[arg(long, default_value_t = 4, value_name = "N", value_parser = clap::value_parser!(u8).range(2..=MAX_PIECES as i64))]
    pieces: u8,
    /// Solve only share I of N of the endings, and those that they depend on
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Only name the tables that are still to be made
    #[arg(long)]
    list: bool,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let asked = Material::in_order(Material::up_to(args.pieces.into()).into_iter().chain(args.material));
    let shard = args.shard.unwrap_or_default();
    let needed = with_dependencies((0..).zip(asked).filter(|&(index, _)| shard.owns(index)).map(|own| own.1).collect());
    let (present, missing): (Vec<_>, Vec<_>) = needed.iter().partition(|&&material| path(&args.dir, material).exists());
    if args.list {
        missing.iter().try_for_each(|material| writeln!(io::stdout(), "{material}"))?;
        return Ok(ExitCode::SUCCESS);
    }
    fs::create_dir_all(&args.dir).with_context(|| args.dir.display().to_string())?;
    if !present.is_empty() {
        let tables = Tablebase::open(&args.dir)?;
        let check = |&material| tables.entries(material).map(drop);
        present.iter().try_for_each(check).context("delete this file to have it made again")?;
    }

    let bar = progress(&missing);
    for stage in missing.chunk_by(|a, b| a.stage() == b.stage()) {
        // One table of five pieces has work for every core, and takes 400 MB.
        let at_once = if stage[0].pieces() < MAX_PIECES { rayon::current_num_threads() * 8 } else { 1 };
        for materials in stage.chunks(at_once) {
            materials.par_iter().try_for_each(|&material| make(&args.dir, material, &bar))?;
        }
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "{}: {} made, {} kept", args.dir.display(), missing.len(), present.len())?;
    Ok(ExitCode::SUCCESS)
}

fn path(dir: &Path, material: Material) -> PathBuf {
    dir.join(file_name(material))
}

fn with_dependencies(materials: Vec<Material>) -> Vec<Material> {
    let successors = materials.iter().flat_map(|material| material.successors());
    let wider = Material::in_order(successors.chain(materials.iter().copied()));
    if wider == materials { materials } else { with_dependencies(wider) }
}

/// Another shard may have made the table by now, or be making it. Both write the same bytes, whole or not at all.
fn make(dir: &Path, material: Material, bar: &ProgressBar) -> Result<(), Error> {
    let path = path(dir, material);
    if !path.exists() {
        let successors = match material.successors() {
            none if none.is_empty() => Unpacked::default(),
            successors => Unpacked::read(&Tablebase::open(dir)?, successors)?,
        };
        let sides = solve(material, &successors, |ply| bar.set_message(format!("entries, {material} at ply {ply}")))?;
        files::replace(&path, &Table::encode(material, &sides)).with_context(|| path.display().to_string())?;
    }
    announce(bar, material, "solved");
    Ok(())
}
