//! Ending games early, by the engines' scores or by length.

use crossroads::replies::Reply;
use crossroads::rules::{ByColor, Color, GameResult, Position, Score};

use super::like::Like;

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
    like: Like,
    engine_plies: usize,
    losing: ByColor<u32>,
    winning: ByColor<u32>,
    level_plies: u32,
}

impl Adjudicator {
    pub fn new(rules: Adjudication, like: Like) -> Self {
        Self { rules, like, ..Self::default() }
    }

    /// Judges the game's first `plies` plies, of which the last led to `position`. The result comes with Cute Chess's
    /// remark on it, if it has one. With `is_trusted`, the mover has won if it says so.
    pub fn adjudicate(
        &mut self,
        position: &Position,
        plies: usize,
        reply: &Reply,
        is_trusted: bool,
    ) -> Option<(GameResult, &'static str)> {
        self.engine_plies += 1;
        // Cute Chess takes a move without a depth for a book's.
        let is_ignored = self.like == Like::Cutechess && reply.depth == 0;
        let score = reply.score.filter(|_| !is_ignored).map(|score| match score {
            Score::Centipawns(score) => score.into(),
            Score::WinIn(_) => i64::MAX,
            Score::LossIn(_) => -i64::MAX,
        });
        let mover = !position.side_to_move();
        let loss = self.resigns(mover, score).then_some((GameResult::Win(!mover), ""));
        let draw = self.is_level(position, plies, score).then_some((GameResult::Draw, ""));
        let claim = (is_trusted && score == Some(i64::MAX)).then_some((GameResult::Win(mover), "trusted mate score"));
        let counted = if self.like == Like::Fastchess { self.engine_plies } else { plies };
        let is_long = self.rules.max_moves > 0 && counted / 2 >= self.rules.max_moves as usize;
        let by_scores = if self.like == Like::Cutechess { draw.or(loss) } else { loss.or(draw) };
        by_scores.or(claim).or(is_long.then_some((GameResult::Draw, "maximal game length"))).filter(|_| !is_ignored)
    }

    fn resigns(&mut self, mover: Color, score: Option<i64>) -> bool {
        let Some(Resign { moves, score: least, two_sided }) = self.rules.resign else { return false };
        if moves == 0 && self.like == Like::Cutechess {
            return false;
        }
        // Two-sided, fastchess counts any large scores, whoever they favour.
        let is_unsigned = two_sided && self.like == Like::Fastchess;
        let holds =
            |sign: i64| score.is_some_and(|score| if is_unsigned { score.abs() } else { sign * score } >= least.into());
        streak(&mut self.losing[mover], holds(-1));
        streak(&mut self.winning[mover], holds(1));
        let is_behind = self.like != Like::Fastchess || score.is_some_and(|score| score < 0);
        is_behind && self.losing[mover] >= moves && (!two_sided || self.winning[!mover] >= moves)
    }

    fn is_level(&mut self, position: &Position, plies: usize, score: Option<i64>) -> bool {
        let Some(rule) = self.rules.draw else { return false };
        let is_reset = position.halfmove_clock() == 0;
        self.level_plies *= u32::from(!is_reset);
        // To the others, a capture or a pawn move is the first of a new streak.
        let counts = !is_reset || self.like != Like::Crossroads;
        streak(&mut self.level_plies, counts && score.is_some_and(|score| score.abs() <= rule.score.into()));
        let is_due = match self.like {
            Like::Cutechess if rule.after == 0 => false,
            Like::Fastchess => position.fullmove_number() > rule.after,
            _ => plies / 2 >= rule.after as usize,
        };
        is_due && self.level_plies / 2 >= rule.moves
    }
}

fn streak(count: &mut u32, holds: bool) {
    *count = if holds { *count + 1 } else { 0 };
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first result on a game of quiet moves with these scores, and its ply.
    fn first(rules: Adjudication, scores: &[i32]) -> Option<(usize, GameResult)> {
        first_like(Like::Crossroads, rules, scores)
    }

    /// The same, by some runner's count.
    fn first_like(like: Like, rules: Adjudication, scores: &[i32]) -> Option<(usize, GameResult)> {
        let mut position: Position = "k5/6/6/6/6/6/6/K5 w - - 9 9".parse().unwrap();
        let mut adjudicator = Adjudicator::new(rules, like);
        (1..).zip(scores).find_map(|(ply, &score)| {
            position = position.flipped();
            let mut reply = Reply::default();
            (reply.score, reply.depth) = (Some(Score::Centipawns(score)), 1);
            Some((ply, adjudicator.adjudicate(&position, ply, &reply, false)?.0))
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
        assert_eq!(first_like(Like::Cutechess, draw(0), &scores), None);
        let at_once = Adjudication { draw: Some(Draw { after: 1, moves: 0, score: 0 }), ..none };
        assert_eq!(first_like(Like::Cutechess, at_once, &scores), Some((2, GameResult::Draw)));
        let no_moves = Adjudication { resign: Some(Resign { moves: 0, score: 500, two_sided: false }), ..none };
        assert_eq!(first_like(Like::Cutechess, no_moves, &scores), None);
        assert_eq!(first_like(Like::Fastchess, no_moves, &scores), Some((3, GameResult::Win(Color::Black))));
        // The position is at its ninth move.
        assert_eq!(first_like(Like::Fastchess, draw(8), &scores), Some((4, GameResult::Draw)));
    }
}
