//! Another engine, in a process of its own: setting it up for this game, and asking it for moves.

mod cecp;
mod connection;
mod driver;
mod launch;
mod network;
mod process;
mod uci;

use std::io;
use std::sync::Arc;
use std::time::Instant;

use crossroads::notation::text::{excerpt, printable};
use crossroads::protocol::option_key;
use crossroads::replies::Reply;
use crossroads::rules::{Color, GameResult, Position, VARIANTS};

use self::cecp::Cecp;
use self::connection::Connection;
pub use self::driver::{Answer, Turn};
use self::driver::{Description, Driver};
pub use self::launch::{Launch, Protocol, Setting, Timeouts};
pub use self::process::Failure;
use self::uci::Uci;
pub use self::uci::position_command;
use super::supervisor::Supervisor;

/// Without a clock, a move may take this many times the engine's ping timeout, however much it says meanwhile.
const LONGEST_MOVE: u32 = 120;

/// Why an engine cannot play. Each message follows the engine's name.
#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error("cannot be started: {0}")]
    Spawn(io::Error),
    #[error("{failure} after `{command}`{last_words}")]
    Handshake { command: &'static str, failure: Failure, last_words: String },
    #[error("refuses a setting: {0}")]
    Refusal(String),
    #[error("does not list {value} as a value of {option}")]
    Value { option: String, value: String },
    #[error(
        "does not list {wanted} among its variants ({listed}); Fairy-Stockfish needs its option VariantPath set to \
         contrib/fairy-stockfish/crossroads.ini{last_words}"
    )]
    OtherGames { wanted: String, listed: String, last_words: String },
}

/// An engine that is set up for this game. It ends on drop.
pub struct Engine {
    pub connection: Connection,
    pub description: Description,
    driver: Box<dyn Driver>,
}

impl Engine {
    pub fn start(launch: &Launch, supervisor: &Arc<Supervisor>) -> Result<Self, StartError> {
        let driver: Box<dyn Driver> = match launch.protocol {
            Protocol::Uci(dialect) => Box::new(Uci::new(dialect)),
            Protocol::Cecp => Box::new(Cecp::default()),
        };
        let connection = Connection::open(launch, supervisor).map_err(StartError::Spawn)?;
        let mut engine = Self { connection, description: Description::default(), driver };
        let outcome = engine.set_up(launch);
        // A refusal is reported first, because it is the likely cause of any other failure.
        engine.check_refusals()?;
        outcome?;
        Ok(engine)
    }

    fn set_up(&mut self, launch: &Launch) -> Result<(), StartError> {
        for line in &launch.greeting {
            self.connection.send(line);
        }
        self.handshake()?;
        if launch.greeting.is_empty() {
            // No setting has been sent yet, so any complaint so far is about something else.
            self.connection.refusals.clear();
        }
        self.driver.set_modes(&mut self.connection, &self.description);
        // A bad value fails only at the end, so that the engine can first refuse it in its own words.
        let mut outcome = Ok(());
        for setting in &launch.settings {
            let is_variant = option_key(&setting.name) == "variant";
            if !is_variant && (!setting.is_optional || self.lists(setting)) {
                outcome = outcome.and(self.set_option(&setting.name, setting.value.as_deref()));
            }
        }
        // The variant comes last, after a second handshake: Fairy-Stockfish lists it only once it has `VariantPath`.
        self.handshake()?;
        self.select_variant(launch.option("UCI_Variant"))?;
        let synchronized = self.driver.synchronize(&mut self.connection, launch.timeouts.startup);
        synchronized.map_err(|failure| self.handshake_error("isready", failure))?;
        outcome
    }

    fn handshake(&mut self) -> Result<(), StartError> {
        let description = self.driver.handshake(&mut self.connection);
        self.description = description.map_err(|error| self.handshake_error(self.driver.handshake_command(), error))?;
        Ok(())
    }

    fn handshake_error(&self, command: &'static str, failure: Failure) -> StartError {
        StartError::Handshake { command, failure, last_words: self.last_words(failure) }
    }

    fn check_refusals(&self) -> Result<(), StartError> {
        let Connection { launch, refusals, .. } = &self.connection;
        let has_settings = !launch.settings.is_empty() || !launch.greeting.is_empty();
        if has_settings && !refusals.is_empty() { Err(StartError::Refusal(refusals.join("\n    "))) } else { Ok(()) }
    }

