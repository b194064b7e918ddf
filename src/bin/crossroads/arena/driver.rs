//! Speaks to another engine: the handshake, its options, the choice of game, and positions.

use std::io;
use std::time::{Duration, Instant};

use super::cecp;

pub use super::launch::Launch;
use super::log::{self, Level};
use super::process::{Failure, Process};
use crate::terminal::complain;
use crossroads::notation::text::excerpt;
use crossroads::notation::usi;
use crossroads::protocol::option_key;
use crossroads::protocol::uci::Dialect;
use crossroads::replies::EngineOption;
use crossroads::rules::{Game, Move, Position, VARIANTS};

/// How long an engine has to leave by itself.
const QUIT_TIMEOUT: Duration = Duration::from_millis(300);

/// The `position` command for the end of `game`.
pub fn position_command(game: &Game, dialect: Dialect) -> String {
    let mut command = match dialect {
        _ if *game.start() == Position::default() => "position startpos".into(),
        Dialect::Uci => format!("position fen {}", game.start()),
        Dialect::Usi => format!("position sfen {}", usi::sfen(game.start())),
    };
    if !game.moves().is_empty() {
        command += " moves";
    }
    for &mv in game.moves() {
        command.extend([" ", &dialect.write_move(mv)]);
    }
    command
}

/// Why an engine cannot play. Each message follows the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot be started: {0}")]
    Spawn(io::Error),
    #[error("{failure} after `{command}`{last_words}")]
    Handshake { command: &'static str, failure: Failure, last_words: String },
    #[error(
        "does not list {wanted} among its variants ({listed}); Fairy-Stockfish needs its option VariantPath set to \
         contrib/fairy-stockfish/crossroads.ini"
    )]
    OtherGames { wanted: String, listed: String },
}

/// An engine that is set up for this game. It is asked to quit on drop, and then killed.
pub struct Driver {
    process: Process,
    launch: Launch,
    pub(super) name: Option<String>,
    pub(super) options: Vec<EngineOption>,
    pub(super) cecp: cecp::State,
    /// The move on which it ponders, and so owes a `bestmove`.
    pub(super) pondering: Option<Move>,
}

impl Driver {
    pub fn start(launch: &Launch) -> Result<Self, StartError> {
        let process = launch.spawn().map_err(StartError::Spawn)?;
        let (name, options, cecp, pondering) = Default::default();
        let mut driver = Self { process, launch: launch.clone(), name, options, cecp, pondering };
        launch.greeting.iter().for_each(|line| driver.send(line));
        let (variant, options): (Vec<_>, Vec<_>) =
            launch.options.iter().partition(|(name, _)| option_key(name) == "variant");
        driver.handshake()?;
        if launch.debug && !launch.is_xboard {
            driver.send("debug on");
        }
        if launch.ponder && !launch.is_xboard && driver.has_option("Ponder") {
            driver.set_option("Ponder", Some("true"));
        }
        options.iter().for_each(|(name, value)| driver.set_option(name, value.as_deref()));
        // Fairy-Stockfish lists the game only once it has `VariantPath`.
        driver.handshake()?;
        driver.select_variant(variant.last().and_then(|(_, value)| value.as_deref()))?;
        driver.synchronize(launch.start_timeout()).map_err(|failure| driver.start_error("isready", failure))?;
        Ok(driver)
    }

    /// What the engine calls itself.
    pub fn name(&self) -> Option<&str> {
        self.name.as_deref()
    }

    pub fn launch(&self) -> &Launch {
        &self.launch
    }

    /// Whether the engine lists this option, in the spelling of either dialect.
    pub fn has_option(&self, name: &str) -> bool {
        self.option(name).is_some() || self.cecp_command(name).is_some()
    }

    /// Whether the engine lists no bounds or choices for this option that rule the value out.
    pub fn takes_value(&self, name: &str, value: &str) -> bool {
        self.option(name).is_none_or(|option| option.takes(value))
    }

    pub fn default_value(&self, name: &str) -> Option<&str> {
        self.option(name)?.default.as_deref()
    }

    /// For the end of a message on the engine's failure: the last lines of its standard error, if it has ended.
    pub fn last_words(&self, failure: Failure) -> String {
        let lines = if matches!(failure, Failure::Exited(_)) { self.process.last_errors() } else { String::new() };
        if lines.is_empty() { lines } else { format!("; its standard error ends:{lines}") }
    }

    pub fn set_option(&mut self, name: &str, value: Option<&str>) {
        let (name, is_button) = self.option(name).map_or((name, false), |option| (&option.name, option.is_button));
        let command = match value {
            Some("false") if is_button => return,
            Some(value) if self.launch.is_xboard && !is_button => match (self.cecp_command(name), value) {
                (Some(command), _) => format!("{command} {value}"),
                (None, "true" | "false") => format!("option {name}={}", u8::from(value == "true")),
                (None, _) => format!("option {name}={value}"),
            },
            _ if self.launch.is_xboard => format!("option {name}"),
            Some(value) if !is_button => format!("setoption name {name} value {value}"),
            _ => format!("setoption name {name}"),
        };
        self.send(&command.replace(char::is_control, " "));
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        if self.launch.is_xboard {
            self.cecp_new_game();
        } else {
            self.send(&format!("{}newgame", self.launch.dialect.name()));
        }
        self.synchronize(self.launch.new_game_timeout.unwrap_or(self.launch.timeout))
    }

