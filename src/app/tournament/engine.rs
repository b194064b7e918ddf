//! The settings of `-engine` and `-each`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};

use super::words::{Flag, choice, number, unsupported};
use crate::app::arena::clock::TimeControl;
use crate::app::arena::driver::Launch;
use crate::app::arena::player::Player;
use crate::platform::shell_words;
use crate::protocol::uci::Dialect;

/// Builds a player from flags, of which the later override the earlier.
pub fn player<'a>(flags: impl IntoIterator<Item = &'a Flag<'a>>) -> Result<Player> {
    let mut player = Player::new(Launch::new(""));
    for flag in flags {
        let has = |key| flag.words.iter().any(|word| word.starts_with(key));
        ensure!(!(has("tc=") && has("st=")), "-{}: tc and st exclude each other", flag.name);
        flag.settings(|key, value| apply(&mut player, key, value)).with_context(|| format!("-{}", flag.name))?;
    }
    ensure!(!player.launch.command.is_empty(), "-engine: cmd=COMMAND is missing");
    Ok(player)
}

fn apply(player: &mut Player, key: &str, value: &str) -> Result<()> {
    let launch = &mut player.launch;
    match key {
        "cmd" => launch.command = value.into(),
        "name" => player.name = value.into(),
        "dir" => launch.dir = Some(value.into()),
        "arg" => launch.args.push(value.into()),
        "args" => launch.args.extend(shell_words(value).context("a quote is not closed")?),
        "stderr" => launch.stderr = Some(value.into()),
        "proto" => launch.dialect = choice(value, &[("uci", Dialect::Uci), ("usi", Dialect::Usi)])?,
        "tc" => player.time = value.parse()?,
        "st" => player.time = TimeControl::per_move(value)?,
        "timemargin" => player.margin = Some(Duration::from_millis(number::<u32>(value, 0)?.into())),
        "nodes" => player.nodes = Some(number(value, 1)?),
        "depth" | "plies" => player.depth = Some(number(value, 1)?),
        "restart" => player.restart = choice(value, &[("on", true), ("off", false), ("auto", false)])?,
        "whitepov" => player.white_pov = value.is_empty() || choice(value, &[("true", true), ("false", false)])?,
        _ => {
            let name = key.strip_prefix("option.").filter(|name| !name.is_empty()).ok_or_else(unsupported)?;
            launch.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
            launch.options.push((name.into(), Some(value.into())));
        }
    }
    Ok(())
}
