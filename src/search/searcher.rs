//! The public face of the search, which sets up its threads and turns their results into reports.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::deepening::{Iteration, deepen};
use super::finding::to_lines;
use super::helpers::Helpers;
use super::lag::Lag;
use super::leaves::Leaves;
use super::limits::Limits;
use super::monitor::Monitor;
use super::report::Report;
use super::root::Root;
use super::settings::Settings;
use super::shared::Shared;
use super::signals::Signals;
use super::skill::Skill;
use super::thread_data::ThreadData;
use super::time::Timer;
use super::transposition::{AllocationError, TranspositionTable};
use super::worker::Worker;
use super::{book, root_endgames};
use crate::eval::Network;
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{FIFTY_MOVES, Game};
use crate::tablebase::Tablebase;

/// The callback for the report of each iteration. Without one, only the last report is built.
type Observer<'a> = Option<&'a mut dyn FnMut(&Report)>;

/// Finds moves. It keeps what it learns from one search to the next.
///
/// With one thread, a search to a fixed depth or node count always gives the same result.
///
/// ```
/// use crossroads::{Game, Limits, Score, Searcher};
///
/// let game = Game::new("6/6/k3K1/6/6/6/6/6 w".parse()?);
/// let report = Searcher::new().search(&game, &Limits::depth(6)).expect("White has a move");
/// assert_eq!(report.score(), Score::WinIn(3));
/// assert_eq!(report.best_move().to().rank(), 6);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Searcher {
    settings: Settings,
    pub(super) tt: Arc<TranspositionTable>,
    data: ThreadData,
    helpers: Helpers,
    lag: Lag,
    /// Some of the positions that the main thread evaluated in the last search.
    leaves: Leaves,
    /// Whether there is anything for [`Searcher::clear`] to forget.
    has_searched: bool,
}

impl Searcher {
    pub(crate) const DEFAULT_HASH_MIB: usize = 16;
    pub(crate) const MAX_HASH_MIB: usize = 1 << 25;

    /// A searcher with one thread and a transposition table of 16 MiB.
    pub fn new() -> Self {
        Self::with_hash(Self::DEFAULT_HASH_MIB).expect("the default table is small")
    }

    /// The settings that it searches with.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings, to change them for the searches to come.
    ///
    /// ```
    /// use std::time::Duration;
    ///
    /// let mut searcher = crossroads::Searcher::new();
    /// searcher.settings_mut().move_overhead = Duration::from_millis(50);
    /// ```
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// A searcher with one thread and a transposition table of `mib` MiB, at least 1, if there is memory for it.
    pub fn with_hash(mib: usize) -> Result<Self, AllocationError> {
        Ok(Self {
            settings: Settings::default(),
            tt: TranspositionTable::new(mib)?.into(),
            data: ThreadData::new().ok_or(AllocationError { mib: ThreadData::BYTES >> 20 })?,
            helpers: Helpers::default(),
            lag: Lag::default(),
            leaves: Leaves::default(),
            has_searched: false,
        })
    }

