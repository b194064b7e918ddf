//! The grammar of cutechess-cli's command line, which clap cannot express: `-flag word key=value ...`.

use std::str::FromStr;

use anyhow::{Context, Result, anyhow, bail};

/// A flag without its dashes, and the words up to the next flag.
pub struct Flag<'a> {
    pub name: &'a str,
    pub words: Vec<&'a str>,
}

/// The words of a flag. The first value is joined to it, so that it may begin with a dash.
pub fn spell(name: &str, values: &[impl AsRef<str>]) -> Vec<String> {
    let mut values = values.iter().map(AsRef::as_ref);
    let first = values.next().map(|value| format!("={value}")).unwrap_or_default();
    let mut words = vec![format!("-{name}{first}")];
    words.extend(values.map(String::from));
    words
}

pub fn group(words: &[String]) -> Result<Vec<Flag<'_>>> {
    let mut flags: Vec<Flag> = Vec::new();
    for word in words {
        let name =
            word.strip_prefix("--").or(word.strip_prefix('-')).filter(|name| name.starts_with(char::is_alphabetic));
        match (name, flags.last_mut()) {
            (Some(text), _) => {
                let (name, value) = setting(text);
                flags.push(Flag { name, words: value.into_iter().collect() });
            }
            (None, Some(flag)) => flag.words.push(word),
            (None, None) => bail!("{word} follows no flag; an engine is named as in `-engine cmd={word}`"),
        }
    }
    Ok(flags)
}

impl<'a> Flag<'a> {
    /// For a flag that takes no value, and is true by being there.
    pub fn switch(&self) -> Result<bool> {
        self.words.first().map_or(Ok(true), |word| Err(anyhow!("it takes no value, but {word} follows")))
    }

    pub fn word(&self) -> Result<&'a str> {
        if let [word] = self.words[..] { Ok(word) } else { bail!("it takes one value, not {}", self.words.len()) }
    }

    /// Hands each `key=value` to `apply`, and names it in any error. A bare key has an empty value.
    pub fn settings(&self, mut apply: impl FnMut(&'a str, &'a str) -> Result<()>) -> Result<()> {
        self.words.iter().try_for_each(|word| {
            let (key, value) = setting(word);
            apply(key, value.unwrap_or_default()).with_context(|| word.to_string())
        })
    }
}

pub fn setting(word: &str) -> (&str, Option<&str>) {
    word.split_once('=').map_or((word, None), |(key, value)| (key, Some(value)))
}

/// A whole number of at least `least`.
pub fn number<T: FromStr + PartialOrd + From<u8>>(text: &str, least: u8) -> Result<T> {
    let number = text.parse().ok().filter(|number| *number >= least.into());
    number.with_context(|| format!("{text:?} is not a whole number from {least} up, or is too large"))
}

/// The meaning of one of a few words.
pub fn choice<T: Copy>(text: &str, choices: &[(&str, T)]) -> Result<T> {
    let found = choices.iter().find(|(word, _)| word.eq_ignore_ascii_case(text)).map(|&(_, meaning)| meaning);
    let words: Vec<_> = choices.iter().map(|&(word, _)| word).collect();
    found.with_context(|| format!("{text:?} is not among {}", words.join(", ")))
}

/// `true` or `false`. A bare key is true.
pub fn truth(text: &str) -> Result<bool> {
    if text.is_empty() { Ok(true) } else { choice(text, &[("true", true), ("false", false)]) }
}

/// For what only ordinary chess has.
pub fn meaningless(what: &str) -> anyhow::Error {
    anyhow!("not supported, as this game has no {what}")
}

pub fn unsupported() -> anyhow::Error {
    anyhow!("not supported; `crossroads match --help` lists what is")
}
