//! The search as its callers see it.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::deepening::{Iteration, deepen};
use super::finding::to_lines;
use super::helpers::Helpers;
use super::lag::Lag;
use super::monitor::{Monitor, Shared};
use super::root::Root;
use super::table::{AllocationError, Table};
use super::time::Timer;
use super::worker::{ThreadData, Worker};
use super::{Limits, Report, Settings, Signals, Skill, book, endgames};
use crate::eval::Network;
use crate::platform::cpu::{Cpu, dispatch};
use crate::rules::{FIFTY_MOVES, Game};
use crate::tablebase::Tablebase;

/// Hears of each iteration. With none, no report is made until the last.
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
    pub(super) table: Arc<Table>,
    data: Box<ThreadData>,
    helpers: Helpers,
    lag: Lag,
    has_searched: bool,
}

impl Searcher {
    pub(crate) const DEFAULT_HASH_MIB: usize = 16;
    pub(crate) const MAX_HASH_MIB: usize = 1 << 25;

    /// A searcher with one thread and a table of 16 MiB.
    pub fn new() -> Self {
        Self::with_hash(Self::DEFAULT_HASH_MIB).expect("the default table is small")
    }

    /// How it searches.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// The settings, to change them for the searches to come.
    pub fn settings_mut(&mut self) -> &mut Settings {
        &mut self.settings
    }

    /// A searcher with one thread and a table of `mib` MiB, at least 1, if there is memory for it.
    pub fn with_hash(mib: usize) -> Result<Self, AllocationError> {
        Ok(Self {
            settings: Settings::default(),
            table: Table::new(mib)?.into(),
            data: bytemuck::try_zeroed_box().map_err(|()| AllocationError { mib: size_of::<ThreadData>() >> 20 })?,
            helpers: Helpers::default(),
            lag: Lag::default(),
            has_searched: false,
        })
    }

    /// Replaces the table with an empty one of `mib` MiB, at least 1. On failure the old table stays.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), AllocationError> {
        self.table = Table::new(mib)?.into();
        Ok(())
    }

    /// Sets the number of threads, at least 1. On failure the old number stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), AllocationError> {
        self.helpers.resize(threads.saturating_sub(1))
    }

    /// Sets the number of lines that a report holds, at least 1.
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
    pub fn set_tablebase(&mut self, tablebase: Option<Arc<Tablebase>>) {
        self.settings.tablebase = tablebase;
        self.clear();
    }

    /// Forgets everything learned, as for a new game.
    pub fn clear(&mut self) {
        if std::mem::take(&mut self.has_searched) {
            Table::clear(&mut self.table);
            bytemuck::write_zeroes(&mut *self.data);
            self.helpers.clear();
        }
    }

    /// Searches the game's last position. Returns `None` if there is no legal move to choose from.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Option<Report> {
        self.run(game, limits, &Signals::new(), None)
    }

    /// As [`Searcher::search`], but steered by `signals` and reporting each depth as it is completed. The report
    /// returned is also the last one passed to `on_report`.
    pub fn search_with(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut on_report: impl FnMut(&Report),
    ) -> Option<Report> {
        self.run(game, limits, signals, Some(&mut on_report))
    }

    fn run(&mut self, game: &Game, limits: &Limits, signals: &Signals, observer: Observer) -> Option<Report> {
        dispatch!(self.settings.instructions, |cpu| self.run_on(cpu, game, limits, signals, observer))
    }

    #[inline(never)]
    fn run_on(
        &mut self,
        cpu: impl Cpu,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        mut observer: Observer,
    ) -> Option<Report> {
        if let Some(report) = self.settings.own_book.then(|| book::report(game, limits)).flatten() {
            observer.into_iter().for_each(|tell| tell(&report));
            return Some(report);
        }
        let (position, pondered) = (game.position(), signals.is_pondering());
        let timer = Timer::start(limits, &self.settings, position, &mut self.lag, signals);
        let threads = 1 + self.helpers.count() as u32;
        self.table.begin_search(timer.expected().map(|time| time.saturating_mul(threads)));
        self.has_searched = true;
        let shared = Arc::new(Shared::new(game, limits, &self.settings, &self.table));
        let mut root =
            Root { worker: Worker::new(cpu, &shared, &mut self.data, Some(timer)), position: &shared.position };
        let moves = root.moves(self.settings.skill);
        if moves.is_empty() {
            return None;
        }
        // A handicap is a number of nodes, which more threads would only make stronger.
        let helpers = (self.settings.skill == Skill::FULL).then(|| self.helpers.start(&shared, &moves));
        let own = deepen(&mut root, moves, |monitor, found| {
            observer.iter_mut().for_each(|tell| tell(&report(monitor, found)))
        });
        let found = match helpers {
            Some(helpers) => helpers.finish(own),
            None => own,
        };

        let report = report(&mut root.worker.monitor, &found);
        if let Some(clock) = limits.clock.filter(|_| !pondered) {
            self.lag.record(position, clock, report.elapsed);
        }
        observer.into_iter().for_each(|tell| tell(&report));
        Some(report)
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

fn report(monitor: &mut Monitor, found: &Iteration) -> Report {
    let Shared { position, table, settings, tbhits, .. } = monitor.shared;
    let mut lines = to_lines(&found.lines, (FIFTY_MOVES - position.halfmove_clock()) as usize);
    if let Some(tablebase) = &settings.tablebase {
        lines.iter_mut().for_each(|line| endgames::complete(line, position, tablebase));
    }
    Report {
        depth: found.depth,
        nodes: monitor.publish_nodes(),
        elapsed: monitor.timer.as_ref().map(Timer::elapsed).unwrap_or_default(),
        hashfull: table.hashfull(),
        tbhits: settings.tablebase.is_some().then(|| tbhits.load(Relaxed)),
        lines,
    }
}
