//! The order of work: one job at a time, each answered exactly once, with changes applied in between.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread;
use std::time::Duration;

use super::executor::{Control, Event, Executor, Progress, Work};
use super::{Refusal, Request};
use crate::rules::{MAX_PLY, Position};
use crate::search::{BENCH_DEPTH, Limits};

/// With this many jobs waiting, further commands wait too, so that a piped script of any length takes little memory.
const MAX_JOBS: usize = 256;

/// More threads than this add nothing, and starve the ones that read and answer `stop`.
const MAX_THREADS_PER_CORE: usize = 4;

/// A change to the searcher, which only an idle one can take.
pub enum Change {
    Hash(usize),
    Threads(usize),
    Clear,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    /// `bounded`: the limits end it. `infinite`: its answer waits for a stop.
    Search {
        bounded: bool,
        infinite: bool,
    },
    Perft,
    /// One that takes a moment. A deeper one is a search like any other.
    Bench,
}

enum Stage {
    Waiting(Box<Work>),
    Running,
    Done(Event),
}

pub struct Job {
    kind: Kind,
    stage: Stage,
    control: Arc<Control>,
    /// Whether the host still wants to hear of it.
    wanted: bool,
    afterwards: Vec<Change>,
}

impl Job {
    fn new(kind: Kind, stage: Stage, ponder: bool) -> Self {
        Self { kind, stage, control: Arc::new(Control::new(ponder)), wanted: true, afterwards: Vec::new() }
    }

    pub fn search(work: Work, request: &Request) -> Self {
        let kind = Kind::Search { bounded: can_be_reached(&request.limits), infinite: request.infinite };
        Self::new(kind, Stage::Waiting(Box::new(work)), request.ponder)
    }

    pub fn refused(refusal: Refusal) -> Self {
        Self::new(Kind::Search { bounded: true, infinite: false }, Stage::Done(Event::Refused(refusal)), false)
    }

    pub fn perft(position: Position, depth: u32) -> Self {
        Self::new(Kind::Perft, Stage::Waiting(Box::new(Work::Perft { position, depth })), false)
    }

    pub fn bench(depth: u32) -> Self {
        let kind = if depth <= BENCH_DEPTH { Kind::Bench } else { Kind::Search { bounded: true, infinite: false } };
        Self::new(kind, Stage::Waiting(Box::new(Work::Bench { depth })), false)
    }

    fn is_held(&self) -> bool {
        let infinite = matches!(self.kind, Kind::Search { infinite: true, .. });
        (infinite || self.control.signals.is_pondering()) && !self.control.is_stopped()
    }

    fn is_unbounded(&self) -> bool {
        self.is_held() || matches!(self.kind, Kind::Search { bounded: false, .. })
    }
}

/// Whether waiting for these limits makes sense. Hosts write "no limit" as an enormous one.
pub fn can_be_reached(limits: &Limits) -> bool {
    const FOREVER: Duration = Duration::from_secs(20 * 24 * 60 * 60);
    const COUNTLESS: u64 = 1 << 42;
    limits.depth.is_some_and(|depth| (depth as usize) < MAX_PLY)
        || limits.nodes.is_some_and(|nodes| nodes < COUNTLESS)
        || limits.movetime.is_some_and(|time| time < FOREVER)
        || limits.clock.is_some_and(|clock| clock.remaining.max(clock.byoyomi) < FOREVER)
}

pub struct Queue {
    executor: Executor,
    /// Only the first can be running.
    jobs: VecDeque<Job>,
    /// Changes to make before the first job starts.
    due: VecDeque<Change>,
}

impl Queue {
    pub(super) fn new(executor: Executor) -> Self {
        Self { executor, jobs: VecDeque::new(), due: VecDeque::new() }
    }

    /// Adds a job, which waits for the bounded ones before it and stops the others.
    pub(super) fn push(&mut self, job: Job) {
        self.stop_unbounded();
        self.jobs.push_back(job);
    }

    pub(super) fn change(&mut self, change: Change) {
        match self.jobs.back_mut() {
            Some(job) => job.afterwards.push(change),
            None => self.due.push_back(change),
        }
    }

