//! The race of the kings: how far a king has come, and how far it could go.

use std::hint::select_unpredictable;

use crate::rules::{Bitboard, Square};

/// The number of values that [`stage`] returns.
pub const STAGES: usize = 4;

/// How far a king has come: 0 at home, 1 before the river, 2 just across it, and 3 near the goal.
///
/// The square must be given as the king's own side sees it.
#[inline(always)]
pub fn stage(king: Square) -> usize {
    static BY_RANK: [u8; 8] = [0, 0, 1, 1, 2, 3, 3, 3];
    // The remainder changes nothing, but it lets the compiler drop bounds checks where the stage is an index.
    usize::from(BY_RANK[usize::from(king.rank())]) % STAGES
}

/// How far a king could walk towards its goal if no other piece moved.
#[derive(Clone, Copy)]
pub struct Road {
    /// The furthest rank that the king can reach.
    pub end: usize,
    /// The number of moves that it needs to reach that rank.
    pub moves: usize,
}

impl Road {
    /// Finds each king's road by a flood fill of the squares that are `open` to it, one king move at a time.
    ///
    /// Each king and its open squares must be given as its own side sees them. The fills run side by side, because two
    /// then take little longer than one.
    #[inline(always)]
    pub fn find<const N: usize>(kings: [Square; N], open: [Bitboard; N]) -> [Self; N] {
        /// The steps in one round, which is enough for most fills. Always taking all of them avoids a branch that
        /// would be hard to predict.
        const STEPS: usize = 8;

        let mut roads = kings.map(|king| Self { end: king.rank().into(), moves: 0 });
        let mut reached = kings.map(Square::bitboard);
        let mut earlier_steps = 0;
        loop {
            let mut after_step = [reached; STEPS];
            for step in &mut after_step {
                for king in 0..N {
                    let row = reached[king] | reached[king].sideways();
                    reached[king] |= (row | row.shift(8) | row.shift(-8)) & open[king];
                }
                *step = reached;
            }

            let mut is_unfinished = false;
            for (king, road) in roads.iter_mut().enumerate() {
                // A bitboard has a byte for each rank, so its highest bit tells the furthest rank.
                let end = (reached[king].0 | 1).ilog2() as usize / 8;
                let first_square_of_end = 1 << (8 * end);
                let mut steps_short_of_end = 0;
                for step in &after_step {
                    steps_short_of_end += usize::from(step[king].0 < first_square_of_end);
                }
                let moves_to_end = earlier_steps + steps_short_of_end + 1;
                road.moves = select_unpredictable(end > road.end, moves_to_end, road.moves);
                road.end = end;

                let last_step_spread = reached[king] != after_step[STEPS - 2][king];
                is_unfinished |= last_step_spread & !road.is_open();
            }
            if !is_unfinished {
                return roads;
            }
            earlier_steps += STEPS;
        }
    }

    /// Whether the road leads all the way to the goal.
    #[inline(always)]
    pub fn is_open(self) -> bool {
        self.end == usize::from(Square::RANKS) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::eval::side::Side;
    use crate::platform::cpu::Portable;
    use crate::rules::{Color, PositionWithAttacks};

    fn white_distance(fen: &str) -> Option<usize> {
        let state = PositionWithAttacks::new(Portable, fen.parse().unwrap());
        let white = Side::new(&state, Color::White);
        let red = Side::new(&state, Color::Black);
        let [road] = Road::find([white.king()], [white.open_squares(&red)]);
        road.is_open().then_some(road.moves)
    }

    #[test]
    fn the_road_avoids_what_the_enemy_holds() {
        assert_eq!(white_distance("6/6/6/6/5K/6/k5/6 w"), Some(4));
        assert_eq!(white_distance("6/v5/6/6/5K/6/k5/6 w"), Some(6), "the only way through is to take the chariot");
        assert_eq!(white_distance("k5/v5/6/6/5K/6/6/6 w"), None, "a guarded chariot fences its rank");
    }
}
