//! The threads of a command that has `--threads`.

use anyhow::{Error, anyhow};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// By default there is one for each core.
pub fn thread_pool(threads: Option<impl Into<usize>>) -> Result<ThreadPool, Error> {
    let builder = ThreadPoolBuilder::new().num_threads(threads.map_or(0, Into::into));
    builder.build().map_err(|error| anyhow!("so many threads cannot be started: {error}"))
}
