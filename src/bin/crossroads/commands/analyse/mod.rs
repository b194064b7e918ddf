//! `crossroads analyse`: annotates games, or analyses positions. A long file takes no more memory than a short one.

mod in_order;
mod list;
mod objects;
mod page_file;
mod position;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Error, ensure};
use clap::value_parser;
use crossroads::notation::text::Lines;
use crossroads::notation::{pgn, position_list};
use crossroads::platform::Pool;
use crossroads::results::Games;
use crossroads::review::{Review, Reviewer, annotate};
use crossroads::rules::{Game, Position};
use crossroads::search::{Limits, Searcher};
use crossroads::tablebase::{TableCache, Tablebase};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::objects::GameObject;
use self::report::Report;
use crate::tablebase_flag::{TablebaseFlag, tables_with_progress, warn_of_damage};
use crate::threads::{ONE_FOR_EACH_CORE, Threads};
use crate::{files, json};

/// The default number of nodes for each position of a file.
const FILE_NODES: u64 = 100_000;
/// The default number of nodes for `--fen`.
const POSITION_NODES: u64 = 3_000_000;

/// Score every move of some games and mark the bad ones, as PGN on standard output; or analyse positions
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads analyse games.pgn --html games.html > annotated.pgn\n  \
                        echo \"d4 c5 e4 cxd4\" | crossroads analyse -\n  \
                        crossroads analyse positions.epd --json > analysis.jsonl\n  \
                        crossroads analyse --fen \"6/1b1o2/2k3/p3K1/O5/3N1P/6/6 b\" --multipv 3")]
#[command(mut_arg("threads", |flag| flag.help(
    "The positions to search at once [default: one for each core], or the threads for --fen [default: 1]"
)))]
pub struct Args {
    /// PGN, a bare list of moves, or a FEN or EPD on each line; `-` is standard input
    #[arg(required_unless_present = "fen")]
    file: Option<PathBuf>,
    /// Print the best lines of this position, instead
    #[arg(long, conflicts_with_all = ["file", "html"])]
    fen: Option<Position>,
    /// The lines to print for a position [default: 1]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=500))]
    multipv: Option<u16>,
    /// The nodes to search in each position [default: 100000, or 3000000 for --fen]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The milliseconds to spend on each position, instead
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// The depth to search each position to, instead
    #[arg(long, value_name = "PLIES", conflicts_with_all = ["nodes", "movetime"])]
    #[arg(value_parser = value_parser!(u32).range(1..))]
    depth: Option<u32>,
    /// Print a line of JSON for each position or game
    #[arg(long)]
    json: bool,
    /// Also write a web page with a board and a graph for each game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    tablebase: TablebaseFlag,
}

impl Args {
    fn limits(&self, default_nodes: u64) -> Limits {
        if let Some(milliseconds) = self.movetime {
            Limits::movetime(Duration::from_millis(milliseconds.into()))
        } else if let Some(depth) = self.depth {
            Limits::depth(depth)
        } else {
            Limits::nodes(self.nodes.unwrap_or(default_nodes))
        }
    }
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let tablebase = args.tablebase.open()?;
    let status = match &args.file {
        Some(file) => analyse_file(file, &args, tablebase.clone()),
        None => analyse_position(&args, tablebase.clone()),
    };
    warn_of_damage(tablebase.as_deref());
    status
}

fn analyse_position(args: &Args, tablebase: Option<Arc<Tablebase>>) -> Result<ExitCode, Error> {
    let mut searcher = Searcher::new();
    searcher.set_multi_pv(args.multipv.map_or(1, usize::from));
    searcher.set_threads(args.threads.count_or(1))?;
    let position = args.fen.clone().unwrap_or_default();
    let tables = TableCache::new(tablebase, args.threads.count_or(ONE_FOR_EACH_CORE));
    searcher.set_tablebase(tables_with_progress(&tables, &position));
    position::analyse(position, &mut searcher, &args.limits(POSITION_NODES), args.json)?;
    Ok(ExitCode::SUCCESS)
}

fn analyse_file(file: &Path, args: &Args, tablebase: Option<Arc<Tablebase>>) -> Result<ExitCode, Error> {
    let source = if file == Path::new("-") { "standard input".into() } else { file.display().to_string() };
    let mut lines = files::lines(file).with_context(|| format!("cannot read {source}"))?;
    if position_list::is_list(&mut lines) {
        list::analyse(lines, &source, args, tablebase)
    } else {
        analyse_games(lines, &source, args, tablebase)
    }
}

fn analyse_games(
    lines: Lines,
    source: &str,
    args: &Args,
    tablebase: Option<Arc<Tablebase>>,
) -> Result<ExitCode, Error> {
    ensure!(
        args.multipv.is_none(),
        "--multipv is for a file of positions, and {source} does not start with a position"
    );
    let mut games = Games::new(lines);

    let pool = Pool::new(args.threads.count_or(ONE_FOR_EACH_CORE)).context("cannot start the threads")?;
    let mut reviewer = Reviewer::new(args.limits(FILE_NODES), pool).context("too many threads")?;
    reviewer.tablebase = tablebase;

    // The report may be published, so its title does not say in which folder the file was.
    let title = Path::new(source).file_name().unwrap_or_default().to_string_lossy();
    let mut report = args.html.as_ref().map(|path| Report::new(path, &title));

    let mut status = ExitCode::SUCCESS;
    let mut number = 0_u64;
    while let Some(game) = games.next_record() {
        number += 1;
        let mut record = match game {
            Ok(record) => record,
            Err(pgn::Error::Game(bad)) => {
                let _ = writeln!(io::stderr(), "error: {source}: game {number} is left out: {bad}");
                if let Some(report) = &mut report {
                    report.leave_out(&bad);
                }
                status = ExitCode::FAILURE;
                continue;
            }
            Err(error) => return Err(error).with_context(|| format!("cannot read {source}")),
        };
        // If the report cannot be written, the user should learn of it before waiting for a review.
        if let Some(report) = &mut report {
            report.flush()?;
        }

        let review = review_with_progress(&reviewer, &record.replay(), number)?;
        annotate(&mut record, &review);

        let text = if args.json { json::line(GameObject::new(number, &record, &review)) } else { record.to_string() };
        match io::stdout().write_all(text.as_bytes()) {
            // The report is still wanted after the reader of the PGN, such as `head`, has gone.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && report.is_some() => {}
            written => written?,
        }
        if let Some(report) = &mut report {
            report.add(&record, &games);
            report.flush()?;
        }
    }
    ensure!(number > 0, "{source} holds no game or position");
    if let Some(report) = report {
        report.finish()?;
    }
    Ok(status)
}

/// Reviews a game while a progress bar shows its number in the file and the positions that are done.
fn review_with_progress(reviewer: &Reviewer, game: &Game, number: u64) -> Result<Review, Error> {
    let positions = game.moves().len() + 1;
    let bar = ProgressBar::new(positions as u64)
        .with_style(ProgressStyle::with_template("game {msg} {wide_bar} {pos}/{len} positions")?)
        .with_message(number.to_string())
        .with_finish(ProgressFinish::AndClear);
    Ok(reviewer.review(game, || bar.inc(1)))
}