    /// Ends every search and perft asked for so far. Each still gives its answer.
    pub fn stop(&self) {
        self.stop_where(|_| true);
    }

    /// Ends every search, and lets perfts finish.
    pub fn stop_searches(&self) {
        self.stop_where(|job| matches!(job.kind, Kind::Search { .. }));
    }

    /// Ends the searches that would not end by themselves.
    pub fn stop_unbounded(&self) {
        self.stop_where(Job::is_unbounded);
    }

    /// Ends every search, and drops its answer.
    pub fn abandon_searches(&mut self) {
        for job in self.jobs.iter_mut().filter(|job| matches!(job.kind, Kind::Search { .. })) {
            job.wanted = false;
            job.control.stop();
        }
    }

    fn stop_where(&self, test: impl Fn(&Job) -> bool) {
        self.jobs.iter().filter(|job| test(job)).for_each(|job| job.control.stop());
    }

    /// Starts the clock of the pondering search. Only the last job can be one, as each job stops those before it.
    pub fn ponderhit(&self) {
        if let Some(job) = self.jobs.back().filter(|job| job.control.signals.is_pondering()) {
            job.control.signals.ponderhit();
        }
    }

    /// Whether the running job has no limit, and so would be stopped by the next one.
    pub fn is_endless(&self) -> bool {
        let endless = |kind| matches!(kind, Kind::Search { bounded, infinite } if infinite || !bounded);
        self.jobs.front().is_some_and(|job| endless(job.kind))
    }

    pub fn is_idle(&self) -> bool {
        self.jobs.is_empty()
    }

    /// Whether the next command should be handled now. A stopped job's answer is moments away, and waiting for it
    /// keeps the replies in the order of the commands. So is that of a short bench, which scripts pipe with `quit`.
    pub fn is_ready_for_input(&self) -> bool {
        self.jobs.len() < MAX_JOBS
            && self.jobs.front().is_none_or(|job| !job.control.is_stopped() && job.kind != Kind::Bench)
    }

    /// Takes the executor's news, and returns it if it is to be printed at once.
    pub fn receive(&mut self, progress: Progress) -> Option<Event> {
        let job = self.jobs.front_mut()?;
        match progress.into_event() {
            event @ (Event::Thinking { .. } | Event::TableFailed(_)) => job.wanted.then_some(event),
            event => {
                job.stage = Stage::Done(event);
                None
            }
        }
    }

    /// Moves the work along. Call it after each command and each [`Progress`], until it returns `None`.
    pub fn next_event(&mut self) -> Option<Event> {
        loop {
            while let Some(change) = self.due.pop_front() {
                if let Err(refusal) = self.apply(change) {
                    return Some(Event::ChangeFailed(refusal));
                }
            }
            let job = self.jobs.front_mut()?;
            match std::mem::replace(&mut job.stage, Stage::Running) {
                Stage::Waiting(work) => self.executor.start(*work, Arc::clone(&job.control)),
                Stage::Running => return None,
                done @ Stage::Done(_) if job.is_held() => {
                    job.stage = done;
                    return None;
                }
                Stage::Done(event) => {
                    let job = self.jobs.pop_front()?;
                    self.due.extend(job.afterwards);
                    if job.wanted {
                        return Some(event);
                    }
                }
            }
        }
    }

    fn apply(&self, change: Change) -> Result<(), Refusal> {
        let mut resources = self.executor.resources();
        let failed = |option, value, error| Refusal::new(format_args!("{option} {value}: {error}"));
        match change {
            Change::Hash(mib) => resources.searcher.set_hash(mib).map_err(|error| failed("Hash", mib, error))?,
            Change::Threads(wanted) => {
                let cores = thread::available_parallelism();
                let threads = cores.map_or(wanted, |cores| wanted.min(MAX_THREADS_PER_CORE * cores.get()));
                resources.searcher.set_threads(threads).map_err(|error| failed("Threads", wanted, error))?;
                resources.threads = threads;
            }
            Change::Clear => resources.searcher.clear(),
        }
        Ok(())
    }
}
