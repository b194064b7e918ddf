//! How far each king is from winning the race, and what can still stop it.

use std::hint::select_unpredictable;

use super::Value;
use crate::rules::{Bitboard, Color, Piece, Position, Square};

/// The worth of a king on each rank, once the enemy has nothing left to harass it with.
const ADVANCE: [Value; 8] = [0, 25, 60, 110, 180, 270, 390, 390];
/// The worth of an open road, by its length in moves.
const OPEN_ROAD: [Value; 10] = [0, 520, 300, 180, 110, 65, 40, 25, 15, 10];
/// How well each piece stops a king. A chariot or a queen fences a whole rank by itself.
const GUARD: [Value; Piece::COUNT] = [1, 1, 2, 3, 3, 2, 8, 12, 0];
/// The guard of a side at which its hold on the enemy king is complete.
const FULL_GUARD: Value = 24;
/// The worth of being first home when both roads stay open and nothing can fence ours.
const LEAD: Value = 320;

/// One king's race.
#[derive(Clone, Copy)]
pub struct Runner {
    rank: usize,
    /// The moves to the goal over squares that the enemy does not hold, if there is such a road.
    distance: Option<usize>,
    /// The enemy's guard, up to [`FULL_GUARD`].
    guard: Value,
    fenced: bool,
}

impl Runner {
    /// `held` is what the enemy attacks with this king lifted.
    #[inline(always)]
    pub fn new(position: &Position, color: Color, held: Bitboard) -> Self {
        let (us, them) = (position.side(color), position.side(!color));
        let guard: Value = Piece::ALL.iter().map(|&piece| GUARD[piece as usize] * them[piece].len() as Value).sum();
        let king = us.king().relative_to(color);
        let [road] = Road::find([king], [(Bitboard::BOARD - held - us.all()).relative_to(color)]);
        Self {
            rank: king.rank().into(),
            distance: road.is_open().then_some(road.moves),
            guard: guard.min(FULL_GUARD),
            fenced: !them.straight_sliders().is_empty(),
        }
    }

    /// Ground gained, which counts for less while the enemy has the pieces to attack the king.
    pub fn advance(self) -> Value {
        self.unguarded(ADVANCE[self.rank])
    }

    /// The nearness of the goal.
    pub fn road(self) -> Value {
        self.unguarded(self.distance.and_then(|moves| OPEN_ROAD.get(moves).copied()).unwrap_or(0))
    }

    /// Being ahead of `rival`, counting the tempo.
    pub fn lead(self, rival: Self, has_move: bool) -> Value {
        let Some(distance) = self.distance else { return 0 };
        let ahead = rival.distance.is_none_or(|theirs| distance < theirs + usize::from(has_move));
        if ahead && !self.fenced { LEAD * (FULL_GUARD - self.guard) / FULL_GUARD } else { 0 }
    }

    fn unguarded(self, worth: Value) -> Value {
        worth * (FULL_GUARD + 6 - self.guard) / FULL_GUARD
    }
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
    fn is_open(self) -> bool {
        self.end == usize::from(Square::RANKS) - 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::platform::cpu::Portable;

    fn white_distance(fen: &str) -> Option<usize> {
        let position: Position = fen.parse().unwrap();
        let lifted = position.occupied() ^ position.side(Color::White)[Piece::King];
        Runner::new(&position, Color::White, position.side(Color::Black).attacks(Portable, Color::Black, lifted))
            .distance
    }

    #[test]
    fn the_road_avoids_what_the_enemy_holds() {
        assert_eq!(white_distance("6/6/6/6/5K/6/k5/6 w"), Some(4));
        assert_eq!(white_distance("6/v5/6/6/5K/6/k5/6 w"), Some(6), "the only way through is to take the chariot");
        assert_eq!(white_distance("k5/v5/6/6/5K/6/6/6 w"), None, "a guarded chariot fences its rank");
    }
}
