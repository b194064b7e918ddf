//! Runs searches, perfts and benches: on a thread of their own if there can be one, so that input is read meanwhile.

use std::panic::{self, AssertUnwindSafe};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::{io, thread};

use super::event::Event;
use super::job::{JobControl, Work};
use crate::perft;
use crate::platform;
use crate::protocol::refusal::Refusal;
use crate::rules::Position;
use crate::search::{self, Report, Searcher, Signals};

/// A message from the executor. It can carry a panic, which would otherwise leave the host waiting for ever.
pub struct Progress(thread::Result<Event>);

impl Progress {
    /// Returns the event, or resumes the executor's panic on this thread.
    pub(super) fn into_event(self) -> Event {
        self.0.unwrap_or_else(|payload| panic::resume_unwind(payload))
    }
}

/// What is kept from one job to the next.
pub struct Resources {
    pub searcher: Searcher,
    /// The number of threads for a perft, which is the same as the searcher's.
    pub threads: usize,
}

/// A job that has been handed to the executor.
struct Task {
    work: Work,
    control: Arc<JobControl>,
}

/// The queue's way to hand work to the [`Executor`].
pub struct ExecutorHandle {
    tasks: mpsc::Sender<Task>,
    resources: Arc<Mutex<Resources>>,
}

impl ExecutorHandle {
    pub fn start(&self, work: Work, control: Arc<JobControl>) {
        self.tasks.send(Task { work, control }).expect("the executor lives as long as its handle");
    }

    /// Locks the resources, and so blocks while a job runs.
    pub fn resources(&self) -> MutexGuard<'_, Resources> {
        lock(&self.resources)
    }
}

/// Does the work that its [`ExecutorHandle`] sends, one job at a time.
pub struct Executor {
    tasks: mpsc::Receiver<Task>,
    resources: Arc<Mutex<Resources>>,
}

impl Executor {
    pub(super) fn new(resources: Resources) -> (Self, ExecutorHandle) {
        let (sender, receiver) = mpsc::channel();
        let resources = Arc::new(Mutex::new(resources));
        let handle = ExecutorHandle { tasks: sender, resources: Arc::clone(&resources) };
        (Self { tasks: receiver, resources }, handle)
    }

    /// Does all work from now on, on a thread of its own.
    pub fn spawn(self, notify: impl Fn(Progress) + Send + 'static) -> io::Result<()> {
        platform::spawn("search", move || {
            for task in &self.tasks {
                self.run(task, &notify);
            }
        })
    }

    /// Does the next job on this thread, and tells whether there was one. A search calls `poll` now and then.
    pub fn run_next(&self, poll: fn(&Signals), notify: impl FnMut(Progress)) -> bool {
        let Ok(task) = self.tasks.try_recv() else { return false };
        task.control.signals.poll.get_or_init(|| poll);
        self.run(task, notify);
        true
    }

    fn run(&self, task: Task, mut notify: impl FnMut(Progress)) {
        let last_event = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut resources = lock(&self.resources);
            perform(task, &mut resources, |event| notify(Progress(Ok(event))))
        }));
        notify(Progress(last_event));
    }
}

fn lock(resources: &Mutex<Resources>) -> MutexGuard<'_, Resources> {
    resources.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Does the work and returns the event that ends it. Any earlier events go to `notify`.
fn perform(task: Task, resources: &mut Resources, mut notify: impl FnMut(Event)) -> Event {
    let Task { work, control } = task;
    match work {
        Work::Search { game, limits, settings, show_wdl } => {
            let searcher = &mut resources.searcher;
            *searcher.settings_mut() = settings;
            let on_report = |report: &Report| notify(Event::Thinking { report: report.clone(), show_wdl });
            let report = searcher.search_with(&game, &limits, &control.signals, on_report);
            if let Some(tablebase) = &searcher.settings().tablebase {
                for error in tablebase.errors() {
                    notify(Event::TablebaseFailed(error.into()));
                }
            }
            Event::SearchDone(report)
        }
        Work::Perft { position, depth } => run_perft(&position, depth, resources.threads, &control),
        Work::Bench { depth } => {
            let mut text = Vec::new();
            search::bench(depth, &control.signals, &mut text).expect("writing to memory cannot fail");
            Event::BenchDone(String::from_utf8_lossy(&text).into_owned())
        }
    }
}

fn run_perft(position: &Position, depth: u32, threads: usize, control: &JobControl) -> Event {
    match perft::divide_until(position, depth, threads, &control.stopped) {
        Ok(moves) => {
            // At depth 0 no move is listed, and the position itself is the only leaf.
            let total = if depth == 0 { 1 } else { moves.iter().map(|&(_, count)| count).sum() };
            Event::PerftDone { moves, total }
        }
        Err(perft::Error::Stopped) => Event::PerftStopped,
        Err(error) => Event::PerftFailed(Refusal::new(format_args!("perft: {error}"))),
    }
}
