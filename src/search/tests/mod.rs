//! The search as a whole, with either evaluation.

mod endgames;
mod proofs;
mod puzzles;
mod solver;
mod truth;

use std::time::Duration;

use solver::{after, forces, solve};

use super::transposition::{Bounds, Entry};
use super::{Bound, Clock, Limits, Report, Searcher, Skill};
use crate::platform::cpu::Instructions;
use crate::rules::{Game, Move, Position, Rules, Score, Square};

/// How far the solver looks in random positions.
const SOLVED_PLIES: u32 = 4;

/// The game that starts from `fen` and goes on with `moves`.
fn game(fen: &str, moves: &str) -> Game {
    let start = Game::new(fen.parse().unwrap());
    moves.split_whitespace().fold(start, |game, mv| after(&game, game.position().parse_move(mv).unwrap()))
}

/// One searcher with the network, and one with the classical evaluation.
fn searchers() -> [Searcher; 2] {
    let mut classical = Searcher::new();
    classical.settings_mut().network = None;
    [Searcher::new(), classical]
}

/// Random games, each cut off a few plies before its end.
fn endings(count: usize, seed: u64) -> impl Iterator<Item = Game> {
    let mut rng = fastrand::Rng::with_seed(seed);
    (0..count).map(move |_| {
        let mut game = Game::default();
        while game.outcome().is_none() {
            game.play(*rng.choice(game.position().legal_moves().iter()).unwrap()).unwrap();
        }
        for _ in 0..rng.usize(1..8) {
            game.undo();
        }
        game
    })
}

/// Checks that the line is legal and stops where the game ends, and that a short proof is true and complete.
#[track_caller]
fn assert_sound(game: &Game, report: &Report) {
    let position = game.position();
    let pv = &report.lines[0].pv;
    let end = pv.iter().fold(game.clone(), |game, &mv| {
        assert_eq!(game.outcome(), None, "{position}: {pv:?} goes past the end");
        after(&game, mv)
    });
    if let Score::WinIn(plies @ ..=5) | Score::LossIn(plies @ ..=5) = report.score() {
        let wins = matches!(report.score(), Score::WinIn(_));
        assert!(forces(game, wins, plies), "{position}: {:?} is false", report.score());
        assert!(forces(&after(game, report.best_move()), !wins, plies - 1), "{position}: {pv:?} is no proof");
        assert!(
            end.outcome().is_some() || report.lines[0].bound != Bound::Exact,
            "{position}: {pv:?} stops short of the end"
        );
    }
}

#[test]
fn short_results_agree_with_the_solver() {
    let mut searchers = searchers();
    let mut solved = 0;
    for game in endings(150, 1) {
        let truth = solve(&game, SOLVED_PLIES);
        solved += u32::from(truth.is_some());
        for searcher in &mut searchers {
            let report = searcher.search(&game, &Limits::depth(if truth.is_some() { 14 } else { 7 })).unwrap();
            assert_sound(&game, &report);
            assert!(truth.is_none_or(|truth| truth == report.score()), "{}: {truth:?}, {report:?}", game.position());
        }
    }
    assert!(solved > 40, "only {solved} positions were within the solver's reach");
}

#[test]
fn any_limit_and_any_level_takes_a_win_in_one_and_stops_a_loss_in_one() {
    let flagged = Limits { clock: Some(Clock::default()), ..Limits::default() };
    let limits = [Limits::depth(0), Limits::nodes(0), Limits::movetime(Duration::ZERO), flagged];
    let mut searcher = Searcher::new();
    for (index, game) in endings(200, 2).enumerate() {
        searcher.settings_mut().skill = Skill::level([20, 0, -20][index % 3]);
        let next = after(&game, searcher.search(&game, &limits[index % 4]).unwrap().best_move());
        assert_eq!(forces(&next, false, 0), forces(&game, true, 1), "{}", game.position());
        assert_eq!(forces(&next, true, 1), forces(&game, false, 2), "{}", game.position());
    }
}

#[test]
fn a_search_cut_short_claims_no_false_result() {
    let mut searcher = Searcher::new();
    searcher.set_hash(1).unwrap();
    let reported = ["6/6/4Pv/p5/1O4/3k2/B2P2/C3K1 w", "4c1/C1k1o1/1pb2K/6/6/1O1o2/2v3/V1HN2 b"];
    for game in reported.into_iter().map(|fen| game(fen, "")).chain(endings(8, 4)) {
        for nodes in (20..200).step_by(4) {
            searcher.clear();
            assert_sound(&game, &searcher.search(&game, &Limits::nodes(nodes)).unwrap());
        }
    }
}

