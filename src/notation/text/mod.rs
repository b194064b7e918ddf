//! Other people's text: decoding it, reading it line by line, and quoting it in messages.

mod encoding;
mod excerpt;
mod lines;
mod splitter;
#[cfg(test)]
mod tests;

pub use encoding::{decode, decode_lossy, require_utf8};
pub use excerpt::{excerpt, printable, quoted};
pub use lines::{Line, Lines, too_long};
pub(crate) use splitter::Splitter;
