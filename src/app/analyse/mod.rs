//! `crossroads analyse`: annotates games, one at a time, so that a long file takes no more memory than a short one.

mod page;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Context, Error, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::page::Page;
use crate::app::files;
use crate::notation::pgn;
use crate::notation::pgn::Reader;
use crate::platform::Pool;
use crate::review::{Reviewer, annotate};
use crate::search::Limits;

/// Score every move of some games and mark the bad ones, as PGN on standard output
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads analyse games.pgn --html games.html > annotated.pgn\n  \
                        echo \"d4 c5 e4 cxd4\" | crossroads analyse -")]
pub struct Args {
    /// PGN or a bare list of moves; `-` is standard input
    file: PathBuf,
    /// The nodes to search in each position
    #[arg(long, value_name = "N", default_value_t = 100_000, value_parser = value_parser!(u64).range(1..))]
    nodes: u64,
    /// The milliseconds to spend on each position, instead
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Also write a web page with a board and a graph for each game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// The positions to search at once [default: one for each core]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=512))]
    threads: Option<u16>,
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let source = if args.file == Path::new("-") { "standard input".into() } else { args.file.display().to_string() };
    let cannot_read = || format!("cannot read {source}");
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut games = Reader::from_lines(files::lines(&args.file).with_context(cannot_read)?).peekable();
    ensure!(games.peek().is_some(), "{source} holds no game");

    let limits =
        args.movetime.map_or(Limits::nodes(args.nodes), |ms| Limits::movetime(Duration::from_millis(ms.into())));
    let reviewer =
        Reviewer::new(limits, Pool::new(args.threads.map_or(0, usize::from)).context("cannot start the threads")?);
    let mut page = None;
    let style = ProgressStyle::with_template("game {msg} {wide_bar} {pos}/{len} positions")?;
    let mut status = ExitCode::SUCCESS;

    for (number, game) in (1_u64..).zip(games) {
        let mut record = match game {
            Ok(record) => record,
            Err(pgn::Error::Io(error)) => return Err(error).with_context(cannot_read),
            Err(pgn::Error::Game(bad)) => {
                let _ = writeln!(io::stderr(), "error: {source}: game {number} is left out: {bad}");
                status = ExitCode::FAILURE;
                continue;
            }
        };
        // Only now, so that input without a good game leaves an earlier page as it was.
        if let (Some(path), None) = (&args.html, &page) {
            page = Some((Page::create(path).with_context(|| cannot_write(path))?, path));
        }
        let bar = ProgressBar::new(record.main_line.plies.len() as u64 + 1).with_style(style.clone());
        let bar = bar.with_message(number.to_string()).with_finish(ProgressFinish::AndClear);
        let review = reviewer.review(&record.replay(), move || bar.inc(1));
        annotate(&mut record, &review);
        match io::stdout().write_all(record.to_string().as_bytes()) {
            // The page is still wanted when the reader of the PGN has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && page.is_some() => {}
            written => written?,
        }
        if let Some((page, path)) = &mut page {
            page.add(&record, &review).with_context(|| cannot_write(path))?;
        }
    }
    Ok(status)
}
