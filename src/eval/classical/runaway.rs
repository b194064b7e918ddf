//! The rule of the square, for a king.

use crate::eval::Value;
use crate::rules::Piece::{King, Pawn, Soldier};
use crate::rules::{Bitboard, Color, Position, Square};

/// More than any piece. It cannot be fitted: self-play proves these positions, and keeps no proven one.
const RUNAWAY: Value = 2000;

/// What a side gains if its king cannot be kept from walking straight to the goal.
#[inline(always)]
pub fn bonus(position: &Position, color: Color) -> Value {
    let enemy = position.side(!color);
    let infantry = enemy[Pawn] | enemy[Soldier];
    if enemy.all() != infantry | enemy[King] {
        return 0;
    }

    let [king, rival] = [color, !color].map(|side| position.king(side).relative_to(color));
    let goal = Square::RANKS - 1;
    let replies = (goal - king.rank()).saturating_sub(u8::from(position.side_to_move() == color));
    let ahead = Bitboard(!0xff << (8 * king.rank()));
    let in_the_way = infantry | (position.occupied() & Bitboard::file(king.file()));

    let is_blocked = in_the_way.relative_to(color).intersects(ahead);
    let is_caught = (goal - rival.rank()).max(rival.file().abs_diff(king.file())) <= replies + 1;
    let is_outrun = (enemy[King] | enemy[Pawn]).relative_to(color).into_iter().any(|runner| runner.rank() <= replies);
    if is_blocked || is_caught || is_outrun { 0 } else { RUNAWAY }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn walks_home(position: &Position, color: Color) -> bool {
        if position.is_home(color) || position.is_home(!color) {
            return position.is_home(color);
        }
        let moves = position.legal_moves();
        let mut next = moves.iter().map(|&mv| position.after(mv));
        if position.side_to_move() == color {
            let step = position.king(color).offset(color.forward());
            next.any(|next| next.king(color) == step && walks_home(&next, color))
        } else {
            next.all(|next| walks_home(&next, color))
        }
    }

    #[test]
    fn no_defence_stops_a_runaway() {
        let (mut rng, mut runaways) = (fastrand::Rng::with_seed(3), 0);
        for _ in 0..10_000 {
            let mut squares = [b'1'; 48];
            squares[..5].copy_from_slice(&[b'K', b'k', *rng.choice(b"ph1").unwrap(), b'o', b'O']);
            rng.shuffle(&mut squares);
            let ranks = squares.chunks(6).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
            let ranks = (2..=6).rev().fold(ranks, |ranks, empty| ranks.replace(&"1".repeat(empty), &empty.to_string()));
            let Ok(position) = format!("{ranks} {}", rng.choice(["w", "b"]).unwrap()).parse::<Position>() else {
                continue;
            };
            for color in Color::ALL {
                if !Color::ALL.iter().any(|&side| position.is_home(side)) && bonus(&position, color) > 0 {
                    assert!(walks_home(&position, color), "{color} in {position}");
                    runaways += 1;
                }
            }
        }
        assert!(runaways > 300, "{runaways}");
    }
}
