//! The options' current values, and the search settings that follow from them.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use crate::eval::Network;
use crate::platform::cpu::Instructions;
use crate::protocol::refusal::Refusal;
use crate::rules::Rules;
use crate::search::{Settings, Skill};
use crate::tablebase::Tablebase;

/// The value last given to each option. `Default` is only a blank, which `starting_values` fills in.
#[derive(Default)]
pub struct OptionValues {
    pub threads: usize,
    pub hash_mib: usize,
    pub ponder: bool,
    pub multi_pv: usize,
    pub skill_level: i32,
    pub limit_strength: bool,
    pub elo: u32,
    pub show_wdl: bool,
    pub analyse_mode: bool,
    pub move_overhead: Duration,
    pub slow_mover: u32,
    pub use_nnue: bool,
    /// The network from `EvalFile`. Without one, the built-in network is used.
    pub loaded_network: Option<Arc<Network>>,
    pub tablebase: Option<Arc<Tablebase>>,
    pub own_book: bool,
    /// The host's name for the game.
    pub variant: &'static str,
    /// Why the engine will not play, if the host last asked for another game.
    pub variant_refusal: Option<Refusal>,
    pub soldier_resets_clock: bool,
    pub log_file: Option<PathBuf>,
}

impl OptionValues {
    /// The network to evaluate with, or `None` for the classical evaluation.
    pub fn network(&self) -> Option<Arc<Network>> {
        if !self.use_nnue {
            return None;
        }
        Some(self.loaded_network.clone().unwrap_or_else(Network::embedded))
    }

    pub fn rules(&self) -> Rules {
        if self.soldier_resets_clock { Rules::SOLDIER_RESETS_CLOCK } else { Rules::empty() }
    }

    fn skill(&self) -> Skill {
        if self.analyse_mode {
            Skill::FULL
        } else if self.limit_strength {
            Skill::from_elo(self.elo)
        } else {
            Skill::level(self.skill_level)
        }
    }

    pub fn search_settings(&self) -> Settings {
        Settings {
            multi_pv: self.multi_pv,
            skill: self.skill(),
            move_overhead: self.move_overhead,
            slow_mover: self.slow_mover,
            ponder: self.ponder,
            network: self.network(),
            instructions: Instructions::in_use(),
            tablebase: self.tablebase.clone(),
            // A book move is played without a search, which is no use to someone who analyses.
            own_book: self.own_book && !self.analyse_mode && self.multi_pv == 1,
        }
    }
}
