//! Making an evaluation: self-play for data, and trainers that run on the CPU.
//!
//! [`SelfPlay`] produces [`Sample`]s, which a [`DataWriter`] stores. A [`Dataset`] reads them back, either for a
//! [`Trainer`] to make a network, or to fit the [`policy`], the [`classical`] weights or the [`wdl`] model.
//!
//! ```no_run
//! use crossroads::eval::nnue::Shape;
//! use crossroads::training::{Dataset, Recipe, Trainer};
//!
//! let recipe = Recipe {
//!     shape: Shape { hidden: 512, tactical: 128 },
//!     epochs: 8,
//!     learning_rate: 0.004,
//!     weight_decay: 0.2,
//!     result_weight: 0.0,
//!     td_lambda: 0.5,
//!     seed: 1,
//! };
//! let mut data = Dataset::open(&["games.data".into()], recipe.td_lambda, 512)?;
//! let mut trainer = Trainer::new(recipe);
//! while trainer.epochs_done < recipe.epochs {
//!     trainer.epoch(&mut data.training, |_| {})?;
//!     println!("validation loss {}", trainer.validate(&mut data.validation)?);
//! }
//! std::fs::write("new.nnue", trainer.network().as_bytes())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod adam;
mod batch;
mod checkpoint;
pub mod classical;
pub mod data_file;
mod dataset;
mod endings;
mod model;
mod parameters;
mod points;
pub mod policy;
mod sample;
mod self_play;
mod slice_pass;
mod trainer;
mod units;
pub mod wdl;

pub use checkpoint::CheckpointError;
pub use data_file::{DataError, DataWriter};
pub use dataset::{DataId, Dataset, DatasetError, Split};
pub use sample::Sample;
pub use self_play::SelfPlay;
pub use trainer::{Recipe, Trainer, TrainingError};
