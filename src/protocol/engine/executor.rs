//! Where searches and counts run: on a thread of their own if there can be one, so that input is read meanwhile.

use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::{io, thread};

use super::Refusal;
use crate::perft;
use crate::platform;
use crate::rules::{Game, Move, Position};
use crate::search::{self, Limits, Report, Searcher, Settings, Signals};

pub enum Work {
    Search { game: Arc<Game>, limits: Limits, settings: Settings, show_wdl: bool },
    Perft { position: Position, depth: u32 },
    Bench { depth: u32 },
}

/// Something for a dialect to print.
pub enum Event {
    /// A search has new lines.
    Thinking { report: Report, show_wdl: bool },
    /// A search has ended, with no report if there was no legal move.
    Searched(Option<Report>),
    /// A perft has ended, with the count below each move.
    Counted { moves: Vec<(Move, u64)>, total: u64 },
    /// A perft was stopped, so its counts mean nothing.
    CountStopped,
    /// A perft was too deep, or its threads could not start.
    CountFailed(Refusal),
    /// A bench has ended, with this text.
    Benched(String),
    /// A request could not be read, or there was no game to run it on.
    Refused(Refusal),
    /// A change of `Hash` or `Threads` failed, and the old value stays.
    ChangeFailed(Refusal),
    /// A search had to do without an endgame table.
    TableFailed(Refusal),
}

/// A message from the executor. It carries a panic too, which would otherwise leave the host waiting for good.
pub struct Progress(thread::Result<Event>);

impl Progress {
    pub(super) fn into_event(self) -> Event {
        self.0.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// What one piece of work is told while it runs.
pub struct Control {
    pub signals: Signals,
    stopped: AtomicBool,
}

impl Control {
    pub fn new(ponder: bool) -> Self {
        Self { signals: if ponder { Signals::pondering() } else { Signals::new() }, stopped: AtomicBool::new(false) }
    }

    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
        self.signals.stop();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

/// What outlives a piece of work.
pub struct Resources {
    pub searcher: Searcher,
    pub threads: usize,
}

pub struct Executor {
    orders: mpsc::Sender<(Work, Arc<Control>)>,
    resources: Arc<Mutex<Resources>>,
}

/// The executor's other end, which does the work.
pub struct Orders {
    inbox: mpsc::Receiver<(Work, Arc<Control>)>,
    resources: Arc<Mutex<Resources>>,
}

impl Orders {
    /// Does all work from now on, on a thread of its own.
    pub fn spawn(self, notify: impl Fn(Progress) + Send + 'static) -> io::Result<()> {
        let serve = move || self.inbox.iter().for_each(|(work, control)| self.run(work, &control, &notify));
        platform::spawn("search", serve)
    }

    /// Does the work that is due on this thread, if there is any. A search calls `poll` now and then.
    pub fn run_next(&self, poll: fn(&Signals), notify: impl FnMut(Progress)) -> bool {
        let Ok((work, control)) = self.inbox.try_recv() else { return false };
        control.signals.poll.get_or_init(|| poll);
        self.run(work, &control, notify);
        true
    }

    fn run(&self, work: Work, control: &Control, mut notify: impl FnMut(Progress)) {
        let run = || perform(work, control, &mut lock(&self.resources), |event| notify(Progress(Ok(event))));
        let last = panic::catch_unwind(AssertUnwindSafe(run));
        notify(Progress(last));
    }
}

impl Executor {
    pub fn new() -> (Self, Orders) {
        let (orders, inbox) = mpsc::channel();
        let resources = Arc::new(Mutex::new(Resources { searcher: Searcher::new(), threads: 1 }));
        (Self { orders, resources: Arc::clone(&resources) }, Orders { inbox, resources })
    }

    pub fn start(&self, work: Work, control: Arc<Control>) {
        self.orders.send((work, control)).expect("the orders are taken until the executor is dropped");
    }

    /// Blocks while work runs.
    pub fn resources(&self) -> MutexGuard<'_, Resources> {
        lock(&self.resources)
    }
}

fn lock(resources: &Mutex<Resources>) -> MutexGuard<'_, Resources> {
    resources.lock().unwrap_or_else(PoisonError::into_inner)
}

fn perform(work: Work, control: &Control, resources: &mut Resources, mut notify: impl FnMut(Event)) -> Event {
    match work {
        Work::Search { game, limits, settings, show_wdl } => {
            *resources.searcher.settings_mut() = settings;
            let on_report = |report: &Report| notify(Event::Thinking { report: report.clone(), show_wdl });
            let report = resources.searcher.search_with(&game, &limits, &control.signals, on_report);
            for error in resources.searcher.settings().tablebase.iter().flat_map(|tablebase| tablebase.errors()) {
                notify(Event::TableFailed(error.into()));
            }
            Event::Searched(report)
        }
        Work::Perft { position, depth } => {
            match perft::divide_until(&position, depth, resources.threads, &control.stopped) {
                Ok(moves) => {
                    let total = if depth == 0 { 1 } else { moves.iter().map(|&(_, count)| count).sum() };
                    Event::Counted { moves, total }
                }
                Err(perft::Error::Stopped) => Event::CountStopped,
                Err(error) => Event::CountFailed(Refusal::new(format_args!("perft: {error}"))),
            }
        }
        Work::Bench { depth } => {
            let mut text = Vec::new();
            search::bench(depth, &control.signals, &mut text).expect("writing to memory cannot fail");
            Event::Benched(String::from_utf8_lossy(&text).into_owned())
        }
    }
}
