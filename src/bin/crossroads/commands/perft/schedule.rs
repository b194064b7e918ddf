//! How long a check of another engine on a suite may go on, and how long one count may take.

use std::time::{Duration, Instant};

use super::args::Args;

const DEFAULT_LIMIT: Duration = Duration::from_secs(60);
/// The default limit once a mistake is known. Most wrong counts after that only repeat it.
const LIMIT_WITH_A_MISTAKE: Duration = Duration::from_secs(20);
/// An engine is taken to hang after this long, plus [`SLACK`] times what the count should take at its speed so far.
const BASE_WAIT: Duration = Duration::from_secs(10);
const SLACK: f64 = 20.0;

pub struct Schedule {
    start: Instant,
    limit: Option<Duration>,
    /// Whether neither `--time` nor `--max-nodes` was given.
    is_default: bool,
    /// The value of `--timeout`, if it was given.
    timeout: Option<Duration>,
    /// The nodes of the counts so far.
    nodes: u64,
}

impl Schedule {
    /// Starts the clock. A user who gives `--max-nodes` and no `--time` wants every count up to that size.
    pub fn start(args: &Args) -> Self {
        let is_default = args.time.is_none() && args.max_nodes.is_none();
        let given = args.time.filter(|&seconds| seconds > 0).map(|seconds| Duration::from_secs(seconds.into()));
        let limit = if is_default { Some(DEFAULT_LIMIT) } else { given };
        Self { start: Instant::now(), limit, is_default, timeout: args.timeout.map(|_| args.timeout()), nodes: 0 }
    }

    pub fn elapsed(&self) -> Duration {
        self.start.elapsed()
    }

    pub fn deadline(&self) -> Option<Instant> {
        self.start.checked_add(self.limit?)
    }

    /// Lowers the default limit, once a mistake is known.
    pub fn shorten_for_a_mistake(&mut self) {
        if self.is_default {
            self.limit = Some(LIMIT_WITH_A_MISTAKE);
        }
    }

    /// Notes that a count of `nodes` begins, and returns how long to wait for it.
    pub fn begin_count(&mut self, nodes: u64) -> Duration {
        let seconds_per_node = self.elapsed().as_secs_f64() / self.nodes.max(1) as f64;
        self.nodes = self.nodes.saturating_add(nodes);
        let expected_seconds = seconds_per_node * nodes as f64;
        let allowance = Duration::try_from_secs_f64(SLACK * expected_seconds).unwrap_or(Duration::MAX);
        self.timeout.unwrap_or(BASE_WAIT.saturating_add(allowance))
    }
}
