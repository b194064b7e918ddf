//! What the opening tree or the endgame tables know of a position, without a search.

use std::cmp::Reverse;

use serde::Serialize;

use super::position::Step;
use super::score::ScoreView;
use crate::openings::OpeningTree;
use crate::review::Evaluation;
use crate::rules::{Color, FIFTY_MOVES, Game, Move};
use crate::tablebase::{TableValue, Tablebase};

/// The known moves of a position, best first, and where they come from.
#[derive(Serialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub(super) enum Knowledge {
    Openings {
        moves: Vec<OpeningMoveView>,
    },
    Tables {
        /// A sentence that says who wins.
        summary: String,
        moves: Vec<TableMoveView>,
    },
    /// An endgame table is damaged.
    Error {
        text: String,
    },
}

#[derive(Serialize)]
pub(super) struct OpeningMoveView {
    step: Step,
    score: ScoreView,
    /// The length of the line that the score comes from.
    plies: u32,
}

#[derive(Serialize)]
pub(super) struct TableMoveView {
    step: Step,
    /// The result for the side that plays the move: `win`, `loss` or `open`.
    result: &'static str,
    /// That result in words, with its distance.
    text: String,
}

impl Knowledge {
    /// Looks the game's last position up in the opening tree, and then in the endgame tables.
    pub fn look_up(game: &Game, tablebase: Option<&Tablebase>) -> Option<Self> {
        Self::from_openings(game).or_else(|| Self::from_tables(game, tablebase?))
    }

    fn from_openings(game: &Game) -> Option<Self> {
        let known = OpeningTree::embedded().moves(game.position());
        if known.is_empty() {
            return None;
        }
        let side = game.position().side_to_move();
        let moves = known.iter().map(|known| OpeningMoveView {
            step: Step::new(game, known.mv),
            score: Evaluation { score: known.score, side }.into(),
            plies: known.plies,
        });
        Some(Self::Openings { moves: moves.collect() })
    }

    fn from_tables(game: &Game, tablebase: &Tablebase) -> Option<Self> {
        let probed = match tablebase.probe_moves(game.position()) {
            Ok(probed) => probed,
            Err(error) => return Some(Self::Error { text: error.to_string() }),
        };
        // A move that wins at once has a value even without a table, so it does not show that there is one.
        let has_table = probed.iter().any(|(_, value)| !matches!(value, None | Some(TableValue::Win(1))));
        if !has_table {
            return None;
        }
        let mut values: Vec<_> = probed.into_iter().map(|(mv, value)| (mv, value_in_game(game, mv, value))).collect();
        // A move that has no table may be better than one that loses.
        values.sort_by_key(|&(_, value)| Reverse(value.unwrap_or(TableValue::Undecided)));
        let is_complete = values.iter().all(|(_, value)| value.is_some());
        let summary = summary(game, values[0].1, is_complete);
        let moves = values.into_iter().map(|(mv, value)| TableMoveView::new(game, mv, value));
        Some(Self::Tables { summary, moves: moves.collect() })
    }
}

/// A table's value of a move, unless the move ends this game by repetition or by the fifty-move rule.
fn value_in_game(game: &Game, mv: Move, value: Option<TableValue>) -> Option<TableValue> {
    let mover = game.position().side_to_move();
    let mut after = game.clone();
    after.play_unchecked(mv);
    match after.outcome().map(|outcome| outcome.winner) {
        Some(Some(winner)) if winner != mover => Some(TableValue::Loss(1)),
        Some(None) => Some(TableValue::Undecided),
        _ => value,
    }
}

/// Says who wins, given the best move's value and whether every move has one.
fn summary(game: &Game, best: Option<TableValue>, is_complete: bool) -> String {
    let mover = game.position().side_to_move();
    let win = |winner: Color, plies: u32| {
        let may_be_drawn = game.position().halfmove_clock() + plies > FIFTY_MOVES && plies > 1;
        let condition = if may_be_drawn { ", unless the fifty-move rule ends the game first" } else { "" };
        format!("{winner} wins {}{condition}.", distance(plies))
    };
    match best {
        Some(TableValue::Win(plies)) => win(mover, plies),
        Some(TableValue::Loss(plies)) => win(!mover, plies),
        _ if is_complete => "The table has no win for either side.".into(),
        _ => "Only some of the moves lead into a table.".into(),
    }
}

/// A distance in the winner's moves. It is only a bound, because a threat of repetition may win sooner.
fn distance(plies: u32) -> String {
    match plies {
        ..=1 => "at once".into(),
        2 => "in 1 move".into(),
        _ => format!("in at most {} moves", plies.div_ceil(2)),
    }
}

impl TableMoveView {
    fn new(game: &Game, mv: Move, value: Option<TableValue>) -> Self {
        let (result, text) = match value {
            Some(TableValue::Win(plies)) => ("win", format!("wins {}", distance(plies))),
            Some(TableValue::Loss(plies)) => ("loss", format!("loses {}", distance(plies))),
            Some(TableValue::Undecided) => ("open", "undecided".into()),
            None => ("open", "no table".into()),
        };
        Self { step: Step::new(game, mv), result, text }
    }
}
