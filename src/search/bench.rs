//! A fixed set of searches. Its node count is a signature of the search's behaviour, and its speed a benchmark.

use std::io::{self, Write};

use super::limits::Limits;
use super::searcher::Searcher;
use super::signals::Signals;
use crate::notation::START_FEN;
use crate::platform::Instant;
use crate::rules::Game;

/// The depth of the published signature.
pub const BENCH_DEPTH: u32 = 13;

/// Positions from the opening to the ending.
const POSITIONS: [&str; 8] = [
    START_FEN,
    "bk1hcv/p1po1o/1n2o1/1p4/3P2/OHO3/1O2PP/VC1NKB w - - 0 5",
    "b3cv/pk1o2/1pnho1/2p2o/O2P2/1OHN1P/2O1P1/VC2KB w - - 2 10",
    "3c1v/1k1o2/p1n1o1/1pO3/3P1o/1H1NK1/4P1/VC4 b - - 1 17",
    "4v1/2k3/1p1h2/pO2o1/3K2/2C2P/4P1/1V4 w - - 0 24",
    "6/1b1o2/2k3/p3K1/O5/3N1P/6/6 b - - 3 31",
    "1c4/6/2o1K1/1p4/1k2P1/6/3H2/5V w - - 4 36",
    "6/p2o2/1k4/6/4K1/1O3P/6/6 w - - 0 40",
];

/// Searches each position to `depth` with one thread, and ends with `N nodes M nps` unless it is stopped.
pub fn bench(depth: u32, signals: &Signals, out: &mut impl Write) -> io::Result<()> {
    let mut searcher = Searcher::new();
    let mut nodes = 0;
    let began = Instant::now();
    for fen in POSITIONS {
        searcher.clear();
        let game = Game::new(fen.parse().map_err(io::Error::other)?);
        let report = searcher.search_with(&game, &Limits::depth(depth), signals, |_| {});
        if signals.is_stopped() {
            return writeln!(out, "info string bench stopped");
        }
        if let Some(report) = report {
            writeln!(out, "{:>9}  {:<5}  {fen}", report.nodes, report.best_move().to_string())?;
            nodes += report.nodes;
        }
    }
    let elapsed = began.elapsed();
    let nps = nodes as f64 / elapsed.as_secs_f64();
    writeln!(out, "Instructions: {}", searcher.settings().instructions.name())?;
    // Scripts for Fairy-Stockfish read the next three lines, and OpenBench reads the last.
    writeln!(out, "Total time (ms) : {}", elapsed.as_millis())?;
    writeln!(out, "Nodes searched  : {nodes}")?;
    writeln!(out, "Nodes/second    : {nps:.0}")?;
    writeln!(out, "{nodes} nodes {nps:.0} nps")
}
