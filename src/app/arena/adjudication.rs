//! Ending games early, by the engines' scores or by length.

use crate::rules::{ByColor, GameResult, Position, Score};

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub resign: Option<Resign>,
    pub draw: Option<Draw>,
    /// A draw after this many moves by each side, unless it is zero.
    pub max_moves: u32,
}

/// A loss for a side that is `score` behind for `moves` moves in a row.
#[derive(Clone, Copy, Debug)]
pub struct Resign {
    pub moves: u32,
    pub score: u32,
    /// The winner must agree.
    pub two_sided: bool,
}

/// A draw, from move `after` on, once both sides are within `score` for `moves` moves with no capture or pawn move.
#[derive(Clone, Copy, Debug)]
pub struct Draw {
    pub after: u32,
    pub moves: u32,
    pub score: u32,
}

/// Watches one game.
#[derive(Default)]
pub struct Adjudicator {
    rules: Adjudication,
    losing: ByColor<u32>,
    winning: ByColor<u32>,
    level_plies: u32,
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Judges the game's first `plies` plies, of which the last led to `position` and was given `score`.
    pub fn adjudicate(&mut self, position: &Position, plies: usize, score: Option<Score>) -> Option<GameResult> {
        let (mover, moves) = (!position.side_to_move(), plies / 2);
        let score = score.map(|score| match score {
            Score::Centipawns(score) => score.into(),
            Score::WinIn(_) => i64::MAX,
            Score::LossIn(_) => -i64::MAX,
        });
        let streak = |count: &mut u32, holds: bool| *count = if holds { *count + 1 } else { 0 };
        if let Some(rule) = self.rules.resign {
            streak(&mut self.losing[mover], score.is_some_and(|score| -score >= rule.score.into()));
            streak(&mut self.winning[mover], score.is_some_and(|score| score >= rule.score.into()));
            if self.losing[mover] >= rule.moves && (!rule.two_sided || self.winning[!mover] >= rule.moves) {
                return Some(GameResult::Win(!mover));
            }
        }
        if let Some(rule) = self.rules.draw {
            let level = score.is_some_and(|score| score.abs() <= rule.score.into());
            streak(&mut self.level_plies, level && position.halfmove_clock() > 0);
            if moves >= rule.after as usize && self.level_plies / 2 >= rule.moves {
                return Some(GameResult::Draw);
            }
        }
        (self.rules.max_moves > 0 && moves >= self.rules.max_moves as usize).then_some(GameResult::Draw)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Color;

    /// The first result on a game of quiet moves with these scores, and its ply.
    fn first(rules: Adjudication, scores: &[i32]) -> Option<(usize, GameResult)> {
        let mut position: Position = "k5/6/6/6/6/6/6/K5 w - - 9 9".parse().unwrap();
        let mut adjudicator = Adjudicator::new(rules);
        (1..).zip(scores).find_map(|(ply, &score)| {
            position.pass();
            Some((ply, adjudicator.adjudicate(&position, ply, Some(Score::Centipawns(score)))?))
        })
    }

    #[test]
    fn streaks_must_be_unbroken_and_long_enough() {
        let none = Adjudication::default();
        let resign = |two_sided| Adjudication { resign: Some(Resign { moves: 2, score: 500, two_sided }), ..none };
        let scores = [-500, 0, -499, 0, -500, 500, -500, 500, -500];
        assert_eq!(first(resign(false), &scores), Some((7, GameResult::Win(Color::Black))));
        assert_eq!(first(resign(true), &scores), Some((9, GameResult::Win(Color::Black))));

        let draw = |after| Adjudication { draw: Some(Draw { after, moves: 1, score: 10 }), ..none };
        let scores = [0, 11, -10, 10, 0, 0];
        assert_eq!(first(draw(0), &scores), Some((4, GameResult::Draw)));
        assert_eq!(first(draw(3), &scores), Some((6, GameResult::Draw)));
        assert_eq!(first(Adjudication { max_moves: 2, ..none }, &scores), Some((4, GameResult::Draw)));
        assert_eq!(first(none, &scores), None);
    }
}
