//! `crossroads openings grow`: searches the ends of a tree's best lines, and saves the tree as it grows.

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error};
use crossroads::eval::Network;
use crossroads::openings::growth::{cheapest_leaves, moves_to_score};
use crossroads::openings::{OpeningTree, ScoredMove, SearchedPosition};
use crossroads::rules::Game;
use crossroads::search::{Limits, Searcher};
use rayon::prelude::*;

use super::tree_file;
use crate::files::Lock;
use crate::terminal::progress_bar;
use crate::threads::Threads;

const HASH_MIB: usize = 64;

#[derive(clap::Args)]
pub struct Args {
    /// The tree's file. If it exists, it is extended. It is saved as it grows
    file: PathBuf,
    /// Stop when the tree has this many positions
    #[arg(long, default_value_t = 400, value_name = "N")]
    positions: usize,
    /// The nodes to search for each move that is scored
    #[arg(long, default_value_t = 500_000, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    nodes: u64,
    /// The network to search with [default: the built-in one]
    #[arg(long, value_name = "FILE")]
    network: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
}

pub fn run(args: Args) -> Result<(), Error> {
    let network = match &args.network {
        Some(path) => Arc::new(Network::load(path).with_context(|| path.display().to_string())?),
        None => Network::embedded(),
    };
    let name = || args.file.display().to_string();
    let lock = Lock::new(&args.file).with_context(name)?;
    let save = |tree: &OpeningTree| lock.replace(tree.to_string().as_bytes()).with_context(name);
    let mut tree = OpeningTree::default();
    if args.file.exists() {
        tree = tree_file::read(&args.file)?;
    } else {
        // A file that cannot be written is better found out now than after a long search.
        save(&tree)?;
    }
    let pool = args.threads.pool()?;
    let bar = progress_bar(args.positions as u64, "positions").with_position(tree.searches().len() as u64);
    bar.reset_eta();
    loop {
        let wanted = args.positions.saturating_sub(tree.searches().len());
        let leaves = cheapest_leaves(&tree, wanted.min(pool.current_num_threads()));
        if leaves.is_empty() {
            break;
        }
        let searches = leaves.par_iter().map(|game| search(game, args.nodes, &network));
        tree.extend(pool.install(|| searches.collect::<Result<Vec<_>, _>>())?);
        save(&tree)?;
        bar.inc(leaves.len() as u64);
        if bar.is_hidden() {
            let _ = writeln!(io::stderr(), "{} of {} positions", bar.position(), args.positions);
        }
    }
    bar.finish_and_clear();
    writeln!(io::stdout(), "{} holds {} positions", args.file.display(), tree.searches().len())?;
    Ok(())
}

/// Scores the best moves at the end of a line.
fn search(game: &Game, nodes_per_move: u64, network: &Arc<Network>) -> Result<SearchedPosition, Error> {
    let width = moves_to_score(game);
    let mut searcher = Searcher::with_hash(HASH_MIB)?;
    searcher.set_network(Some(Arc::clone(network)));
    searcher.set_multi_pv(width);
    // The iteration that passes a soft limit is finished, so that all the scores are exact and of one depth.
    let limits = Limits::soft_nodes(nodes_per_move.saturating_mul(width as u64));
    let report = searcher.search(game, &limits).context("a line of the tree has no move")?;
    let moves = report.lines.iter().map(|line| ScoredMove { mv: line.pv[0], score: line.score }).collect();
    Ok(SearchedPosition { line: game.moves().to_vec(), moves })
}
