//! The engine's options.
//!
//! `declarations` lists each option once. The UCI, USI and XBoard listings, the checks on a host's value and the
//! engine's starting values all follow from that list.

mod declarations;
mod option;
mod parse;
mod setting;
mod values;

pub use declarations::{OPTIONS, starting_values};
pub use option::{EngineOption, OptionKind};
pub use parse::{EMPTY, option_key, parse_check, parse_setoption, parse_setting};
pub use setting::{Effect, Setting};
pub use values::OptionValues;
