//! Ending games early, by the engines' scores or by length.

use crossroads::replies::Reply;
use crossroads::results::Termination;
use crossroads::rules::{ByColor, Color, GameResult, Position, Score};

use super::finish::Finish;

#[derive(Clone, Copy, Debug, Default)]
pub struct Adjudication {
    pub resign: Option<Resign>,
    pub draw: Option<Draw>,
    /// A draw after this many moves by each side, unless it is zero.
    pub max_moves: u32,
    pub counting: Counting,
}

/// The fine points on which match runners differ.
#[derive(Clone, Copy, Debug, Default)]
pub struct Counting {
    /// A move without a depth is taken to come from the engine's own book, and ends no game.
    pub needs_depth: bool,
    /// A draw comes before a loss, if both are due.
    pub prefers_draw: bool,
    /// A rule is off if its `Resign::moves` or `Draw::after` is zero.
    pub zero_switches_off: bool,
    /// Under `twosided`, a large score counts whichever side it favours. Only the loser's last score must be below zero.
    pub ignores_signs: bool,
    /// A capture or a pawn move restarts the count of level moves at one, and not at zero.
    pub reset_starts_streak: bool,
    /// `Draw::after` is compared with the FEN's move number, and `max_moves` leaves out the book's moves.
    pub ignores_book_length: bool,
}

impl Counting {
    pub const OURS: Self = Self {
        needs_depth: false,
        prefers_draw: false,
        zero_switches_off: false,
        ignores_signs: false,
        reset_starts_streak: false,
        ignores_book_length: false,
    };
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
    engine_plies: usize,
    losing: ByColor<u32>,
    winning: ByColor<u32>,
    level_plies: u32,
}

impl Adjudicator {
    pub fn new(rules: Adjudication) -> Self {
        Self { rules, ..Self::default() }
    }

    /// Judges the game after `reply`, which is its ply number `plies` and has led to `position`. With `is_trusted`, the
    /// mover has won if it says so.
    pub fn judge(&mut self, position: &Position, plies: usize, reply: &Reply, is_trusted: bool) -> Option<Finish> {
        let Adjudication { max_moves, counting, .. } = self.rules;
        self.engine_plies += 1;
        let is_ignored = counting.needs_depth && reply.depth == 0;
        let score = reply.score.filter(|_| !is_ignored).map(|score| match score {
            Score::Centipawns(score) => score.into(),
            Score::WinIn(_) => i64::MAX,
            Score::LossIn(_) => -i64::MAX,
        });
        let mover = !position.side_to_move();
        let resigns = self.resigns(mover, score);
        let is_level = self.is_level(position, plies, score);
        let counted_plies = if counting.ignores_book_length { self.engine_plies } else { plies };
        let verdict = |result| Finish::new(result, Termination::Adjudication);
        if is_ignored {
            None
        } else if resigns && !(is_level && counting.prefers_draw) {
            Some(verdict(GameResult::Win(!mover)))
        } else if is_level {
            Some(verdict(GameResult::Draw))
        } else if is_trusted && score == Some(i64::MAX) {
            Some(verdict(GameResult::Win(mover)).with_remark("trusted mate score"))
        } else if max_moves > 0 && counted_plies / 2 >= max_moves as usize {
            Some(verdict(GameResult::Draw).with_remark("maximal game length"))
        } else {
            None
        }
    }

    fn resigns(&mut self, mover: Color, score: Option<i64>) -> bool {
        let counting = self.rules.counting;
        let Some(rule) = self.rules.resign else { return false };
        let is_unsigned = rule.two_sided && counting.ignores_signs;
        let least_lead = i64::from(rule.score);
        let reaches = |lead: i64| lead >= least_lead || is_unsigned && -lead >= least_lead;
        extend_streak(&mut self.losing[mover], score.is_some_and(|score| reaches(-score)));
        extend_streak(&mut self.winning[mover], score.is_some_and(reaches));

        let is_on = rule.moves > 0 || !counting.zero_switches_off;
        let is_behind = !counting.ignores_signs || score.is_some_and(|score| score < 0);
        let winner_agrees = !rule.two_sided || self.winning[!mover] >= rule.moves;
        is_on && is_behind && winner_agrees && self.losing[mover] >= rule.moves
    }

    fn is_level(&mut self, position: &Position, plies: usize, score: Option<i64>) -> bool {
        let counting = self.rules.counting;
        let Some(rule) = self.rules.draw else { return false };
        let is_reset = position.halfmove_clock() == 0;
        if is_reset {
            self.level_plies = 0;
        }
        let is_small = score.is_some_and(|score| score.abs() <= rule.score.into());
        extend_streak(&mut self.level_plies, is_small && (!is_reset || counting.reset_starts_streak));

        let is_on = rule.after > 0 || !counting.zero_switches_off;
        let is_due = if counting.ignores_book_length {
            position.fullmove_number() > rule.after
        } else {
            plies / 2 >= rule.after as usize
        };
        is_on && is_due && self.level_plies / 2 >= rule.moves
    }
}

fn extend_streak(length: &mut u32, holds: bool) {
    *length = if holds { *length + 1 } else { 0 };
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The first result on a game of quiet moves with these scores, and its ply.
    fn first(rules: Adjudication, scores: &[i32]) -> Option<(usize, GameResult)> {
        let mut position: Position = "k5/6/6/6/6/6/6/K5 w - - 9 9".parse().unwrap();
        let mut adjudicator = Adjudicator::new(rules);
        (1..).zip(scores).find_map(|(ply, &score)| {
            position = position.flipped();
            let mut reply = Reply::default();
            reply.score = Some(Score::Centipawns(score));
            Some((ply, adjudicator.judge(&position, ply, &reply, false)?.result))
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

        let counting = Counting { zero_switches_off: true, ..Counting::default() };
        let at_once = Some(Draw { after: 1, moves: 0, score: 0 });
        let no_moves = Some(Resign { moves: 0, score: 500, two_sided: false });
        assert_eq!(first(Adjudication { counting, ..draw(0) }, &scores), None);
        assert_eq!(first(Adjudication { counting, draw: at_once, ..none }, &scores), Some((2, GameResult::Draw)));
        assert_eq!(first(Adjudication { counting, resign: no_moves, ..none }, &scores), None);

        let counting = Counting { ignores_signs: true, ignores_book_length: true, ..Counting::default() };
        let loss = first(Adjudication { counting, resign: no_moves, ..none }, &scores);
        assert_eq!(loss, Some((3, GameResult::Win(Color::Black))));
        // The position is at its ninth move.
        assert_eq!(first(Adjudication { counting, ..draw(8) }, &scores), Some((4, GameResult::Draw)));
    }
}
