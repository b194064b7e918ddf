//! Race puzzles with a single solution, each proven by the solver before the search is asked.

use super::solver::{after, forces, solve};
use super::{assert_sound, game, searchers};
use crate::rules::{Ending, Game, Score};
use crate::search::Limits;

/// Checks that `solution` alone wins in `plies`, and that both evaluations find it. Returns how the game then ends.
#[track_caller]
fn assert_solved(game: &Game, solution: &str, plies: u32) -> Ending {
    let position = game.position();
    let solution = game.position().parse_move(solution).unwrap();
    assert_eq!(solve(game, plies), Some(Score::WinIn(plies)), "{position}");
    let winners: Vec<_> =
        position.legal_moves().into_iter().filter(|&mv| forces(&after(game, mv), false, plies - 1)).collect();
    assert_eq!(winners, [solution], "{position}");

    let reports = searchers().map(|mut searcher| searcher.search(game, &Limits::nodes(300_000)).unwrap());
    for report in &reports {
        assert_eq!((report.best_move(), report.score()), (solution, Score::WinIn(plies)), "{position}");
        assert_sound(game, report);
    }
    reports[0].lines[0].pv.iter().fold(game.clone(), |game, &mv| after(&game, mv)).outcome().unwrap().ending
}

#[test]
fn the_king_finds_the_open_road() {
    for (fen, solution) in [
        ("3o1O/3k2/4o1/2K3/6/6/2o2O/6 w", "c5b6"),
        ("6/2n3/6/K5/3k2/2n3/6/4H1 w", "a5b6"),
        ("c5/5k/6/4K1/6/6/6/4V1 w", "e5d6"),
    ] {
        assert_eq!(assert_solved(&game(fen, ""), solution, 5), Ending::Race);
    }
}

#[test]
fn a_chariot_fences_before_its_king_runs() {
    assert_solved(&game("6/O5/V1K1o1/5p/6/1O4/3k2/6 w", ""), "a6a1", 5);
}

#[test]
fn quiet_moves_close_the_net() {
    for (fen, solution) in [
        ("3vk1/C1K3/6/6/6/6/6/6 w", "a7b7"),
        ("6/6/6/5k/1o2C1/V4K/6/2V3 w", "e4e2"),
        ("3V2/6/6/6/k5/2V2o/6/5K w", "d8b8"),
    ] {
        assert_solved(&game(fen, ""), solution, 5);
    }
}

#[test]
fn stalemate_wins() {
    for (fen, solution) in [("k5/1p1O2/5P/K5/6/6/6/6 w", "a5b6"), ("4o1/1k3P/6/2K3/6/6/5P/6 w", "f7e8q")] {
        assert_eq!(assert_solved(&game(fen, ""), solution, 5), Ending::Stalemate);
    }
}

#[test]
fn a_king_in_zugzwang_must_give_way() {
    let mut position = game("1k4/6/1K4/6/6/6/6/6 b", "").position().clone();
    assert_eq!(solve(&Game::new(position.clone()), 4), Some(Score::LossIn(4)));
    for mut searcher in searchers() {
        assert_eq!(
            searcher.search(&Game::new(position.clone()), &Limits::depth(12)).unwrap().score(),
            Score::LossIn(4)
        );
    }
    position.pass();
    assert_eq!(solve(&Game::new(position), 5), None, "with the move, White gets nowhere as fast");
}

#[test]
fn a_forced_reply_that_repeats_loses() {
    // The chariots leave Red's king only a8 and b8, so Red is the one to complete the cycle.
    let shuffled = game("k5/2V3/2V3/6/6/6/6/5K w", "f1f2 a8b8 f2f1 b8a8 f1f2 a8b8 f2f1");
    let fresh = Game::new(shuffled.position().clone());
    assert_eq!((solve(&shuffled, 1), solve(&fresh, 1)), (Some(Score::LossIn(1)), None));
    for mut searcher in searchers() {
        let report = searcher.search(&shuffled, &Limits::depth(6)).unwrap();
        assert_eq!(report.score(), Score::LossIn(1));
        assert_ne!(searcher.search(&fresh, &Limits::depth(6)).unwrap().score(), Score::LossIn(1));
    }
}

#[test]
fn a_cannon_fences_the_goal_once_it_has_a_screen() {
    // Only the horse on b1 stops Red's king: it screens the cannon, which then holds the rest of the rank.
    let game = game("6/6/6/K5/6/H5/4k1/C5 w", "");
    let saving = game.position().legal_moves().into_iter().filter(|&mv| !forces(&after(&game, mv), true, 1));
    let fence = game.position().parse_move("a3b1").unwrap();
    assert_eq!(saving.collect::<Vec<_>>(), [fence]);
    for mut searcher in searchers() {
        assert_eq!(searcher.search(&game, &Limits::depth(8)).unwrap().best_move(), fence);
    }
}
