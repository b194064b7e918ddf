//! The settings of `-engine` and `-each`.

use std::time::Duration;

use anyhow::{Context, Result, ensure};
use crossroads::protocol::uci::Dialect;

use super::engine_list;
use crate::arena::clock::TimeControl;
use crate::arena::engine::{Protocol, Setting, Timeouts};
use crate::arena::player::Player;
use crate::commands::r#match::profile::Profile;
use crate::commands::r#match::words::{Flag, choice, meaningless, number, truth, unsupported};
use crate::system::shell_words;

/// Completes a player from flags, of which the later override the earlier.
pub fn read_player(player: Player, flags: &[&Flag], profile: &Profile) -> Result<Player> {
    let mut draft = Draft { player, profile, margin: None, timeout_scale: 1.0 };
    for flag in flags {
        let has = |key| flag.words.iter().any(|word| word.starts_with(key));
        ensure!(!(has("tc=") && has("st=")), "-{}: tc and st exclude each other", flag.name);
        flag.settings(|key, value| draft.apply(key, value)).with_context(|| format!("-{}", flag.name))?;
    }
    draft.finish().context("-engine")
}

/// A player, with the settings that can take effect only once all are known.
struct Draft<'a> {
    player: Player,
    profile: &'a Profile,
    margin: Option<Duration>,
    timeout_scale: f64,
}

impl Draft<'_> {
    fn apply(&mut self, key: &str, value: &str) -> Result<()> {
        const PROTOCOLS: [(&str, Protocol); 3] =
            [("uci", Protocol::Uci(Dialect::Uci)), ("usi", Protocol::Uci(Dialect::Usi)), ("xboard", Protocol::Cecp)];
        let Player { name, launch, limits, restart, is_trusted, .. } = &mut self.player;
        let least_limit = u8::from(!self.profile.zero_is_unlimited);
        match key {
            "cmd" => launch.command = value.into(),
            "name" => *name = value.into(),
            "dir" => launch.dir = Some(value.into()),
            "arg" => launch.args.push(value.into()),
            "args" => launch.args.extend(shell_words(value).context("a quote is not closed")?),
            "stderr" => launch.stderr = Some(value.into()),
            "proto" => launch.protocol = choice(value, &PROTOCOLS)?,
            "conf" => engine_list::settings(value)?.iter().try_for_each(|(key, value)| self.apply(key, value))?,
            "initstr" => launch.greeting.push(value.replace("\\n", "\n")),
            "ponder" => launch.ponder = truth(value)?,
            "debug" => launch.debug = truth(value)?,
            "whitepov" => launch.white_pov = truth(value)?,
            "trust" => *is_trusted = truth(value)?,
            "restart" => *restart = choice(value, &[("on", Some(true)), ("off", Some(false)), ("auto", None)])?,
            "tscale" => {
                let factor = value.parse().ok().filter(|factor| (0.01..=120.0).contains(factor));
                self.timeout_scale = factor.context("not a factor from 0.01 to 120")?;
            }
            "book" | "bookdepth" => return Err(meaningless("Polyglot books")),
            "tc" => limits.time = value.parse()?,
            "st" => limits.time = TimeControl::per_move(value)?,
            "timemargin" => self.margin = Some(Duration::from_millis(number::<u32>(value, 0)?.into())),
            "nodes" => limits.nodes = Some(number(value, least_limit)?).filter(|&nodes| nodes > 0),
            "depth" | "plies" => limits.depth = Some(number(value, least_limit)?).filter(|&depth| depth > 0),
            _ => {
                let name = key.strip_prefix("option.").filter(|name| !name.is_empty()).ok_or_else(unsupported)?;
                let is_optional = !self.profile.sends_unlisted_options;
                launch.settings.retain(|earlier| !earlier.name.eq_ignore_ascii_case(name));
                launch.settings.push(Setting { name: name.into(), value: Some(value.into()), is_optional });
            }
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Player> {
        let Player { launch, limits, .. } = &mut self.player;
        ensure!(!launch.command.is_empty(), "cmd=COMMAND is missing");
        let is_cecp = launch.protocol == Protocol::Cecp;
        ensure!(!is_cecp || limits.nodes.is_none(), "proto=xboard has no limit of nodes");
        if let TimeControl::PerMove(time) = limits.time {
            let seconds = time.as_secs_f64();
            ensure!(!is_cecp || seconds.fract() == 0.0, "st={seconds}: proto=xboard takes only whole seconds");
            limits.margin = self.profile.per_move_margin;
        }
        limits.margin = self.margin.unwrap_or(limits.margin);
        launch.label.clone_from(&launch.command);
        let Timeouts { ping, startup, new_game } = &mut launch.timeouts;
        for timeout in [ping, startup, new_game] {
            *timeout = timeout.mul_f64(self.timeout_scale);
        }
        Ok(self.player)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_last_tscale_multiplies_every_timeout() {
        let mut blank = Player::default();
        blank.launch.timeouts.startup = Duration::from_secs(4);
        let flag = Flag { name: "engine", words: vec!["cmd=x", "tscale=3", "tscale=0.5"] };
        let timeouts = read_player(blank, &[&flag], Default::default()).unwrap().launch.timeouts;
        assert_eq!([timeouts.ping, timeouts.startup].map(|time| time.as_secs()), [15, 2]);
    }
}
