//! The flags that stand for other flags: `-quick` and `-config`.

use anyhow::{Context, Result, ensure};

use super::resume::Config;
use super::words::{self, Flag, unsupported};

/// The whole command line, with those two spelled out, and what `-config` asks for.
pub fn expand(given: &[String]) -> Result<(Vec<String>, Config)> {
    let flags = words::group(given)?;
    let config = flags.iter().rfind(|flag| flag.name == "config").map(Config::read).transpose();
    let mut config = config.context("-config")?.unwrap_or_default();
    let mut arguments = std::mem::take(&mut config.arguments);
    let spelled = |flag: &Flag| words::spell(flag.name, &flag.words);
    // Engines that are named anew replace those that were saved.
    if flags.iter().any(|flag| matches!(flag.name, "engine" | "quick")) {
        arguments = words::group(&arguments)?.iter().filter(|flag| flag.name != "engine").flat_map(spelled).collect();
    }
    for flag in flags.iter().filter(|flag| flag.name != "config") {
        arguments.extend(if flag.name == "quick" { quick(flag).context("-quick")? } else { spelled(flag) });
    }
    Ok((arguments, config))
}

fn quick(flag: &Flag) -> Result<Vec<String>> {
    const REST: &str = "-games 2 -rounds 25000 -concurrency -2 -recover -draw movenumber=30 movecount=8 score=8 \
                        -output format=cutechess";
    let mut commands = Vec::new();
    let mut book = None;
    flag.settings(|key, value| {
        match key {
            "cmd" => commands.push(value),
            "book" => book = Some(value),
            _ => return Err(unsupported()),
        }
        Ok(())
    })?;
    ensure!(commands.len() == 2, "it takes cmd=ENGINE twice");
    let mut words =
        vec!["-openings".into(), format!("file={}", book.context("book=FILE is missing")?), "order=random".into()];
    for (number, command) in (1..).zip(&commands) {
        let name = if commands[0] == commands[1] { format!("{command}{number}") } else { command.to_string() };
        words.extend(["-engine".into(), format!("cmd={command}"), format!("name={name}"), "tc=10+0.1".into()]);
    }
    Ok(words.into_iter().chain(REST.split(' ').map(String::from)).collect())
}