    /// Chooses this game, by the name that was given or else by either of its own. An engine that offers no choice is
    /// taken to play only this game.
    fn select_variant(&mut self, given: Option<&str>) -> Result<(), StartError> {
        let Some(listed) = &self.description.variants else { return Ok(()) };
        let wanted = given.as_ref().map_or(&VARIANTS[..], std::slice::from_ref);
        let found = wanted.iter().find_map(|name| listed.iter().find(|choice| choice.eq_ignore_ascii_case(name)));
        let variant = found.ok_or_else(|| StartError::OtherGames {
            wanted: wanted.join(" or "),
            listed: excerpt(&listed.join(", ")),
            last_words: self.connection.process.last_errors(),
        })?;
        self.driver.select_variant(&mut self.connection, variant);
        Ok(())
    }

    /// Whether the engine lists this option, and the value is within its range or among its choices.
    pub fn lists(&self, setting: &Setting) -> bool {
        let value = setting.value.as_deref().unwrap_or_default();
        let Some(option) = self.description.option(&setting.name) else { return false };
        match self.connection.launch.protocol {
            Protocol::Uci(_) => option.takes(value),
            // Here a switch is 1 or 0 as well as `true` or `false`.
            Protocol::Cecp => option.spelling_of(value).is_some(),
        }
    }

    /// Sends an option in the engine's own spelling. A value outside the option's range or choices is an error, as some
    /// engines would ignore it without a word. It is sent all the same, so that other engines can give their reason.
    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), StartError> {
        let Some(option) = self.description.option(name).cloned() else {
            self.send_option(name, value);
            return Ok(());
        };
        match value {
            Some("false") if option.is_button => {}
            Some(value) if !option.is_button => {
                let spelling = option.spelling_of(value);
                self.send_option(&option.name, Some(spelling.unwrap_or(value)));
                if spelling.is_none() {
                    return Err(StartError::Value { option: option.name, value: printable(value) });
                }
            }
            _ => self.send_option(&option.name, None),
        }
        Ok(())
    }

    fn send_option(&mut self, name: &str, value: Option<&str>) {
        self.connection.send(&self.driver.option_command(name, value).replace(char::is_control, " "));
    }

    /// For the end of a message on the engine's failure: the last lines of its standard error, if it has ended.
    pub fn last_words(&self, failure: Failure) -> String {
        if matches!(failure, Failure::Exited(_)) { self.connection.process.last_errors() } else { String::new() }
    }

    pub fn new_game(&mut self) -> Result<(), Failure> {
        self.driver.new_game(&mut self.connection);
        let timeout = self.connection.launch.timeouts.new_game;
        self.driver.synchronize(&mut self.connection, timeout)
    }

    /// Asks for a move, and returns it unchecked. `listen` hears of each line that comes before it.
    pub fn think(&mut self, turn: Turn, mut listen: impl FnMut(&str, &Reply)) -> Result<Reply, Failure> {
        let Launch { white_pov, bound_policy, timeouts, .. } = self.connection.launch;
        let side = turn.game.position().side_to_move();
        let commands = self.driver.turn_commands(&mut self.connection, turn)?;
        let start = Instant::now();
        let flag_fall = turn.clocks[side].left.map(|left| start + left + turn.limits.margin);
        self.connection.send(&commands);

        let mut reply = Reply::new(bound_policy);
        let mut is_probed = false;
        while flag_fall.is_some() || start.elapsed() <= timeouts.ping.saturating_mul(LONGEST_MOVE) {
            let deadline = flag_fall.or(Instant::now().checked_add(timeouts.ping));
            let line = match self.connection.read_line(deadline) {
                // Without a clock, silence is a fault only if the engine then ignores a probe too.
                Err(Failure::TimedOut) if flag_fall.is_none() && !is_probed => {
                    if let Some(probe) = self.driver.probe_command() {
                        self.connection.send(probe);
                        is_probed = true;
                    }
                    continue;
                }
                line => line?,
            };
            is_probed = false;
            if self.driver.read_reply(&line, white_pov && side == Color::Black, &mut reply) {
                reply.time = self.connection.process.arrival().saturating_duration_since(start);
                return Ok(reply);
            }
            listen(&line, &reply);
        }
        Err(Failure::NoMove)
    }

    pub fn interpret(&self, position: &Position, reply: &Reply) -> Answer {
        self.driver.interpret(position, &reply.mv)
    }

    /// Lets the engine think in the opponent's time, if it may. `turn` ends with the move of its `reply`.
    pub fn ponder(&mut self, turn: Turn, reply: &Reply) {
        if let Some(expected) = reply.ponder.as_ref().filter(|_| self.connection.launch.ponder) {
            self.driver.ponder(&mut self.connection, turn, expected);
        }
    }

    /// Leaves the engine idle.
    pub fn end_game(&mut self, result: GameResult, reason: &str) -> Result<(), Failure> {
        self.driver.end_game(&mut self.connection, result, reason)
    }
}
