//! Tests of the library's public interface and of the program. They are one binary, so that they are linked once.

#[cfg(feature = "cli")]
mod arena;
mod endgames;
#[cfg(feature = "cli")]
mod following;
#[cfg(feature = "cli")]
mod gui;
mod library;
mod openings;
#[cfg(feature = "cli")]
mod people;
#[cfg(feature = "cli")]
mod perft;
#[cfg(feature = "cli")]
mod protocol;
mod rules;
#[cfg(feature = "train")]
mod training;
#[cfg(feature = "tune")]
mod tuning;
#[cfg(feature = "cli")]
mod writing;
