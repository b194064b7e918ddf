//! What the threads of one search have in common.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64};

use super::limits::Limits;
use super::proof::game_barrier;
use super::settings::Settings;
use super::transposition::TranspositionTable;
use crate::platform::cpu::Portable;
use crate::rules::{FIFTY_MOVES, Game, PositionWithAttacks};

/// The task of one search, and the counters and flags that its threads share.
pub struct Shared {
    /// The position to search.
    pub position: PositionWithAttacks,
    /// The keys of the game's earlier positions that could occur again, sorted.
    pub game_keys: Vec<u64>,
    /// The longest line of the endgame tables that the game's repetitions cannot spoil. `proof` explains it.
    pub barrier: u32,
    pub limits: Limits,
    pub settings: Settings,
    pub tt: Arc<TranspositionTable>,
    /// The nodes of all threads, as far as they have published them.
    pub nodes: AtomicU64,
    pub tbhits: AtomicU64,
    /// Whether the main thread was pondering when it last looked.
    pub pondering: AtomicBool,
    /// Set when the main thread is done, which stops the helpers.
    pub finished: AtomicBool,
}

impl Shared {
    pub fn new(game: &Game, limits: &Limits, settings: &Settings, tt: &Arc<TranspositionTable>) -> Self {
        let mut position = game.position().clone();
        // A host that plays on past the fifty-move draw evidently counts differently, so the count starts again.
        if position.halfmove_clock() >= FIFTY_MOVES {
            position.reset_halfmove_clock();
        }
        let mut game_keys = game.repeatable_keys().to_vec();
        game_keys.sort_unstable();
        let barrier = game_barrier(game, &game_keys, settings.tablebase.as_deref());
        Self {
            position: PositionWithAttacks::new(Portable, position),
            game_keys,
            barrier,
            limits: limits.clone(),
            settings: settings.clone(),
            tt: Arc::clone(tt),
            nodes: AtomicU64::new(0),
            tbhits: AtomicU64::new(0),
            pondering: AtomicBool::new(false),
            finished: AtomicBool::new(false),
        }
    }
}
