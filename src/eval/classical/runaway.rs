//! Recognises a king that nothing can stop, as the rule of the square does for a passed pawn in chess.

use crate::eval::Value;
use crate::eval::side::ranks_above;
use crate::rules::Piece::{King, Pawn, Soldier};
use crate::rules::{Bitboard, Color, Position, Square};

/// The bonus is worth more than any piece. It cannot be fitted, because the search proves these positions won, and the
/// fitting learns nothing from proven positions.
const RUNAWAY: Value = 2000;

/// The bonus for `color` if its king cannot be kept from walking straight to the goal, and otherwise zero.
#[inline(always)]
pub fn bonus(position: &Position, color: Color) -> Value {
    let enemy = position.side(!color);
    let infantry = enemy[Pawn] | enemy[Soldier];
    let enemy_has_officers = enemy.all() != infantry | enemy[King];
    if enemy_has_officers {
        return 0;
    }

    // From here on, squares are seen from the runner's side.
    let king = position.king(color).relative_to(color);
    let enemy_king = position.king(!color).relative_to(color);
    let goal = Square::RANKS - 1;
    let enemy_moves = (goal - king.rank()).saturating_sub(u8::from(position.side_to_move() == color));

    let obstacles = infantry | (position.occupied() & Bitboard::file(king.file()));
    let is_blocked = obstacles.relative_to(color).intersects(ranks_above(king.rank()));

    let enemy_distance_to_goal = (goal - enemy_king.rank()).max(enemy_king.file().abs_diff(king.file()));
    let is_caught = enemy_distance_to_goal <= enemy_moves + 1;

    // The enemy's king may finish its own race first, or one of its pawns may promote in time.
    let enemy_runners = (enemy[King] | enemy[Pawn]).relative_to(color);
    let is_outrun = enemy_runners.into_iter().any(|runner| runner.rank() <= enemy_moves);

    if is_blocked || is_caught || is_outrun { 0 } else { RUNAWAY }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Whether the king of `color` wins by stepping straight forward, against every defence.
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

    /// The kings, a soldier each and perhaps a red pawn or horse, on random squares. An illegal position gives `None`.
    fn random_ending(rng: &mut fastrand::Rng) -> Option<Position> {
        let mut squares = [b'1'; 48];
        squares[..5].copy_from_slice(&[b'K', b'k', *rng.choice(b"ph1").unwrap(), b'o', b'O']);
        rng.shuffle(&mut squares);
        let mut ranks = squares.chunks(6).map(String::from_utf8_lossy).collect::<Vec<_>>().join("/");
        for empty in (2..=6).rev() {
            ranks = ranks.replace(&"1".repeat(empty), &empty.to_string());
        }
        format!("{ranks} {}", rng.choice(["w", "b"]).unwrap()).parse().ok()
    }

    #[test]
    fn no_defence_stops_a_runaway() {
        let mut rng = fastrand::Rng::with_seed(3);
        let mut runaways = 0;
        for _ in 0..10_000 {
            let Some(position) = random_ending(&mut rng) else { continue };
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
