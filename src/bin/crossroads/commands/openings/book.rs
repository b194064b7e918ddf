//! Balanced openings: random walks that a quick search keeps near level, sifted by ever longer searches.

use std::collections::HashSet;
use std::io::{self, Write};

use anyhow::{Error, ensure};
use rayon::prelude::*;

use crate::terminal::progress_bar;
use crate::threads::Threads;
use crossroads::notation::pgn::Record;
use crossroads::rules::{Game, Score};
use crossroads::search::{Limits, Searcher};

/// A search's nodes, and the centipawns from level that it allows.
type Sieve = (u64, i32);

/// What each move of a walk must pass.
const STEP: Sieve = (300, 120);
/// What its end must pass. The cheap searches spare the dear one most of its work.
const SIEVES: [Sieve; 3] = [(2_000, 70), (12_000, 55), (60_000, 45)];
/// After this many walks in a row that give nothing new, the openings of that length are taken to be used up.
const MAX_FRUITLESS: u64 = 3000;
/// Small, as the table is cleared for each walk.
const HASH_MIB: usize = 2;
const WALKS_PER_THREAD: u64 = 32;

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

pub fn run(args: Args) -> Result<(), Error> {
    let pool = args.threads.pool()?;
    let format = if args.pgn { Format::Pgn } else { args.format };
    let mut seeds = args.seed.map_or_else(fastrand::Rng::new, fastrand::Rng::with_seed);
    let bar = progress_bar(args.count, "openings");
    let (mut tried, mut written, mut fruitless) = (HashSet::new(), 0, 0);
    while written < args.count {
        let batch =
            (WALKS_PER_THREAD * pool.current_num_threads() as u64).min((args.count - written).saturating_mul(4));
        let rngs: Vec<_> = (0..batch).map(|_| seeds.fork()).collect();
        let attempt = |searcher: &mut Searcher, rng| {
            let game = walk(searcher, args.plies, rng).filter(|game| !tried.contains(&game.position().key()))?;
            let balanced = SIEVES.into_iter().all(|sieve| passes(searcher, &game, sieve));
            Some((game, balanced))
        };
        let attempts = rngs.into_par_iter().map_init(
            || Searcher::with_hash(HASH_MIB),
            |searcher, rng| searcher.as_mut().map(|searcher| attempt(searcher, rng)).map_err(|error| error.clone()),
        );
        let results = pool.install(|| attempts.collect::<Result<Vec<_>, _>>())?;
        for result in results {
            match result.filter(|(game, balanced)| tried.insert(game.position().key()) && *balanced) {
                _ if written == args.count => break,
                Some((game, _)) => {
                    bar.suspend(|| write(&game, format))?;
                    (written, fruitless) = (written + 1, 0);
                    bar.inc(1);
                    if bar.is_hidden() && written % 100 == 0 {
                        let _ = writeln!(io::stderr(), "{written} of {} openings", args.count);
                    }
                }
                None => fruitless += 1,
            }
            ensure!(fruitless < MAX_FRUITLESS, "found only {written} balanced openings with --plies {}", args.plies);
        }
    }
    Ok(())
}

/// Random moves, each of which passes [`STEP`] and repeats nothing. The result depends on `rng` alone.
fn walk(searcher: &mut Searcher, plies: u8, mut rng: fastrand::Rng) -> Option<Game> {
    searcher.clear();
    (0..plies).try_fold(Game::default(), |game, _| {
        let mut moves = game.position().legal_moves().to_vec();
        rng.shuffle(&mut moves);
        moves.into_iter().find_map(|mv| {
            let mut next = game.clone();
            next.play_unchecked(mv);
            let repeats = next.repeatable_keys().contains(&next.position().key());
            (!repeats && passes(searcher, &next, STEP)).then_some(next)
        })
    })
}

fn passes(searcher: &mut Searcher, game: &Game, (nodes, margin): Sieve) -> bool {
    let score = searcher.search(game, &Limits::nodes(nodes)).map(|report| report.score());
    matches!(score, Some(Score::Centipawns(centipawns)) if centipawns.abs() <= margin)
}

fn write(game: &Game, format: Format) -> io::Result<()> {
    let position = game.position();
    match format {
        Format::Pgn => write!(io::stdout(), "{}", Record::from(game)),
        Format::Epd => {
            let fields = position.to_string().split(' ').take(4).collect::<Vec<_>>().join(" ");
            writeln!(io::stdout(), "{fields} hmvc {}; fmvn {};", position.halfmove_clock(), position.fullmove_number())
        }
    }
}
