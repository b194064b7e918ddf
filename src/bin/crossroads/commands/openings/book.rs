//! `crossroads openings`: prints a book of distinct, balanced openings.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::{Error, ensure};
use crossroads::notation::pgn::Record;
use crossroads::openings::balanced::{is_balanced, random_walk};
use crossroads::rules::Game;
use crossroads::search::{AllocationError, Limits, Searcher};
use rayon::prelude::*;

use crate::terminal::progress_bar;
use crate::threads::Threads;

/// After this many walks in a row that give nothing new, the openings of that length are taken to be used up.
const MAX_FRUITLESS_WALKS: u64 = 3000;
/// The transposition table is small because it is cleared for each walk.
const HASH_MIB: usize = 2;
/// A batch has this many walks for each thread, or for each opening that is still wanted, whichever gives fewer.
const WALKS_PER_THREAD: u64 = 32;
const WALKS_PER_OPENING: u64 = 4;
/// Where no progress bar is drawn, a line is printed after this many openings.
const OPENINGS_PER_LOG_LINE: u64 = 100;
/// An EPD record starts with this many fields of the FEN.
const EPD_FIELDS: usize = 4;

#[derive(clap::Args)]
#[group(skip)]
pub struct Args {
    /// The number of openings
    #[arg(long, default_value_t = 100, value_name = "N")]
    count: u64,
    /// The length of each
    #[arg(long, default_value_t = 8, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=60))]
    plies: u8,
    /// The same seed gives the same openings, on any number of threads [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Positions, or the moves that lead to them
    #[arg(long, value_enum, default_value = "epd", ignore_case = true)]
    format: Format,
    /// The same as --format pgn
    #[arg(long, conflicts_with = "format")]
    pgn: bool,
    #[command(flatten)]
    threads: Threads,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Format {
    Epd,
    Pgn,
}

/// The end of a random walk.
struct Candidate {
    game: Game,
    is_balanced: bool,
}

pub fn run(args: Args) -> Result<(), Error> {
    let pool = args.threads.pool()?;
    let format = if args.pgn { Format::Pgn } else { args.format };
    let mut seeds = args.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let bar = progress_bar(args.count, "openings");
    let mut tried_keys = HashSet::new();
    let mut written = 0;
    let mut fruitless_walks = 0;
    while written < args.count {
        let enough_for_threads = WALKS_PER_THREAD * pool.current_num_threads() as u64;
        let enough_for_book = (args.count - written).saturating_mul(WALKS_PER_OPENING);
        // Each walk has a generator of its own, so the book does not depend on the number of threads.
        let rngs = (0..enough_for_threads.min(enough_for_book)).map(|_| seeds.fork()).collect();
        for candidate in pool.install(|| walk_in_parallel(rngs, args.plies, &tried_keys))? {
            if written == args.count {
                break;
            }
            if let Some(candidate) = candidate
                && tried_keys.insert(candidate.game.position().key())
                && candidate.is_balanced
            {
                bar.suspend(|| print_opening(&candidate.game, format))?;
                written += 1;
                fruitless_walks = 0;
                bar.inc(1);
                if bar.is_hidden() && written % OPENINGS_PER_LOG_LINE == 0 {
                    let _ = writeln!(io::stderr(), "{written} of {} openings", args.count);
                }
            } else {
                fruitless_walks += 1;
            }
            ensure!(
                fruitless_walks < MAX_FRUITLESS_WALKS,
                "found only {written} balanced openings with --plies {}",
                args.plies
            );
        }
    }
    Ok(())
}

/// Makes one walk with each generator, and returns the results in the same order.
fn walk_in_parallel(
    rngs: Vec<fastrand::Rng>,
    plies: u8,
    tried_keys: &HashSet<u64>,
) -> Result<Vec<Option<Candidate>>, AllocationError> {
    let new_searcher = || Searcher::with_hash(HASH_MIB);
    let walks = rngs.into_par_iter().map_init(new_searcher, |searcher, rng| match searcher {
        Ok(searcher) => Ok(walk(searcher, rng, plies, tried_keys)),
        Err(error) => Err(error.clone()),
    });
    walks.collect()
}

/// Returns `None` if the walk gets stuck, or ends in a position that an earlier batch has tried.
fn walk(searcher: &mut Searcher, mut rng: fastrand::Rng, plies: u8, tried_keys: &HashSet<u64>) -> Option<Candidate> {
    // The result must depend on `rng` alone, and not on what this thread has searched before.
    searcher.clear();
    let mut search = |game: &Game, nodes| searcher.search(game, &Limits::nodes(nodes)).map(|report| report.score());
    let game = random_walk(plies, &mut rng, &mut search)?;
    if tried_keys.contains(&game.position().key()) {
        return None;
    }
    Some(Candidate { is_balanced: is_balanced(&game, &mut search), game })
}

fn print_opening(game: &Game, format: Format) -> io::Result<()> {
    let position = game.position();
    match format {
        Format::Pgn => write!(io::stdout(), "{}", Record::from(game)),
        Format::Epd => {
            let fields = position.to_string().split(' ').take(EPD_FIELDS).collect::<Vec<_>>().join(" ");
            writeln!(io::stdout(), "{fields} hmvc {}; fmvn {};", position.halfmove_clock(), position.fullmove_number())
        }
    }
}
