//! Judging finished games: a score for every move, and a better line for every bad one.

mod analyst;
mod annotate;
mod evaluation;
mod page;
mod review;

pub use analyst::Analyst;
pub use annotate::annotate;
pub use page::Page;
