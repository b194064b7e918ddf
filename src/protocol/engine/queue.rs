//! The order of work: one job at a time, each answered exactly once, with changes applied in between.

use std::collections::VecDeque;
use std::sync::Arc;
use std::thread;

use super::event::Event;
use super::executor::{ExecutorHandle, Progress};
use super::job::{Change, Job, Stage};
use crate::protocol::refusal::Refusal;

/// With this many jobs waiting, further commands wait too, so that a piped script of any length takes little memory.
const MAX_JOBS: usize = 256;

/// More threads than this add nothing, and starve the ones that read and answer `stop`.
const MAX_THREADS_PER_CORE: usize = 4;

pub struct Queue {
    executor: ExecutorHandle,
    /// The jobs that are yet to be answered. Only the first can be running.
    jobs: VecDeque<Job>,
    /// Changes to make before the first job starts.
    due_changes: VecDeque<Change>,
}

impl Queue {
    pub(super) fn new(executor: ExecutorHandle) -> Self {
        Self { executor, jobs: VecDeque::new(), due_changes: VecDeque::new() }
    }

    /// Adds a job, which waits for the bounded ones before it and stops the others.
    pub(super) fn push(&mut self, job: Job) {
        self.stop_unbounded();
        self.jobs.push_back(job);
    }

    /// Makes the change once the jobs asked for so far have ended.
    pub(super) fn schedule_change(&mut self, change: Change) {
        match self.jobs.back_mut() {
            Some(job) => job.changes_after.push(change),
            None => self.due_changes.push_back(change),
        }
    }

    /// Ends every search and perft asked for so far. Each still gives its answer.
    pub fn stop(&self) {
        self.stop_where(|_| true);
    }

    /// Ends every search, and lets perfts finish.
    pub fn stop_searches(&self) {
        self.stop_where(Job::is_search);
    }

    /// Ends the searches that would not end by themselves.
    pub fn stop_unbounded(&self) {
        self.stop_where(Job::is_unbounded);
    }

    /// Ends every search, and drops its answer.
    pub fn abandon_searches(&mut self) {
        for job in self.jobs.iter_mut().filter(|job| job.is_search()) {
            job.is_wanted = false;
            job.control.stop();
        }
    }

    fn stop_where(&self, test: impl Fn(&Job) -> bool) {
        for job in &self.jobs {
            if test(job) {
                job.control.stop();
            }
        }
    }

    /// Starts the clock of the pondering search. Only the last job can be pondering, since a new job stops any such
    /// search.
    pub fn ponderhit(&self) {
        if let Some(job) = self.jobs.back()
            && job.control.signals.is_pondering()
        {
            job.control.signals.ponderhit();
        }
    }

    /// Whether the running job has no limit, and so would be stopped by the next one.
    pub fn is_endless(&self) -> bool {
        self.jobs.front().is_some_and(Job::is_endless)
    }

    pub fn is_idle(&self) -> bool {
        self.jobs.is_empty()
    }

    /// Whether the next command should be handled now.
    pub fn is_ready_for_input(&self) -> bool {
        let Some(job) = self.jobs.front() else { return true };
        // A stopped job or a short bench answers within moments. Waiting for it keeps the replies in the order of the
        // commands, and lets a script send `quit` straight after `bench`.
        let answers_soon = job.control.is_stopped() || job.is_short_bench();
        !answers_soon && self.jobs.len() < MAX_JOBS
    }

    /// Takes a message from the executor, and returns its event if that is to be printed at once. A job's final
    /// answer is kept for [`Queue::next_event`].
    pub fn receive(&mut self, progress: Progress) -> Option<Event> {
        let job = self.jobs.front_mut()?;
        match progress.into_event() {
            event @ (Event::Thinking { .. } | Event::TablebaseFailed(_)) => job.is_wanted.then_some(event),
            event => {
                job.stage = Stage::Done(event);
                None
            }
        }
    }

    /// Makes the changes that are due, starts the next job, and returns the next answer to print. Call it after each
    /// command and each [`Progress`], until it returns `None`.
    pub fn next_event(&mut self) -> Option<Event> {
        loop {
            while let Some(change) = self.due_changes.pop_front() {
                if let Err(refusal) = self.apply(change) {
                    return Some(Event::ChangeFailed(refusal));
                }
            }
            let job = self.jobs.front_mut()?;
            match std::mem::replace(&mut job.stage, Stage::Running) {
                Stage::Waiting(work) => self.executor.start(*work, Arc::clone(&job.control)),
                Stage::Running => return None,
                done @ Stage::Done(_) if job.is_answer_held() => {
                    job.stage = done;
                    return None;
                }
                Stage::Done(event) => {
                    let job = self.jobs.pop_front()?;
                    self.due_changes.extend(job.changes_after);
                    if job.is_wanted {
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
            Change::ResizeHash { mib } => {
                resources.searcher.set_hash(mib).map_err(|error| failed("Hash", mib, error))?;
            }
            Change::ResizeThreadPool { threads: wanted } => {
                let threads = match thread::available_parallelism() {
                    Ok(cores) => wanted.min(MAX_THREADS_PER_CORE * cores.get()),
                    Err(_) => wanted,
                };
                resources.searcher.set_threads(threads).map_err(|error| failed("Threads", wanted, error))?;
                resources.threads = threads;
            }
            Change::ClearHash => resources.searcher.clear(),
        }
        Ok(())
    }
}
