//! The `feature` lines with which an XBoard engine introduces itself.

/// One `name=value` of a `feature` line.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Feature<'a> {
    /// The text before the `=`.
    pub name: &'a str,
    /// The text after it, without any quotes.
    pub value: &'a str,
}

/// The features that `line` announces. Any other kind of line has none.
///
/// ```
/// use crossroads::replies::{Feature, features};
///
/// let announced = features("feature ping=1 myname=\"A b\"");
/// assert_eq!(announced, [Feature { name: "ping", value: "1" }, Feature { name: "myname", value: "A b" }]);
/// ```
pub fn features(line: &str) -> Vec<Feature<'_>> {
    let mut features = Vec::new();
    let mut rest = line.trim().strip_prefix("feature ").unwrap_or_default();
    while let Some((name, after_name)) = rest.split_once('=') {
        let (value, after_value) = match after_name.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after_name.split_once(' ').unwrap_or((after_name, "")),
        };
        features.push(Feature { name: name.trim(), value });
        rest = after_value;
    }
    features
}
