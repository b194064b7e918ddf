//! The options: what is advertised, and the values in force.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use super::Refusal;
use crate::eval::Network;
use crate::platform::cpu::Instructions;
use crate::rules::Rules;
use crate::search::{Searcher, Settings, Skill, Tunable};
use crate::tablebase::Tablebase;

/// An option together with a value that is in range.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Setting {
    Threads(usize),
    Hash(usize),
    ClearHash,
    Ponder(bool),
    MultiPv(usize),
    SkillLevel(i32),
    LimitStrength(bool),
    Elo(u32),
    ShowWdl(bool),
    AnalyseMode(bool),
    MoveOverhead(Duration),
    SlowMover(u32),
    UseNnue(bool),
    /// `None` is the built-in network.
    EvalFile(Option<PathBuf>),
    TablebasePath(Option<PathBuf>),
    OwnBook(bool),
    Rules(Rules),
    /// A refused variant is a setting too: it keeps the engine from playing.
    Variant(Result<&'static str, Refusal>),
    LogFile(Option<PathBuf>),
    VariantPath,
    /// One of Fairy-Stockfish's options that has no meaning here.
    Foreign(&'static str),
    Tunable(&'static Tunable, i32),
}

/// An option's type, and how a value of that type becomes a [`Setting`].
pub enum Kind {
    Spin { default: i64, min: i64, max: i64, set: fn(i64) -> Setting },
    Check { default: bool, set: fn(bool) -> Setting },
    Path(fn(Option<PathBuf>) -> Setting),
    Button(fn() -> Setting),
    Variant,
}

const fn spin(default: i64, min: i64, max: i64, set: fn(i64) -> Setting) -> Kind {
    Kind::Spin { default, min, max, set }
}

const fn check(default: bool, set: fn(bool) -> Setting) -> Kind {
    Kind::Check { default, set }
}

const DEFAULT: &Options = &Options::DEFAULT;

/// Every advertised option, under its UCI name.
pub const OPTIONS: &[(&str, Kind)] = &[
    ("Threads", spin(1, 1, 512, |n| Setting::Threads(n as usize))),
    ("Hash", spin(Searcher::DEFAULT_HASH_MIB as i64, 1, Searcher::MAX_HASH_MIB as i64, |n| Setting::Hash(n as usize))),
    ("Clear Hash", Kind::Button(|| Setting::ClearHash)),
    ("Ponder", check(DEFAULT.ponder, Setting::Ponder)),
    ("MultiPV", spin(DEFAULT.multi_pv as i64, 1, 500, |n| Setting::MultiPv(n as usize))),
    ("Skill Level", spin(DEFAULT.skill_level as i64, -20, 20, |n| Setting::SkillLevel(n as i32))),
    ("UCI_LimitStrength", check(DEFAULT.limit_strength, Setting::LimitStrength)),
    (
        "UCI_Elo",
        spin(DEFAULT.elo as i64, *Skill::ELO_RANGE.start() as i64, *Skill::ELO_RANGE.end() as i64, |n| {
            Setting::Elo(n as u32)
        }),
    ),
    ("UCI_ShowWDL", check(DEFAULT.show_wdl, Setting::ShowWdl)),
    ("UCI_AnalyseMode", check(DEFAULT.analyse_mode, Setting::AnalyseMode)),
    (
        "Move Overhead",
        spin(DEFAULT.move_overhead.as_millis() as i64, 0, 5000, |n| {
            Setting::MoveOverhead(Duration::from_millis(n as u64))
        }),
    ),
    ("Slow Mover", spin(DEFAULT.slow_mover as i64, 10, 1000, |n| Setting::SlowMover(n as u32))),
    ("Use NNUE", check(DEFAULT.use_nnue, Setting::UseNnue)),
    ("EvalFile", Kind::Path(Setting::EvalFile)),
    ("TablebasePath", Kind::Path(Setting::TablebasePath)),
    ("OwnBook", check(DEFAULT.own_book, Setting::OwnBook)),
    ("UCI_Variant", Kind::Variant),
    ("VariantPath", Kind::Path(|_| Setting::VariantPath)),
    (
        "Soldier Resets Clock",
        check(false, |on| Setting::Rules(if on { Rules::SOLDIER_RESETS_CLOCK } else { Rules::empty() })),
    ),
    ("Debug Log File", Kind::Path(Setting::LogFile)),
];

/// The values that each search takes a copy of.
pub struct Options {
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
    pub loaded_network: Option<Arc<Network>>,
    pub tablebase: Option<Arc<Tablebase>>,
    pub own_book: bool,
    pub rules: Rules,
}

impl Options {
    pub const DEFAULT: Self = Self {
        ponder: false,
        multi_pv: 1,
        skill_level: 20,
        limit_strength: false,
        elo: 1350,
        show_wdl: false,
        analyse_mode: false,
        move_overhead: Duration::from_millis(10),
        slow_mover: 100,
        use_nnue: true,
        loaded_network: None,
        tablebase: None,
        own_book: false,
        rules: Rules::empty(),
    };

    pub fn network(&self) -> Option<Arc<Network>> {
        self.use_nnue.then(|| self.loaded_network.clone().unwrap_or_else(Network::embedded))
    }

    pub fn search_settings(&self) -> Settings {
        let skill = match (self.analyse_mode, self.limit_strength) {
            (true, _) => Skill::FULL,
            (false, true) => Skill::from_elo(self.elo),
            (false, false) => Skill::level(self.skill_level),
        };
        Settings {
            multi_pv: self.multi_pv,
            skill,
            move_overhead: self.move_overhead,
            slow_mover: self.slow_mover,
            ponder: self.ponder,
            network: self.network(),
            instructions: Instructions::in_use(),
            tablebase: self.tablebase.clone(),
            own_book: self.own_book && !self.analyse_mode && self.multi_pv == 1,
        }
    }
}
