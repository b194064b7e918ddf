//! The engine beside the naive rules.

use std::collections::HashSet;

use crossroads::{Move, Position, Rules, perft};
use fastrand::Rng;

use super::naive::{self, Board};
use super::random;

fn position_of(board: &Board) -> Position {
    board.fen().parse().unwrap_or_else(|error| panic!("{}: {error}", board.fen()))
}

fn squares_of(mv: Move) -> naive::Move {
    [mv.from(), mv.to()].map(|square| (square.file() as i8, square.rank() as i8)).into()
}

fn assert_same_moves(board: Board) {
    let position = position_of(&board);
    let mut expected: Vec<_> = board.legal_moves().into_iter().map(|mv| (mv, board.promotes(mv))).collect();
    let mut found: Vec<_> = position.legal_moves().iter().map(|&mv| (squares_of(mv), mv.is_promotion())).collect();
    expected.sort_unstable();
    found.sort_unstable();
    assert_eq!(found, expected, "{position}");
    assert_eq!(perft(&position, 1), Ok(expected.len() as u64), "{position}");
    assert_eq!(position.in_check(), board.in_check(board.white_to_move), "{position}");
}

/// Perft's last two plies have shortcuts that listing the moves does not take.
fn assert_same_count_as_listed(board: Board) {
    let position = position_of(&board);
    let replies = position.legal_moves().into_iter().map(|mv| {
        let mut child = position.clone();
        child.play(mv).unwrap();
        child.legal_moves().len() as u64
    });
    assert_eq!(perft(&position, 2), Ok(replies.sum()), "{position}");
}

#[test]
fn moves_match_in_random_games() {
    random::games(1).take(10_000).for_each(assert_same_moves);
}

#[test]
fn moves_match_on_crowded_placements() {
    random::placements(2).take(20_000).for_each(assert_same_moves);
}

#[test]
fn counting_matches_listing() {
    random::games(3).take(5_000).chain(random::placements(4).take(20_000)).for_each(assert_same_count_as_listed);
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
    let strays: HashSet<Move> = random::placements(9).take(5_000).flat_map(|b| position_of(&b).legal_moves()).collect();
    assert!(strays.iter().any(|mv| mv.is_promotion()));
    for board in random::games(10).take(500).chain(random::placements(11).take(1_500)) {
        let (position, legal) = (position_of(&board), board.legal_moves());
        for &mv in &strays {
            let listed = legal.contains(&squares_of(mv)) && mv.is_promotion() == board.promotes(squares_of(mv));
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
    for (index, mut board) in [Board::start(); 50].into_iter().chain(random::placements(14).take(150)).enumerate() {
        let (rules, resetting) = [(Rules::empty(), "Pp"), (Rules::SOLDIER_RESETS_CLOCK, "PpOo")][index % 2];
        let mut position = position_of(&board).with_rules(rules);
        let (mut clock, mut number) = (0, 1);
        for _ in 0..100 {
            let Some((from, to)) = rng.choice(board.legal_moves()) else { break };
            let resets = board.at(to).is_some() || resetting.as_bytes().contains(&board.at(from).unwrap());
            clock = if resets { 0 } else { clock + 1 };
            number += u32::from(!board.white_to_move);
            position.play(position.parse_move(&board.coordinates((from, to))).unwrap()).unwrap();
            board = board.after((from, to));

            let fen = format!("{} - - {clock} {number}", board.fen());
            assert_eq!(position.to_string(), fen);
            assert_eq!(position, fen.parse::<Position>().unwrap().with_rules(rules));
        }
    }
}
