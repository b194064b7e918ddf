//! The search with the table of the bare kings, against the solver that knows every rule.

use std::sync::Arc;
use std::time::Duration;

use super::solver::{after, forces};
use super::{assert_sound, game};
use crate::rules::{Game, Score};
use crate::search::{Bound, Clock, Limits, Searcher};
use crate::tablebase::{TableValue, Tablebase};

/// A searcher that has the table of the bare kings, and that table.
fn bare_kings() -> (Searcher, Arc<Tablebase>) {
    let tables = Arc::new(Tablebase::open(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/endgames/v1")).unwrap());
    let mut searcher = Searcher::new();
    searcher.set_tablebase(Some(Arc::clone(&tables)));
    (searcher, tables)
}

fn on_a_clock() -> Limits {
    let clock = Clock { remaining: Duration::from_secs(3600), ..Clock::default() };
    Limits { clock: Some(clock), ..Limits::default() }
}

#[test]
fn a_win_is_announced_at_once_if_it_comes_by_the_hundredth_ply() {
    let (mut searcher, _) = bare_kings();
    let report = searcher.search(&game("5k/6/6/6/6/6/6/5K w - - 77 1", ""), &on_a_clock()).unwrap();
    assert_eq!((report.score(), report.lines[0].pv.len(), report.depth), (Score::WinIn(23), 23, 1));
    assert!(report.tbhits > Some(0));
    let late = searcher.search(&game("5k/6/6/6/6/6/6/5K w - - 90 1", ""), &Limits::nodes(20_000)).unwrap();
    assert!(matches!(late.score(), Score::Centipawns(_)), "{late:?}");
}

#[test]
fn a_capture_into_a_table_is_followed_to_the_end() {
    let (mut searcher, _) = bare_kings();
    let game = game("5k/6/6/6/6/Kv4/6/6 w - - 99 1", "");
    let report = searcher.search(&game, &Limits::depth(2)).unwrap();
    assert_eq!((report.score(), report.lines[0].pv.len()), (Score::WinIn(13), 13));
}

/// Kings that go to and fro, so that many positions have occurred twice, and often near the fifty-move draw.
fn shuffled_game(rng: &mut fastrand::Rng) -> Option<Game> {
    // After a step of Red's, White often has only one quick way home.
    let boards = ["6/3k2/K5/6/6/6/6/6 b", "6/6/3k2/K5/6/6/6/6 b", "6/2k3/K5/6/6/6/6/6 b", "6/6/6/1K4/4k1/6/6/6 w"];
    let board = rng.choice(boards)?;
    let halfmove_clock = rng.choice([0, 0, 84, 88])?;
    let mut game = game(&format!("{board} - - {halfmove_clock} 1"), "");
    for _ in 0..rng.usize(5..16) {
        // Seven times in eight, the king goes back to where it came from.
        let back = game.moves().iter().nth_back(1).map(|mv| mv.from()).filter(|_| rng.u8(..8) > 0);
        let moves = game.position().legal_moves();
        let mv = moves.iter().find(|mv| Some(mv.to()) == back).or(rng.choice(moves.iter()))?;
        game = Some(after(&game, *mv)).filter(|game| game.outcome().is_none())?;
    }
    Some(game)
}

/// Shuffled games in which a repetition spoils a win of up to five plies.
pub fn spoiled_games(rng: &mut fastrand::Rng) -> Vec<Game> {
    let (_, tables) = bare_kings();
    let is_spoiled = |game: &Game| match tables.probe(game.position()).unwrap() {
        Some(TableValue::Win(plies @ ..=5)) => game.position().halfmove_clock() < 50 && !forces(game, true, plies),
        _ => false,
    };
    let games = std::iter::repeat_with(|| shuffled_game(rng)).flatten();
    let spoiled: Vec<_> = games.take(30_000).filter(is_spoiled).take(30).collect();
    assert!(spoiled.len() >= 10, "only {} wins are spoiled by repetition", spoiled.len());
    spoiled
}

#[test]
fn no_claim_is_spoiled_by_the_history_or_the_count() {
    const SOLVED: u32 = 7;
    let (mut searcher, tables) = bare_kings();
    let mut rng = fastrand::Rng::with_seed(1);
    let spoiled = spoiled_games(&mut rng);
    let games = std::iter::repeat_with(|| shuffled_game(&mut rng)).flatten();
    let mut claims = 0;
    // On a clock the tables settle a node, and otherwise the search goes on from them.
    let limits = [Limits { nodes: Some(1500), ..on_a_clock() }, Limits::nodes(1500)];
    let games: Vec<_> = games.take(300).chain(spoiled).collect();
    for (limits, game) in limits.iter().flat_map(|limits| games.iter().map(move |game| (limits, game.clone()))) {
        searcher.set_multi_pv(1 + claims % 3);
        let report = searcher.search(&game, limits).unwrap();
        assert_sound(&game, &report);
        for line in &report.lines {
            let (Score::WinIn(plies) | Score::LossIn(plies)) = line.score else { continue };
            let wins = matches!(line.score, Score::WinIn(_));
            if line.bound == Bound::Exact {
                let end = line.pv.iter().fold(game.clone(), |game, &mv| after(&game, mv)).outcome().unwrap();
                assert_eq!(end.winner == Some(game.position().side_to_move()), wins);
                assert_eq!(line.pv.len(), plies as usize);
                assert!(plies > SOLVED || forces(&after(&game, line.pv[0]), !wins, plies - 1), "{game:?}: {line:?}");
                claims += 1;
            }
        }
        if let Some(TableValue::Win(plies @ ..=SOLVED)) = tables.probe(game.position()).unwrap() {
            let holds = forces(&game, true, plies);
            assert_eq!(holds, matches!(report.score(), Score::WinIn(found) if found <= plies), "{game:?}: {report:?}");
        }
    }
    assert!(claims > 600, "{claims} claims");
}
