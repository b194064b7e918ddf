//! What the opening tree or the endgame tables know of a position, without a search.

use serde::Serialize;

use super::score::ScoreView;
use crate::openings::OpeningTree;
use crate::review::Evaluation;
use crate::rules::{Move, Position};
use crate::tablebase::{TableValue, Tablebase};

/// The known moves of a position, best first, and where they come from.
#[derive(Serialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub(super) enum Knowledge {
    Openings {
        moves: Vec<OpeningMoveView>,
    },
    Tables {
        moves: Vec<TableMoveView>,
    },
    /// An endgame table is damaged.
    Error {
        text: String,
    },
}

#[derive(Serialize)]
pub(super) struct OpeningMoveView {
    uci: String,
    score: ScoreView,
    /// The length of the line that the score comes from.
    plies: u32,
}

#[derive(Serialize)]
pub(super) struct TableMoveView {
    uci: String,
    /// The result for the side that plays the move.
    result: &'static str,
    /// The plies to the end of the game, if it is won or lost.
    plies: Option<u32>,
}

impl Knowledge {
    /// Looks the position up in the opening tree, and then in the endgame tables.
    pub fn look_up(position: &Position, tablebase: Option<&Tablebase>) -> Option<Self> {
        Self::from_openings(position).or_else(|| Self::from_tables(position, tablebase?))
    }

    fn from_openings(position: &Position) -> Option<Self> {
        let known = OpeningTree::embedded().moves(position);
        if known.is_empty() {
            return None;
        }
        let side = position.side_to_move();
        let moves = known.iter().map(|known| OpeningMoveView {
            uci: known.mv.to_string(),
            score: Evaluation { score: known.score, side }.into(),
            plies: known.plies,
        });
        Some(Self::Openings { moves: moves.collect() })
    }

    fn from_tables(position: &Position, tablebase: &Tablebase) -> Option<Self> {
        let probed = match tablebase.probe_moves(position) {
            Ok(probed) => probed,
            Err(error) => return Some(Self::Error { text: error.to_string() }),
        };
        // A move that wins at once has a value even without a table, so it does not show that there is one.
        let has_table = probed.iter().any(|(_, value)| !matches!(value, None | Some(TableValue::Win(1))));
        if !has_table {
            return None;
        }
        let moves = probed.into_iter().map(|(mv, value)| TableMoveView::new(mv, value));
        Some(Self::Tables { moves: moves.collect() })
    }
}

impl TableMoveView {
    fn new(mv: Move, value: Option<TableValue>) -> Self {
        let result = match value {
            Some(TableValue::Win(_)) => "win",
            Some(TableValue::Loss(_)) => "loss",
            Some(TableValue::Undecided) => "undecided",
            None => "no table",
        };
        Self { uci: mv.to_string(), result, plies: value.and_then(TableValue::plies) }
    }
}
