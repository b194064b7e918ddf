//! The move generator, compared with the naive rules on random positions.

use std::collections::HashSet;

use crossroads::{Move, Position, Rules, Square, perft};
use fastrand::Rng;

use super::naive::{self, Board};
use super::random;

fn position_of(board: &Board) -> Position {
    board.fen().parse().unwrap_or_else(|error| panic!("{}: {error}", board.fen()))
}

fn naive_move(mv: Move) -> naive::Move {
    let convert = |square: Square| naive::Square { file: square.file() as i8, rank: square.rank() as i8 };
    naive::Move { from: convert(mv.from()), to: convert(mv.to()) }
}

fn assert_same_moves(board: Board) {
    let position = position_of(&board);
    let mut expected: Vec<_> = board.legal_moves().into_iter().map(|mv| (mv, board.promotes(mv))).collect();
    let mut found: Vec<_> = position.legal_moves().iter().map(|&mv| (naive_move(mv), mv.is_promotion())).collect();
    expected.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, expected, "{position}");
    assert_eq!(perft(&position, 1), Ok(expected.len() as u64), "{position}");
    assert_eq!(position.in_check(), board.in_check(board.white_to_move), "{position}");
}

/// Perft's last two plies have shortcuts that listing the moves does not take.
fn assert_same_count_as_listed(board: Board) {
    let position = position_of(&board);
    let mut replies = 0;
    for mv in position.legal_moves() {
        let mut child = position.clone();
        child.play(mv).unwrap();
        replies += child.legal_moves().len() as u64;
    }
    assert_eq!(perft(&position, 2), Ok(replies), "{position}");
}

#[test]
fn moves_match_in_random_games() {
    for board in random::games(1).take(10_000) {
        assert_same_moves(board);
    }
}

#[test]
fn moves_match_on_crowded_placements() {
    for board in random::placements(2).take(20_000) {
        assert_same_moves(board);
    }
}

#[test]
fn counting_matches_listing() {
    for board in random::games(3).take(5_000).chain(random::placements(4).take(20_000)) {
        assert_same_count_as_listed(board);
    }
}

#[test]
fn deeper_counts_match() {
    for board in random::games(5).step_by(17).take(15).chain(random::placements(6).take(15)) {
        assert_eq!(perft(&position_of(&board), 3), Ok(board.perft(3)), "{}", board.fen());
    }
}

#[test]
#[ignore = "takes minutes"]
fn ten_million_positions_match() {
    for board in random::games(7).take(2_000_000).chain(random::placements(8).take(8_000_000)) {
        assert_same_moves(board);
        assert_same_count_as_listed(board);
    }
}

#[test]
fn a_move_from_any_position_is_legal_only_if_listed() {
    let mut foreign_moves: HashSet<Move> = HashSet::new();
    for board in random::placements(9).take(5_000) {
        foreign_moves.extend(position_of(&board).legal_moves());
    }
    assert!(foreign_moves.iter().any(|mv| mv.is_promotion()));
    for board in random::games(10).take(500).chain(random::placements(11).take(1_500)) {
        let position = position_of(&board);
        let legal = board.legal_moves();
        for &mv in &foreign_moves {
            let listed = legal.contains(&naive_move(mv)) && mv.is_promotion() == board.promotes(naive_move(mv));
            assert_eq!(position.is_legal(mv), listed, "{mv} in {position}");
        }
    }
}

#[test]
fn a_placement_is_accepted_only_if_valid() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..10_000 {
        let board = random::placement(&mut rng);
        assert_eq!(board.fen().parse::<Position>().is_ok(), random::is_valid(&board), "{}", board.fen());
    }
}

/// Equality covers all that a move updates in place: the bitboards, the mailbox, the hash key and the counters.
#[test]
fn incremental_state_matches_recomputed_state() {
    let mut rng = Rng::with_seed(13);
    let starts = [Board::start(); 50].into_iter().chain(random::placements(14).take(150));
    for (index, mut board) in starts.enumerate() {
        let rules = if index % 2 == 0 { Rules::empty() } else { Rules::SOLDIER_RESETS_CLOCK };
        let resetting_letters = if rules.is_empty() { "Pp" } else { "PpOo" };
        let mut position = position_of(&board).with_rules(rules);
        let mut clock = 0;
        let mut number = 1;
        for _ in 0..100 {
            let Some(mv) = rng.choice(board.legal_moves()) else { break };
            let resets =
                board.at(mv.to).is_some() || resetting_letters.as_bytes().contains(&board.at(mv.from).unwrap());
            clock = if resets { 0 } else { clock + 1 };
            number += u32::from(!board.white_to_move);
            position.play(position.parse_move(&board.coordinates(mv)).unwrap()).unwrap();
            board = board.after(mv);

            let fen = format!("{} - - {clock} {number}", board.fen());
            assert_eq!(position.to_string(), fen);
            assert_eq!(position, fen.parse::<Position>().unwrap().with_rules(rules));
        }
    }
}
