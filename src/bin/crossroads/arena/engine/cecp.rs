//! Speaks XBoard's protocol (CECP) to another engine, which keeps the game itself and is told only what is new.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use crossroads::notation::text::{excerpt, printable};
use crossroads::replies::{EngineOption, Feature, Reply, features};
use crossroads::rules::{Color, GameResult, Position};

use super::connection::Connection;
use super::driver::{Answer, Description, Driver, MAX_LISTED, Turn};
use super::process::Failure;
use crate::arena::clock::TimeControl;

/// An engine of version 1 announces no features, and is waited for this long.
const FEATURE_TIMEOUT: Duration = Duration::from_secs(2);
const KNOWN_FEATURES: [&str; 11] =
    ["myname", "variants", "usermove", "ping", "setboard", "time", "memory", "smp", "reuse", "option", "done"];

#[derive(Default)]
pub struct Cecp {
    features: HashMap<String, String>,
    variant: Option<String>,
    /// The plies of this game that the engine knows, once it has had a turn.
    known_plies: Option<usize>,
    pings: u32,
}

impl Cecp {
    fn feature(&self, name: &str) -> Option<&str> {
        self.features.get(name).map(String::as_str)
    }

    /// The command that stands for an option, if there is one and the engine has the feature that offers it.
    fn command_for(&self, option: &str) -> Option<&'static str> {
        let (command, feature) = match option.to_ascii_lowercase().as_str() {
            "hash" | "memory" => ("memory", "memory"),
            "threads" | "cores" => ("cores", "smp"),
            _ => return None,
        };
        (self.feature(feature) == Some("1")).then_some(command)
    }

    /// Answers each feature until the engine is done, and returns the options among them.
    fn read_features(&mut self, connection: &mut Connection) -> Result<Vec<EngineOption>, Failure> {
        let start = Instant::now();
        let mut asked_for_time = false;
        let mut options = Vec::new();
        let mut count = 0;
        while count <= MAX_LISTED {
            let patience = if asked_for_time { connection.launch.timeouts.startup } else { FEATURE_TIMEOUT };
            let line = match connection.read_line(start.checked_add(patience)) {
                Err(Failure::TimedOut) if !asked_for_time => return Ok(options),
                line => line?,
            };
            for Feature { name, value } in features(&line) {
                count += 1;
                let is_known = KNOWN_FEATURES.contains(&name);
                // Moves are sent in coordinates and by no signal, whatever the engine would like.
                let verdict = if is_known || value == "0" { "accepted" } else { "rejected" };
                connection.send(&format!("{verdict} {}", excerpt(name)));
                match name {
                    "done" if value == "1" => return Ok(options),
                    "done" => asked_for_time = true,
                    "option" => options.extend(EngineOption::from_feature(value)),
                    _ if is_known => _ = self.features.insert(name.into(), value.into()),
                    _ => {}
                }
            }
        }
        Err(Failure::Flooded)
    }

    /// The commands that tell both clocks, if a clock runs and the engine wants them.
    fn time_commands(&self, Turn { game, clocks, .. }: Turn) -> Option<String> {
        let side = game.position().side_to_move();
        let runs = matches!(clocks[side].control, TimeControl::Periods { .. } | TimeControl::Hourglass(_));
        let centiseconds = |color: Color| clocks[color].left.unwrap_or_default().as_millis() / 10;
        let is_told = runs && self.feature("time") != Some("0");
        is_told.then(|| format!("time {}\notim {}", centiseconds(side), centiseconds(!side)))
    }
}

fn level_command(control: TimeControl) -> String {
    match control {
        TimeControl::Unlimited => "st 86400".into(),
        TimeControl::PerMove(time) => format!("st {}", time.as_secs()),
        TimeControl::Hourglass(time) => {
            level_command(TimeControl::Periods { moves: 0, time, increment: Duration::ZERO })
        }
        TimeControl::Periods { moves, time, increment } => {
            let seconds = time.as_secs().max(1);
            format!("level {moves} {}:{:02} {}", seconds / 60, seconds % 60, increment.as_secs_f64())
        }
    }
}

