//! The flags by which another thread stops a search, or tells it of a ponderhit.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

/// Steers one running search from another thread.
///
/// ```
/// use std::thread;
///
/// use crossroads::{Game, Limits, Searcher, Signals};
///
/// let signals = Signals::new();
/// let report = thread::scope(|scope| {
///     scope.spawn(|| signals.stop());
///     // With no limits, the search goes on until it is stopped.
///     Searcher::new().search_with(&Game::default(), &Limits::default(), &signals, |_| {})
/// });
/// assert!(report.is_some());
/// ```
#[derive(Debug, Default)]
pub struct Signals {
    stopped: AtomicBool,
    pondering: AtomicBool,
    /// Where there is no other thread, this runs whenever the search looks for a stop, and may signal one.
    pub(crate) poll: OnceLock<fn(&Self)>,
}

impl Signals {
    /// Signals for a search whose clock runs at once.
    pub fn new() -> Self {
        Self::default()
    }

    /// Signals for a search on the opponent's time, whose clock runs from [`Signals::ponderhit`].
    pub fn pondering() -> Self {
        Self { pondering: AtomicBool::new(true), ..Self::default() }
    }

    /// Signals for a host with no second thread. The search calls `poll` whenever it looks for a stop, and `poll` may
    /// then signal one.
    pub fn polled(poll: fn(&Self)) -> Self {
        Self { poll: OnceLock::from(poll), ..Self::default() }
    }

    /// Ends the search, which returns the best move that it has.
    pub fn stop(&self) {
        self.stopped.store(true, Relaxed);
    }

    /// Says that the opponent played the expected move.
    pub fn ponderhit(&self) {
        self.pondering.store(false, Relaxed);
    }

    /// Whether [`Signals::stop`] was called.
    pub fn is_stopped(&self) -> bool {
        if let Some(poll) = self.poll.get() {
            poll(self);
        }
        self.stopped.load(Relaxed)
    }

    /// Whether the search is still on the opponent's time.
    pub fn is_pondering(&self) -> bool {
        self.pondering.load(Relaxed)
    }
}
