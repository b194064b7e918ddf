//! What the fuzz targets demand of an error message.

use std::fmt::Display;

const MAX_CHARACTERS: usize = 500;

/// A message may quote the input, but only a little of it, and without control codes.
pub fn assert_one_short_line(message: impl Display) {
    let text = message.to_string();
    assert!(text.chars().count() < MAX_CHARACTERS, "{text:?}");
    assert!(!text.contains(char::is_control), "{text:?}");
}
