//! Making a network: self-play for data, and a trainer that runs on the CPU.

mod checkpoint;
pub mod data_file;
mod dataset;
mod model;
mod parameters;
mod sample;
mod self_play;
mod trainer;

pub use data_file::DataWriter;
pub use dataset::Dataset;
pub use self_play::SelfPlay;
pub use trainer::{Recipe, Trainer};

/// Threads for `--threads`, which by default is one for each core.
pub fn thread_pool(threads: Option<std::num::NonZeroUsize>) -> anyhow::Result<rayon::ThreadPool> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(threads.map_or(0, usize::from));
    builder.build().map_err(|error| anyhow::anyhow!("so many threads cannot be started: {error}"))
}
