//! `crossroads analyse FILE` for a file of positions: each thread searches one position at a time.

use std::io::{self, Write};
use std::num::NonZero;
use std::process::ExitCode;
use std::sync::Arc;
use std::thread;

use anyhow::{Context, Error, ensure};
use crossroads::notation::position_list::{self, Entry};
use crossroads::notation::text::{Lines, printable};
use crossroads::search::{Limits, Searcher};
use crossroads::tablebase::Tablebase;

use super::in_order::map_in_order;
use super::objects::PositionObject;
use super::{Args, FILE_NODES, position};
use crate::json;
use crate::terminal::{complain, progress_count, warn};

/// The size of each thread's transposition table, which is that of a new [`Searcher`].
const HASH_MIB: usize = 16;

pub fn analyse(
    mut lines: Lines<'static>,
    source: &str,
    args: &Args,
    tablebase: Option<Arc<Tablebase>>,
) -> Result<ExitCode, Error> {
    ensure!(args.html.is_none(), "--html is for games, and {source} holds positions");
    let cores = thread::available_parallelism().map_or(1, NonZero::get);
    let mut analysts = Vec::new();
    for _ in 0..args.threads.count_or(cores) {
        analysts.push(Analyst::new(args, tablebase.clone()).context("too many threads")?);
    }

    for line in position_list::take_title(&mut lines) {
        warn(format_args!("{source}: line {} is taken for a title, and skipped", line.number));
    }
    let entries = position_list::read(lines);
    let answers = map_in_order(entries, analysts, |analyst, entry| entry.map(|entry| analyst.answer(entry)));
    let answers = answers.context("cannot start the threads")?;

    let bar = progress_count("positions");
    let mut status = ExitCode::SUCCESS;
    for answer in answers {
        match answer {
            Ok(text) => bar.suspend(|| io::stdout().write_all(text.as_bytes()))?,
            Err(position_list::Error::Line { number, cause }) => {
                bar.suspend(|| complain(format_args!("error: {source}: line {number} is left out: {cause}")));
                status = ExitCode::FAILURE;
            }
            Err(error) => return Err(error).with_context(|| format!("cannot read {source}")),
        }
        bar.inc(1);
    }
    Ok(status)
}

/// What one thread needs in order to analyse positions.
struct Analyst {
    searcher: Searcher,
    limits: Limits,
    prints_json: bool,
}

impl Analyst {
    fn new(args: &Args, tablebase: Option<Arc<Tablebase>>) -> Result<Self, Error> {
        let mut searcher = Searcher::with_hash(HASH_MIB)?;
        searcher.set_tablebase(tablebase);
        searcher.set_multi_pv(args.multipv.map_or(1, usize::from));
        Ok(Self { searcher, limits: args.limits(FILE_NODES), prints_json: args.json })
    }

    /// Searches a position, and returns what is to be printed for it.
    fn answer(&mut self, entry: Entry) -> String {
        let Entry { line, id, game } = entry;
        // Each search starts afresh, so that its result does not depend on what this thread searched before.
        self.searcher.clear();
        let report = position::search(&game, &mut self.searcher, &self.limits);
        if self.prints_json {
            let mut object = PositionObject::new(&game, report.as_ref());
            object.line = Some(line);
            object.id = id;
            return json::line(object);
        }
        let name = id.map(|id| format!(" ({})", printable(&id))).unwrap_or_default();
        format!("Line {line}{name}: {}\n{}\n\n", game.position(), position::describe(&game, report.as_ref()))
    }
}
