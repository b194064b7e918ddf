//! The threads of a command that has `--threads`.

use anyhow::{Error, anyhow};
use rayon::ThreadPool;

use crossroads::platform::rayon_pool;

/// By default there is one for each core.
pub fn thread_pool(threads: Option<impl Into<usize>>) -> Result<ThreadPool, Error> {
    rayon_pool(threads.map_or(0, Into::into)).map_err(|error| anyhow!("so many threads cannot be started: {error}"))
}
