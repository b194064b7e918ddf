//! Reads an option's name and value, which is done alike in every protocol.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use super::declarations::OPTIONS;
use super::option::{EngineOption, OptionKind};
use super::setting::{Effect, Setting};
use crate::notation::text::quoted;
use crate::protocol::refusal::Refusal;
use crate::protocol::words::{Words, parse_number, unquoted};
use crate::search::{Tunable, tunables};

/// How UCI writes an empty string.
pub const EMPTY: &str = "<empty>";

/// Fairy-Stockfish's options that mean nothing in this game. Hosts set them, so they are not errors.
const FOREIGN_OPTIONS: [&str; 8] = [
    "SyzygyPath",
    "SyzygyProbeDepth",
    "Syzygy50MoveRule",
    "SyzygyProbeLimit",
    "UCI_Chess960",
    "TsumeMode",
    "nodestime",
    "usemillisec",
];

/// The most words in an option's name, as in `Debug Log File`.
const MAX_NAME_WORDS: usize = 3;

/// Reduces an option's name to a form that all its spellings share, for comparing names.
///
/// ```
/// use crossroads::protocol::option_key;
///
/// assert_eq!(option_key("Skill Level"), option_key("skill_level"));
/// assert_eq!(option_key("Hash"), option_key("USI_Hash"));
/// ```
pub fn option_key(name: &str) -> String {
    let name = unquoted(name).to_ascii_lowercase().replace([' ', '_'], "");
    // This is UCCI's name for the option.
    if name == "hashsize" {
        return "hash".into();
    }
    let without_prefix = name.strip_prefix("uci").or_else(|| name.strip_prefix("usi"));
    without_prefix.unwrap_or(&name).to_owned()
}

fn find_option(name: &str) -> Option<&'static EngineOption> {
    let key = option_key(name);
    OPTIONS.iter().find(|option| option_key(option.name) == key)
}

/// Reads `[name] NAME [value] [VALUE]`, the arguments of `setoption`.
pub fn parse_setoption(mut words: Words<'_>) -> Result<Setting, Refusal> {
    words.skip_keyword("name");
    let mut from_name = words.clone();
    let name = words.join_while(|word| !word.eq_ignore_ascii_case("value"));
    if !words.skip_keyword("value") {
        // Without the word `value`, the name ends where it first matches an option.
        let mut short_name = String::new();
        for _ in 0..MAX_NAME_WORDS {
            short_name.extend(from_name.next());
            if let Some(option) = find_option(&short_name) {
                return parse_value(option, from_name);
            }
        }
    }
    parse_setting(&name, words)
}

/// Reads `value` for the option with this name, in any of its spellings.
pub fn parse_setting(name: &str, value: Words<'_>) -> Result<Setting, Refusal> {
    if let Some(option) = find_option(name) {
        return parse_value(option, value);
    }
    let key = option_key(name);
    if let Some(tunable) = tunables().iter().find(|tunable| option_key(tunable.name) == key) {
        return parse_tunable(tunable, value);
    }
    match FOREIGN_OPTIONS.into_iter().find(|foreign| option_key(foreign) == key) {
        Some(foreign) => Ok(Setting::effect_only(Effect::NoteForeignOption(foreign))),
        None => Err(Refusal::new(format_args!("unknown option {}", quoted(name)))),
    }
}

fn parse_value(option: &EngineOption, value: Words<'_>) -> Result<Setting, Refusal> {
    let effect = option.effect;
    let setting = match option.kind {
        OptionKind::Spin { ref range, store, .. } => {
            let number = parse_spin(option.name, &value.unquoted_text(), range)?;
            Setting::new(effect, move |values| store(values, number))
        }
        OptionKind::Check { store, .. } => {
            let on = parse_check(option.name, &value.unquoted_text())?;
            Setting::new(effect, move |values| store(values, on))
        }
        OptionKind::Path { store } => {
            let path = parse_path(value.path());
            Setting::fallible(effect, move |values| store(values, path.as_deref()))
        }
        OptionKind::Combo { store, .. } => {
            let choice = value.unquoted_text();
            Setting::fallible(effect, move |values| store(values, &choice))
        }
        OptionKind::Button => Setting::effect_only(effect),
    };
    Ok(setting)
}

/// Reads a value for one of the search's constants, which are options in a build for tuning.
fn parse_tunable(tunable: &'static Tunable, value: Words<'_>) -> Result<Setting, Refusal> {
    let range = i64::from(*tunable.range.start())..=i64::from(*tunable.range.end());
    let number = parse_spin(tunable.name, &value.unquoted_text(), &range)?;
    Ok(Setting::new(Effect::None, move |_| tunable.set(number as i32)))
}

fn parse_spin(name: &str, text: &str, range: &RangeInclusive<i64>) -> Result<i64, Refusal> {
    let number = parse_number(name, text)?;
    let min = *range.start();
    let max = *range.end();
    if number < min as f64 || number > max as f64 {
        return Err(Refusal::new(format_args!("{name} must be from {min} to {max}, not {}", quoted(text))));
    }
    Ok(number as i64)
}

pub fn parse_check(name: &str, text: &str) -> Result<bool, Refusal> {
    match text.to_ascii_lowercase().as_str() {
        "true" | "1" | "on" => Ok(true),
        "false" | "0" | "off" => Ok(false),
        _ => Err(Refusal::new(format_args!("{name} must be true or false, not {}", quoted(text)))),
    }
}

fn parse_path(text: &str) -> Option<PathBuf> {
    let is_empty = text.is_empty() || text.eq_ignore_ascii_case(EMPTY);
    if is_empty { None } else { Some(PathBuf::from(text)) }
}
