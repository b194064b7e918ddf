//! Reading an option's name and value, which every dialect does alike.

use super::words::{Words, number, unquoted};
use crate::notation::text::quoted;
use crate::protocol::engine::{Kind, OPTIONS, Refusal, Setting};
use crate::rules::VARIANTS;
use crate::search::tunables;

/// How UCI writes an empty string.
pub const EMPTY: &str = "<empty>";

/// Fairy-Stockfish's options that mean nothing in this game. Hosts set them, so they are not errors.
const FOREIGN: [&str; 8] = [
    "SyzygyPath",
    "SyzygyProbeDepth",
    "Syzygy50MoveRule",
    "SyzygyProbeLimit",
    "UCI_Chess960",
    "TsumeMode",
    "nodestime",
    "usemillisec",
];

/// What the spellings of a name share: `Skill Level` and `skill_level`, or `Hash` and `USI_Hash`.
pub fn option_key(name: &str) -> String {
    let name = unquoted(name).to_ascii_lowercase().replace([' ', '_'], "");
    name.strip_prefix("uci").or_else(|| name.strip_prefix("usi")).unwrap_or(&name).to_owned()
}

/// Reads `[name] NAME [value] [VALUE]`, the arguments of `setoption`.
pub fn parse_setoption(mut words: Words<'_>) -> Result<Setting, Refusal> {
    const LONGEST_NAME: usize = 3;
    words.eat("name");
    let mut rest = words.clone();
    let name = words.join_while(|word| !word.eq_ignore_ascii_case("value"));
    if !words.eat("value") {
        // Without that word, the name ends where it first matches an option.
        let mut start = String::new();
        for _ in 0..LONGEST_NAME {
            start.extend(rest.next());
            if OPTIONS.iter().any(|(name, _)| option_key(name) == option_key(&start)) {
                return parse(&start, rest);
            }
        }
    }
    parse(&name, words)
}

pub fn parse(name: &str, mut value: Words<'_>) -> Result<Setting, Refusal> {
    let wanted = option_key(name);
    let path = value.clone().path();
    let text = value.join_while(|_| true);
    let text = unquoted(&text);
    let Some((name, kind)) = OPTIONS.iter().find(|(name, _)| option_key(name) == wanted) else {
        if let Some(tunable) = tunables().iter().find(|tunable| option_key(tunable.name) == wanted) {
            let value = spin(tunable.name, text, (*tunable.range.start()).into(), (*tunable.range.end()).into())?;
            return Ok(Setting::Tunable(tunable, value as i32));
        }
        let foreign = FOREIGN.into_iter().find(|name| option_key(name) == wanted);
        return foreign
            .map(Setting::Foreign)
            .ok_or_else(|| Refusal::new(format_args!("unknown option {}", quoted(name))));
    };
    match *kind {
        Kind::Spin { min, max, set, .. } => spin(name, text, min, max).map(set),
        Kind::Check { set, .. } => match text.to_ascii_lowercase().as_str() {
            "true" | "1" | "on" => Ok(set(true)),
            "false" | "0" | "off" => Ok(set(false)),
            _ => Err(Refusal::new(format_args!("{name} must be true or false, not {}", quoted(text)))),
        },
        Kind::Path(set) => Ok(set((!path.is_empty() && !path.eq_ignore_ascii_case(EMPTY)).then(|| path.into()))),
        Kind::Button(set) => Ok(set()),
        Kind::Variant => Ok(Setting::Variant(variant(text))),
    }
}

fn spin(name: &str, text: &str, min: i64, max: i64) -> Result<i64, Refusal> {
    match number(name, text)? {
        number if (min as f64..=max as f64).contains(&number) => Ok(number as i64),
        _ => Err(Refusal::new(format_args!("{name} must be from {min} to {max}, not {}", quoted(text)))),
    }
}

fn variant(name: &str) -> Result<&'static str, Refusal> {
    VARIANTS.into_iter().find(|known| known.eq_ignore_ascii_case(name)).ok_or_else(|| {
        Refusal::new(format_args!("unknown variant {}: this engine plays only {}", quoted(name), VARIANTS.join(" or ")))
    })
}
