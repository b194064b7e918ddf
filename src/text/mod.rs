//! Other people's text: reading it line by line, and quoting it in messages.

mod excerpt;
mod file;
mod splitter;

pub use excerpt::{excerpt, quoted};
pub use file::{Line, Lines};
pub use splitter::Splitter;
