//! What is known of a position without a search: by the opening tree, or by the endgame tables.

use serde::Serialize;

use super::score::ScoreView;
use crate::openings::OpeningTree;
use crate::review::Evaluation;
use crate::rules::{Move, Position};
use crate::tablebase::{TableValue, Tablebase};

/// Moves, best first.
#[derive(Serialize)]
#[serde(tag = "source", rename_all = "lowercase")]
pub enum Knowledge {
    Openings {
        moves: Vec<Opening>,
    },
    Tables {
        moves: Vec<Ending>,
    },
    /// A table is damaged.
    Error {
        text: String,
    },
}

#[derive(Serialize)]
pub struct Opening {
    uci: String,
    score: ScoreView,
    /// The length of the line that the score comes from.
    plies: u32,
}

#[derive(Serialize)]
pub struct Ending {
    uci: String,
    /// For the side that moves.
    result: &'static str,
    plies: Option<u32>,
}

impl Knowledge {
    pub fn of(position: &Position, tablebase: Option<&Tablebase>) -> Option<Self> {
        Self::from_openings(position).or_else(|| Self::from_tables(position, tablebase?))
    }

    fn from_openings(position: &Position) -> Option<Self> {
        let side = position.side_to_move();
        let known = OpeningTree::embedded().moves(position);
        let moves = known.iter().map(|known| Opening {
            uci: known.mv.to_string(),
            score: Evaluation { score: known.score, side }.into(),
            plies: known.plies,
        });
        (!known.is_empty()).then(|| Self::Openings { moves: moves.collect() })
    }

    fn from_tables(position: &Position, tablebase: &Tablebase) -> Option<Self> {
        let ending = |(mv, value): (Move, Option<TableValue>)| Ending {
            uci: mv.to_string(),
            result: match value {
                Some(TableValue::Win(_)) => "win",
                Some(TableValue::Loss(_)) => "loss",
                Some(TableValue::Undecided) => "undecided",
                None => "no table",
            },
            plies: value.and_then(TableValue::plies),
        };
        // A race that is won at once needs no table, and is no reason to list a position that has none.
        let is_from_table = |&(_, value): &(Move, Option<TableValue>)| value.is_some_and(|v| v != TableValue::Win(1));
        match tablebase.probe_moves(position) {
            Ok(moves) => {
                moves.iter().any(is_from_table).then(|| Self::Tables { moves: moves.into_iter().map(ending).collect() })
            }
            Err(error) => Some(Self::Error { text: error.to_string() }),
        }
    }
}
