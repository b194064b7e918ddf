//! Every score and line that a search reports is true, wherever it is stopped.

use std::cmp::Reverse;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Arc;

use super::solver::after;
use super::{assert_sound, endings, game};
use crate::eval::Network;
use crate::rules::{Game, Score};
use crate::search::{Bound, Limits, Line, Report, Searcher, Signals};

/// A score whose order runs from the quickest loss to the quickest win.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Worth {
    Loss(u32),
    Estimate(i64),
    Win(Reverse<u32>),
}

fn worth(score: Score) -> Worth {
    match score {
        Score::LossIn(plies) => Worth::Loss(plies),
        Score::Centipawns(centipawns) => Worth::Estimate(centipawns.into()),
        Score::WinIn(plies) => Worth::Win(Reverse(plies)),
    }
}

/// Checks that the line stops where the game ends, and that an exact win or loss is played out in full.
#[track_caller]
fn assert_true_line(game: &Game, line: &Line) {
    let position = game.position();
    let mover = game.position().side_to_move();
    let end = line.pv.iter().fold(game.clone(), |game, &mv| {
        assert_eq!(game.outcome(), None, "{position}: {line:?} goes past the end");
        after(&game, mv)
    });
    if let (Score::WinIn(plies) | Score::LossIn(plies), Bound::Exact) = (line.score, line.bound) {
        let winner = if matches!(line.score, Score::WinIn(_)) { mover } else { !mover };
        assert_eq!(end.outcome().and_then(|outcome| outcome.winner), Some(winner), "{position}: {line:?}");
        assert_eq!(line.pv.len(), plies as usize, "{position}: {line:?}");
    }
}

/// Searches afresh, holds every report to the truth, and returns the last.
#[track_caller]
fn checked_search(searcher: &mut Searcher, game: &Game, limits: &Limits) -> Report {
    let position = game.position();
    let mut reports = Vec::new();
    searcher.clear();
    let last = searcher.search_with(game, limits, &Signals::new(), |report| reports.push(report.clone())).unwrap();
    for report in &reports {
        assert!(report.lines.is_sorted_by(|a, b| worth(a.score) >= worth(b.score)), "{position}: {report:?}");
        assert_eq!(report.lines.len(), searcher.settings().multi_pv.min(position.legal_moves().len()), "{position}");
        for (index, line) in report.lines.iter().enumerate() {
            assert!(report.lines[..index].iter().all(|above| above.pv[0] != line.pv[0]), "{position}: {report:?}");
            assert_true_line(game, line);
        }
    }
    for pair in reports.windows(2) {
        let proof_stays = match (pair[0].score(), pair[1].score()) {
            (Score::WinIn(old), Score::WinIn(new)) | (Score::LossIn(old), Score::LossIn(new)) => new <= old,
            (old, _) => matches!(old, Score::Centipawns(_)),
        };
        assert!(proof_stays, "{position}: {pair:?}");
    }
    assert!(last.lines[0].bound == Bound::Exact || last.lines[0].pv.len() > 1, "{position}: {last:?}");
    assert_sound(game, &last);
    last
}

#[test]
fn a_search_stopped_at_any_node_reports_only_what_is_true() {
    let mut rng = fastrand::Rng::with_seed(12);
    let mut searcher = Searcher::new();
    searcher.set_hash(1).unwrap();
    let mut proofs = 0;
    let mut bounds = 0;
    for (index, mut game) in endings(150, 5).enumerate() {
        for _ in 0..rng.usize(..16) {
            game.undo();
        }
        for lines in [1, 3] {
            searcher.set_multi_pv(lines);
            searcher.set_skill_level(if index % 10 == 0 { 8 } else { 20 });
            let nodes = rng.u64(..40 << (index % 10));
            let report = checked_search(&mut searcher, &game, &Limits::nodes(nodes));
            proofs += u32::from(!matches!(report.score(), Score::Centipawns(_)));
            bounds += u32::from(report.lines[0].bound != Bound::Exact);
        }
    }
    assert!(proofs > 50 && bounds > 5, "{proofs} proofs and {bounds} bounds");
}

#[test]
fn long_proofs_survive_deeper_iterations_and_interruptions() {
    for (fen, lines, limits, wins) in [
        ("6/p2o2/1k4/6/4K1/1O3P/6/6 b", 1, Limits::nodes(300_000), false),
        ("6/4k1/6/6/6/6/5H/5K b", 1, Limits::depth(29), true),
        ("1k4/6/6/6/6/6/6/c2K2 b", 3, Limits::nodes(50_000), true),
        ("6/P5/2k3/6/6/6/3K2/6 w", 1, Limits::nodes(300_000), true),
    ] {
        let mut searcher = Searcher::new();
        searcher.set_multi_pv(lines);
        let score = checked_search(&mut searcher, &game(fen, ""), &limits).score();
        let is_expected = if wins { matches!(score, Score::WinIn(_)) } else { matches!(score, Score::LossIn(_)) };
        assert!(is_expected, "{fen}: {score:?}");
    }
}

#[test]
fn a_board_full_of_queens_takes_few_nodes() {
    for fen in ["qkqqqq/qqqqqq/qqqq2/6/6/2QQQQ/QQQQQQ/QQQQKQ w", "kq2qq/qqqQqQ/QqQqQq/qQqQ2/2QqQq/Q1qQ2/4QQ/Q3QK w"] {
        let report = checked_search(&mut Searcher::new(), &game(fen, ""), &Limits::depth(1));
        assert!(report.nodes < 100_000, "{fen}: {} nodes", report.nodes);
    }
}

#[test]
fn the_table_carries_no_result_across_the_fifty_move_count() {
    // Bare kings never reset the count, and White needs 21 plies.
    let mut searcher = Searcher::new();
    let mut score_at = |count: u32| {
        let game = game(&format!("5k/6/6/6/6/6/6/5K w - - {count} 80"), "");
        searcher.search(&game, &Limits::nodes(400_000)).unwrap().score()
    };
    assert!(matches!(score_at(0), Score::WinIn(_)));
    assert!(matches!(score_at(82), Score::Centipawns(_)));
    assert!(matches!(score_at(0), Score::WinIn(_)));
}

#[test]
fn a_panic_in_the_callback_ends_the_helpers() {
    let mut searcher = Searcher::new();
    searcher.set_threads(3).unwrap();
    let network = Arc::new(Network::from_bytes(Network::embedded().as_bytes()).unwrap());
    searcher.set_network(Some(Arc::clone(&network)));
    let search =
        || searcher.search_with(&Game::default(), &Limits::default(), &Signals::new(), |_| panic!("the caller's"));
    assert!(panic::catch_unwind(AssertUnwindSafe(search)).is_err());
    // A helper holds the network for as long as it searches.
    searcher.set_network(None);
    while Arc::strong_count(&network) > 1 {
        std::thread::yield_now();
    }
    assert!(searcher.search(&Game::default(), &Limits::depth(5)).is_some());
}
