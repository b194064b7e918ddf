//! Lazy SMP: helper threads search the same position as the main thread, and help it through the transposition table.
//!
//! They outlive a search, and the main thread never waits for them, so even a very short search can use them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use super::deepening::{Iteration, deepen};
use super::finding::RootMove;
use super::report::Bound;
use super::root::Root;
use super::shared::Shared;
use super::thread_data::ThreadData;
use super::transposition::AllocationError;
use super::value::{is_proven, is_win};
use super::worker::Worker;
use crate::eval::Value;
use crate::platform;
use crate::platform::cpu::{Cpu, dispatch};

/// How much lower the value of a deeper iteration may be for it still to be preferred.
const DEEPER_TOLERANCE: Value = 10;

/// The best iteration that any helper has completed.
type BestIteration = Arc<Mutex<Option<Iteration>>>;

enum Job {
    Search { shared: Arc<Shared>, moves: Vec<RootMove>, best: BestIteration },
    Clear,
}

/// The pool of helper threads.
#[derive(Default)]
pub struct Helpers {
    /// The job queue of each thread. A thread ends when its queue is dropped.
    queues: Vec<Sender<Job>>,
}

impl Helpers {
    /// Starts or ends threads until there are `count`. On failure the old number stays.
    pub fn resize(&mut self, count: usize) -> Result<(), AllocationError> {
        let mib = count.saturating_mul(ThreadData::BYTES + platform::STACK_BYTES) >> 20;
        let added: Option<Vec<_>> = (self.queues.len()..count).map(|_| spawn()).collect();
        self.queues.extend(added.ok_or(AllocationError { mib })?);
        self.queues.truncate(count);
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.queues.len()
    }

    /// Makes each helper forget what it has learned.
    pub fn clear(&self) {
        for queue in &self.queues {
            let _ = queue.send(Job::Clear);
        }
    }

    /// Sets the helpers searching until the result is dropped. A panic in the main thread drops it too.
    pub fn start<'a>(&self, shared: &'a Arc<Shared>, moves: &[RootMove]) -> Running<'a> {
        let best = BestIteration::default();
        for queue in &self.queues {
            let job = Job::Search { shared: Arc::clone(shared), moves: moves.to_vec(), best: Arc::clone(&best) };
            let _ = queue.send(job);
        }
        Running { shared, best }
    }
}

/// The helpers' part of a search in progress. Dropping it stops them.
pub struct Running<'a> {
    shared: &'a Shared,
    best: BestIteration,
}

impl Running<'_> {
    /// Ends the search, and returns the main thread's result or a helper's better one.
    pub fn finish(self, main_result: Iteration) -> Iteration {
        let may_overrule = self.shared.settings.multi_pv == 1 && self.shared.limits.depth.is_none();
        let helper_result = self.best.lock().unwrap_or_else(PoisonError::into_inner).take();
        match helper_result {
            Some(result) if may_overrule && overrules(&result, &main_result) => result,
            _ => main_result,
        }
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.shared.finished.store(true, Relaxed);
    }
}

/// Starts a helper thread and returns its queue, or `None` if the system has no room for it.
fn spawn() -> Option<Sender<Job>> {
    let mut data = ThreadData::new()?;
    let (queue, jobs) = mpsc::channel();
    platform::spawn("helper", move || run_jobs(jobs, &mut data)).ok()?;
    Some(queue)
}

fn run_jobs(jobs: Receiver<Job>, data: &mut ThreadData) {
    for job in jobs {
        match job {
            Job::Search { shared, moves, best } => {
                // A short search may be over before this thread wakes.
                if !shared.finished.load(Relaxed) {
                    dispatch!(shared.settings.instructions, |cpu| help(cpu, &shared, data, moves, &best));
                }
            }
            Job::Clear => data.clear(),
        }
    }
}

/// Searches until the main thread is done, and offers each completed iteration as the `best`.
fn help(cpu: impl Cpu, shared: &Shared, data: &mut ThreadData, moves: Vec<RootMove>, best: &BestIteration) {
    let mut root = Root { worker: Worker::new(cpu, shared, data, None), position: &shared.position };
    deepen(&mut root, moves, |_, found| {
        let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
        let is_better = match &*best {
            Some(old) => (found.depth > old.depth && !is_win(old.best().value)) || overrules(found, old),
            None => true,
        };
        if is_better {
            *best = Some(found.clone());
        }
    });
}

/// Best thread selection: `challenger` is preferred if it proves a faster win. Without a proof it must be deeper, and
/// its value must be at most [`DEEPER_TOLERANCE`] lower, unless `current` failed low.
fn overrules(challenger: &Iteration, current: &Iteration) -> bool {
    let value = challenger.best().value;
    let current_value = current.best().value;
    if is_win(value) || is_proven(current_value) {
        return is_win(value) && value > current_value;
    }
    let current_failed_low = current.best().bound == Bound::Upper;
    challenger.depth > current.depth && (value >= current_value - DEEPER_TOLERANCE || current_failed_low)
}
