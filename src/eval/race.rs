//! How far a king has come, and how far it could go.

use std::hint::select_unpredictable;

use crate::rules::{Bitboard, Square};

pub const STAGES: usize = 4;

/// How far a king has come, seen from its own side: at home, before the river, just across it, or near the goal.
#[inline(always)]
pub fn stage(king: Square) -> usize {
    static BY_RANK: [u8; 8] = [0, 0, 1, 1, 2, 3, 3, 3];
    usize::from(BY_RANK[usize::from(king.rank())]) % STAGES
}

/// The way forward for a king, were nothing else to move.
#[derive(Clone, Copy)]
pub struct Road {
    /// The furthest rank that it reaches.
    pub end: usize,
    /// The moves to get there.
    pub moves: usize,
}

impl Road {
    /// Floods the squares that are open to each king, a step at a time. Both are given as the king's own side sees
    /// them. Two floods take little longer than one.
    #[inline(always)]
    pub fn find<const N: usize>(kings: [Square; N], open: [Bitboard; N]) -> [Self; N] {
        /// Enough for most floods. Taking them whether needed or not leaves no branch to guess.
        const STEPS: usize = 8;

        let mut roads = kings.map(|king| Self { end: king.rank().into(), moves: 0 });
        let (mut reached, mut moves) = (kings.map(Square::bitboard), 0);
        loop {
            let mut steps = [reached; STEPS];
            for step in &mut steps {
                for king in 0..N {
                    let row = reached[king] | reached[king].sideways();
                    reached[king] |= (row | row.shift(8) | row.shift(-8)) & open[king];
                }
                *step = reached;
            }
            let mut spreading = false;
            for (index, road) in roads.iter_mut().enumerate() {
                let end = (reached[index].0 | 1).ilog2() as usize / 8;
                let short = steps.iter().map(|step| usize::from(step[index].0 < 1 << (8 * end))).sum::<usize>();
                *road = Self { end, moves: select_unpredictable(end > road.end, moves + short + 1, road.moves) };
                spreading |= (reached[index] != steps[STEPS - 2][index]) & !road.is_open();
            }
            if !spreading {
                return roads;
            }
            moves += STEPS;
        }
    }

    /// Whether it leads to the goal.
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
        let [white, red] = Color::ALL.map(|color| Side::new(&state, color));
        let [road] = Road::find([white.king()], [white.open(&red)]);
        road.is_open().then_some(road.moves)
    }

    #[test]
    fn the_road_avoids_what_the_enemy_holds() {
        assert_eq!(white_distance("6/6/6/6/5K/6/k5/6 w"), Some(4));
        assert_eq!(white_distance("6/v5/6/6/5K/6/k5/6 w"), Some(6), "the only way through is to take the chariot");
        assert_eq!(white_distance("k5/v5/6/6/5K/6/6/6 w"), None, "a guarded chariot fences its rank");
    }
}