impl Driver for Cecp {
    fn handshake_command(&self) -> &'static str {
        "protover 2"
    }

    fn handshake(&mut self, connection: &mut Connection) -> Result<Description, Failure> {
        connection.send("xboard\nprotover 2");
        let mut options = self.read_features(connection)?;
        for name in ["Hash", "memory", "Threads", "cores"].into_iter().filter(|name| self.command_for(name).is_some()) {
            options.extend(EngineOption::from_feature(&format!("{name} -spin")));
        }
        Ok(Description {
            name: self.feature("myname").map(excerpt),
            options,
            variants: self.feature("variants").map(|list| list.split(',').map(|name| name.trim().into()).collect()),
            needs_restart: self.feature("reuse") == Some("0"),
        })
    }

    fn option_command(&self, name: &str, value: Option<&str>) -> String {
        match (self.command_for(name), value) {
            (Some(command), Some(value)) => format!("{command} {value}"),
            (_, Some("true")) => format!("option {name}=1"),
            (_, Some("false")) => format!("option {name}=0"),
            (_, Some(value)) => format!("option {name}={value}"),
            (_, None) => format!("option {name}"),
        }
    }

    fn select_variant(&mut self, _: &mut Connection, variant: &str) {
        self.variant = Some(variant.into());
    }

    fn synchronize(&mut self, connection: &mut Connection, timeout: Duration) -> Result<(), Failure> {
        if self.feature("ping") != Some("1") {
            return Ok(());
        }
        self.pings += 1;
        connection.exchange(&format!("ping {}", self.pings), &format!("pong {}", self.pings), timeout)
    }

    fn new_game(&mut self, connection: &mut Connection) {
        let variant = self.variant.as_ref().map(|name| format!("variant {name}\n")).unwrap_or_default();
        let pondering = if connection.launch.ponder { "hard" } else { "easy" };
        connection.send(&format!("new\n{variant}force\npost\n{pondering}"));
        self.known_plies = None;
    }

    fn turn_commands(&mut self, _: &mut Connection, turn: Turn) -> Result<String, Failure> {
        let game = turn.game;
        let known_plies = self.known_plies.replace(game.moves().len() + 1);
        let prefix = if self.feature("usermove") == Some("1") { "usermove " } else { "" };
        let moves = game.moves().iter().skip(known_plies.unwrap_or(0)).map(|mv| format!("{prefix}{mv}"));
        let mut commands = Vec::new();
        if known_plies.is_some() {
            // The opponent's move sets the engine thinking, so it comes last.
            commands.extend(self.time_commands(turn));
            commands.extend(moves);
        } else {
            if *game.start() != Position::default() {
                commands.push(format!("setboard {}", game.start()));
            }
            commands.extend(moves);
            commands.push(level_command(turn.limits.time));
            commands.extend(turn.limits.depth.map(|depth| format!("sd {depth}")));
            commands.extend(self.time_commands(turn));
            commands.push("go".into());
        }
        Ok(commands.join("\n"))
    }

    fn read_reply(&self, line: &str, negate: bool, reply: &mut Reply) -> bool {
        reply.read_cecp(line, negate)
    }

    fn interpret(&self, position: &Position, text: &str) -> Answer {
        match text {
            "resign" => Answer::Resignation,
            "1-0" => Answer::Claim(GameResult::Win(Color::White)),
            "0-1" => Answer::Claim(GameResult::Win(Color::Black)),
            "1/2-1/2" => Answer::Claim(GameResult::Draw),
            _ => match position.parse_move(text).or_else(|_| position.parse_san(text)) {
                Ok(mv) => Answer::Move(mv),
                Err(_) => Answer::Illegal(text.into()),
            },
        }
    }

    fn end_game(&mut self, connection: &mut Connection, result: GameResult, reason: &str) -> Result<(), Failure> {
        connection.send(&format!("force\nresult {result} {{{}}}", printable(reason).replace('}', ")")));
        Ok(())
    }
}
