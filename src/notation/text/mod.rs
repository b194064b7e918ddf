//! Other people's text: reading it line by line, and quoting it in messages.

mod excerpt;
mod lines;
mod splitter;

pub use excerpt::{excerpt, printable, quoted};
pub use lines::{Line, Lines, too_long};
pub use splitter::Splitter;
