//! The engines of a match: who they are by the flags, and whether they can play.

use std::collections::HashSet;
use std::env;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, anyhow, ensure};
use crossroads::notation::text::printable;
use crossroads::rules::Rules;

use super::flags::{Flags, read_player};
use super::words::Flag;
use crate::arena::clock::TimeControl;
use crate::arena::engine::{Engine, Setting, Timeouts};
use crate::arena::player::Player;
use crate::arena::supervisor::Supervisor;

/// The limits in a match against itself. Equal ones would only play each game twice.
const DEMO_NODES: [u64; 2] = [2000, 1000];
const SOLDIER_OPTION: &str = "Soldier Resets Clock";

/// The players as the flags give them. Those without a name get one when they are [verified](verify).
pub fn read(flags: &Flags) -> Result<Vec<Player>> {
    let mut players = Vec::new();
    for own in &flags.engines {
        let mut settings = flags.each.clone();
        // Later settings override earlier ones.
        let place = if flags.profile.each_overrides_engine { 0 } else { settings.len() };
        settings.insert(place, own);
        players.push(read_player(blank_player(flags), &settings, flags.profile)?);
    }
    if players.is_empty() {
        players = twins(flags)?;
    }
    ensure!(players.len() >= 2, "a match needs two engines or more, and only one -engine is given");
    for player in &mut players {
        let command = &player.launch.command;
        ensure!(!is_unlimited(player), "{command} has no limit: give it tc=, st=, nodes= or depth=");
        if flags.profile.names_by_file && player.name.is_empty() {
            player.name = Path::new(command).file_stem().unwrap_or_default().to_string_lossy().into();
        }
        // Another engine may have the rule from its variant file, and no such option.
        if flags.rules.contains(Rules::SOLDIER_RESETS_CLOCK) && player.launch.option(SOLDIER_OPTION).is_none() {
            let setting = Setting { name: SOLDIER_OPTION.into(), value: Some("true".into()), is_optional: true };
            player.launch.settings.push(setting);
        }
    }
    Ok(players)
}

/// A player with what the flags of the whole run say about it.
fn blank_player(flags: &Flags) -> Player {
    let profile = flags.profile;
    let ping = flags.ping_timeout.unwrap_or(profile.ping_timeout);
    let mut player = Player::default();
    player.launch.trace = flags.debug;
    player.launch.debug = flags.debugs_engines;
    player.launch.bound_policy = profile.bound_policy;
    player.launch.timeouts = Timeouts {
        ping,
        startup: flags.startup_timeout.or(profile.startup_timeout).unwrap_or(ping),
        new_game: flags.new_game_timeout.or(profile.new_game_timeout).unwrap_or(ping),
    };
    player
}

/// This program twice, for a match without `-engine`.
fn twins(flags: &Flags) -> Result<Vec<Player>> {
    let command = format!("cmd={}", env::current_exe().context("finding this program")?.display());
    let ourselves = Flag { name: "engine", words: vec![&command] };
    let twin = read_player(blank_player(flags), &[&[&ourselves], &flags.each[..]].concat(), flags.profile)?;
    let mut twins = vec![twin; 2];
    for (twin, nodes) in twins.iter_mut().zip(DEMO_NODES).filter(|(twin, _)| is_unlimited(twin)) {
        twin.name = format!("{nodes} nodes");
        twin.limits.nodes = Some(nodes);
    }
    Ok(twins)
}

fn is_unlimited(Player { limits, .. }: &Player) -> bool {
    limits.time == TimeControl::Unlimited && limits.nodes.is_none() && limits.depth.is_none()
}

/// Starts each engine once, so that one that cannot play is refused before any game, and settles the names.
pub fn verify(players: &mut [Player], flags: &Flags, supervisor: &Arc<Supervisor>) -> Result<()> {
    let mut names = HashSet::new();
    for player in players {
        let command = &player.launch.command;
        let given = Some(player.name.as_str()).filter(|name| !name.is_empty());
        let label = given.map_or(command.clone(), |name| format!("{name} ({command})"));
        let engine =
            Engine::start_and_verify(&player.launch, supervisor).map_err(|error| anyhow!("{label} {error}"))?;

        let wanted = printable(given.or(engine.description.name.as_deref()).unwrap_or(command));
        let mut name = wanted.clone();
        for copy in 2.. {
            if names.insert(name.clone()) {
                break;
            }
            name = if flags.profile.names_by_file { format!("{wanted}_{copy}") } else { format!("{wanted} ({copy})") };
        }

        for setting in &player.launch.settings {
            warn_if_unlisted(&name, setting, &engine, flags.warns_for_scripts(), supervisor);
        }
        player.launch.settings.retain(|setting| flags.profile.sends_unlisted_options || engine.lists(setting));
        let default = |option| engine.description.option(option)?.default.as_deref();
        let value = |option| player.launch.option(option).or(default(option)).map(printable);
        player.threads = value("Threads");
        player.hash = value("Hash");
        player.launch.label.clone_from(&name);
        player.name = name;
    }
    Ok(())
}

fn warn_if_unlisted(name: &str, setting: &Setting, engine: &Engine, for_scripts: bool, supervisor: &Supervisor) {
    let option = &setting.name;
    let value = setting.value.as_deref().unwrap_or_default();
    let has_option = engine.description.option(option).is_some();
    let is_left_out = setting.is_optional && !engine.lists(setting);
    if !has_option && for_scripts {
        supervisor.warn_for_scripts(format_args!("{name} doesn't have option {option}"));
    } else if !has_option {
        supervisor.warn(format_args!("{name} does not list the option {option}"));
    } else if is_left_out && for_scripts {
        supervisor.warn_for_scripts(format_args!("Invalid value for option {option}; {value}"));
    } else if is_left_out {
        supervisor.warn(format_args!("{name} does not list {value} as a value of {option}"));
    }
}
