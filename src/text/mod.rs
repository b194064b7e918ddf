//! Other people's text: reading it line by line or word by word, and quoting it in messages.

mod excerpt;
mod file;
mod splitter;
mod words;

pub use excerpt::{excerpt, quoted};
pub use file::{Line, Lines};
pub use splitter::Splitter;
pub use words::shell_words;
