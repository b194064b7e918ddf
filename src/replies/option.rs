//! The options that another engine lists.

use std::ops::RangeInclusive;

use crate::notation::text::excerpt;

/// An option as an engine declares it.
///
/// ```
/// use crossroads::replies::EngineOption;
///
/// let hash = EngineOption::read("option name Hash type spin default 16 min 1 max 1024").unwrap();
/// assert!(hash.takes("64"));
/// assert!(!hash.takes("0"));
/// ```
#[derive(Clone, Debug)]
pub struct EngineOption {
    /// The name, which may have several words.
    pub name: String,
    /// A button is an action, and has no value.
    pub is_button: bool,
    /// The values that it takes, if it lists them.
    pub choices: Vec<String>,
    /// The first word of its default value.
    pub default: Option<String>,
    range: Option<RangeInclusive<f64>>,
}

impl EngineOption {
    /// Reads an `option name NAME type TYPE ...` line of UCI or USI. Any other line gives `None`.
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let words = words.strip_prefix(&["option", "name"])?;
        let name_length = words.iter().position(|&word| word == "type")?;
        let (name, attributes) = words.split_at(name_length);

        let kind = word_after("type", attributes);
        let choices = match kind {
            Some("check") => vec!["true".into(), "false".into()],
            Some("combo") => combo_choices(attributes),
            _ => Vec::new(),
        };
        let limit = |keyword| word_after(keyword, attributes)?.parse().ok();
        Some(Self {
            name: name.join(" "),
            is_button: kind == Some("button"),
            choices,
            default: word_after("default", attributes).map(excerpt),
            range: limit("min").zip(limit("max")).map(|(min, max)| min..=max),
        })
    }

    /// Reads the value of XBoard's feature `option`, such as `Name -spin 1 0 9`.
    pub fn from_feature(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once(" -")?;
        let mut words = rest.split_whitespace();
        let kind = words.next();
        let is_button = matches!(kind, Some("button" | "save" | "reset"));
        let default = words.next().map(String::from);
        let mut limit = || words.next().filter(|_| kind == Some("spin"))?.parse().ok();
        let range = limit().zip(limit()).map(|(min, max)| min..=max);
        let choices = match rest.split_once(' ') {
            Some(("check", _)) => vec!["true".into(), "false".into()],
            // A star marks the default.
            Some(("combo", list)) => list.split("///").map(|item| item.trim().trim_start_matches('*').into()).collect(),
            _ => Vec::new(),
        };
        Some(Self { name: name.into(), is_button, choices, default, range })
    }

    /// `value` as the engine lists it, or `None` if the option rules it out. A switch also takes 1, 0, `on` and `off`.
    pub fn spelling_of<'a>(&'a self, value: &'a str) -> Option<&'a str> {
        let is_switch = self.choices == ["true", "false"];
        let value = match value.to_ascii_lowercase().as_str() {
            "1" | "on" if is_switch => "true",
            "0" | "off" if is_switch => "false",
            _ => value,
        };
        let listed = self.choices.iter().find(|choice| choice.eq_ignore_ascii_case(value));
        self.takes(value).then_some(listed.map_or(value, String::as_str))
    }

    /// Whether `value` is among the option's choices and within its range, as far as it declares either.
    pub fn takes(&self, value: &str) -> bool {
        let is_listed = self.choices.is_empty() || self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value));
        let is_in_range = match &self.range {
            Some(range) => value.parse().is_ok_and(|number| range.contains(&number)),
            None => true,
        };
        is_listed && is_in_range
    }
}

fn word_after<'a>(keyword: &str, words: &[&'a str]) -> Option<&'a str> {
    let index = words.iter().position(|&word| word == keyword)?;
    words.get(index + 1).copied()
}

/// The values in `type combo default A var A var B C`. Each may have several words.
fn combo_choices(attributes: &[&str]) -> Vec<String> {
    let groups = attributes.split(|&word| matches!(word, "var" | "default"));
    // The first group is `type combo`.
    groups.skip(1).map(|words| words.join(" ")).collect()
}
