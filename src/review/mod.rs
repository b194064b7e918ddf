//! Reviewing games: a score for every move, and a better line for every bad one.
//!
//! ```
//! use crossroads::pgn::Reader;
//! use crossroads::platform::Pool;
//! use crossroads::review::{Reviewer, annotate};
//! use crossroads::Limits;
//!
//! // White could win at once, and lets Red win instead.
//! let pgn = "[FEN \"6/4K1/6/6/2P3/6/k5/6 w\"] 1. c5 Ka1";
//! let mut record = Reader::new(pgn.as_bytes()).next().expect("there is a game")?;
//!
//! let reviewer = Reviewer::new(Limits::nodes(1000), Pool::default())?;
//! let review = reviewer.review(&record.game()?, || {});
//! annotate(&mut record, &review);
//! assert!(record.to_string().contains("1. c5?? {[%eval #-1]}"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod annotate;
mod evaluation;
mod findings;
mod reviewer;

pub use annotate::annotate;
pub use evaluation::Evaluation;
pub use findings::{Analysis, Annotation, Review, ReviewedMove, mark_for_loss};
pub use reviewer::Reviewer;
