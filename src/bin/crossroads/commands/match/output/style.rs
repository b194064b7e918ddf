//! Each format of output, with the defaults that come with it.

use super::crossroads::Crossroads;
use super::cutechess::Cutechess;
use super::fastchess::Fastchess;
use super::fastchess_as_cutechess::FastchessAsCutechess;
use super::format::Format;
use crate::arena::referee::Wording;

#[derive(Clone, Copy)]
pub struct Style {
    pub format: &'static dyn Format,
    pub wording: Wording,
    /// The default `-scoreinterval`. Zero is never.
    pub score_interval: u64,
    pub rating_interval: u64,
    pub pairs: PairCounting,
    /// Each move is checked, and warnings are worded as fishtest expects.
    pub warns_for_scripts: bool,
}

/// When the statistics count pairs of games.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PairCounting {
    WherePossible,
    Never,
    /// If each encounter is one pair. The reports then come after pairs, too.
    InEncountersOfTwo,
}

pub const CROSSROADS: Style = Style {
    format: &Crossroads,
    wording: Wording::Full,
    score_interval: 0,
    rating_interval: 0,
    pairs: PairCounting::WherePossible,
    warns_for_scripts: false,
};

pub const CUTECHESS: Style = Style {
    format: &Cutechess,
    wording: Wording::StockWithRemark,
    score_interval: 1,
    pairs: PairCounting::Never,
    ..CROSSROADS
};

pub const FASTCHESS: Style = Style {
    format: &Fastchess,
    wording: Wording::Stock,
    score_interval: 0,
    rating_interval: 10,
    pairs: PairCounting::InEncountersOfTwo,
    warns_for_scripts: true,
};

pub const FASTCHESS_AS_CUTECHESS: Style =
    Style { format: &FastchessAsCutechess, score_interval: 1, pairs: PairCounting::Never, ..FASTCHESS };
