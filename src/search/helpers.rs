//! Lazy SMP: helper threads search the same position as the main one, and share only the table with it.
//!
//! They outlive a search, and the main thread never waits for them, so even a very short search can use them.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Sender};
use std::sync::{Arc, Mutex, PoisonError};

use super::Bound;
use super::deepening::{Iteration, deepen};
use super::monitor::Shared;
use super::root::{Root, RootMove};
use super::table::AllocationError;
use super::value::{is_proven, is_win};
use super::worker::{ThreadData, Worker};
use crate::platform;
use crate::platform::cpu::{Cpu, dispatch};

/// The best iteration that any helper has completed.
type Best = Arc<Mutex<Option<Iteration>>>;

enum Job {
    Search(Arc<Shared>, Vec<RootMove>, Best),
    Clear,
}

/// Each thread ends when its sender is dropped.
#[derive(Default)]
pub struct Helpers(Vec<Sender<Job>>);

impl Helpers {
    /// On failure the old number stays.
    pub fn resize(&mut self, count: usize) -> Result<(), AllocationError> {
        let mib = count.saturating_mul(size_of::<ThreadData>() + platform::STACK_BYTES) >> 20;
        let added: Option<Vec<_>> = (self.0.len()..count).map(|_| spawn()).collect();
        self.0.extend(added.ok_or(AllocationError { mib })?);
        self.0.truncate(count);
        Ok(())
    }

    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Makes each forget what it has learned.
    pub fn clear(&self) {
        self.0.iter().for_each(|helper| drop(helper.send(Job::Clear)));
    }

    /// Sets them searching until the result is dropped, which a panic in the main thread does too.
    pub fn start<'a>(&self, shared: &'a Arc<Shared>, moves: &[RootMove]) -> Running<'a> {
        let best = Best::default();
        for helper in &self.0 {
            drop(helper.send(Job::Search(Arc::clone(shared), moves.to_vec(), Arc::clone(&best))));
        }
        Running { shared, best }
    }
}

pub struct Running<'a> {
    shared: &'a Shared,
    best: Best,
}

impl Running<'_> {
    /// Ends the search, and returns the main thread's result or a helper's better one.
    pub fn finish(self, own: Iteration) -> Iteration {
        let may_overrule = self.shared.settings.multi_pv == 1 && self.shared.limits.depth.is_none();
        let theirs = self.best.lock().unwrap_or_else(PoisonError::into_inner).take();
        theirs.filter(|theirs| may_overrule && overrules(theirs, &own)).unwrap_or(own)
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        self.shared.finished.store(true, Relaxed);
    }
}

fn spawn() -> Option<Sender<Job>> {
    let mut data: Box<ThreadData> = bytemuck::try_zeroed_box().ok()?;
    let (sender, jobs) = mpsc::channel();
    let work = move || {
        for job in jobs {
            match job {
                Job::Search(shared, ..) if shared.finished.load(Relaxed) => {}
                Job::Search(shared, moves, best) => {
                    dispatch!(shared.settings.instructions, |cpu| help(cpu, &shared, &mut data, moves, &best))
                }
                Job::Clear => bytemuck::write_zeroes(&mut *data),
            }
        }
    };
    platform::spawn("helper", work).ok().map(|()| sender)
}

fn help(cpu: impl Cpu, shared: &Shared, data: &mut ThreadData, moves: Vec<RootMove>, best: &Best) {
    deepen(
        &mut Root { worker: Worker::new(cpu, shared, data, None), position: &shared.position },
        moves,
        |_, found| {
            let mut best = best.lock().unwrap_or_else(PoisonError::into_inner);
            if best
                .as_ref()
                .is_none_or(|best| found.depth > best.depth && !is_win(best.lines[0].value) || overrules(found, best))
            {
                *best = Some(found.clone());
            }
        },
    );
}

/// One result is taken over another if it proves a faster win, or looked deeper and found no less.
fn overrules(other: &Iteration, best: &Iteration) -> bool {
    let (value, best_value) = (other.lines[0].value, best.lines[0].value);
    if is_win(value) || is_proven(best_value) {
        is_win(value) && value > best_value
    } else {
        other.depth > best.depth && (value >= best_value - 10 || best.lines[0].bound == Bound::Upper)
    }
}
