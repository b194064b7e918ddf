//! Without endgame tables, long wins are found, hold in the game at hand, and come no later than announced.

use super::endgames::spoiled_games;
use super::game;
use super::solver::{after, forces};
use crate::rules::{Game, Position, Score};
use crate::search::{Limits, Searcher};

/// The kings and one or two other pieces on random squares, if that is a position with a move to make.
fn random_ending(rng: &mut fastrand::Rng) -> Option<Game> {
    let mut squares = ['1'; 48];
    squares[0] = 'K';
    squares[1] = 'k';
    for square in &mut squares[2..rng.usize(3..=4)] {
        *square = rng.choice(b"VCBNHOPvcbnhop").copied()?.into();
    }
    rng.shuffle(&mut squares);
    let ranks: Vec<String> = squares.chunks(6).map(String::from_iter).collect();
    let halfmove_clock = rng.choice([0, 0, 70])?;
    let position: Position = format!("{} w - - {halfmove_clock} 80", ranks.join("/")).parse().ok()?;
    Some(Game::new(position)).filter(|game| game.outcome().is_none())
}

/// Plays out the win in `plies` that `winner` has announced for the side to move. It gets too few nodes to find a long
/// proof again, so it must have kept its own.
#[track_caller]
fn assert_converted(winner: &mut Searcher, mut game: Game, plies: u32) {
    let color = game.position().side_to_move();
    let mut deadline = game.moves().len() + plies as usize;
    let mut defender = Searcher::with_hash(1).unwrap();
    while game.outcome().is_none() {
        let report = if game.position().side_to_move() == color {
            let report = winner.search(&game, &Limits::nodes(500)).unwrap();
            let Score::WinIn(plies) = report.score() else { panic!("{game:?}: the win is gone in {report:?}") };
            assert!(game.moves().len() + plies as usize <= deadline, "{game:?}: the win is late in {report:?}");
            deadline = game.moves().len() + plies as usize;
            report
        } else {
            defender.search(&game, &Limits::nodes(1000)).unwrap()
        };
        game.play(report.best_move()).unwrap();
    }
    assert_eq!(game.outcome().unwrap().winner, Some(color), "{game:?}");
    assert!(game.moves().len() <= deadline, "{game:?}");
}

/// Checks that a search of this many `nodes` proves a win in `fen`, and can then play it out.
#[track_caller]
fn assert_proven_and_converted(fen: &str, nodes: u64) {
    let game = game(fen, "");
    let mut searcher = Searcher::new();
    let score = searcher.search(&game, &Limits::nodes(nodes)).unwrap().score();
    let Score::WinIn(plies) = score else { panic!("{fen} at {nodes} nodes: {score:?}") };
    assert_converted(&mut searcher, game, plies);
}

#[test]
fn an_announced_win_is_played_out_in_time() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut long_wins = 0;
    for game in std::iter::repeat_with(|| random_ending(&mut rng)).flatten().take(200) {
        let mut searcher = Searcher::with_hash(2).unwrap();
        if let Score::WinIn(plies) = searcher.search(&game, &Limits::nodes(15_000)).unwrap().score() {
            assert_converted(&mut searcher, game, plies);
            long_wins += u32::from(plies > 12);
        }
    }
    assert!(long_wins >= 10, "only {long_wins} long wins were announced");
}

#[test]
fn wins_of_over_thirty_plies_are_proven() {
    // By the endgame tables, the quickest wins take 33 to 49 plies.
    for fen in ["4B1/6/6/3k2/6/6/K5/6 w", "6/n1k3/6/6/6/3K2/6/6 b", "4k1/6/6/6/4P1/6/6/2bK2 w"] {
        assert_proven_and_converted(fen, 300_000);
    }
}

#[test]
fn a_quicker_win_on_another_path_does_not_hide_the_announced_one() {
    // As the search goes on, it finds more and more wins by repetition beside the first proof.
    for nodes in [280_000, 330_000] {
        assert_proven_and_converted("6/n1k3/6/6/6/3K2/6/6 b", nodes);
    }
}

#[test]
fn a_proof_from_earlier_in_the_game_is_dropped_once_a_repetition_spoils_it() {
    for game in spoiled_games(&mut fastrand::Rng::with_seed(1)) {
        let mut searcher = Searcher::with_hash(1).unwrap();
        let mut so_far = Game::new(game.start().clone());
        for &mv in game.moves() {
            searcher.search(&so_far, &Limits::nodes(2000));
            so_far = after(&so_far, mv);
        }
        if let Score::WinIn(plies @ ..=7) = searcher.search(&game, &Limits::nodes(2000)).unwrap().score() {
            assert!(forces(&game, true, plies), "{game:?}: there is no win in {plies}");
        }
    }
}
