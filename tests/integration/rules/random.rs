//! Seeded random positions.

use std::iter;

use fastrand::Rng;

use super::naive::{Board, Square};

/// Three bags from which to draw pieces. A letter is drawn as often as it appears in its bag.
const MIXES: [&[u8]; 3] = [b"CCCCHHHHVBNQOP", b"CCHHVBNQOOOPPP", b"CHVBNOOOPPP"];

/// Up to 16 pieces a side, anywhere. The side not to move may be in check, and either king may be home.
pub fn placement(rng: &mut Rng) -> Board {
    let mut board = Board { white_to_move: rng.bool(), ..Board::default() };
    let mix = MIXES[rng.usize(..MIXES.len())];
    for to_side_case in [u8::to_ascii_uppercase, u8::to_ascii_lowercase] {
        for count in 0..rng.usize(1..=16) {
            let letter = if count == 0 { b'K' } else { mix[rng.usize(..mix.len())] };
            let ranks = if letter == b'P' { 1..7 } else { 0..8 };
            let square = loop {
                let square = Square { file: rng.i8(0..6), rank: rng.i8(ranks.clone()) };
                if board.at(square).is_none() {
                    break square;
                }
            };
            board.set(square, Some(to_side_case(&letter)));
        }
    }
    board
}

pub fn is_valid(board: &Board) -> bool {
    !board.in_check(!board.white_to_move) && !board.is_home(board.white_to_move)
}

/// Valid placements in which the race is still on, most of them crowded with cannons and horses.
pub fn placements(seed: u64) -> impl Iterator<Item = Board> {
    let mut rng = Rng::with_seed(seed);
    iter::repeat_with(move || placement(&mut rng))
        .filter(|board| !board.is_home(!board.white_to_move) && is_valid(board))
}

/// The positions of one random game after another, each played until there is no move or for 200 plies.
pub fn games(seed: u64) -> impl Iterator<Item = Board> {
    let mut seeds = Rng::with_seed(seed);
    iter::repeat_with(move || seeds.fork()).flat_map(game)
}

fn game(mut rng: Rng) -> impl Iterator<Item = Board> {
    let play_random_move = move |board: &Board| {
        let mv = rng.choice(board.legal_moves())?;
        Some(board.after(mv))
    };
    iter::successors(Some(Board::start()), play_random_move).take(200)
}
