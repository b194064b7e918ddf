//! Making a network: self-play for data, and a trainer that runs on the CPU.

mod data_file;
mod sample;
mod self_play;

pub use data_file::DataWriter;
pub use self_play::SelfPlay;
