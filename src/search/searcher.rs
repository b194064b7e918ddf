//! The search as its callers see it, and Lazy SMP: the threads search the same position and share only the table.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use super::deepening::{Iteration, deepen};
use super::monitor::{Monitor, Shared};
use super::root::{Root, root_position};
use super::table::{AllocationError, Table};
use super::time::Timer;
use super::value::{is_proven, is_win};
use super::worker::{ThreadData, Worker};
use super::{Limits, Report, Settings, Signals, Skill};
use crate::eval::Network;
use crate::rules::Game;
use crate::tablebase::Tablebase;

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
    pub(crate) settings: Settings,
    table: Table,
    /// One for each thread.
    data: Vec<Box<ThreadData>>,
    has_searched: bool,
}

impl Searcher {
    pub(crate) const DEFAULT_HASH_MIB: usize = 16;
    pub(crate) const MAX_HASH_MIB: usize = 1 << 25;

    /// A searcher with one thread and a table of 16 MiB.
    pub fn new() -> Self {
        Self {
            settings: Settings::default(),
            table: Table::new(Self::DEFAULT_HASH_MIB).expect("the default table is small"),
            data: vec![bytemuck::zeroed_box()],
            has_searched: false,
        }
    }

    /// Replaces the table with an empty one of `mib` MiB, at least 1. On failure the old table stays.
    pub fn set_hash(&mut self, mib: usize) -> Result<(), AllocationError> {
        self.table = Table::new(mib)?;
        Ok(())
    }

    /// Sets the number of threads, at least 1. On failure the old number stays.
    pub fn set_threads(&mut self, threads: usize) -> Result<(), AllocationError> {
        let error = || AllocationError { mib: threads.saturating_mul(size_of::<ThreadData>()) >> 20 };
        let added = (self.data.len()..threads).map(|_| bytemuck::try_zeroed_box().map_err(|()| error()));
        self.data.extend(added.collect::<Result<Vec<_>, _>>()?);
        self.data.truncate(threads.max(1));
        Ok(())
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
        self.table.clear();
        if std::mem::take(&mut self.has_searched) {
            self.data.iter_mut().for_each(|data| bytemuck::write_zeroes(&mut **data));
        }
    }

    /// Searches the game's last position. Returns `None` if there is no legal move to choose from.
    pub fn search(&mut self, game: &Game, limits: &Limits) -> Option<Report> {
        self.search_with(game, limits, &Signals::new(), |_| {})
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
        self.run(game, limits, signals, &mut on_report)
    }

    /// What the threads of a new search share, and what each has learned.
    pub(super) fn begin<'a>(
        &'a mut self,
        game: &'a Game,
        limits: &'a Limits,
        signals: &'a Signals,
    ) -> (Shared<'a>, &'a mut [Box<ThreadData>]) {
        self.table.begin_search();
        self.has_searched = true;
        let Self { settings, table, data, .. } = self;
        (Shared { game, limits, settings, signals, table, nodes: 0.into(), finished: false.into() }, data)
    }

    fn run(
        &mut self,
        game: &Game,
        limits: &Limits,
        signals: &Signals,
        on_report: &mut dyn FnMut(&Report),
    ) -> Option<Report> {
        let timer = Timer::start(limits, &self.settings, signals);
        let (shared, data) = self.begin(game, limits, signals);
        let (settings, (own, others)) = (shared.settings, data.split_first_mut()?);
        let position = root_position(game);
        let mut main = Root { worker: Worker::new(&shared, own, Some(timer)), position: &position };
        let moves = main.moves(settings.skill);
        if moves.is_empty() {
            return None;
        }
        // A handicap is a number of nodes, which more threads would only make stronger.
        let helpers = if settings.skill == Skill::FULL { others } else { &mut [] };

        let result = thread::scope(|scope| {
            let (shared, position, first_moves) = (&shared, &position, moves.clone());
            let mut running = Vec::new();
            for data in helpers {
                // On a busy machine, starting a thread and waiting for it to end can take longer than the search may.
                if signals.is_stopped() || main.worker.monitor.timer.as_ref().is_some_and(Timer::is_hurried) {
                    break;
                }
                let moves = moves.clone();
                let help =
                    move || deepen(&mut Root { worker: Worker::new(shared, data, None), position }, moves, |_, _| {});
                // A thread that the system refuses is one helper fewer.
                running.extend(thread::Builder::new().spawn_scoped(scope, help));
            }
            let own = deepen(&mut main, first_moves, |monitor, result| on_report(&report(monitor, result)));
            shared.finished.store(true, Relaxed);
            let theirs = running.into_iter().filter_map(|helper| helper.join().ok());
            let may_overrule = settings.multi_pv == 1 && limits.depth.is_none();
            theirs.fold(own, |best, other| if may_overrule && overrules(&other, &best) { other } else { best })
        });
        let report = report(&mut main.worker.monitor, &result);
        on_report(&report);
        Some(report)
    }
}

impl Default for Searcher {
    fn default() -> Self {
        Self::new()
    }
}

/// A helper's result is taken if it proves a faster win, or looked deeper and found no less.
fn overrules(other: &Iteration, best: &Iteration) -> bool {
    let (value, best_value) = (other.moves[0].known_value, best.moves[0].known_value);
    if is_win(value) || is_proven(best_value) {
        is_win(value) && value > best_value
    } else {
        other.depth > best.depth && value >= best_value - 10
    }
}

fn report(monitor: &mut Monitor, result: &Iteration) -> Report {
    let clock = root_position(monitor.shared.game).halfmove_clock();
    Report {
        depth: result.depth,
        nodes: monitor.publish_nodes(),
        elapsed: monitor.timer.as_ref().map(Timer::elapsed).unwrap_or_default(),
        hashfull: monitor.shared.table.hashfull(),
        lines: result.moves.iter().take(monitor.shared.settings.multi_pv.max(1)).map(|root| root.line(clock)).collect(),
    }
}
