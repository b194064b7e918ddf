//! Every way for a game to end, and which one decides when several apply.

use crossroads::{Game, Position, Rules};

/// The published rules, and the reading in which a soldier move resets the fifty-move count.
const READINGS: [Rules; 2] = [Rules::empty(), Rules::SOLDIER_RESETS_CLOCK];

/// The outcome after the last of `moves`, or `*`. No earlier move may end the game.
fn judge(rules: Rules, fen: &str, moves: &str) -> String {
    let mut game = Game::new(fen.parse::<Position>().unwrap().with_rules(rules));
    for text in moves.split_whitespace() {
        assert_eq!(game.outcome(), None, "before {text} from {fen}");
        let mv = game.position().parse_move(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        game.play(mv).unwrap();
    }
    game.outcome().map_or("*".into(), |outcome| outcome.to_string())
}

#[track_caller]
fn assert_ends(fen: &str, moves: &str, expected: &str) {
    for rules in READINGS {
        assert_eq!(judge(rules, fen, moves), expected, "{rules:?}");
    }
}

#[test]
fn the_race_is_won_at_once_with_no_reply() {
    assert_ends("6/4K1/6/6/6/6/1k4/6 w", "e7e8", "1-0 race");
    assert_ends("6/4K1/6/6/6/6/1k4/6 b", "b2b1", "0-1 race");
    assert!("4K1/6/6/6/6/6/1k4/6 b".parse::<Position>().unwrap().legal_moves().is_empty());
}

#[test]
fn a_king_cannot_race_onto_an_attacked_square() {
    let position: Position = "v5/4K1/6/6/6/k5/6/6 w".parse().unwrap();
    assert!(position.legal_moves().iter().all(|mv| mv.to().rank() != 7));
}

#[test]
fn checkmate_and_stalemate_both_win() {
    assert_ends("k5/pp4/6/6/6/6/6/K4V w", "f1f8", "1-0 checkmate");
    assert_ends("k4v/6/6/6/6/6/PP4/K5 b", "f8f1", "0-1 checkmate");
    assert_ends("k5/6/6/2Q3/6/6/6/4K1 w", "c5c7", "1-0 stalemate");
    assert_ends("4k1/6/6/6/2q3/6/6/K5 b", "c4c2", "0-1 stalemate");
}

#[test]
fn bare_kings_play_on() {
    assert_ends("2k3/6/6/6/6/6/6/2K3 w", "c1c2 c8c7", "*");
}

#[test]
fn completing_a_third_occurrence_loses() {
    let fen = "2k3/6/6/6/6/6/6/2K3 w";
    assert_ends(fen, &"c1d1 c8d8 d1c1 d8c8 ".repeat(2), "1-0 repetition");
    assert_ends(fen, &format!("c1c2 {}", "c8d8 c2d2 d8c8 d2c2 ".repeat(2)), "0-1 repetition");
}

#[test]
fn the_side_answering_checks_loses_if_it_completes_the_repetition() {
    assert_ends("k5/6/6/6/6/6/6/1V3K w", &"b1a1 a8b8 a1b1 b8a8 ".repeat(2), "1-0 repetition");
}

#[test]
fn a_placement_with_the_other_side_to_move_is_another_position() {
    let triangle_and_back = "c1d1 c8d8 d1d2 d8c8 d2c1 c8d8 c1d1 d8c8 d1c1";
    assert_ends("2k3/6/6/6/6/6/6/2K3 w", triangle_and_back, "*");
}

#[test]
fn a_position_repeats_across_sideways_soldier_moves() {
    assert_ends("k5/6/6/4O1/6/6/6/2K3 w", &"e5f5 a8b8 f5e5 b8a8 ".repeat(2), "1-0 repetition");
}

#[test]
fn the_hundredth_quiet_ply_draws() {
    assert_ends("2k3/6/6/6/6/6/6/2K3 w - - 98 60", "c1c2 c8c7", "1/2-1/2 fifty moves");
}

#[test]
fn a_capture_or_a_pawn_move_resets_the_count() {
    assert_ends("2k3/6/6/6/6/6/3n2/2K3 w - - 99 60", "c1d2", "*");
    assert_ends("2k3/6/6/6/6/6/P5/2K3 w - - 99 60", "a2a3", "*");
}

#[test]
fn a_soldier_move_resets_the_count_under_one_reading_only() {
    for mv in ["e5e6", "e5f5"] {
        let outcomes = READINGS.map(|rules| judge(rules, "k5/6/6/4O1/6/6/6/2K3 w - - 99 60", mv));
        assert_eq!(outcomes, ["1/2-1/2 fifty moves", "*"]);
    }
}

#[test]
fn the_race_comes_before_mate_and_stalemate() {
    // Red is in check with nowhere to go in the first, and stalemated in the second.
    assert_ends("b5/k1K2V/pp4/6/6/6/6/6 w", "c7c8", "1-0 race");
    assert_ends("k5/3K2/1Q4/6/6/6/6/6 w", "d7d8", "1-0 race");
}

#[test]
fn every_other_ending_comes_before_fifty_moves() {
    assert_ends("6/4K1/6/6/6/6/1k4/6 w - - 99 60", "e7e8", "1-0 race");
    assert_ends("k5/pp4/6/6/6/6/6/K4V w - - 99 60", "f1f8", "1-0 checkmate");
    assert_ends("k5/6/6/2Q3/6/6/6/4K1 w - - 99 60", "c5c7", "1-0 stalemate");
    assert_ends("2k3/6/6/6/6/6/6/2K3 w - - 92 60", &"c1d1 c8d8 d1c1 d8c8 ".repeat(2), "1-0 repetition");
}

#[test]
fn undoing_a_move_undoes_the_ending() {
    let mut game = Game::default();
    for text in "d1c3 c8d6 c3d1 d6c8 ".repeat(2).split_whitespace() {
        game.play(game.position().parse_move(text).unwrap()).unwrap();
    }
    let ended = game.outcome().unwrap();
    let last = game.undo().unwrap();
    assert_eq!(game.outcome(), None);
    game.play(last).unwrap();
    assert_eq!(game.outcome(), Some(ended));
}
