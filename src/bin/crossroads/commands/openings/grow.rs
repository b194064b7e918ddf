//! Growing the opening tree by drop-out expansion: the next position to search is the one whose line is cheapest, where
//! each ply costs a little and each move costs what it gives away. Good lines so grow long, and poor ones stay short.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashSet};
use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use anyhow::{Context, Error};
use rayon::prelude::*;

use super::read_tree;
use crate::files;
use crate::terminal::progress_bar;
use crate::threads::Threads;
use crossroads::eval::Network;
use crossroads::openings::{OpeningTree, Searched, merit};
use crossroads::rules::{Game, Score};
use crossroads::search::{Limits, Searcher};

/// What a ply costs, in centipawns.
const PLY_COST: i64 = 12;
/// Lines shorter than this have all their moves scored, and are searched however poor they are.
const FULL_WIDTH_PLIES: usize = 2;
/// The moves that are scored in any later position.
const WIDTH: usize = 4;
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
    let save = |tree: &OpeningTree| {
        files::replace(&args.file, tree.to_string().as_bytes()).with_context(|| args.file.display().to_string())
    };
    let mut tree = OpeningTree::default();
    if args.file.exists() {
        tree = read_tree(&args.file)?;
    } else {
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
    Ok(writeln!(io::stdout(), "{} holds {} positions", args.file.display(), tree.searches().len())?)
}

/// The cheapest lines to positions that the tree lacks, by Dijkstra's algorithm.
fn cheapest_leaves(tree: &OpeningTree, count: usize) -> Vec<Game> {
    let mut games = vec![Game::default()];
    let mut queue = BinaryHeap::from([Reverse((false, 0, 0))]);
    let (mut seen, mut leaves) = (HashSet::new(), Vec::new());
    while let Some(Reverse((_, cost, index))) = queue.pop().filter(|_| leaves.len() < count) {
        let game = games[index].clone();
        if !seen.insert(game.position().key()) || game.outcome().is_some() {
            continue;
        }
        let moves = tree.moves(game.position());
        for known in moves.iter().filter(|known| matches!(known.score, Score::Centipawns(_))) {
            let mut next = game.clone();
            next.play_unchecked(known.mv);
            let cost = cost + PLY_COST + merit(moves[0].score) - merit(known.score);
            queue.push(Reverse((next.moves().len() >= FULL_WIDTH_PLIES, cost, games.len())));
            games.push(next);
        }
        if moves.is_empty() {
            leaves.push(game);
        }
    }
    leaves
}

fn search(game: &Game, nodes_per_move: u64, network: &Arc<Network>) -> Result<Searched, Error> {
    let legal = game.position().legal_moves().len();
    let width = if game.moves().len() < FULL_WIDTH_PLIES { legal } else { legal.min(WIDTH) };
    let mut searcher = Searcher::with_hash(HASH_MIB)?;
    searcher.set_network(Some(Arc::clone(network)));
    searcher.set_multi_pv(width);
    // The iteration that passes a soft limit is finished, so that all the scores are exact and of one depth.
    let limits = Limits::soft_nodes(nodes_per_move.saturating_mul(width as u64));
    let report = searcher.search(game, &limits).context("a line of the tree has no move")?;
    Ok(Searched {
        line: game.moves().to_vec(),
        moves: report.lines.iter().map(|line| (line.pv[0], line.score)).collect(),
    })
}
