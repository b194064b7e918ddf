//! The options that another engine lists.

use std::ops::RangeInclusive;

use crossroads::notation::text::excerpt;

pub struct EngineOption {
    pub name: String,
    pub is_button: bool,
    /// The values that it takes, if it lists them.
    pub choices: Vec<String>,
    range: Option<RangeInclusive<f64>>,
    pub default: Option<String>,
}

impl EngineOption {
    pub fn read(line: &str) -> Option<Self> {
        let words: Vec<&str> = line.split_whitespace().collect();
        let words = words.strip_prefix(&["option", "name"])?;
        let (name, rest) = words.split_at(words.iter().position(|&word| word == "type")?);
        let after = |key| rest.windows(2).find(|pair| pair[0] == key).map(|pair| pair[1]);
        let bound = |key| after(key)?.parse().ok();
        let choices = match after("type") {
            Some("check") => vec!["true".into(), "false".into()],
            Some("combo") => rest[2..]
                .split(|&word| matches!(word, "var" | "default"))
                .skip(1)
                .map(|words| words.join(" "))
                .collect(),
            _ => Vec::new(),
        };
        Some(Self {
            name: name.join(" "),
            is_button: after("type") == Some("button"),
            choices,
            range: bound("min").zip(bound("max")).map(|(min, max)| min..=max),
            default: after("default").map(excerpt),
        })
    }

    /// Reads XBoard's `Name -spin 1 0 9`.
    pub fn from_feature(text: &str) -> Option<Self> {
        let (name, rest) = text.split_once(" -")?;
        let mut words = rest.split_whitespace();
        let is_button = matches!(words.next(), Some("button" | "save" | "reset"));
        Some(Self {
            name: name.into(),
            is_button,
            choices: Vec::new(),
            range: None,
            default: words.next().map(String::from),
        })
    }

    pub fn takes(&self, value: &str) -> bool {
        let is_listed = self.choices.is_empty() || self.choices.iter().any(|choice| choice.eq_ignore_ascii_case(value));
        is_listed && self.range.as_ref().is_none_or(|range| value.parse().is_ok_and(|number| range.contains(&number)))
    }
}
