//! `crossroads analyse`: annotates games, one at a time, so that a long file takes no more memory than a short one.

mod position;
mod report;

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Context, Error, ensure};
use clap::value_parser;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use self::report::Report;
use crate::files;
use crate::tablebase_flag::{TablebaseFlag, warn_of_damage};
use crate::threads::{ONE_FOR_EACH_CORE, Threads};
use crossroads::notation::pgn;
use crossroads::platform::Pool;
use crossroads::results::Games;
use crossroads::review::{Reviewer, annotate};
use crossroads::rules::Position;
use crossroads::search::{Limits, Searcher};
use crossroads::tablebase::Tablebase;

const GAME_NODES: u64 = 100_000;
const POSITION_NODES: u64 = 3_000_000;

/// Score every move of some games and mark the bad ones, as PGN on standard output; or analyse one position
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  crossroads analyse games.pgn --html games.html > annotated.pgn\n  \
                        echo \"d4 c5 e4 cxd4\" | crossroads analyse -\n  \
                        crossroads analyse --fen \"6/1b1o2/2k3/p3K1/O5/3N1P/6/6 b\" --multipv 3")]
#[command(mut_arg("threads", |flag| flag.help(
    "The positions to search at once [default: one for each core], or the threads for --fen [default: 1]"
)))]
pub struct Args {
    /// PGN or a bare list of moves; `-` is standard input
    #[arg(required_unless_present = "fen")]
    file: Option<PathBuf>,
    /// Print the best lines of this position, instead
    #[arg(long, conflicts_with_all = ["file", "html"])]
    fen: Option<Position>,
    /// The lines to print for --fen [default: 1]
    #[arg(long, value_name = "N", conflicts_with = "file", value_parser = value_parser!(u16).range(1..=500))]
    multipv: Option<u16>,
    /// The nodes to search in each position [default: 100000, or 3000000 for --fen]
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The milliseconds to spend on each position, instead
    #[arg(long, value_name = "MS", conflicts_with = "nodes", value_parser = value_parser!(u32).range(1..))]
    movetime: Option<u32>,
    /// Also write a web page with a board and a graph for each game
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    #[command(flatten)]
    tablebase: TablebaseFlag,
}

impl Args {
    fn limits(&self, usual_nodes: u64) -> Limits {
        let time = |ms: u32| Limits::movetime(Duration::from_millis(ms.into()));
        self.movetime.map_or(Limits::nodes(self.nodes.unwrap_or(usual_nodes)), time)
    }
}

pub fn run(args: Args) -> Result<ExitCode, Error> {
    let tablebase = args.tablebase.open()?;
    let status = match &args.file {
        Some(file) => analyse_games(file, &args, tablebase.clone()),
        None => analyse_position(&args, tablebase.clone()),
    };
    warn_of_damage(tablebase.as_deref());
    status
}

fn analyse_position(args: &Args, tablebase: Option<Arc<Tablebase>>) -> Result<ExitCode, Error> {
    let mut searcher = Searcher::new();
    searcher.set_tablebase(tablebase);
    searcher.set_multi_pv(args.multipv.map_or(1, usize::from));
    searcher.set_threads(args.threads.count_or(1))?;
    position::analyse(args.fen.clone().unwrap_or_default(), &mut searcher, &args.limits(POSITION_NODES))?;
    Ok(ExitCode::SUCCESS)
}

fn analyse_games(file: &Path, args: &Args, tablebase: Option<Arc<Tablebase>>) -> Result<ExitCode, Error> {
    let source = if file == Path::new("-") { "standard input".into() } else { file.display().to_string() };
    let cannot_read = || format!("cannot read {source}");
    let cannot_write = |path: &Path| format!("cannot write {}", path.display());
    let mut games = Games::new(files::lines(file).with_context(cannot_read)?);

    let pool = Pool::new(args.threads.count_or(ONE_FOR_EACH_CORE)).context("cannot start the threads")?;
    let mut reviewer = Reviewer::new(args.limits(GAME_NODES), pool).context("too many threads")?;
    reviewer.tablebase = tablebase;
    // The page may be published, so it does not say where the file was.
    let title = Path::new(&source).file_name().unwrap_or_default().to_string_lossy();
    let mut report = args.html.as_ref().map(|path| (Report::new(&title), path));
    let style = ProgressStyle::with_template("game {msg} {wide_bar} {pos}/{len} positions")?;
    let (mut status, mut number) = (ExitCode::SUCCESS, 0_u64);

    while let Some(game) = games.0.next() {
        number += 1;
        let mut record = match game {
            Ok(record) => record,
            Err(pgn::Error::Game(bad)) => {
                let _ = writeln!(io::stderr(), "error: {source}: game {number} is left out: {bad}");
                report.iter_mut().for_each(|(report, _)| report.leave_out(&bad));
                status = ExitCode::FAILURE;
                continue;
            }
            Err(error) => return Err(error).with_context(cannot_read),
        };
        // Before the work, so that a page that cannot be written costs no waiting.
        if let Some((report, path)) = &mut report {
            report.write(path).with_context(|| cannot_write(path))?;
        }
        let bar = ProgressBar::new(record.main_line.plies.len() as u64 + 1).with_style(style.clone());
        let bar = bar.with_message(number.to_string()).with_finish(ProgressFinish::AndClear);
        let review = reviewer.review(&record.replay(), move || bar.inc(1));
        annotate(&mut record, &review);
        match io::stdout().write_all(record.to_string().as_bytes()) {
            // The page is still wanted when the reader of the PGN has seen enough.
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe && report.is_some() => {}
            written => written?,
        }
        if let Some((report, path)) = &mut report {
            report.add(&record, &games);
            report.write(path).with_context(|| cannot_write(path))?;
        }
    }
    ensure!(number > 0, "{source} holds no game");
    if let Some((report, path)) = report {
        report.finish(path).with_context(|| cannot_write(path))?;
    }
    Ok(status)
}
