//! What games add up to: scores, ratings and tests, the same from a live run as from its files.

mod entry;
mod sample;
mod sprt;
mod standings;
mod termination;
mod torn;

pub use entry::{Entry, Games, Unusable, tag};
pub use sample::{Estimate, Sample};
pub use sprt::Sprt;
pub use standings::{ResultCounts, Standing, Standings};
pub use termination::Termination;
pub use torn::{Torn, find_torn};