/// Positions that share a key's stored bits get each other's entries.
#[test]
fn entries_of_other_positions_leave_the_line_legal() {
    let mut searcher = Searcher::with_hash(1).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    let squares: Vec<_> = Square::all().collect();
    let children = |game: &Game| game.position().legal_moves().iter().map(|&mv| after(game, mv)).collect::<Vec<_>>();
    for game in endings(30, 7).chain([Game::default()]) {
        let replies = children(&game);
        let grandchildren = replies.iter().filter(|next| next.outcome().is_none()).flat_map(children);
        for near in grandchildren.chain(replies.clone()) {
            let from = *rng.choice(&squares).unwrap();
            let to = *rng.choice(&squares).unwrap();
            let best_move = Some(Move::new(from, to, rng.bool()));
            let value = rng.i32(-500..500);
            let entry = Entry { best_move, value, bound: Bounds::LOWER, depth: rng.i32(0..8), was_pv: false };
            searcher.tt.store(near.position().key(), 0, entry);
        }
        assert_sound(&game, &searcher.search(&game, &Limits::depth(6)).unwrap());
    }
}

#[test]
fn several_threads_give_sound_lines() {
    let mut searcher = Searcher::new();
    searcher.set_threads(3).unwrap();
    for game in endings(30, 3) {
        assert_sound(&game, &searcher.search(&game, &Limits::nodes(5000)).unwrap());
    }
}

#[test]
fn one_thread_is_reproducible_and_keeps_to_its_nodes() {
    for mut searcher in searchers() {
        let first = searcher.search(&Game::default(), &Limits::nodes(30_000)).unwrap();
        searcher.clear();
        let second = searcher.search(&Game::default(), &Limits::nodes(30_000)).unwrap();
        assert_eq!((first.nodes, first.lines), (second.nodes, second.lines));
        assert!((30_000..30_050).contains(&first.nodes), "{} nodes", first.nodes);
    }
}

/// A change that alters this count alters the play, and needs a match.
#[test]
fn the_bench_signature_is_pinned() {
    let mut text = Vec::new();
    super::bench(super::BENCH_DEPTH, &super::Signals::new(), &mut text).unwrap();
    let text = String::from_utf8(text).unwrap();
    assert!(text.lines().last().unwrap().starts_with("322636 nodes "), "{text}");
}

#[test]
fn every_instruction_set_searches_alike() {
    for game in endings(10, 6).chain([Game::default()]) {
        let mut results = Instructions::available().map(|instructions| {
            let mut searcher = Searcher::new();
            searcher.settings_mut().instructions = instructions;
            searcher.search(&game, &Limits::depth(10)).map(|report| (report.nodes, report.lines))
        });
        let best = results.next();
        assert!(results.all(|result| Some(result) == best), "{}", game.position());
    }
}

#[test]
fn a_soft_node_limit_ends_with_a_whole_iteration() {
    let mut searcher = Searcher::new();
    let soft = searcher.search(&Game::default(), &Limits::soft_nodes(2000)).unwrap();
    let mut nodes_to = |depth| {
        searcher.clear();
        searcher.search(&Game::default(), &Limits::depth(depth)).unwrap().nodes
    };
    assert!(nodes_to(soft.depth - 1) < 2000 && soft.nodes >= 2000);
    assert_eq!(nodes_to(soft.depth), soft.nodes);
}

#[test]
fn only_the_third_occurrence_loses() {
    let score_of_returning = |moves: &str| {
        let game = game("k4v/6/6/6/6/6/6/1V2K1 b", moves);
        let root_moves = vec![game.position().parse_move("b2b1").unwrap()];
        Searcher::new().search(&game, &Limits { root_moves, ..Limits::depth(3) }).unwrap().score()
    };
    assert!(matches!(score_of_returning("f8f7 b1b2 f7f8"), Score::Centipawns(_)));
    assert_eq!(score_of_returning("f8f7 b1b2 f7f8 b2b1 f8f7 b1b2 f7f8"), Score::LossIn(1));
}

#[test]
fn the_fifty_move_draw_follows_the_rules_in_force() {
    let score = |fen: &str, rules| {
        let position = fen.parse::<Position>().unwrap().with_rules(rules);
        Searcher::new().search(&Game::new(position), &Limits::depth(8)).unwrap().score()
    };
    assert_eq!(score("k5/6/4K1/6/6/6/O5/6 w - - 99 80", Rules::empty()), Score::Centipawns(0));
    assert_eq!(score("k5/6/4K1/6/6/6/O5/6 w - - 99 80", Rules::SOLDIER_RESETS_CLOCK), Score::WinIn(5));
    assert_eq!(score("k5/6/4K1/6/6/6/O5/6 w - - 120 80", Rules::empty()), Score::WinIn(3), "the host plays on");
}
