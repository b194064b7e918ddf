//! Speaks XBoard's protocol (CECP) to another engine, which keeps the game itself and is told only what is new.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crossroads::notation::text::excerpt;
use crossroads::replies::{EngineOption, Feature, features};
use crossroads::rules::{ByColor, Game, Position};

use super::clock::{Clock, TimeControl};
use super::driver::{Driver, StartError, find_variant};
use super::process::Failure;

/// An engine of version 1 announces no features, and is waited for this long.
const FEATURE_TIMEOUT: Duration = Duration::from_secs(2);
const FEATURES: [&str; 9] = ["myname", "variants", "usermove", "ping", "setboard", "time", "memory", "smp", "done"];

#[derive(Default)]
pub struct State {
    features: HashMap<String, String>,
    variant: Option<String>,
    /// The plies of this game that the engine knows, once it has had a turn.
    known_plies: Option<usize>,
    pings: u32,
}

impl State {
    fn has(&self, feature: &str) -> bool {
        self.features.get(feature).is_some_and(|value| value == "1")
    }
}

impl Driver {
    pub(super) fn cecp_handshake(&mut self) -> Result<(), Failure> {
        self.send("xboard\nprotover 2");
        self.options.clear();
        let (start, mut patience) = (Instant::now(), FEATURE_TIMEOUT);
        loop {
            let line = match self.read_line(start.checked_add(patience)) {
                Err(Failure::TimedOut) if patience == FEATURE_TIMEOUT => return Ok(()),
                line => line?,
            };
            for Feature { name, value } in features(&line) {
                let is_known = FEATURES.contains(&name);
                // Moves are sent in coordinates and by no signal, whatever the engine would like.
                let is_accepted = is_known || name == "option" || value == "0";
                self.send(&format!("{} {name}", if is_accepted { "accepted" } else { "rejected" }));
                match (name, value) {
                    ("done", "1") => return Ok(()),
                    ("done", _) => patience = self.launch().start_timeout(),
                    ("myname", _) => self.name = Some(excerpt(value)),
                    ("option", _) => self.add_option(EngineOption::from_feature(value)),
                    _ if is_known => _ = self.cecp.features.insert(name.into(), value.into()),
                    _ => {}
                }
            }
        }
    }

    /// The command that sets the table's size or the threads, if that is what `option` stands for.
    pub(super) fn cecp_command(&self, option: &str) -> Option<&'static str> {
        match option.to_ascii_lowercase().as_str() {
            "hash" | "memory" => self.cecp.has("memory").then_some("memory"),
            "threads" | "cores" => self.cecp.has("smp").then_some("cores"),
            _ => None,
        }
    }

    pub(super) fn cecp_select_variant(&mut self, chosen: Option<&str>) -> Result<(), StartError> {
        let Some(listed) = self.cecp.features.get("variants") else { return Ok(()) };
        let listed: Vec<String> = listed.split(',').map(|name| name.trim().into()).collect();
        self.cecp.variant = Some(find_variant(chosen, &listed)?);
        Ok(())
    }

    pub(super) fn cecp_new_game(&mut self) {
        let variant = self.cecp.variant.as_ref().map(|name| format!("variant {name}\n")).unwrap_or_default();
        self.send(&format!("new\n{variant}force\npost\n{}", if self.launch().ponder { "hard" } else { "easy" }));
        self.cecp.known_plies = None;
    }

    /// A command and its answer, if the engine has one by which it can be waited for.
    pub(super) fn cecp_ping(&mut self) -> Option<(String, String)> {
        self.cecp.pings += 1;
        self.cecp.has("ping").then(|| (format!("ping {}", self.cecp.pings), format!("pong {}", self.cecp.pings)))
    }

    /// The commands that make the engine move at the end of `game`.
    pub(super) fn cecp_turn(&mut self, game: &Game, clocks: &ByColor<Clock>, depth: Option<u32>) -> String {
        let side = game.position().side_to_move();
        let known = self.cecp.known_plies.replace(game.moves().len() + 1);
        let prefix = if self.cecp.has("usermove") { "usermove " } else { "" };
        let moves = game.moves().iter().skip(known.unwrap_or(0)).map(|mv| format!("{prefix}{mv}"));
        let runs = matches!(clocks[side].control, TimeControl::Periods { .. } | TimeControl::Hourglass(_));
        let is_told = runs && self.cecp.features.get("time").is_none_or(|value| value != "0");
        let centiseconds = |color| clocks[color].left.unwrap_or_default().as_millis() / 10;
        let time = is_told.then(|| format!("time {}\notim {}", centiseconds(side), centiseconds(!side)));
        let commands: Vec<String> = if known.is_some() {
            time.into_iter().chain(moves).collect()
        } else {
            let board = (*game.start() != Position::default()).then(|| format!("setboard {}", game.start()));
            let limits = [level(clocks[side].control)].into_iter().chain(depth.map(|depth| format!("sd {depth}")));
            board.into_iter().chain(moves).chain(limits).chain(time).chain(["go".into()]).collect()
        };
        commands.join("\n")
    }
}

fn level(control: TimeControl) -> String {
    match control {
        TimeControl::Unlimited => "st 86400".into(),
        TimeControl::PerMove(time) => format!("st {}", time.as_secs_f64()),
        TimeControl::Hourglass(time) => level(TimeControl::Periods { moves: 0, time, increment: Duration::ZERO }),
        TimeControl::Periods { moves, time, increment } => {
            let seconds = time.as_secs().max(1);
            format!("level {moves} {}:{:02} {}", seconds / 60, seconds % 60, increment.as_secs_f64())
        }
    }
}
