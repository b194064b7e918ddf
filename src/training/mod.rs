//! Making an evaluation: self-play for data, and a trainer that runs on the CPU.

mod adam;
mod checkpoint;
pub mod classical;
pub mod data_file;
mod dataset;
mod endings;
mod model;
mod parameters;
mod sample;
mod self_play;
mod trainer;
pub mod wdl;

pub use data_file::DataWriter;
pub use dataset::Dataset;
pub use self_play::SelfPlay;
pub use trainer::{Recipe, Trainer};
