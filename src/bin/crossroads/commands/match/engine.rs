//! The settings of `-engine` and `-each`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossroads::protocol::uci::Dialect;

use super::engine_list;
use super::words::{Flag, choice, meaningless, number, truth, unsupported};
use crate::arena::clock::TimeControl;
use crate::arena::driver::Launch;
use crate::arena::player::Player;
use crate::system::shell_words;

/// Completes a player from flags, of which the later override the earlier.
pub fn player<'a>(mut player: Player, flags: impl IntoIterator<Item = &'a Flag<'a>>) -> Result<Player> {
    let mut scale = 1.0;
    for flag in flags {
        let has = |key| flag.words.iter().any(|word| word.starts_with(key));
        ensure!(!(has("tc=") && has("st=")), "-{}: tc and st exclude each other", flag.name);
        flag.settings(|key, value| apply(&mut player, &mut scale, key, value))
            .with_context(|| format!("-{}", flag.name))?;
    }
    ensure!(!player.launch.command.is_empty(), "-engine: cmd=COMMAND is missing");
    ensure!(!player.launch.is_xboard || player.nodes.is_none(), "-engine: proto=xboard has no limit of nodes");
    let Launch { timeout, startup_timeout, new_game_timeout, .. } = &mut player.launch;
    for timeout in [timeout].into_iter().chain(startup_timeout).chain(new_game_timeout) {
        *timeout = timeout.mul_f64(scale);
    }
    Ok(player)
}

/// `scale` is the factor of its time-outs.
fn apply(player: &mut Player, scale: &mut f64, key: &str, value: &str) -> Result<()> {
    let launch = &mut player.launch;
    match key {
        "cmd" => launch.command = value.into(),
        "name" => player.name = value.into(),
        "dir" => launch.dir = Some(value.into()),
        "arg" => launch.args.push(value.into()),
        "args" => launch.args.extend(shell_words(value).context("a quote is not closed")?),
        "stderr" => launch.stderr = Some(value.into()),
        "proto" => {
            let protocols =
                [("uci", (Dialect::Uci, false)), ("usi", (Dialect::Usi, false)), ("xboard", (Dialect::Uci, true))];
            (launch.dialect, launch.is_xboard) = choice(value, &protocols)?;
        }
        "conf" => engine_list::settings(value)?.iter().try_for_each(|(key, value)| apply(player, scale, key, value))?,
        "initstr" => launch.greeting.push(value.replace("\\n", "\n")),
        "ponder" => launch.ponder = truth(value)?,
        "debug" => launch.debug = truth(value)?,
        "trust" => player.is_trusted = truth(value)?,
        "tscale" => {
            let factor = value.parse().ok().filter(|factor| (0.01..=120.0).contains(factor));
            *scale = factor.context("not a factor from 0.01 to 120")?;
        }
        "book" | "bookdepth" => return Err(meaningless("Polyglot books")),
        // An increment alone prints with the time that the first move is given.
        "tc" => (player.time, player.time_tag) = (value.parse()?, value.starts_with("0+").then(|| value.into())),
        "st" => (player.time, player.time_tag) = (TimeControl::per_move(value)?, None),
        "timemargin" => player.margin = Some(Duration::from_millis(number::<u32>(value, 0)?.into())),
        "nodes" => player.nodes = Some(number(value, 1)?),
        "depth" | "plies" => player.depth = Some(number(value, 1)?),
        "restart" => player.restart = choice(value, &[("on", true), ("off", false), ("auto", false)])?,
        "whitepov" => player.white_pov = truth(value)?,
        _ => {
            let name = key.strip_prefix("option.").filter(|name| !name.is_empty()).ok_or_else(unsupported)?;
            launch.options.retain(|(earlier, _)| !earlier.eq_ignore_ascii_case(name));
            launch.options.push((name.into(), Some(value.into())));
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_tscale_multiplies_every_time_out() {
        let blank = Player::new(Launch { startup_timeout: Some(Duration::from_secs(4)), ..Launch::new("x") });
        let flags = ["tscale=3", "tscale=0.5"].map(|word| Flag { name: "each", words: vec![word] });
        let launch = player(blank, &flags).unwrap().launch;
        assert_eq!([launch.timeout, launch.start_timeout()].map(|time| time.as_secs()), [15, 2]);
    }
}
