//! The options of a searcher.

use std::sync::Arc;
use std::time::Duration;

use super::skill::Skill;
use crate::eval::Network;
use crate::platform::cpu::Instructions;
use crate::tablebase::Tablebase;

/// Choices that hold from one search to the next.
#[derive(Clone)]
pub struct Settings {
    /// The number of lines to report.
    pub multi_pv: usize,
    /// How well to play.
    pub skill: Skill,
    /// The time lost on each move between the engine and the clock.
    pub move_overhead: Duration,
    /// The share of the usual thinking time to take, in percent.
    pub slow_mover: u32,
    /// Whether the engine also thinks on the opponent's time, and so can afford more of its own.
    pub ponder: bool,
    /// The network to evaluate with, or none for the classical evaluation.
    pub network: Option<Arc<Network>>,
    /// The processor's instruction set to search with. All of them give the same result.
    pub instructions: Instructions,
    /// The endgame tables to probe, if any.
    pub tablebase: Option<Arc<Tablebase>>,
    /// Whether to play from the opening tree while it has a move.
    pub own_book: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            multi_pv: 1,
            skill: Skill::FULL,
            move_overhead: Duration::from_millis(10),
            slow_mover: 100,
            ponder: false,
            network: Some(Network::embedded()),
            instructions: Instructions::in_use(),
            tablebase: None,
            own_book: false,
        }
    }
}
