//! Endings that are solved on the spot, with no files.

use std::fs;
use std::ops::ControlFlow;
use std::sync::Arc;

use crossroads::tablebase::TableCache;
use crossroads::{Bound, Game, Limits, Report, Score, Searcher, Signals, TableValue, Tablebase};
use tempfile::TempDir;

use super::sample;

const KINGS: &str = "5k/6/6/6/6/6/6/5K w";
const KNIGHT: &str = "6/6/6/k5/1N4/6/6/K5 w";
const PAWN: &str = "6/2k3/6/6/6/4P1/6/3K2 w";

/// What a cache has done for one position.
struct Answer {
    tables: Option<Arc<Tablebase>>,
    /// The endings that it began to solve.
    solved: Vec<String>,
    value: Option<TableValue>,
}

/// Asks for the tables of a position, and stops the cache when it comes to the ending `stop_at`.
fn ask_until(cache: &TableCache, fen: &str, stop_at: &str) -> Answer {
    let position = fen.parse().unwrap();
    let mut solved = Vec::new();
    let tables = cache.tables_for(&position, |progress| {
        let name = progress.material.to_string();
        solved.push(name.clone());
        solved.dedup();
        assert!(progress.done + 1 == solved.len() && progress.done < progress.total);
        if name == stop_at { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    let value = tables.as_ref().and_then(|tables| tables.probe(&position).unwrap());
    Answer { tables, solved, value }
}

fn ask(cache: &TableCache, fen: &str) -> Answer {
    ask_until(cache, fen, "")
}

#[test]
fn only_what_is_needed_is_solved_and_only_once() {
    let cache = TableCache::new(None, 1);
    let pawn = ask(&cache, PAWN);
    assert_eq!(pawn.solved, ["KvK", "KQvK", "KPvK"]);
    assert_eq!(pawn.value, Some(TableValue::Win(33)));

    let kings = ask(&cache, KINGS);
    assert!(kings.solved.is_empty() && Arc::ptr_eq(&kings.tables.unwrap(), &pawn.tables.unwrap()));

    let knight = ask(&cache, KNIGHT);
    assert_eq!(knight.solved, ["KNvK"]);
    assert_eq!(knight.value, Some(TableValue::Win(71)));
    assert!(ask(&cache, PAWN).solved.is_empty());

    let five_pieces = ask(&cache, "6/2k3/6/6/6/2PPP1/6/3K2 w");
    assert!(five_pieces.solved.is_empty() && five_pieces.tables.is_none());
}

#[test]
fn a_stop_keeps_the_finished_tables() {
    let cache = TableCache::new(None, 1);
    assert!(ask_until(&cache, PAWN, "KQvK").tables.is_none());
    let resumed = ask(&cache, PAWN);
    assert_eq!(resumed.solved, ["KQvK", "KPvK"]);
    assert_eq!(resumed.value, Some(TableValue::Win(33)));
}

#[test]
fn a_file_saves_the_solving_unless_it_is_damaged() {
    let cache = TableCache::new(Some(Tablebase::open(sample()).unwrap().into()), 1);
    assert_eq!(ask(&cache, KNIGHT).solved, ["KNvK"]);

    let damaged = TempDir::new().unwrap();
    fs::write(damaged.path().join("KvK.xtb"), "XROADS-ENDG\n").unwrap();
    let cache = TableCache::new(Some(Tablebase::open(damaged.path()).unwrap().into()), 1);
    assert_eq!(ask(&cache, KINGS).value, Some(TableValue::Win(23)));
    assert_eq!(cache.folder().unwrap().errors().len(), 1);
}

#[test]
fn analysis_finds_a_quicker_end_than_the_table_has() {
    let fen = "6/3k2/6/1n4/6/6/1B4/4K1 w";
    let answer = ask(&TableCache::new(None, 2), fen);
    assert_eq!(answer.value, Some(TableValue::Loss(58)));

    let mut searcher = Searcher::new();
    searcher.set_tablebase(answer.tables);
    let mut game = Game::new(fen.parse().unwrap());
    assert_eq!(searcher.search(&game, &Limits::depth(1)).unwrap().score(), Score::LossIn(58));

    let signals = Signals::new();
    let stop_at_the_quickest_loss = |report: &Report| {
        if report.score() == Score::LossIn(28) && report.lines[0].bound == Bound::Exact {
            signals.stop();
        }
    };
    let report = searcher.search_with(&game, &Limits::nodes(3_000_000), &signals, stop_at_the_quickest_loss).unwrap();
    assert_eq!(report.score(), Score::LossIn(28));
    let without_tables = Searcher::new().search(&game, &Limits::nodes(report.nodes)).unwrap();
    assert_ne!(without_tables.score(), Score::LossIn(28), "the tables took {} nodes", report.nodes);

    for &mv in &report.lines[0].pv {
        game.play(mv).unwrap();
    }
    assert_eq!((game.moves().len(), game.outcome().unwrap().result()), (28, "0-1"));
}
