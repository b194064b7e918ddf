//! `crossroads tablebase generate`: solves the endings that a folder lacks, and writes their files.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Error};
use crossroads::platform::Pool;
use crossroads::tablebase::{
    MAX_PIECES, Material, Tablebase, UnpackedTables, batches, file_name, solve, with_dependencies,
};
use indicatif::ProgressBar;

use super::progress;
use crate::files;
use crate::shard::Shard;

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

impl Args {
    /// This shard's share of the endings that were asked for, and those that they depend on.
    fn needed(&self) -> Vec<Material> {
        let mut asked = Material::up_to(self.pieces.into());
        asked.extend(&self.material);
        let shard = self.shard.unwrap_or_default();
        let mut share = Vec::new();
        for (index, material) in (0..).zip(Material::in_order(asked)) {
            if shard.owns(index) {
                share.push(material);
            }
        }
        with_dependencies(share)
    }
}

pub fn run(args: Args, pool: &Pool) -> Result<ExitCode, Error> {
    let dir = &args.dir;
    let has_file = |material: &Material| dir.join(file_name(*material)).exists();
    let (present, missing): (Vec<_>, Vec<_>) = args.needed().into_iter().partition(has_file);
    if args.list {
        for material in missing {
            writeln!(io::stdout(), "{material}")?;
        }
        return Ok(ExitCode::SUCCESS);
    }
    fs::create_dir_all(dir).with_context(|| dir.display().to_string())?;
    if !present.is_empty() {
        let tablebase = Tablebase::open(dir)?;
        for &material in &present {
            tablebase.check_file(material).context("delete this file to have it made again")?;
        }
    }

    let bar = progress::start(&missing);
    for batch in batches(&missing, pool) {
        pool.try_map(batch, |&material| make_table(dir, material, pool, &bar))?;
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "{}: {} made, {} kept", dir.display(), missing.len(), present.len())?;
    Ok(ExitCode::SUCCESS)
}

/// Solves one ending and saves it, unless another shard has done so by now.
fn make_table(dir: &Path, material: Material, pool: &Pool, bar: &ProgressBar) -> Result<(), Error> {
    let path = dir.join(file_name(material));
    if !path.exists() {
        let successors = read_successors(dir, material)?;
        let show_ply = |ply| bar.set_message(format!("entries, {material} at ply {ply}"));
        let table = solve(material, &successors, pool, show_ply)?;
        save_table(&path, table.as_bytes()).with_context(|| path.display().to_string())?;
    }
    progress::advance(bar, material, "solved");
    Ok(())
}

/// Another shard may have solved the same ending at the same time. Its file has the same bytes, and so is kept.
fn save_table(path: &Path, table: &[u8]) -> io::Result<()> {
    let lock = files::Lock::wait(path)?;
    if path.exists() { Ok(()) } else { lock.create(table) }
}

fn read_successors(dir: &Path, material: Material) -> Result<UnpackedTables, Error> {
    let successors = material.successors();
    // The bare kings come first and need no table. The folder is still empty then, and so cannot be opened.
    if successors.is_empty() {
        return Ok(UnpackedTables::default());
    }
    Ok(UnpackedTables::read(&Tablebase::open(dir)?, successors)?)
}