    /// Replaces the transposition table with an empty one of `mib` MiB, at least 1. On failure the old table stays.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), AllocationError> {
        self.tt = TranspositionTable::new(mib)?.into();
        Ok(())
    }

    /// Sets the number of threads, at least 1. On failure the old number stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), AllocationError> {
        self.helpers.resize(threads.saturating_sub(1))
    }

    /// Sets the number of lines that a report holds, at least 1.
    ///
    /// ```
    /// use crossroads::{Game, Limits, Searcher};
    ///
    /// let mut searcher = Searcher::new();
    /// searcher.set_multi_pv(3);
    /// let report = searcher.search(&Game::default(), &Limits::depth(4)).expect("White has a move");
    /// assert_eq!(report.lines.len(), 3);
    /// ```
    pub fn set_multi_pv(&mut self, lines: usize) {
        self.settings.multi_pv = lines.max(1);
    }

    /// Sets how well to play, from -20 to 20, which is full strength and the default. Below that, moves vary at random.
    pub fn set_skill_level(&mut self, level: i32) {
        self.settings.skill = Skill::level(level);
    }

    /// Evaluates with `network` from now on, or for `None` with the classical terms, and forgets everything learned.
    ///
    /// ```no_run
    /// use crossroads::{Network, Searcher};
    ///
    /// Searcher::new().set_network(Some(Network::load("new.nnue")?.into()));
    /// # Ok::<(), crossroads::NetworkError>(())
    /// ```
    pub fn set_network(&mut self, network: Option<Arc<Network>>) {
        self.settings.network = network;
        self.clear();
    }

    /// Looks endings up in `tablebase` from now on, or for `None` in none, and forgets everything learned.
    ///
    /// On a [clock](Limits::clock) a table's win is played at once. Any other search looks for a quicker one until it
    /// meets its limit.
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<Tablebase>>) {
        self.settings.tablebase = tablebase;
        self.clear();
    }

    /// Forgets everything learned, as for a new game.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            TranspositionTable::clear(&mut self.tt);
            self.data.clear();
            self.helpers.clear();
        }
    }

    /// Searches the game's last position. Returns `None` if there is no legal move to choose from.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Option<Report> {
        self.run(game, limits, &Signals::new(), None)
    }

    /// As [`Searcher::search`], but steered by `signals` and reporting each depth as it is completed. The report
    /// returned is also the last one passed to `on_report`.
    ///
    /// ```
    /// use crossroads::{Game, Limits, Searcher, Signals};
    ///
    /// let mut depths = Vec::new();
    /// Searcher::new().search_with(&Game::default(), &Limits::depth(3), &Signals::new(), |report| {
    ///     depths.push(report.depth);
    /// });
    /// assert_eq!(depths, [1, 2, 3]);
    /// ```
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_report: impl FnMut(&Report),
    ) -> Option<Report> {
        self.run(game, limits, signals, Some(&mut on_report))
    }

    /// Looks one ply ahead, and then only at captures. Returns the best move and its value, if there is a legal move.
    #[cfg(feature = "train")]
    pub(crate) fn search_one_ply(&mut self, game: &Game) -> Option<(crate::rules::Move, crate::eval::Value)> {
        self.tt.begin_search(None);
        self.has_searched = true;
        let shared = Shared::new(game, &Limits::default(), &self.settings, &self.tt);
        dispatch!(self.settings.instructions, |cpu| {
            Worker::new(cpu, &shared, &mut self.data, None).search_one_ply(&shared.position)
        })
    }

    /// Some of the positions that the last [`Searcher::search`] evaluated.
    #[cfg(feature = "train")]
    pub(crate) fn leaves(&self) -> &[crate::rules::Position] {
        self.leaves.positions()
    }

    /// Searches with the instruction set that the settings name, and passes the last report to `observer` too.
    fn run(&mut self, game: &Game, limits: &Limits, signals: &Signals, mut observer: Observer) -> Option<Report> {
        self.leaves = Leaves::default();
        let book_report = if self.settings.own_book { book::report(game, limits) } else { None };
        let report = match book_report {
            Some(report) => report,
            None => {
                dispatch!(self.settings.instructions, |cpu| self.run_on(cpu, game, limits, signals, &mut observer))?
            }
        };
        if let Some(on_report) = observer {
            on_report(&report);
        }
        Some(report)
    }

    /// Runs the main thread's search, with the helpers beside it.
    #[inline(never)]
    fn run_on(
        &mut self,
        cpu: impl Cpu,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        observer: &mut Observer,
    ) -> Option<Report> {
        let position = game.position();
        let began_pondering = signals.is_pondering();
        let timer = Timer::start(limits, &self.settings, position, &mut self.lag, signals);
        let threads = 1 + self.helpers.count() as u32;
        self.tt.begin_search(timer.expected_time().map(|time| time.saturating_mul(threads)));
        self.has_searched = true;

        let shared = Arc::new(Shared::new(game, limits, &self.settings, &self.tt));
        let worker = Worker::new(cpu, &shared, &mut self.data, Some(timer));
        let mut root = Root { worker, position: &shared.position };
        let moves = root.moves(self.settings.skill);
        if moves.is_empty() {
            return None;
        }

        // A lowered skill level limits the main thread's nodes, so helpers would make it stronger than it should be.
        let helpers = (self.settings.skill == Skill::FULL).then(|| self.helpers.start(&shared, &moves));
        let mut found = deepen(&mut root, moves, |monitor, found| {
            if let Some(on_report) = observer {
                on_report(&build_report(monitor, found));
            }
        });
        if let Some(helpers) = helpers {
            found = helpers.finish(found);
        }

        let report = build_report(&mut root.worker.monitor, &found);
        self.leaves = root.worker.leaves;
        // Part of a ponder search is on the opponent's clock, so it says nothing about the lag.
        if !began_pondering && let Some(clock) = limits.clock {
            self.lag.record(position, clock, report.elapsed);
        }
        Some(report)
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

fn build_report(monitor: &mut Monitor, found: &Iteration) -> Report {
    let Shared { position, tt, settings, tbhits, .. } = monitor.shared;
    let plies_to_draw = (FIFTY_MOVES - position.halfmove_clock()) as usize;
    let mut lines = to_lines(&found.lines, plies_to_draw);
    for line in &mut lines {
        root_endgames::complete_line(line, position, settings.tablebase.as_deref());
    }
    Report {
        depth: found.depth,
        nodes: monitor.publish_nodes(),
        elapsed: monitor.timer.as_ref().map(Timer::elapsed).unwrap_or_default(),
        hashfull: tt.hashfull(),
        tbhits: settings.tablebase.is_some().then(|| tbhits.load(Relaxed)),
        lines,
    }
}
