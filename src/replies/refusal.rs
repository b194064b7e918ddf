//! The lines with which another engine refuses a setting.

use crate::notation::text::printable;

/// The engine's own words, made safe to print, if `line` reports an error or a setting that it does not take.
///
/// ```
/// use crossroads::replies::refusal;
///
/// assert_eq!(refusal("info string error: no such file").as_deref(), Some("error: no such file"));
/// assert_eq!(refusal("No such option: Hsh").as_deref(), Some("No such option: Hsh"));
/// assert_eq!(refusal("Error (unknown command): accepted"), None);
/// ```
pub fn refusal(line: &str) -> Option<String> {
    let line = line.trim();
    let words = if let Some(text) = line.strip_prefix("info string ") {
        let first_word = text.split([' ', ':']).next()?;
        Some(text).filter(|_| first_word.eq_ignore_ascii_case("error"))?
    } else if line.starts_with("Error (") {
        // XBoard engines answer in this way to any command that they do not know, and most of those do not matter.
        let is_setting = ["): option", "): memory", "): cores"].iter().any(|command| line.contains(command));
        Some(line).filter(|_| is_setting)?
    } else if line.starts_with("No such option") {
        line
    } else {
        line.strip_prefix("tellusererror ")?
    };
    Some(printable(&format!("{words:.500}")))
}