    /// Leaves the engine idle.
    pub fn end_game(&mut self) -> Result<(), Failure> {
        if self.launch.is_xboard {
            self.send("force");
        }
        self.stop_pondering()
    }

    pub(super) fn stop_pondering(&mut self) -> Result<(), Failure> {
        if self.pondering.take().is_some() {
            self.send("stop");
            let deadline = Instant::now().checked_add(self.launch.timeout);
            while !self.read_line(deadline)?.trim_start().starts_with("bestmove") {}
        }
        Ok(())
    }

    /// Waits until the engine has dealt with all that it was sent, and discards what it says meanwhile.
    pub fn synchronize(&mut self, timeout: Duration) -> Result<(), Failure> {
        let exchange =
            if self.launch.is_xboard { self.cecp_ping() } else { Some(("isready".into(), "readyok".into())) };
        let Some((ping, pong)) = exchange else { return Ok(()) };
        self.send(&ping);
        let deadline = Instant::now().checked_add(timeout);
        while self.read_line(deadline)?.trim() != pong {}
        Ok(())
    }

    pub fn send(&mut self, lines: &str) {
        self.trace('>', lines);
        self.process.send(lines);
    }

    pub fn read_line(&mut self, deadline: Option<Instant>) -> Result<String, Failure> {
        self.process.read_line(deadline).inspect(|line| self.trace('<', line))
    }

    /// When the end of the last line came, which may be a while before it was read.
    pub fn arrival(&self) -> Instant {
        self.process.arrival()
    }

    fn handshake(&mut self) -> Result<(), StartError> {
        if self.launch.is_xboard {
            return self.cecp_handshake().map_err(|failure| self.start_error("protover 2", failure));
        }
        let command = self.launch.dialect.name();
        self.send(command);
        self.options.clear();
        let deadline = Instant::now().checked_add(self.launch.start_timeout());
        loop {
            let line = self.read_line(deadline).map_err(|failure| self.start_error(command, failure))?;
            if line.trim().strip_prefix(command) == Some("ok") {
                return Ok(());
            } else if let Some(name) = line.trim().strip_prefix("id name ") {
                self.name = Some(excerpt(name.trim()));
            } else {
                self.add_option(EngineOption::read(&line));
            }
        }
    }

    pub(super) fn add_option(&mut self, option: Option<EngineOption>) {
        const MAX_OPTIONS: usize = 10_000;
        if self.options.len() < MAX_OPTIONS {
            self.options.extend(option);
        }
    }

    fn start_error(&self, command: &'static str, failure: Failure) -> StartError {
        StartError::Handshake { command, failure, last_words: self.last_words(failure) }
    }

    /// An engine that offers no choice is taken to play only this game.
    fn select_variant(&mut self, chosen: Option<&str>) -> Result<(), StartError> {
        if self.launch.is_xboard {
            return self.cecp_select_variant(chosen);
        }
        let Some(EngineOption { choices, .. }) = self.option("UCI_Variant") else { return Ok(()) };
        let variant = find_variant(chosen, choices)?;
        self.set_option("UCI_Variant", Some(&variant));
        Ok(())
    }

    fn option(&self, name: &str) -> Option<&EngineOption> {
        let exact = self.options.iter().find(|option| option.name.eq_ignore_ascii_case(name));
        exact.or_else(|| self.options.iter().find(|option| option_key(&option.name) == option_key(name)))
    }

    fn trace(&self, arrow: char, lines: &str) {
        for line in lines.lines() {
            let line = format!("{arrow}{}: {line}", self.launch.label);
            log::write(Level::Engine, &line);
            if self.launch.trace {
                complain(line);
            }
        }
    }
}

/// This game, by the name that was chosen or else by either of its own, among those that an engine lists.
pub(super) fn find_variant(chosen: Option<&str>, listed: &[String]) -> Result<String, StartError> {
    let wanted = chosen.as_ref().map_or(&VARIANTS[..], std::slice::from_ref);
    let found = wanted.iter().find_map(|name| listed.iter().find(|choice| choice.eq_ignore_ascii_case(name)));
    found
        .cloned()
        .ok_or_else(|| StartError::OtherGames { wanted: wanted.join(" or "), listed: excerpt(&listed.join(", ")) })
}

impl Drop for Driver {
    fn drop(&mut self) {
        self.send("quit");
        let deadline = Instant::now() + QUIT_TIMEOUT;
        while self.process.read_line(Some(deadline)).is_ok() {}
    }
}
