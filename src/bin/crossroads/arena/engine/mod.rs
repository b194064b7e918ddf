//! Another engine, in a process of its own: setting it up for this game, and asking it for moves.

mod cecp;
mod connection;
mod driver;
mod launch;
mod process;
mod uci;

use std::io;
use std::sync::Arc;
use std::time::Instant;

use crossroads::notation::text::{excerpt, printable};
use crossroads::protocol::option_key;
use crossroads::replies::Reply;
use crossroads::rules::{ByColor, Color, Game, GameResult, Position, VARIANTS};

use self::cecp::Cecp;
use self::connection::Connection;
pub use self::driver::{Answer, Turn};
use self::driver::{Description, Driver};
pub use self::launch::{Launch, Protocol, Setting, Timeouts};
pub use self::process::Failure;
use self::uci::Uci;
pub use self::uci::position_command;
use super::clock::{Clock, Limits};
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
        // If the engine has named a cause, that says more than what followed from it.
        engine.check_refusals().and(outcome)?;
        Ok(engine)
    }

    /// Starts the engine and, if it is given a network, tries that. Fairy-Stockfish says only when it searches that it
    /// could not load the file, or that it has fallen back on its classical evaluation.
    pub fn start_and_verify(launch: &Launch, supervisor: &Arc<Supervisor>) -> Result<Self, StartError> {
        let mut engine = Self::start(launch, supervisor)?;
        let has_network = launch.option("EvalFile").is_some_and(|file| !matches!(file, "" | "<empty>"));
        let is_switched_off = launch.option("Use NNUE").is_some_and(|value| !value.eq_ignore_ascii_case("true"));
        if !has_network || is_switched_off || engine.description.option("EvalFile").is_none() {
            return Ok(engine);
        }
        let limits = Limits { depth: Some(1), ..Limits::default() };
        let turn = Turn { game: &Game::default(), clocks: &ByColor([Clock::new(limits.time); 2]), limits: &limits };
        let mut fallback = None;
        let listen = |line: &str, _: &Reply| {
            if line.contains("classical evaluation enabled") {
                fallback = Some(format!("it does not load EvalFile, and says \"{}\"", excerpt(line)));
            }
        };
        let reply = engine.new_game().and_then(|()| engine.think(turn, listen));
        engine.connection.refusals.extend(fallback);
        engine.check_refusals()?;
        reply.map_err(|failure| engine.handshake_error("go", failure))?;
        Ok(engine)
    }

    fn set_up(&mut self, launch: &Launch) -> Result<(), StartError> {
        for line in &launch.greeting {
            self.connection.send(line);
        }
        self.handshake()?;
        if launch.greeting.is_empty() {
            // What the engine has complained of so far is none of our settings.
            self.connection.refusals.clear();
        }
        self.driver.set_modes(&mut self.connection, &self.description);
        // A value that is ruled out fails only at the end, so that the engine has its say first.
        let mut outcome = Ok(());
        for setting in launch.settings.iter().filter(|setting| option_key(&setting.name) != "variant") {
            if !setting.is_optional || self.lists(setting) {
                outcome = outcome.and(self.set_option(&setting.name, setting.value.as_deref()));
            }
        }
        // Fairy-Stockfish lists the game only once it has `VariantPath`.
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

    /// Whether the engine lists this option, with no bounds or choices that rule the value out.
    pub fn lists(&self, setting: &Setting) -> bool {
        let value = setting.value.as_deref().unwrap_or_default();
        self.description.option(&setting.name).is_some_and(|option| option.takes(value))
    }

    /// Sends an option in the engine's own spelling. A value that the engine has ruled out is an error, as some engines
    /// would ignore it without a word. It is sent all the same, so that others can give their reason.
    pub fn set_option(&mut self, name: &str, value: Option<&str>) -> Result<(), StartError> {
        let option = self.description.option(name);
        let name = option.map_or(name, |option| &option.name);
        let mut outcome = Ok(());
        let value = match (option, value) {
            (Some(option), Some("false")) if option.is_button => return Ok(()),
            (Some(option), _) if option.is_button => None,
            (Some(option), Some(value)) => option.spelling_of(value).or_else(|| {
                outcome = Err(StartError::Value { option: name.into(), value: printable(value) });
                Some(value)
            }),
            _ => value,
        };
        self.connection.send(&self.driver.option_command(name, value).replace(char::is_control, " "));
        outcome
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
            let line = match self.connection.read_line(flag_fall.or(Instant::now().checked_add(timeouts.ping))) {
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
