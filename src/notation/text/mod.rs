//! Other people's text: reading it line by line, and quoting it in messages.

mod excerpt;
mod lines;
mod splitter;

pub use excerpt::{excerpt, quoted};
pub use lines::{Line, Lines};
pub use splitter::Splitter;
