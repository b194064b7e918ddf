//! Tests of the prover, the themes and the built-in suite.

use std::collections::HashSet;

use super::prover::Win;
use super::*;
use crate::notation::epd::Epd;
use crate::rules::{Color, Game, PositionBuilder};

fn game(fen: &str, moves: &str) -> Game {
    let mut game = Game::new(fen.parse().unwrap());
    for name in moves.split_whitespace() {
        game.play_unchecked(game.position().parse_san(name).unwrap());
    }
    game
}

/// The definition of a win, with no shortcut, and with the rules only as [`Game`] has them.
fn is_won(game: &Game, Win { winner, distance }: Win) -> bool {
    let mut next = game.position().legal_moves().into_iter().map(|mv| game.after(mv));
    match game.outcome() {
        Some(outcome) => outcome.winner == Some(winner),
        None if game.position().side_to_move() != winner => next.all(|game| is_won(&game, Win { winner, distance })),
        None => distance > 0 && next.any(|game| is_won(&game, Win { winner, distance: distance - 1 })),
    }
}

/// A game that mostly follows a part of the puzzle's solution, so that its history often repeats. Half of these games
/// are near the fifty-move draw.
fn random_game_near(puzzle: &Puzzle, rng: &mut fastrand::Rng) -> Game {
    let halfmove_clock = if rng.bool() { rng.u32(85..100) } else { 0 };
    let start = PositionBuilder::from(&puzzle.position).halfmove_clock(halfmove_clock);
    let mut game = Game::new(start.build().unwrap());
    let plies = rng.usize(..puzzle.solution.len());
    for &planned in &puzzle.solution[..plies] {
        let moves = game.position().legal_moves();
        let follows_plan = moves.contains(&planned) && rng.u8(..8) > 0;
        let mv = if follows_plan { Some(planned) } else { rng.choice(moves) };
        if let Some(mv) = mv
            && game.outcome().is_none()
        {
            game.play_unchecked(mv);
        }
    }
    game
}

#[test]
fn the_prover_agrees_with_the_definition() {
    let mut rng = fastrand::Rng::with_seed(17);
    let mut won = 0;
    let mut not_won = 0;
    for puzzle in suite() {
        let game = random_game_near(&puzzle, &mut rng);
        for winner in Color::ALL {
            for distance in 0..=2 {
                let win = Win { winner, distance };
                let expected = is_won(&game, win);
                let actual = Prover::new(u64::MAX).proves(&game, win);
                assert_eq!(actual, Ok(expected), "{} {:?} {win:?}", game.start(), game.moves());
                if expected {
                    won += 1;
                } else {
                    not_won += 1;
                }
            }
        }
    }
    assert!(won > 100 && not_won > 100, "{won} won, {not_won} not");
}

#[test]
fn a_win_yields_to_repetition_and_to_the_fifty_moves() {
    let quickest = |game: &Game| Prover::new(20_000).quickest_win(game, &Color::ALL).ok().flatten();
    let white = |distance| Some(Win { winner: Color::White, distance });
    // Red's king has only a8 and b8, so Red is the one to complete the cycle.
    let caged = "k5/2V3/2V3/6/6/6/6/5K w";
    assert_eq!(quickest(&game(caged, "Kf2 Kb8 Kf1 Ka8 Kf2 Kb8 Kf1")), white(0));
    assert_eq!(quickest(&game(caged, "Kf2 Kb8 Kf1")), white(1));
    // A king that comes home on the hundredth ply wins, and one ply later it is too late.
    assert_eq!(quickest(&game("6/6/4K1/6/k5/6/6/6 w - - 97 60", "")), white(2));
    assert_eq!(quickest(&game("6/6/4K1/6/k5/6/6/6 w - - 98 60", "")), None);
}

#[test]
fn every_puzzle_is_proven_again() {
    for puzzle in suite() {
        let game = Game::new(puzzle.position.clone());
        let id = puzzle.id();
        let mover = game.position().side_to_move();
        for mv in game.position().legal_moves() {
            let (winner, line) = Prover::new(MOVE_NODES).prove_move(&game, mv).unwrap_or_else(|| panic!("{id} {mv}"));
            let end = Game::replay(puzzle.position.clone(), line.iter().copied()).outcome();
            assert_eq!(end.and_then(|outcome| outcome.winner), Some(winner), "{id} {mv}");
            assert_eq!(winner == mover, mv == puzzle.solution[0], "{id} {mv}");
            assert!(winner != mover || line == puzzle.solution, "{id} {line:?}");
        }
        assert_eq!(Theme::of(&puzzle.position, &puzzle.solution), Some(puzzle.theme), "{id}");
    }
}

#[test]
fn the_records_say_what_was_proven() {
    let records = SUITE.lines().filter(|line| !line.starts_with('#'));
    let mut ids = HashSet::new();
    for (record, puzzle) in records.zip(suite()) {
        assert!(record.starts_with(&puzzle.to_string()), "{record}");
        assert!(ids.insert(puzzle.id()), "{record}");
    }
    for theme in Theme::ALL {
        let distances: Vec<_> =
            suite().filter(|puzzle| puzzle.theme == theme).map(|puzzle| puzzle.distance()).collect();
        assert!(distances.len() >= 20 && distances.is_sorted() && distances.first() < distances.last(), "{theme}");
    }
}

#[test]
fn an_id_comes_from_the_placement_and_the_side_alone() {
    for counters in ["1 58", "0 1"] {
        let puzzle =
            Puzzle::read(&format!("cV4/p3K1/6/4P1/3P2/6/O3ok/6 w - - {counters} theme race; pv Vb1;")).unwrap();
        assert_eq!(puzzle.to_string().parse::<Epd>().unwrap().operands("id").unwrap(), ["b461e366"]);
    }
}

#[test]
fn a_theme_is_what_the_line_shows() {
    use Theme::*;
    for (fen, line, theme) in [
        ("6/6/4K1/6/k5/6/6/6 w", "Ke7 Ka3 Ke8", Some(Race)),
        ("k5/6/1K4/6/6/6/6/5V w", "Vf8#", None),
        // The chariot leaves the rank, and the cannon with it loses its screen.
        ("cV4/p3K1/6/4P1/3P2/6/O3ok/6 w", "Vb1 Cxa2 Kd8", Some(CannonScreen)),
        ("1V4/p3K1/6/4P1/3P2/c5/O3ok/6 w", "Vb1 Ca4 Kd8", Some(Race)),
        // The chariot leaves e1, and the horse on f1 gives check. A knight has no leg.
        ("6/2p3/4K1/6/4h1/4V1/1Ok3/5H w", "Ve1 Kd2 Va1+ Kc2 Kd7 Kxb2 Kc8", Some(HorseLeg)),
        ("6/2p3/4K1/6/4h1/4V1/1Ok3/5N w", "Ve1 Kd3 Va1 Kc2 Kd7 Kxb2 Kc8", Some(Race)),
        ("6/6/4V1/2K3/1O2B1/6/5k/6 w", "Bd3 Kf3 Kd4 Kf2 Ve3", Some(Stalemate)),
        // Stalemate is no theme where the king could have gone home instead.
        ("k5/4K1/1V4/6/6/6/6/2V3 w", "Vc7", None),
        ("k5/2V3/2V3/6/6/6/6/5K w", "Kf2 Kb8 Kf1 Ka8 Kf2 Kb8 Kf1 Ka8", Some(Repetition)),
    ] {
        let game = game(fen, line);
        assert_eq!(Theme::of(game.start(), game.moves()), theme, "{fen}");
    }
}
