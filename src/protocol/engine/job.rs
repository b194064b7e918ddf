//! One entry of the queue: a search, a perft or a bench, and how far it has come.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::event::Event;
use super::request::Request;
use crate::protocol::refusal::Refusal;
use crate::rules::{Game, Position};
use crate::search::{BENCH_DEPTH, Limits, Settings, Signals};

/// All that the executor needs to do a job.
pub enum Work {
    Search { game: Arc<Game>, limits: Limits, settings: Settings, show_wdl: bool },
    Perft { position: Position, depth: u32 },
    Bench { depth: u32 },
}

/// A change to the searcher, which can be made only between jobs.
pub enum Change {
    ResizeHash { mib: usize },
    ResizeThreadPool { threads: usize },
    ClearHash,
}

/// Steers a job while it runs.
pub struct JobControl {
    pub signals: Signals,
    /// The stop flag that a perft watches. Unlike the one in `signals`, reading it never polls the host.
    pub stopped: AtomicBool,
}

impl JobControl {
    pub fn stop(&self) {
        self.stopped.store(true, Ordering::Relaxed);
        self.signals.stop();
    }

    pub fn is_stopped(&self) -> bool {
        self.stopped.load(Ordering::Relaxed)
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum JobKind {
    Search {
        /// Whether a limit will end it.
        bounded: bool,
        /// Whether its answer waits for `stop`.
        infinite: bool,
    },
    Perft,
    /// A bench that takes only a moment. A deeper one counts as a bounded search.
    ShortBench,
}

impl JobKind {
    const BOUNDED_SEARCH: Self = Self::Search { bounded: true, infinite: false };
}

pub enum Stage {
    Waiting(Box<Work>),
    Running,
    /// The work has ended, with this answer.
    Done(Event),
}

pub struct Job {
    kind: JobKind,
    pub stage: Stage,
    pub control: Arc<JobControl>,
    /// Whether the host still wants its output.
    pub is_wanted: bool,
    /// The changes that were asked for after this job and before the next.
    pub changes_after: Vec<Change>,
}

impl Job {
    fn new(kind: JobKind, stage: Stage, signals: Signals) -> Self {
        let control = Arc::new(JobControl { signals, stopped: AtomicBool::new(false) });
        Self { kind, stage, control, is_wanted: true, changes_after: Vec::new() }
    }

    pub fn search(game: Arc<Game>, request: Request, settings: Settings, show_wdl: bool) -> Self {
        let kind = JobKind::Search { bounded: request.has_reachable_limit(), infinite: request.infinite };
        let signals = if request.ponder { Signals::pondering() } else { Signals::new() };
        let work = Work::Search { game, limits: request.limits, settings, show_wdl };
        Self::new(kind, Stage::Waiting(Box::new(work)), signals)
    }

    /// Stands in for a search that cannot run, so that the refusal is printed in its turn.
    pub fn refused(refusal: Refusal) -> Self {
        Self::new(JobKind::BOUNDED_SEARCH, Stage::Done(Event::Refused(refusal)), Signals::new())
    }

    pub fn perft(position: Position, depth: u32) -> Self {
        let work = Work::Perft { position, depth };
        Self::new(JobKind::Perft, Stage::Waiting(Box::new(work)), Signals::new())
    }

    pub fn bench(depth: u32) -> Self {
        let kind = if depth <= BENCH_DEPTH { JobKind::ShortBench } else { JobKind::BOUNDED_SEARCH };
        Self::new(kind, Stage::Waiting(Box::new(Work::Bench { depth })), Signals::new())
    }

    pub fn is_search(&self) -> bool {
        matches!(self.kind, JobKind::Search { .. })
    }

    pub fn is_short_bench(&self) -> bool {
        self.kind == JobKind::ShortBench
    }

    /// Whether it is a search that is infinite or has no limit in reach.
    pub fn is_endless(&self) -> bool {
        matches!(self.kind, JobKind::Search { bounded, infinite } if infinite || !bounded)
    }

    /// Whether its answer must wait for `stop` or `ponderhit`, even if the search is over.
    pub fn is_answer_held(&self) -> bool {
        let is_infinite = matches!(self.kind, JobKind::Search { infinite: true, .. });
        (is_infinite || self.control.signals.is_pondering()) && !self.control.is_stopped()
    }

    /// Whether it will give no answer unless the host steps in.
    pub fn is_unbounded(&self) -> bool {
        self.is_answer_held() || matches!(self.kind, JobKind::Search { bounded: false, .. })
    }
}
