//! Counts the wins and losses of a table, and finds its longest win.

use std::ops::Range;

use super::error::SolverError;
use super::material::Material;
use super::placement::Placement;
use super::unpacked::UnpackedTables;
use super::value::TableValue;
use crate::platform::Pool;
use crate::rules::{Color, Position};

/// Which positions of a table are counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Sample {
    /// Every position.
    All,
    /// The positions with each king on its own first rank, where neither leads the race.
    LevelRace,
}

/// The values of a material's positions, for the side to move. Mirror images count as one position.
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    /// The number of positions that the side to move wins.
    pub won: u64,
    /// The number in which neither side can force a win.
    pub undecided: u64,
    /// The number that the side to move loses.
    pub lost: u64,
    /// The longest of the wins, if there is one.
    pub longest_win: Option<LongestWin>,
}

/// The win of a table that takes longest.
#[derive(Clone, Debug)]
pub struct LongestWin {
    /// Its distance.
    pub plies: u32,
    /// Where it starts. Among equally long wins, this is the last in the table.
    pub position: Position,
}

/// Counts the positions of `side`, a material with its first side to move. `tables` must hold it.
pub fn statistics(
    side: Material,
    sample: Sample,
    tables: &UnpackedTables,
    pool: &Pool,
) -> Result<Statistics, SolverError> {
    tables.require([side])?;
    let mut total = Statistics::default();
    for chunk in pool.map(&side.index_chunks(), |indices| count_chunk(side, indices.clone(), sample, tables)) {
        total.append(chunk);
    }
    Ok(total)
}

fn count_chunk(side: Material, indices: Range<usize>, sample: Sample, tables: &UnpackedTables) -> Statistics {
    let mut counts = Statistics::default();
    let mut longest_plies = 0;
    let mut longest_start = None;
    for index in indices {
        let placement = Placement::at(side, index);
        if !sample.contains(placement) || !placement.is_valid() {
            continue;
        }
        match tables.value(placement) {
            TableValue::Win(plies) => {
                counts.won += 1;
                if plies >= longest_plies {
                    longest_plies = plies;
                    longest_start = Some(placement);
                }
            }
            TableValue::Undecided => counts.undecided += 1,
            TableValue::Loss(_) => counts.lost += 1,
        }
    }
    if let Some(position) = longest_start.and_then(Placement::position) {
        counts.longest_win = Some(LongestWin { plies: longest_plies, position });
    }
    counts
}

impl Sample {
    fn contains(self, placement: Placement) -> bool {
        let is_on_first_rank = |color| placement.king(color).relative_to(color).rank() == 0;
        match self {
            Self::All => true,
            Self::LevelRace => is_on_first_rank(Color::White) && is_on_first_rank(Color::Black),
        }
    }
}

impl Statistics {
    /// The number of positions that were counted.
    pub fn positions(&self) -> u64 {
        self.won + self.undecided + self.lost
    }

    /// Adds the counts of a later part of the table.
    fn append(&mut self, later: Self) {
        self.won += later.won;
        self.undecided += later.undecided;
        self.lost += later.lost;
        if let Some(win) = later.longest_win
            && self.longest_win.as_ref().is_none_or(|longest| win.plies >= longest.plies)
        {
            self.longest_win = Some(win);
        }
    }
}
